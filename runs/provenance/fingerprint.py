"""The fingerprint of a solver or a codemaker: a digest of the user's code that it would run.

It covers what reaches a worker process. What a worker imports is read from its source files. What
is sent along, such as a notebook's functions, closures and instances, is read as bytecode and
values. The lab and installed libraries count by name alone.
"""

import copyreg
import dataclasses
import inspect
import pickle
import random
import sys
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cached_property, partial, reduce
from types import CodeType, FunctionType, MappingProxyType, ModuleType
from typing import Any, NamedTuple

import cloudpickle
import numpy as np

from common.options import Options, options_of
from runs.provenance.bytecode import Names, globals_read, imports_in, steps_of
from runs.provenance.environment import LAB_PACKAGES
from runs.provenance.modules import Target, spec_of
from runs.provenance.sources import Sources, digest

_PLAIN = (type(None), bool, int, float, complex, str, bytes, range, type(...))
# An unseeded generator's state differs in every process, although nothing was edited.
_GENERATORS = (random.Random, np.random.Generator, np.random.RandomState)
# Static methods, caches and compiled functions do what the function in them does.
_WRAPPERS = ("builtins", "functools", "numba")


class Imported(NamedTuple):
    """The part of a fingerprint that a worker finds in its own files, which may differ."""

    targets: frozenset[Target]
    own_packages: frozenset[str]
    parts: dict[str, str]

    def differences(self) -> list[str]:
        """The names that stand for other code in this process's files."""
        sources = Sources(self.own_packages.__contains__)
        sources.follow(self.targets)
        return changed_parts(self.parts, sources.parts)


class Fingerprint(NamedTuple):
    """`parts` serve to name what changed. `python` is set where bytecode was read."""

    digest: str
    parts: dict[str, str]
    python: str | None
    libraries: set[str]
    imported: Imported


def fingerprint(thing: Options) -> Fingerprint | None:
    """None where the names of its class and of its options' values say everything."""
    reader = _Reader()
    # Plain options are stored as they are, and a later version may add some.
    state = {name: value for name, value in _state(thing).items() if not _is_plain(value)}
    sent = [reader.read(type(thing))]
    sent += [reader.part(name, state[name]) for name in sorted(state)]
    sources = reader.sources
    sources.follow(reader.targets)
    own = frozenset(name for name, is_own in sources.packages.items() if is_own)
    if not (own or reader.met_foreign):
        return None
    return Fingerprint(
        digest([sent, sorted(sources.parts.items())]),
        dict(sorted((reader.parts | sources.parts).items())),
        "{}.{}".format(*sys.version_info) if reader.met_bytecode else None,
        sources.packages.keys() - own - {*LAB_PACKAGES} - sys.stdlib_module_names,
        Imported(frozenset(reader.targets), own, sources.parts),
    )


def changed_parts(old: Mapping[str, str], new: Mapping[str, str]) -> list[str]:
    return sorted(name for name in {*old, *new} if old.get(name) != new.get(name))


