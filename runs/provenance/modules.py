"""Whose a module is, and its source as top-level statements. Nothing is imported to find out."""

import ast
import sys
import sysconfig
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import find_spec
from pathlib import Path
from types import CodeType

from runs.provenance.bytecode import Names, globals_bound
from runs.provenance.environment import LAB_PACKAGES

Target = tuple[str, Names]
"""A module, and what is used of it. With no names, that is all of it."""

_DEFINITIONS = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef
_MAIN_GUARD = "__name__ == '__main__'"


def is_users(module: str) -> bool:
    """Whether `module` is neither the lab's, nor Python's, nor an installed library's."""
    top = module.partition(".")[0]
    if top in LAB_PACKAGES:
        return False
    if (spec := spec_of(top)) is None:
        return top in sys.modules  # Such as `__main__`.
    places = [spec.origin] if spec.has_location else spec.submodule_search_locations or []
    return top == "__main__" or any(not _is_installed(Path(str(place))) for place in places)


def _is_installed(path: Path) -> bool:
    in_site = {"site-packages", "dist-packages"} & {*path.parts}
    return bool(in_site) or path.is_relative_to(sysconfig.get_path("stdlib"))


def spec_of(module: str) -> ModuleSpec | None:
    if module in sys.modules:
        return getattr(sys.modules[module], "__spec__", None)
    parent, _, name = module.rpartition(".")
    if not parent:
        return find_spec(name) if name else None
    folders = getattr(spec_of(parent), "submodule_search_locations", None)
    # By its last name, since a namespace package's full one needs its parent imported.
    return PathFinder.find_spec(name, list(folders)) if folders else None


@dataclass(frozen=True)
class Statement:
    """`text` has one layout, and no comments or docstrings."""

    text: str
    code: CodeType


@dataclass
class Outline:
    """A module's top level.

    `actions` are the statements that may change anything, such as calls and loops. They count
    whichever name is used, and so do the actions of the modules in `imported`.
    """

    package: str
    is_own: Callable[[str], bool]
    definitions: dict[str, list[Statement]] = field(default_factory=lambda: defaultdict(list))
    aliases: dict[str, list[Target]] = field(default_factory=lambda: defaultdict(list))
    imported: list[str] = field(default_factory=list)
    actions: list[Statement] = field(default_factory=list)

    def read(self, source: bytes) -> None:
        for node in _without_docstrings(ast.parse(source)).body:
            if isinstance(node, ast.Import | ast.ImportFrom):
                self._add_import(node)
            elif isinstance(node, ast.If) and ast.unparse(node.test) == _MAIN_GUARD:
                for otherwise in node.orelse:
                    self._add(otherwise)
            elif not isinstance(node, ast.Pass):
                self._add(node)

    def absolute(self, module: str) -> str:
        """The full name of a module that is imported here, perhaps with leading dots."""
        if not (dots := len(module) - len(name := module.lstrip("."))):
            return module
        return f"{self.package.rsplit('.', dots - 1)[0]}.{name}".rstrip(".")

    def _add_import(self, node: ast.Import | ast.ImportFrom) -> None:
        for each in node.names:
            if isinstance(node, ast.Import):
                module = each.name if each.asname else each.name.partition(".")[0]
                self.aliases[each.asname or module].append((module, ()))
                self.imported.append(each.name)
            else:
                module = self.absolute("." * node.level + (node.module or ""))
                names = () if each.name == "*" else (each.name,)
                self.aliases[each.asname or each.name].append((module, names))
                self.imported.append(f"{module}.{each.name}")

    def _add(self, node: ast.stmt) -> None:
        code = compile(ast.Module([node], []), "", "exec", dont_inherit=True, optimize=0)
        statement = Statement(ast.unparse(node), code)
        if self._acts(node):
            self.actions.append(statement)
        for name in globals_bound(code):
            self.definitions[name].append(statement)

    def _acts(self, node: ast.stmt) -> bool:
        """A definition acts if it runs the user's code, as a decorator that registers it does."""
        if isinstance(node, _DEFINITIONS):
            run = node.decorator_list
        elif isinstance(node, ast.Assign | ast.AnnAssign) and not any(map(_alters, ast.walk(node))):
            run = [each.func for each in ast.walk(node) if isinstance(each, ast.Call)]
        else:
            return True
        names = {each.id for part in run for each in ast.walk(part) if isinstance(each, ast.Name)}
        modules = [module for name in (*names, "*") for module, _ in self.aliases.get(name, ())]
        own = names & self.definitions.keys() or any(map(self.is_own, modules))
        return bool(names and own)


def _alters(node: ast.AST) -> bool:
    return isinstance(node, ast.Attribute | ast.Subscript) and isinstance(node.ctx, ast.Store)


def _without_docstrings(tree: ast.Module) -> ast.Module:
    for node in ast.walk(tree):
        if isinstance(node, ast.Module | _DEFINITIONS):
            node.body = [each for each in node.body if not _is_prose(each)] or [ast.Pass()]
    return ast.fix_missing_locations(tree)


def _is_prose(node: ast.stmt) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
