"""The codes that fit before each row of a game: all of them, or a sample and their number."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from common import Board, Code, History, OutOfTime
from common.deadline import CpuDeadline
from common.rules.codes import Codes, all_codes, consistent_codes, random_codes, to_array
from common.strategies.trees.splitting import parts
from csp import check, fitting_codes
from csp.model.domains import why_not_modelled

_MOST_HELD = 2**20  # A larger board is stood for by so many random codes.
_MOST_LISTED = 2**16
_MOST_COUNTED = 10**13
_FEWEST_SAMPLED = 100


class Count(NamedTuple):
    """How many codes fit, if that was found in time. It is an estimate unless `exact`."""

    codes: int | None
    exact: bool = True


@dataclass(frozen=True)
class Position:
    """The `codes` are all that fit `history` if `is_whole`, and else a uniform sample."""

    history: History
    count: Count
    codes: Codes
    is_whole: bool

    @property
    def can_judge(self) -> bool:
        return self.is_whole or bool(self.count.codes and len(self.codes) >= _FEWEST_SAMPLED)

    def part_sizes(self, guess: Code) -> NDArray[np.int64]:
        """How many of `codes` draw each feedback but the win."""
        split = parts(self.codes, guess, self.history.board)
        return np.array([len(places) for _, places in split], np.int64)


def positions(game: History, time_limit: float) -> Iterator[Position]:
    """The position before the first row and after each, until one that no code fits."""
    board = game.board
    codes, is_whole = _start(board), board.size <= _MOST_HELD
    secret = game.rows[-1].guess if game.won and game.fits(game.rows[-1].guess) else None
    for played in range(len(game) + 1):
        history = game.only(range(1, played + 1))
        codes = consistent_codes(game.only([played] if played else []), codes)
        if is_whole:
            count = Count(len(codes))
        else:
            count = _count(history, secret, time_limit)
            is_over = history.won or played == len(game)
            if not is_over and count.exact and 0 < (count.codes or 0) <= _MOST_LISTED:
                with suppress(OutOfTime):
                    listed = fitting_codes(history, time_limit=time_limit)
                    codes, is_whole = to_array(sorted(listed), board), True
        yield Position(history, count, codes, is_whole)
        if count.codes == 0:
            return


@lru_cache(maxsize=1)
def _start(board: Board) -> Codes:
    if board.size <= _MOST_HELD:
        return all_codes(board)
    # Without repeats, codes are drawn one at a time.
    drawn = 0 if board.size > _MOST_COUNTED else _MOST_HELD if board.repeats else _MOST_LISTED
    return random_codes(board, drawn, np.random.default_rng(0))


def _count(history: History, secret: Code | None, time_limit: float) -> Count:
    board = history.board
    if not (history.rows or history.rules):
        return Count(board.size)
    if history.won:
        return Count(int(history.fits(history.rows[-1].guess)))
    is_countable = board.size <= _MOST_COUNTED
    if why_not_modelled(board) or (secret and not is_countable):
        return Count(None, exact=False)
    deadline = CpuDeadline(time_limit)
    answer = check(history, count=is_countable, secret=secret, time_limit=deadline, jobs=1)
    if answer.verdict == "unsatisfiable" or answer.count_exact:
        return Count(answer.count or 0)
    return Count(answer.count_estimate.value if answer.count_estimate else None, exact=False)
