"""Importing what a user names, such as `mine.search`, from the current folder or a study's.

Those folders never join `sys.path`. Libraries try optional imports, so a stray `colorama.py` in
someone else's folder would run. Only a named module, and what it imports, is looked for there.
"""

import inspect
import pkgutil
import re
import sys
import traceback
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import find_spec
from itertools import dropwhile
from pathlib import Path
from typing import Any

from common.errors import InputError, quote

Homes = Mapping[str, list[str]]
"""For each top-level module of the user's, the folders in which it and its imports are sought."""

homes: dict[str, list[str]] = {}
_more_folders: ContextVar[tuple[Path, ...]] = ContextVar("folders", default=())


def load(path: str) -> Any:
    """The object at an import path such as `deap.tools.cxTwoPoint` or `mine.search`."""
    top = re.split("[.:]", path)[0]
    try:
        if top not in sys.modules:
            homes.pop(top, None)
            if find_spec(top) is None:
                admit({top: [str(folder) for folder in (*_more_folders.get(), Path.cwd())]})
        return pkgutil.resolve_name(path)
    except (Exception, SystemExit) as error:  # Importing runs the user's code.
        dotted = re.sub(r"\.py[:.]", ".", path)
        cause = f"write {dotted}" if dotted != path else _cause(error, top)
        raise InputError(f"cannot import {quote(path)}: {cause}") from None


def _cause(error: BaseException, top: str) -> str:
    """The error, and the last line that ran in the user's modules, if their import had begun."""
    steps, place = traceback.walk_tb(error.__traceback__), ""
    for frame, line in dropwhile(lambda step: step[0].f_code.co_name != "<module>", steps):
        if str(frame.f_globals.get("__name__")).partition(".")[0] in (top, *homes):
            place = f" ({Path(frame.f_code.co_filename).name}, line {line})"
    return f"{type(error).__name__}: {error}{place}"


@contextmanager
def also_from(*folders: Path) -> Iterator[None]:
    """Let `load` look in these folders too."""
    token = _more_folders.set(tuple(folder.resolve() for folder in folders))
    try:
        yield
    finally:
        _more_folders.reset(token)


def admit(modules: Homes) -> None:
    """Let these modules be imported. A worker process is given its parent's `homes`."""
    homes.update(modules)
    if _Finder not in sys.meta_path:
        sys.meta_path.append(_Finder)  # Last, so that nothing installed is shadowed.


class _Finder:
    @staticmethod
    def find_spec(name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        folders = [*homes.get(_importer(), ()), *homes.get(name, ())] if path is None else []
        if spec := PathFinder.find_spec(name, folders):
            homes[name] = list(dict.fromkeys(folders))
        return spec


def _importer() -> str:
    """The top-level module whose code asked for the import that is under way."""
    frame = inspect.currentframe()
    while frame:
        module = str(frame.f_globals.get("__name__"))
        if module != __name__ and not module.startswith(("importlib", "_frozen_importlib")):
            return module.partition(".")[0]
        frame = frame.f_back
    return ""
