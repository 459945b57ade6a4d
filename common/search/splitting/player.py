"""Plays a `SplitPlan` as an ordinary player, with a solver's search in its small games."""

from collections import deque
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from common.deadline import Deadline
from common.errors import OutOfTime
from common.game.solver import Move
from common.rules.board import Board
from common.rules.codes import Codes, to_array, to_code
from common.rules.history import History, Row
from common.rules.scorer import Code
from common.search.budget import Budget
from common.search.player import SearchPlayer
from common.search.problem import Problem
from common.search.splitting.chooser import choose, telling_guess
from common.search.splitting.plan import SplitPlan
from common.search.splitting.small_game import SmallGame
from common.search.weighing.inquiry import full_feedback, then_play

_MOST_EVALUATIONS = 8_000_000  # In a turn. One more row is cheaper than a longer search.
_LEAST_ELIGIBLE, _MOST_ELIGIBLE = 4, 1000  # The chooser needs a few codes to tell apart.


class SplitPlayer:
    """Splits the game into small ones of at most `bits`, which the parts of `whole` search.

    Rows that have the form of its own guesses are read, so it resumes its games without a search.
    After any other but the `opening`, `whole` plays the history unsplit, which uses every row.
    Unlike an `Inquirer`, it cannot make its guesses again, because searches draw at random.
    """

    def __init__(
        self,
        whole: SearchPlayer,
        board: Board,
        bits: int,
        rng: np.random.Generator,
        opening: Code | None,
    ) -> None:
        self._whole, self._board, self._bits, self._rng = whole, board, bits, rng
        self._opening = opening
        self._restart()

    def _restart(self) -> None:
        self._rows: tuple[Row, ...] = ()
        self._unread: deque[Row] = deque()
        self._strayed, self._deadline = False, Deadline()
        self._game: SmallGame | None = None
        self._small, self._searched = self._whole, Move(())
        self._inquiry = then_play(SplitPlan(self._board, self._bits, self._guess_in).secret())
        self._guess = to_code(next(self._inquiry))

    def __call__(self, history: History, deadline: Deadline) -> Move:
        if history.rules:  # They speak of the whole secret.
            return self._whole(history, deadline)
        if history.rows[: len(self._rows)] != self._rows:
            self._restart()
        self._unread += history.rows[len(self._rows) :]
        self._rows, self._deadline, self._searched = history.rows, deadline, Move(())
        try:
            while self._unread and not self._strayed:
                row = self._unread.popleft()
                if row.guess == self._guess and (feedback := full_feedback(row, self._board)):
                    self._guess = to_code(self._inquiry.send(feedback))
                else:
                    self._strayed = row.guess != self._opening
        except BaseException:  # A generator that has raised cannot go on.
            self._restart()
            raise
        if self._strayed:
            return self._whole(history, deadline)
        return replace(self._searched, guess=self._guess)

    def _guess_in(self, game: SmallGame) -> Codes:
        """The next guess of `game`: one that the history already holds, or else a searched one."""
        for row in self._unread:
            pegs: Codes = to_array([row.guess], self._board)[0, game.holes]
            if np.isin(pegs, game.colours).all():
                return pegs
        if game is not self._game:
            self._game = game
            self._small = replace(
                self._whole,
                pose=self._pose,
                choose=partial(choose, game),
                plays_nearest=False,
                carried=to_array([], game.history.board),
            )
        try:
            self._searched = self._small(game.history, self._deadline)
        except OutOfTime as error:
            if self._deadline.passed:
                raise
            # The last codes found still say where to look, and more rows make the search easier.
            guess = telling_guess(game, self._small.carried, self._rng)
            self._searched = Move(guess, error.evaluations, details=error.details or {})
        return game.colours.take(np.subtract(self._searched.guess, 1))

    def _pose(self, *given: Any, **named: Any) -> Problem:
        """The solver's own problem, within the limits of a small game."""
        problem = self._whole.pose(*given, **named)
        problem.budget = Budget(*(min(limit, _MOST_EVALUATIONS) for limit in problem.budget))
        wanted = problem.eligible.capacity
        problem.eligible.capacity = min(max(wanted, _LEAST_ELIGIBLE), _MOST_ELIGIBLE)
        problem.may_give_up = True
        return problem
