"""What the readers of lines, tables, records and templates are given, and what they give."""

from dataclasses import dataclass, field
from typing import NamedTuple

from common.errors import InputError
from common.limits import MAX_ROWS
from common.notation.scores import Score
from common.notation.text import Line
from common.rules.board import Board
from common.rules.scorer import Code

OFFER_ROW = "--row TEMPLATE says what a row is"
USUAL_PEGS = 4


class Given(NamedTuple):
    """What is known before the rows are read. `pegs` is None if they are left to the rows."""

    board: Board
    pegs: int | None
    signs: tuple[str, ...]  # The marks that a flag or a legend names.
    rows_only: bool


class RawRow(NamedTuple):
    """A row whose feedback is still as it was written, with the lines of its two parts."""

    guess: Code
    score: Score
    line: int
    score_line: int


@dataclass
class Body:
    """A text taken apart. Whatever is no row is left for `prose` to account for."""

    rows: list[RawRow] = field(default_factory=list)
    prose: list[Line] = field(default_factory=list)
    remarks: list[Line] = field(default_factory=list)  # What follows a guess or its feedback.
    labels: dict[str, Line] = field(default_factory=dict)  # One of each that precedes guesses.
    speakers: set[str] = field(default_factory=set)
    skipped: list[Line] = field(default_factory=list)  # What only `rows_only` lets pass.

    def add_tail(self, tail: Line, score: Score, given: Given) -> None:
        """Add what follows a row's feedback. After less than two counts, it may be the other."""
        if tail.text:
            (self.skipped if given.rows_only and score.parts[1:] else self.remarks).append(tail)


def too_many_rows(line: int) -> InputError:
    return InputError(f"line {line}: over the limit of {MAX_ROWS:,} rows")


def two_lengths(one: int, other: int) -> InputError:
    return InputError(
        f"the guess may have {one} pegs or {other}: give --board, or put a colon after each guess "
        "and a dot after each turn number"
    )
