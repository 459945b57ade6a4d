"""The one way to declare options: fields of a frozen dataclass, checked by their annotations.

    @dataclass(frozen=True, kw_only=True)
    class Mine(Solver):
        samples: int = option(60, "Codes to choose among", least=1, most=10_000)

An annotation is a union of bool, int, float, str, Literal, Callable and None. Text from the
command line becomes the first member that reads it; a callable is given by its import path.
"""

import math
import numbers
from collections.abc import Callable, Mapping
from dataclasses import MISSING, dataclass, field, fields
from types import NoneType, UnionType
from typing import Any, Literal, Self, TypeVar, Union, get_args, get_origin, get_type_hints

from common.errors import InputError, quote, unknown
from common.imports import load

T = TypeVar("T")

_DECLARED: dict[type, tuple["Option", ...]] = {}
_TRUTHS = {"true": True, "yes": True, "on": True, "1": True}
_TRUTHS |= {"false": False, "no": False, "off": False, "0": False}


def option(default: T, help: str, *, least: float = -math.inf, most: float = math.inf) -> T:
    """A dataclass field with a line of help and, for numbers, an inclusive range."""
    return field(default=default, metadata={"help": help, "least": least, "most": most})


def preset(owner: type["Options"], name: str, default: T) -> T:
    """The option `name` of `owner`, with another default."""
    return field(default=default, metadata=owner.__dataclass_fields__[name].metadata)


@dataclass(frozen=True)
class Option:
    """One declared option. `key` is its name on the command line, with hyphens."""

    name: str
    kinds: tuple[Any, ...]
    default: object
    help: str = ""
    least: float = -math.inf
    most: float = math.inf

    @property
    def key(self) -> str:
        return self.name.replace("_", "-")

    @property
    def accepts(self) -> str:
        """The values that this option takes, in words."""
        return " or ".join(filter(None, map(self._in_words, self.kinds)))

    def check(self, value: object, *, literally: bool = False) -> object:
        """`value` if this option takes it. Text is read first, unless it is taken `literally`."""
        for kind in self.kinds:
            try:
                read = _read(value, kind) if isinstance(value, str) and not literally else value
            except InputError as error:
                raise InputError(f"{self.key}: {error}") from None
            except (KeyError, ValueError):
                continue
            if self._takes(read, kind):
                return read.item() if hasattr(read, "dtype") and hasattr(read, "item") else read
        raise InputError(f"{self.key} must be {self.accepts}, not {quote(value)}")

    def _takes(self, value: Any, kind: Any) -> bool:
        if kind in (int, float):
            number = isinstance(value, numbers.Integral if kind is int else numbers.Real)
            finite = number and not isinstance(value, bool) and abs(value) != math.inf
            return finite and bool(self.least <= value <= self.most)
        if get_origin(kind) is Literal:
            return isinstance(value, str) and value in get_args(kind)
        return kind is Any or isinstance(value, get_origin(kind) or kind)

    def _in_words(self, kind: Any) -> str:
        if kind in (int, float):
            low = f" from {self.least:,}" if self.least > -math.inf else ""
            high = f" up to {self.most:,}" if self.most < math.inf else ""
            return ("a whole number" if kind is int else "a number") + low + high
        if get_origin(kind) is Literal:
            return ", ".join(get_args(kind))
        if (get_origin(kind) or kind) is Callable:
            return "the import path of a function"
        return {bool: "true or false", str: "text"}.get(kind, "")


@dataclass(frozen=True, kw_only=True)
class Options:
    """A frozen, picklable, validated set of options."""

    def __post_init__(self) -> None:
        for declared in options_of(type(self)):
            object.__setattr__(self, declared.name, declared.check(getattr(self, declared.name)))

    @classmethod
    def from_keys(cls, values: Mapping[str, object]) -> Self:
        """Build from keys as the command line spells them, such as `max-evaluations`."""
        names = {declared.key: declared.name for declared in options_of(cls)}
        arguments = {}
        for key, value in values.items():
            if key.replace("_", "-") not in names:
                raise unknown("option", key, names)
            arguments[key.replace("-", "_")] = value
        for declared in options_of(cls):
            if declared.default is MISSING and declared.name not in arguments:
                raise InputError(f"the option {declared.key} needs a value")
        return cls(**arguments)


def options_of(cls: type) -> tuple[Option, ...]:
    """The options that `cls` declares."""
    if cls not in _DECLARED:
        _DECLARED[cls] = _declared(cls)
    return _DECLARED[cls]


def split_options(text: str) -> tuple[str, dict[str, str]]:
    """The name and the options in `name:key=value,key=value`."""
    name, _, rest = text.partition(":")
    settings: dict[str, str] = {}
    for setting in filter(str.strip, rest.split(",")):
        key, equals, value = (part.strip() for part in setting.partition("="))
        if not (key and equals and value):
            raise InputError(f"an option is written key=value, not {quote(setting)}")
        if key in settings:
            raise InputError(f"the option {key} is given twice")
        settings[key] = value
    return name.strip(), settings


def _declared(cls: type) -> tuple[Option, ...]:
    hints = get_type_hints(cls)
    return tuple(
        Option(
            each.name,
            members(hints[each.name]),
            # Not `is MISSING`: a class that was sent to a worker has a copy of that marker.
            each.default_factory() if callable(each.default_factory) else each.default,
            **{key: each.metadata[key] for key in each.metadata.keys() & {"help", "least", "most"}},
        )
        for each in fields(cls)
        if each.init
    )


def members(annotation: Any) -> tuple[Any, ...]:
    """Those of a union. None goes first, or text would take the word `none` for itself."""
    if get_origin(annotation) not in (Union, UnionType):
        return (annotation,)
    return tuple(sorted(get_args(annotation), key=lambda kind: kind is not NoneType))


def _read(text: str, kind: Any) -> Any:
    if kind is bool:
        return _TRUTHS[text.lower()]
    if kind is int and "e" in text.lower() and float(text).is_integer():
        return int(float(text))
    if kind in (int, float):
        return kind(text)
    if kind is NoneType and text.lower() == "none":
        return None
    if (get_origin(kind) or kind) is Callable and "." in text and text[0] not in "0123456789+-.":
        return load(text)
    return text
