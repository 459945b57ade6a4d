"""The fingerprint of a solver or a codemaker: a hash of the user's source behind it.

Data files, the environment and the lab's own code are left to `execute/replaying.py`.
"""

import ast
import hashlib
import inspect
import io
import sys
import sysconfig
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import find_spec
from pathlib import Path
from textwrap import dedent
from types import FunctionType, ModuleType
from typing import Any, NamedTuple

import cloudpickle

from common import InputError
from common.imports import homes
from common.parts import Configured
from runs.registry import spell
from runs.store.environment import LAB_PACKAGES

_WITH_DOCSTRINGS = ast.Module | ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef


class Fingerprint(NamedTuple):
    """Digests of the user's `modules`, and of `functions`: a script's, and parts' parameters.

    `libraries` are the installed packages that these use.
    """

    modules: dict[str, str]
    functions: dict[str, str]
    libraries: set[str]

    @property
    def parts(self) -> dict[str, str]:
        return dict(sorted((self.modules | self.functions).items()))

    @property
    def digest(self) -> str:
        return _digest(repr(self.parts).encode())


def fingerprint(thing: object) -> Fingerprint | None:
    """None if `thing` holds no code of the user's."""
    survey = _Survey()
    survey.dump(thing)
    modules, libraries = digests_of(survey.modules)
    functions = {name: _digest(" ".join(sorted(each)).encode()) for name, each in survey.functions}
    return Fingerprint(modules, functions, libraries) if modules or functions else None


def digests_of(modules: Iterable[str]) -> tuple[dict[str, str], set[str]]:
    """A digest of each of the user's modules among these and their imports, and the libraries."""
    digests, libraries = dict[str, str](), set[str]()
    waiting, seen = [(name, "") for name in modules], {"", "__main__"}
    while waiting:
        name, importer = waiting.pop()
        top = name.partition(".")[0]
        if name in seen or top in LAB_PACKAGES or not (spec := _spec_of(name, importer)):
            continue
        seen.add(name)
        waiting.append((name.rpartition(".")[0], importer))
        if not (spec.has_location and (file := Path(str(spec.origin))).is_file()):
            continue
        if {"site-packages", "dist-packages"} & {*file.parts}:
            libraries.add(top)
        elif file.is_relative_to(sysconfig.get_path("stdlib")):
            continue
        elif file.suffix != ".py":
            digests[name] = _digest(file.read_bytes())
        else:
            try:
                tree = ast.parse(file.read_bytes())
            except SyntaxError as error:
                raise InputError(f"{file}, line {error.lineno}: {error.msg}") from None
            digests[name] = _tree_digest(tree)
            package = name if spec.submodule_search_locations else name.rpartition(".")[0]
            importer = top if top in homes else importer
            waiting += [(each, importer) for each in _imports(tree, package)]
    return digests, libraries


def changed_parts(old: Mapping[str, str], new: Mapping[str, str]) -> list[str]:
    return sorted(name for name in {*old, *new} if old.get(name) != new.get(name))


class _Survey(cloudpickle.Pickler):  # type: ignore[misc]
    """Pickling meets every function and class that a worker process would be sent."""

    def __init__(self) -> None:
        super().__init__(io.BytesIO())
        self.modules: set[str] = set()
        self._sources: dict[str, set[str]] = {}

    @property
    def functions(self) -> Iterable[tuple[str, set[str]]]:
        return self._sources.items()

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, ModuleType):
            self.modules.add(value.__name__)
        elif isinstance(value, type | FunctionType):
            self.modules.add(str(value.__module__))
        elif isinstance(value, Configured):
            self._sources.setdefault("parameters", set()).add(spell(value))
        # All of a script would not do: raising its number of games is no change to a solver.
        if isinstance(value, FunctionType) and value.__module__ == "__main__":
            # A generated method has no source, and a lambda's lines need not parse alone.
            with suppress(OSError, SyntaxError):
                tree = ast.parse(dedent(inspect.getsource(value.__code__)))
                if value.__name__ != "<lambda>":
                    self._sources.setdefault(value.__qualname__, set()).add(_tree_digest(tree))
                self.modules.update(_imports(tree, ""))
        return super().reducer_override(value)


def _spec_of(module: str, importer: str) -> ModuleSpec | None:
    """Where `module` is, found without running any of it."""
    if module in sys.modules:
        return getattr(sys.modules[module], "__spec__", None)
    parent, _, name = module.rpartition(".")
    if not parent:
        return find_spec(name) or PathFinder.find_spec(name, homes.get(importer, []))
    folders = getattr(_spec_of(parent, importer), "submodule_search_locations", None)
    return PathFinder.find_spec(name, list(folders)) if folders else None


def _imports(tree: ast.Module, package: str) -> Iterator[str]:
    """Every name that the code in `package` imports and that may be a module."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (each.name for each in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = package.rsplit(".", node.level - 1)[0] if node.level else ""
            module = ".".join(filter(None, (base, node.module)))
            yield module
            yield from (f"{module}.{each.name}" for each in node.names if module)


def _tree_digest(tree: ast.Module) -> str:
    """Comments, docstrings and layout do not count."""
    for node in ast.walk(tree):
        if isinstance(node, _WITH_DOCSTRINGS) and ast.get_docstring(node) is not None:
            del node.body[0]
    return _digest(ast.unparse(tree).encode())


def _digest(data: bytes) -> str:
    return hashlib.blake2b(data, digest_size=8).hexdigest()
