"""The statements in a user's modules that some names depend on, followed from file to file."""

import hashlib
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path

from common import InputError
from runs.provenance.bytecode import Names, globals_read, imports_in
from runs.provenance.modules import Outline, Statement, Target, is_users, spec_of

# Code that uses one of these may reach any name of its module.
_LOOKUPS = {("globals",), ("eval",), ("exec",), ("sys", "modules")}
_ACTIONS = "<top level>"


def digest(content: object) -> str:
    data = content if isinstance(content, bytes) else repr(content).encode()
    return hashlib.blake2b(data, digest_size=8).hexdigest()


class Sources:
    """`parts` has a digest for each name that was reached, such as `mine.RATE`.

    `packages` are the top-level packages that were met, each with whether it is the user's.
    """

    def __init__(self, is_own: Callable[[str], bool] = is_users) -> None:
        self.parts: dict[str, str] = {}
        self.packages: dict[str, bool] = {}
        self._is_own = is_own
        self._seen: set[Target] = set()
        self._outline = cache(self._read)

    def owns(self, module: str) -> bool:
        top = module.partition(".")[0]
        if top not in self.packages:
            self.packages[top] = self._is_own(top)
        return self.packages[top]

    def follow(self, targets: Iterable[Target]) -> None:
        pending = list(targets)
        while pending:
            if (target := pending.pop()) not in self._seen and self.owns(target[0]):
                self._seen.add(target)
                pending += self._visit(*target)

    def _visit(self, module: str, names: Names) -> Iterable[Target]:
        """Take the digest of one name, and give what it uses."""
        if parent := module.rpartition(".")[0]:
            yield parent, (_ACTIONS,)
        if (outline := self._outline(module)) is None:
            return
        yield module, (_ACTIONS,)
        stars = [source for source, _ in outline.aliases.get("*", ())]
        yield from ((source, names) for source in stars)
        if not names:
            everything = {*outline.definitions, *outline.aliases} - {"*"}
            yield from ((module, (name,)) for name in everything)
            return

        name, attributes = names[0], names[1:]
        statements, aliases = outline.definitions.get(name, []), outline.aliases.get(name, [])
        if name == _ACTIONS:
            statements, aliases = outline.actions, outline.aliases.get("*", [])
            yield from ((each, names) for each in outline.imported)
        else:
            yield from ((source, (*taken, *attributes)) for source, taken in aliases)
            yield f"{module}.{name}", attributes  # It may be a submodule.
        if statements or aliases:
            self.parts[f"{module}.{name}"] = digest([[each.text for each in statements], aliases])
        for statement in statements:
            yield from _uses(statement, module, outline)

    def _read(self, module: str) -> Outline | None:
        if (spec := spec_of(module)) is None:
            return None
        is_package = spec.submodule_search_locations is not None
        outline = Outline(module if is_package else module.rpartition(".")[0], self.owns)
        if spec.has_location and (file := Path(str(spec.origin))).is_file():
            if file.suffix != ".py":  # Compiled code is known by its bytes.
                self.parts[module] = digest(file.read_bytes())
                return outline
            try:
                outline.read(file.read_bytes())
            except SyntaxError as error:
                raise InputError(f"{file}, line {error.lineno}: {error.msg}") from None
        return outline


def _uses(statement: Statement, module: str, outline: Outline) -> Iterable[Target]:
    for names in globals_read(statement.code):
        yield module, () if names[:2] in _LOOKUPS else names
    for source, names in imports_in(statement.code):
        yield outline.absolute(source), names