class _Reader:
    """Digests of values. Names in modules that workers import are left in `targets`.

    It has `met_foreign` values if any is the user's, or an object that no name describes.
    """

    def __init__(self) -> None:
        self.sources = Sources()
        self.targets: set[Target] = set()
        self.parts: dict[str, str] = {}
        self.met_bytecode = self.met_foreign = False
        self._known: dict[int, tuple[object, str]] = {}  # Holding a value keeps its id its own.

    def part(self, name: str, value: object) -> str:
        self.parts[name] = self.read(value)
        return self.parts[name]

    def read(self, value: object) -> str:
        if type(value) in _PLAIN:
            return hex(value) if type(value) is int else digest(value)
        if id(value) not in self._known:
            self._known[id(value)] = value, "itself"
            self._known[id(value)] = value, digest(self._content(value))
        return self._known[id(value)][1]

    def _content(self, value: Any) -> object:
        kind = type(value)
        if kind in (list, tuple):
            return kind.__name__, [self.read(each) for each in value]
        if isinstance(value, set | frozenset):
            return self.read(kind), sorted(map(self.read, value))
        if kind in (dict, MappingProxyType):
            return [(self.read(key), self.read(each)) for key, each in value.items()]
        if isinstance(value, np.ndarray) and not value.dtype.hasobject:
            return str(value.dtype), value.shape, digest(value.tobytes())
        if isinstance(value, ModuleType):
            return self._attribute(value, ())
        if isinstance(value, CodeType):
            self.met_bytecode = True
            return self.read(steps_of(value))
        if path := _import_path(value):
            return self._imported(*path)
        if isinstance(value, FunctionType):
            return self._function(value)
        if isinstance(value, type):
            return self._class(value)
        return self.read(kind), self.read(self._instance(value))

    def _imported(self, module: str, name: str) -> object:
        if self.sources.owns(module):
            self.targets.add((module, tuple(name.split("."))))
            return module, name
        return module.partition(".")[0], name  # A library may move a function between its files.

    def _attribute(self, module: ModuleType, names: Names) -> object:
        if _is_sent(module) and self.sources.owns(module.__name__):
            used = names[:1] or [name for name in vars(module) if not name.startswith("__")]
            return self.read({name: getattr(module, name, None) for name in used})
        self.targets.add((module.__name__, names))
        return module.__name__

    def _function(self, function: FunctionType) -> object:
        held = []
        for cell in function.__closure__ or ():
            with suppress(ValueError):  # It is empty.
                held.append(cell.cell_contents)
        given = self.read([held, function.__defaults__, function.__kwdefaults__, vars(function)])
        # Not `__module__`, which a decorator's wrapper takes from the function that it wraps.
        module, code = str(function.__globals__.get("__name__", "__main__")), function.__code__
        if module in sys.modules and not self.sources.owns(module):
            return code.co_qualname, given
        self.met_foreign = True
        self.targets.update(each for each in imports_in(code) if not each[0].startswith("."))
        used = []
        for name, *attributes in sorted(set(globals_read(code))):
            if isinstance(value := function.__globals__.get(name), ModuleType):
                used.append(self._attribute(value, tuple(attributes)))
            elif name in function.__globals__:
                used.append(self.part(name, value))
        return self.part(code.co_qualname, code), given, used

    def _class(self, cls: type) -> object:
        if cls.__module__ in sys.modules and not self.sources.owns(cls.__module__):
            return cls.__qualname__
        self.met_foreign = True
        members = {
            name: each for name, each in sorted(vars(cls).items()) if _is_written(name, each)
        }
        fields = dataclasses.fields(cls) if dataclasses.is_dataclass(cls) else ()
        own = [each for each in fields if each.name in inspect.get_annotations(cls)]
        factories = {each.name: each.default_factory for each in own}
        return self.read([cls.__bases__, members, factories, getattr(cls, "_fields", None)])

    def _instance(self, value: Any) -> object:
        if isinstance(value, Options):
            usual = {each.name: each.default for each in options_of(type(value))}
            return {
                name: each
                for name, each in _state(value).items()
                if not (_is_plain(each) and name in usual and each == usual[name])
            }
        if isinstance(value, _GENERATORS):
            return None
        if isinstance(value, property):
            return value.fget, value.fset
        if isinstance(value, cached_property):
            return value.func
        package = type(value).__module__.partition(".")[0]
        if (
            package in _WRAPPERS
            and not isinstance(value, partial)
            and hasattr(value, "__wrapped__")
        ):
            return value.__wrapped__
        self.met_foreign |= package not in LAB_PACKAGES
        try:
            registered = copyreg.dispatch_table.get(type(value))  # As a compiled pattern is.
            recipe = registered(value) if registered else value.__reduce_ex__(4)
        except (TypeError, pickle.PicklingError):  # A stream or a lock has no value.
            return None
        if isinstance(recipe, str):
            return recipe
        return [list(each) if isinstance(each, Iterator) else each for each in recipe]


def _state(thing: Options) -> dict[str, object]:
    """Its options and whatever else it holds, less what it only caches."""
    held = {each.name: getattr(thing, each.name) for each in options_of(type(thing))} | vars(thing)
    return {
        name: value
        for name, value in held.items()
        if not isinstance(getattr(type(thing), name, None), cached_property)
    }


def _is_plain(value: object) -> bool:
    return type(value) in _PLAIN or (type(value) is tuple and all(map(_is_plain, value)))


def _is_sent(module: ModuleType) -> bool:
    """Whether what `module` defines goes to workers by value, as cloudpickle decides it."""
    name = module.__name__
    listed = cloudpickle.list_registry_pickle_by_value()
    by_choice = any(f"{name}.".startswith(f"{each}.") for each in listed)
    return name == "__main__" or by_choice or name not in sys.modules or spec_of(name) is None


def _import_path(value: object) -> tuple[str, str] | None:
    """The module and the name by which a worker imports a function or a class, if it does."""
    try:
        module, name = sys.modules[value.__module__], value.__qualname__  # type: ignore[attr-defined]
        found = reduce(getattr, name.split("."), module)
    except (AttributeError, KeyError, TypeError):
        return None
    return (module.__name__, name) if found is value and not _is_sent(module) else None


def _is_written(name: str, member: object) -> bool:
    """Whether a person wrote this member of a class, and not Python or `dataclass`."""
    if isinstance(member, FunctionType) and name.startswith("__"):
        return "annotate" not in name and "__create_fn__" not in _inner_name(member)
    return not name.startswith("__") and name != "_abc_impl"


def _inner_name(function: FunctionType) -> str:
    return str(getattr(inspect.unwrap(function), "__code__", function.__code__).co_qualname)
