"""What the program can tell a person about a history: where it stands, and what to play."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from common import Board, Code, Contradiction, History, InputError, OutOfTime, Row
from common.deadline import require_time_limit
from common.game.solver import refusal
from common.limits import DEFAULT_TIME_LIMIT
from common.rules.codes import Codes, consistent_codes, score_codes
from csp import Answer, check
from runs.registry import parse_solver
from runs.solving import Hint, hint

# A person is waiting, so what only adds colour gets little time.
_ASIDE_SECONDS = 5.0
_MOST_CODES_COUNTED = 10**10
_MOST_CODES_LISTED = 2**20


class Standing(NamedTuple):
    """How many codes fit: at least `codes`, if that is known. If none does, `conflict` says why."""

    codes: int | None
    exact: bool = True
    conflict: Answer | None = None


class Reviewed(NamedTuple):
    """A row, the codes that it left, and the solver's guess in its place.

    `at_worst` is the most codes that the row's guess, and then `best`, might have left.
    """

    row: Row
    left: Standing
    best: Code | None
    at_worst: tuple[int, int] | None


@dataclass(frozen=True)
class Adviser:
    """A solver, by name, at a person's side. Like any solver, it never sees the secret."""

    solver: str = "knuth"
    seed: int = 0
    time_limit: float = DEFAULT_TIME_LIMIT

    def require_playable(self, board: Board, after: History | None = None) -> None:
        """Refuse now what would otherwise fail in the middle of a game."""
        require_time_limit(self.time_limit)
        ruled = after if after is not None and after.rules else None
        if reason := refusal(parse_solver(self.solver), board, ruled):
            raise InputError(reason)

    @property
    def assumes_honesty(self) -> bool:
        return parse_solver(self.solver).assumes_honesty

    def propose(self, history: History) -> Hint:
        """The next guess. It raises `Contradiction` or `OutOfTime` if there is none."""
        return hint(history, self.solver, seed=self.seed, time_limit=self.time_limit)

    def standing(self, history: History) -> Standing:
        if not (history.rows or history.rules):
            return Standing(history.board.size)
        count = history.board.size <= _MOST_CODES_COUNTED
        answer = check(history, count=count, explain=True, time_limit=self._aside, jobs=1)
        if answer.verdict == "unsatisfiable":
            return Standing(0, conflict=answer)
        if history.won:
            return Standing(1)
        return Standing(answer.count or None, bool(answer.count_exact))

    def review(self, history: History, *, compare: bool = True) -> Iterator[Reviewed]:
        """Each row with the codes that it left and, to `compare`, the solver's guess instead."""
        board, quick = history.board, replace(self, time_limit=self._aside)
        for played, row in enumerate(history.rows):
            before, best, at_worst = history.only(range(1, played + 1)), None, None
            with suppress(Contradiction, InputError, OutOfTime):  # A stored tree may be left.
                best = quick.propose(before).guess if compare else None
            if best and board.size <= _MOST_CODES_LISTED:
                codes = consistent_codes(before)
                at_worst = _most_left(codes, row.guess, board), _most_left(codes, best, board)
            yield Reviewed(row, self.standing(before.add(*row)), best, at_worst)

    @property
    def _aside(self) -> float:
        return min(self.time_limit, _ASIDE_SECONDS)


def _most_left(codes: Codes, guess: Code, board: Board) -> int:
    """The largest part into which `guess` splits `codes`. A win leaves none to search."""
    black, white = (count.astype(np.int64) for count in score_codes(codes, guess))
    feedback = (black * (board.pegs + 1) + white * board.whites)[black < board.pegs]
    return int(np.unique(feedback, return_counts=True)[1].max(initial=0))
