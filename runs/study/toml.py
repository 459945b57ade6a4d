"""The parts of a study file: tables read key by key, lists, ranges and grids of boards."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from itertools import product
from typing import Annotated, Any, TypeVar

from msgspec import Meta, Struct, field

from common import Board, InputError
from common.errors import quote, require_count, unknown
from common.limits import MAX_CELLS, MAX_COLOURS, MAX_PEGS
from common.validation import at, converted

T = TypeVar("T")
Reader = Callable[[Any], T]
Readers = Mapping[str, Reader[Any]]

_SPELLINGS = {"colors": "colours"}
_End = Annotated[int, Meta(ge=-(10**18), le=10**18)] | Annotated[float, Meta(ge=-1e18, le=1e18)]

text: Reader[str] = partial(converted, kind=str)
truth: Reader[bool] = partial(converted, kind=bool)


def table(value: Any) -> dict[str, Any]:
    """`value` as a table with hyphens in its keys."""
    found = {}
    for given, each in converted(value, dict).items():
        if (key := _SPELLINGS.get(given, given.replace("_", "-"))) in found:
            raise InputError(f"the key {key} is given twice")
        found[key] = each
    return found


def read_table(value: Any, readers: Readers, *needed: str) -> dict[str, Any]:
    """Each key of a table through its reader. Keys come back as Python names."""
    found = {}
    for key, each in table(value).items():
        if key not in readers:
            raise unknown("key", key, readers)
        with at(key):
            found[key.replace("-", "_")] = readers[key](each)
    require_keys(found, *needed)
    return found


def require_keys(found: Mapping[str, Any], *needed: str) -> None:
    for key in needed:
        if key not in found:
            raise InputError(f"the key {key} is missing")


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
    count = Annotated[int, Meta(ge=least, le=most)]
    return each(lambda value: (converted(number, count) for number in expand(value)))


def expand(value: Any) -> list[Any]:
    """The numbers in a range, or else just `value`."""
    return converted(value, _Range).values() if isinstance(value, dict) else [value]


class _Range(Struct, forbid_unknown_fields=True):
    """Both ends are included. It adds a `step` to each number, or multiplies it by `times`."""

    low: _End = field(name="from")
    high: _End = field(name="to")
    step: _End | None = None
    times: _End | None = None

    def values(self) -> list[Any]:
        low, high, times = self.low, self.high, self.times
        if times is None:
            if self.step is None and (low % 1 or high % 1):
                raise InputError("a range of fractions needs a `step`")
            if (step := 1 if self.step is None else self.step) <= 0 or high < low:
                raise InputError("a range goes up from `from` to `to`, by a `step` above 0")
            return [round(low + n * step, 12) for n in _up_to((high - low) / step)]
        if self.step is not None:
            raise InputError("a range has either `step` or `times`, not both")
        if not (times > 1 and 0 < low <= high):
            raise InputError("a range goes up from `from`, above 0, to `to`, by `times` above 1")
        return [round(low * times**n, 12) for n in _up_to(math.log(high / low, times))]


def _up_to(steps: float) -> range:
    if steps >= MAX_CELLS:
        raise InputError(f"a range has at most {MAX_CELLS:,} values")
    return range(int(steps + 1e-9) + 1)


def grid(entry: Any, **more: Reader[Any]) -> Iterator[tuple[Board, dict[str, Any]]]:
    """The boards in a size or a table, each with the table's keys. It may have `more` of those."""
    if not isinstance(entry, dict):
        yield Board.parse(text(entry)), {}
        return
    rules = dict.fromkeys(("no-repeats", "guess-repeats", "black-only"), truth)
    readers: Readers = {"pegs": counts(MAX_PEGS), "colours": _colours, **rules, **more}
    found = read_table(entry, readers, "pegs", "colours")
    require_count("the number of boards", len(found["pegs"]) * len(found["colours"]), MAX_CELLS)
    repeats, whites = not found.get("no_repeats"), not found.get("black_only")
    guess_repeats = found.get("guess_repeats", False)
    for pegs, colours in product(found["pegs"], found["colours"]):
        yield Board(pegs, colours or pegs, repeats, whites, guess_repeats=guess_repeats), found


boards = each(lambda entry: (board for board, _ in grid(entry)))


def _colours(value: Any) -> list[int] | list[None]:
    """None stands for as many colours as the board has pegs."""
    if isinstance(value, str) and value != "pegs":
        raise InputError(f'give numbers, or "pegs" for as many as the pegs, not {quote(value)}')
    return [None] if value == "pegs" else counts(MAX_COLOURS)(value)
