"""What a table's columns, or a record's keys, hold according to their names."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import takewhile
from types import NoneType
from typing import Any, NamedTuple, cast

from common.errors import InputError, quote
from common.notation.grammar import Marks, marks_in
from common.notation.text import fold
from common.notation.tokens import EMPTIES, WORDS, spelled_out

_NAMES = {role: set(spelled_out(names)) for role, names in WORDS["columns"].items()}
_PARTNERS = [("black", "white"), ("correct", "white")]
_PARTNERS += [("black", other) for other in ("shared", "correct", "total")]
_PARTNERS += [(pair[0], pair[1]) for pair in ("bw", "bc", "ab", "xo", "+-", "●○", "⚫⚪")]


class Columns(NamedTuple):
    """Which columns hold the guess, and which the feedback, black before white."""

    guess: tuple[int, ...]
    feedback: tuple[int, ...]
    counted: tuple[str, ...]  # What each column of feedback counts, if they hold numbers.
    sure: bool  # The guess has a known name, and is not merely what comes before the feedback.
    game: tuple[int, ...]
    spill: tuple[int, ...]  # These have no name, and may hold the rest of the guess.
    unknown: tuple[int, ...]

    def counts(self, cells: Sequence[Any]) -> Marks:
        """The feedback in the counted columns of a row's `cells`."""
        counts = tuple(map(_count, [scalar(cells[at]) for at in self.feedback], self.counted))
        if len(counts) == 1:
            return Marks(counts)
        return Marks(labelled=tuple(zip(self.counted, counts, strict=True)))


def scalar(value: Any) -> str | int | None:
    """`value`, refused unless it is a number or text, as a cell is."""
    if type(value) in (str, int, NoneType):
        return cast("str | int | None", value)
    if isinstance(value, float):
        return int(value) if value.is_integer() else str(value)
    raise InputError(f"expected a number or text, not a {type(value).__name__}")


@lru_cache(maxsize=64)
def columns_named(names: tuple[str, ...]) -> Columns | None:
    """The columns under these names, or None if they do not name a guess and its feedback."""
    spaced = (re.sub(r"_|(?<=[a-z])(?=[A-Z])", " ", name).replace("#", " no ") for name in names)
    names = tuple(" ".join(fold(name).split()) for name in spaced)
    plain = [re.sub(r"\d+", "#", name.strip("\"'*`.:() ")) for name in names]
    roles = {
        role: tuple(n for n, name in enumerate(plain) if name in _NAMES[role]) for role in _NAMES
    }
    counts, keys = _count_columns(names), roles["key"] or roles["feedback"][:1]
    counts = {} if keys and len(counts) == 1 else counts
    if not (feedback := tuple(counts.values()) or keys):
        return None
    pegs = sorted(roles["peg"], key=lambda column: re.sub(r"\D", "", names[column]).zfill(9))
    numbers = [re.sub(r"\D", "", names[peg]) for peg in pegs if plain[peg] != "#"]
    if len(numbers) > 1 and numbers[-1].lstrip("0") not in map(str, (len(pegs), len(pegs) - 1)):
        raise InputError(f"{len(pegs)} columns hold pegs, but the last is peg {numbers[-1]}")
    known = tuple(pegs) if len(pegs) > 1 else roles["guess"][-1:] or roles["code"][-1:]
    before = tuple(column for column in range(min(feedback)) if column not in roles["turn"])
    if not (guess := known or before or roles["turn"][-1:]):
        return None
    sure = bool(known or not before) and "#" not in plain
    spill = tuple(takewhile(lambda column: not names[column], range(guess[-1] + 1, max(feedback))))
    used = {*guess, *feedback, *roles["turn"], *roles["game"], *roles["aside"]}
    unknown = tuple(column for column in range(len(names)) if column not in used)
    return Columns(guess, feedback, tuple(counts), sure, roles["game"], spill, unknown)


def _count_columns(names: Sequence[str]) -> dict[str, int]:
    """The black column and its partner, by what they count. Words are surer than letters."""
    labels = [_label(name) for name in names]
    if labels.count("black") > 1:  # Beside a surer name, "place" is something else.
        labels = [_label(name) if name not in ("place", "position") else None for name in names]
    for black, other in _PARTNERS:
        if labels.count(black) == labels.count(other) == 1:
            partner = other if other in ("total", "shared", "correct") else "white"
            return {"black": labels.index(black), partner: labels.index(other)}
    lone = [column for column, label in enumerate(labels) if label in ("black", "correct")]
    return {"black": lone[0]} if len(lone) == 1 and "white" not in labels else {}


def _label(name: str) -> str | None:
    """The key peg that a column's name stands for, as in `Black pegs` or `num_cows`."""
    if len(bare := name.strip("*` ") or name) == 1:
        return bare
    for text in (name, name.partition("(")[0]):
        marks = marks_in("2 " + re.sub(r"\b(?:n|no|num|count)\b|[*.]", " ", text[:100]))
        if marks and len(marks.labelled) == 1:
            return marks.labelled[0][0]
    return None


@lru_cache(maxsize=256)
def _count(cell: str | int | None, label: str) -> int | None:
    """The number in a cell, which may draw its key pegs."""
    if cell is None or (isinstance(cell, int) and cell >= 0):
        return cell
    text = re.sub(r"(?<=\d)[.,]0+$", "", str(cell).strip())
    if not text:
        raise InputError(f"no {label} count: write 0, or ? if it is not known")
    marks = marks_in(fold(text))
    if marks and len(marks.bare) == 1:
        return marks.bare[0]
    if marks and marks.keys and len(marks.labelled) < 2 and not re.search(r"\w", text):
        return sum(n for key, n in marks.labelled if key not in EMPTIES and isinstance(n, int))
    raise InputError(f"{quote(str(cell))} is not a count; write ? if it is not known")
