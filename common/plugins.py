"""A user's function or class in a slot of a solver. Whatever goes wrong in it is blamed on it."""

import inspect
import traceback
from collections.abc import Callable, Mapping
from copy import deepcopy
from dataclasses import fields, replace
from functools import partial, update_wrapper, wraps
from pathlib import Path
from typing import Any, TypeVar

from common.errors import Contradiction, InputError, OutOfTime
from common.options import Options

Function = Callable[..., Any]
T = TypeVar("T", bound=Options)


class PluginError(InputError):
    """A plug-in raised, or broke the contract of its slot. The message names it."""


class Plugin:
    """`function` in the `role` of a slot that passes it `takes` arguments.

    Any further parameter that has no default is filled from `extras`, by its name.
    """

    def __init__(
        self, role: str, function: Function, takes: int, extras: Mapping[str, object] | None = None
    ) -> None:
        self.function = _flattened(function)
        self.core = self.function.func
        self.name = _name(self.core)
        self._name = f"the {role} {self.name}"
        self._passed_on: tuple[type[Exception], ...] = (PluginError, OutOfTime)
        if role == "search":  # No other part can prove that nothing fits.
            self._passed_on += (Contradiction,)
        if not isinstance(self.core, type):
            self.function = partial(self.function, **self._needed(takes, extras or {}))
        elif "__call__" not in dir(self.core):
            raise self.fault("is a class with no __call__ method")
        else:
            self._needed(0, {})

    def __call__(self, *arguments: object) -> Any:
        try:
            return self.function(*arguments)
        except self._passed_on:
            raise
        except (Exception, SystemExit) as error:
            raise self.fault(f"raised {type(error).__name__}: {error} ({_place(error)})") from error

    def fault(self, cause: str) -> PluginError:
        return PluginError(f"{self._name} {cause}")

    def _needed(self, takes: int, extras: Mapping[str, object]) -> dict[str, object]:
        try:
            signature = inspect.signature(self.function)
            given = signature.bind_partial(*[None] * takes).arguments
            needed = {
                name: extras[name]
                for name, parameter in signature.parameters.items()
                if name in extras and name not in given and parameter.default is parameter.empty
            }
            signature.bind(*[None] * takes, **needed)
        except (TypeError, ValueError) as error:
            arguments = "1 argument" if takes == 1 else f"{takes} arguments"
            raise self.fault(
                f"cannot be called with {arguments} ({error}): it is {heading_of(self.core)}. "
                "Give any others a default, or a value as an option or by functools.partial"
            ) from None
        return needed


def core_of(function: Function) -> Function:
    """The function or class under any `partial`."""
    return _flattened(function).func


def heading_of(function: Function) -> str:
    """Its name and its parameters, such as `mine.pbil(problem, rng, rate=0.1)`."""
    try:
        found = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):  # Compiled code may not say.
        return f"{_name(core_of(function))}(...)"
    bare = inspect.Signature([each.replace(annotation=each.empty) for each in found])
    return f"{_name(core_of(function))}{bare}"


def with_own_state(options: T) -> T:
    """`options` with a copy of each callable object, so that games leave no mark on each other."""
    values = {each.name: getattr(options, each.name) for each in fields(options) if each.init}
    # In one go, so that slots which share an object share its copy.
    copies = deepcopy({name: value for name, value in values.items() if callable(value)})
    changed = {name: copy for name, copy in copies.items() if copy is not values[name]}
    return replace(options, **changed) if changed else options


def marked(function: Function, mark: str) -> Function:
    """A stand-in for `function` whose attribute `mark` is true.

    A mark on `function` itself would not reach a worker, which imports or compiles it anew.
    """
    stand_in: Function
    if isinstance(function, partial):
        return partial(marked(function.func, mark), *function.args, **function.keywords)
    if isinstance(function, type):
        names = {"__module__": function.__module__, "__qualname__": function.__qualname__}
        stand_in = type(function.__name__, (function,), names)
    elif inspect.ismethod(function) or not hasattr(function, "__name__"):
        stand_in = _Holder(function)
    else:
        stand_in = wraps(function, updated=())(lambda *given, **named: function(*given, **named))
    setattr(stand_in, mark, True)
    return stand_in


def is_marked(function: Function, mark: str) -> bool:
    """Whether `function` has `mark`, or is a class or an object whose `__call__` has it."""
    core: Any = core_of(function)
    return any(getattr(each, mark, False) is True for each in (core, core.__call__))


class _Holder:
    """Calls an object that may have state. Unlike a closure, it is copied with that state."""

    __wrapped__: Function

    def __init__(self, function: Function) -> None:
        update_wrapper(self, function, updated=())

    def __call__(self, *given: object, **named: object) -> Any:
        return self.__wrapped__(*given, **named)

    def __repr__(self) -> str:
        return repr(self.__wrapped__)


def _place(error: BaseException) -> str:
    """The last line that ran in the plug-in's own file, not in a library that it called."""
    here, *called = traceback.extract_tb(error.__traceback__)
    frames = [frame for frame in called if frame.filename != here.filename]
    own = [frame for frame in frames if frame.filename == frames[0].filename]
    return f"{Path(own[-1].filename).name}, line {own[-1].lineno}" if own else "compiled code"


def _flattened(function: Function) -> partial[Any]:
    """One `partial`. DEAP's `Toolbox.register` nests them, in a way that Python does not undo."""
    if not isinstance(function, partial):
        return partial(function)
    inner = _flattened(function.func)
    return partial(inner.func, *inner.args, *function.args, **inner.keywords | function.keywords)


def _name(function: Function) -> str:
    function = function.__wrapped__ if isinstance(function, _Holder) else function
    named = function if hasattr(function, "__qualname__") else type(function)
    return f"{named.__module__}.{named.__qualname__}".removeprefix("__main__.")
