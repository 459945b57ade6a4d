"""Values read from JSON or TOML, checked against their types. A mistake is named by its key."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeVar, cast, overload

import msgspec
from msgspec import inspect

from common.errors import InputError, quote, unknown

T = TypeVar("T")

_IN_WORDS = {
    "int": "a whole number",
    "float": "a number",
    "str": "text",
    "bool": "true or false",
    "array": "a list",
    "object": "a table",
    "|": "or",
}
_REWORDED = {
    r"Expected (.*), got (.*)": r"expected \1, not \2",
    r"Object missing required field (.*)": r"the key \1 is missing",
    r"Invalid enum value": "unknown value",
    "Expected": "expected",
}


@contextmanager
def at(place: str) -> Iterator[None]:
    """Put `place` before the message of an `InputError`."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


@overload
def converted(value: object, kind: type[T]) -> T: ...
@overload
def converted(value: object, kind: Any) -> Any: ...
def converted(value: object, kind: Any) -> Any:
    """`value` as a `kind`, or else an `InputError` such as `rows: entry 2: expected a table`."""
    try:
        return msgspec.convert(value, kind)
    except msgspec.ValidationError as error:
        fault, _, path = str(error).partition(" - at `")
    keys, expected = [], inspect.type_info(kind)
    for key, index in re.findall(r"\.([\w-]+)|\[(\d+)\]", path):
        keys.append(key or f"entry {int(index) + 1}")
        # The path does not name the keys of a plain table, so no value is found past one.
        value = None if "[...]" in path else cast(Any, value)[key or int(index)]
        expected = _fields(expected).get(key) or getattr(expected, "item_type", expected)
    if stranger := re.fullmatch("Object contains unknown field `(.*)`", fault):
        fault = str(unknown("key", stranger[1], _fields(expected)))
    elif fault.startswith("Invalid enum") and isinstance(expected, inspect.LiteralType):
        fault = str(unknown("value", str(value), list(map(str, expected.values))))
    elif fault.startswith("Expected") and isinstance(value, str | int | float):
        fault = f"{_reworded(fault.partition(', got ')[0])}, not {quote(value)}"
    else:
        fault = _reworded(fault)
    raise InputError(": ".join([*keys, fault]))


def _fields(kind: inspect.Type) -> dict[str, inspect.Type]:
    return {field.encode_name: field.type for field in getattr(kind, "fields", ())}


def _reworded(fault: str) -> str:
    def in_words(types: re.Match[str]) -> str:
        return " ".join(_IN_WORDS.get(word, word) for word in types[1].split())

    fault = fault.replace("int | float", "float")
    for theirs, ours in _REWORDED.items():
        fault = re.sub(f"^{theirs}", ours, fault)
    return re.sub("`(.*?)`", in_words, fault)
