"""A TOML table read key by key, so that every mistake is reported with the key that holds it."""

import math
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from common import InputError
from common.errors import require_count, unknown
from common.limits import MAX_CELLS
from common.options import expect

T = TypeVar("T")
Reader = Callable[[Any], T]

_SPELLINGS = {"colors": "colours"}


@contextmanager
def at(place: str) -> Iterator[None]:
    """Put `place` before the message of an `InputError`."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


def table(value: Any, keys: Iterable[str] | None = None) -> dict[str, Any]:
    """`value` as a table with hyphens in its keys, which must be among `keys` if given."""
    found = {}
    for given, each in value_of(dict)(value).items():
        key = _SPELLINGS.get(given, given.replace("_", "-"))
        if keys is not None and key not in keys:
            raise unknown("key", given, keys)
        if key in found:
            raise InputError(f"the key {key} is given twice")
        found[key] = each
    return found


def read_table(value: Any, readers: dict[str, Reader[Any]], *needed: str) -> dict[str, Any]:
    """Each key of a table through its reader. Keys come back as Python names."""
    found = {}
    for key, each in table(value, readers).items():
        with at(key):
            found[key.replace("-", "_")] = readers[key](each)
    for key in needed:
        if key not in found:
            raise InputError(f"the key {key} is missing")
    return found


def value_of(annotation: Any, **limits: float) -> Reader[Any]:
    return expect("the value", annotation, **limits).require


text: Reader[str] = value_of(str)
truth: Reader[bool] = value_of(bool)
_number = value_of(float, least=-(10**18), most=10**18)


def count(most: int, least: int = 1) -> Reader[int]:
    return value_of(int, least=least, most=most)


def each(read: Reader[Iterable[T]]) -> Reader[list[T]]:
    """A reader for one entry or a list of them, where an entry may stand for several values."""

    def read_all(value: Any) -> list[T]:
        if value == []:
            raise InputError("the list is empty")
        if not isinstance(value, list):
            return list(read(value))
        found: list[T] = []
        for number, entry in enumerate(value, 1):
            with at(f"entry {number}"):
                found += read(entry)
                require_count("the number of values", len(found), MAX_CELLS)
        return found

    return read_all


texts = each(lambda value: [text(value)])


def counts(most: int, least: int = 1) -> Reader[list[int]]:
    """A reader for numbers and ranges: `8`, `[4, 6]`, `{ from = 4, to = 8, step = 2 }`."""
    return each(lambda value: map(count(most, least), expand(value)))


def expand(value: Any) -> list[Any]:
    """The numbers in a range, both ends included, or else just `value`.

    A range adds a `step` to each number, or multiplies it by `times`.
    """
    if not isinstance(value, dict):
        return [value]
    ends = read_table(value, dict.fromkeys(("from", "to", "step", "times"), _number), "from", "to")
    low, high, step = ends["from"], ends["to"], ends.get("step", 1)
    if "times" in ends:
        if "step" in ends:
            raise InputError("a range has either `step` or `times`, not both")
        return _multiples(low, high, ends["times"])
    if "step" not in ends and (low % 1 or high % 1):
        raise InputError("a range of fractions needs a `step`")
    if step <= 0 or high < low:
        raise InputError("a range goes up from `from` to `to`, by a `step` above 0")
    if (high - low) / step >= MAX_CELLS:
        raise InputError(f"a range has at most {MAX_CELLS:,} values")
    return [round(low + n * step, 12) for n in range(int((high - low) / step + 1e-9) + 1)]


def _multiples(low: float, high: float, times: float) -> list[Any]:
    if not (times > 1 and 0 < low <= high):
        raise InputError("a range goes up from `from`, above 0, to `to`, by `times` above 1")
    if (steps := math.log(high / low, times)) >= MAX_CELLS:
        raise InputError(f"a range has at most {MAX_CELLS:,} values")
    return [round(low * times**n, 12) for n in range(int(steps + 1e-9) + 1)]
