"""Values read from JSON or TOML, checked against their types. A mistake is named by its key."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeVar, overload

import msgspec

from common.errors import InputError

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
    r"Object contains unknown field": "unknown key",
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
        raise InputError(": ".join([*_keys(path), _reworded(fault)])) from None


def _keys(path: str) -> list[str]:
    steps = re.findall(r"\.([\w-]+)|\[(\d+)\]", path)
    return [key or f"entry {int(index) + 1}" for key, index in steps]


def _reworded(fault: str) -> str:
    def in_words(types: re.Match[str]) -> str:
        return " ".join(_IN_WORDS.get(word, word) for word in types[1].split())

    for theirs, ours in _REWORDED.items():
        fault = re.sub(f"^{theirs}", ours, fault)
    return re.sub("`(.*?)`", in_words, fault)
