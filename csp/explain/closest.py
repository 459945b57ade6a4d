"""The codes that come closest to fitting. What is gathered stays true if time runs out."""

import numpy as np
from numpy.typing import NDArray

from common import Code, History
from common.rules.codes import UNKNOWN, given_counts, score_codes, to_array
from csp.answer import Rescore


class Misfit:
    """How far codes are from the rows of a history, in arrays since the rows may be many."""

    def __init__(self, history: History) -> None:
        self._guesses = to_array(history.guesses, history.board)
        self._given = given_counts(history).T

    def key_pegs(self, code: Code) -> NDArray[np.int64]:
        """For each row, how many key pegs must be added or removed for `code` to fit it."""
        errors = abs(self._given - score_codes(self._guesses, code))
        return np.asarray(errors.sum(axis=0, where=self._given != UNKNOWN))

    def wrong_rows(self, code: Code) -> set[int]:
        return set((np.flatnonzero(self.key_pegs(code)) + 1).tolist())


class Closest:
    """The codes seen that get the fewest rows wrong.

    `slips` is that number, `suspects` has the numbers of the rows that any of them gets wrong,
    and `code` is the one whose `repair` moves the fewest key pegs. It is proved that every code
    gets `at_least` rows wrong. A repair changes only rows, so codes that break a rule do not count.
    """

    def __init__(self, history: History) -> None:
        self._history, self._misfit, self._moved = history, Misfit(history), np.inf
        self.slips, self.at_least = len(history), 1
        self.suspects: set[int] = set()
        self.code: Code | None = None

    def add(self, code: Code) -> None:
        errors = self._misfit.key_pegs(code)
        wrong = (np.flatnonzero(errors) + 1).tolist()
        if len(wrong) > self.slips or self._history.broken_rules(code):
            return
        if len(wrong) < self.slips:
            self.slips, self.suspects, self._moved = len(wrong), set(), np.inf
        self.suspects.update(wrong)
        if errors.sum() < self._moved:
            self.code, self._moved = code, errors.sum()

    def repair(self) -> list[Rescore]:
        assert self.code is not None
        board, rows = self._history.board, self._history.rows
        wrong = sorted(self._misfit.wrong_rows(self.code))
        return [Rescore(row, *board.score(self.code, rows[row - 1].guess)) for row in wrong]
