"""One game, row by row."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from common import Code, History, Row
from common.limits import DEFAULT_REVIEW_SECONDS
from runs.reviewing.losses import Judge
from runs.reviewing.positions import Count, Position, positions
from runs.reviewing.tables import game_table


@dataclass(frozen=True)
class ReviewedRow:
    """A `row`, the codes that `fitted` before it and were `left`, and its guess against the best.

    A guess is `consistent` if it could still win. `bits` are those that its feedback gave, and
    `expected_bits` their mean over the codes that fitted. `loss` is the mean number of guesses
    still needed after it, under optimal play, less the same for `best`. Unless `exact`, both
    are estimates, and so is `expected_bits` if it was `sampled`. What is not known is None.
    """

    row: Row
    fitted: Count
    left: Count
    consistent: bool
    bits: float | None
    expected_bits: float | None
    best: Code | None
    loss: float | None
    exact: bool
    sampled: bool

    @property
    def counts_exact(self) -> bool:
        return self.fitted.exact and self.left.exact

    @property
    def before(self) -> int | None:
        return self.fitted.codes

    @property
    def after(self) -> int | None:
        return self.left.codes


@dataclass(frozen=True)
class Review:
    """The reviewed `rows` of a `history`. Iterating gives them too.

    They end at the row after which no code fits, if there is one. `contradiction` is its number,
    or 0 if the rules alone leave no code.
    """

    history: History
    rows: list[ReviewedRow]
    contradiction: int | None
    name: str | None = None
    player: str | None = None

    def __iter__(self) -> Iterator[ReviewedRow]:
        return iter(self.rows)

    @property
    def loss(self) -> float | None:
        """The sum over the rows, if each has one."""
        losses = [row.loss for row in self.rows if row.loss is not None]
        return math.fsum(losses) if len(losses) == len(self.rows) else None

    @property
    def exact(self) -> bool:
        return all(row.exact for row in self.rows)

    @property
    def won(self) -> bool:
        return self.history.won and self.contradiction is None

    def _repr_html_(self) -> str:
        return game_table(self)._repr_html_()


def review(history: History | str, *, time_limit: float = DEFAULT_REVIEW_SECONDS) -> Review:
    """Judge each guess of `history`, which may be text, against best play.

    Each position gets `time_limit` CPU seconds for its optimum, and on a large board for its count.
    """
    game = History.parse(history) if isinstance(history, str) else history
    return review_with(Judge(time_limit), game)


def review_with(judge: Judge, game: History) -> Review:
    stages = list(positions(game, judge.time_limit))
    # Late positions are the easiest, so the judge learns its limit from below.
    turns = reversed(list(pairwise(stages)))
    rows = [_reviewed(before, after, judge) for before, after in turns][::-1]
    return Review(game, rows, len(rows) if stages[-1].count.codes == 0 else None)


def _reviewed(before: Position, after: Position, judge: Judge) -> ReviewedRow:
    row, fitted, left = after.history.rows[-1], before.count.codes, after.count.codes
    loss = judge.loss(before, row.guess)
    return ReviewedRow(
        row,
        before.count,
        after.count,
        consistent=before.history.fits(row.guess),
        bits=math.log2(fitted) - math.log2(left) if fitted and left else None,
        expected_bits=_entropy(before, row.guess) if before.can_judge else None,
        best=loss.best if loss else None,
        loss=loss.guesses if loss else None,
        exact=bool(loss and loss.exact),
        sampled=not before.is_whole,
    )


def _entropy(position: Position, guess: Code) -> float:
    misses, held = position.part_sizes(guess), len(position.codes)
    shares = np.trim_zeros(np.append(misses, held - misses.sum())) / held
    return float(shares @ np.log2(1 / shares))
