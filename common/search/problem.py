"""The problem that each turn poses: find codes that fit the rows.

A search only proposes codes. The problem scores them, counts the evaluations, keeps those that
fit and says when to stop, so every search is measured in the same way.
"""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator, default_rng
from numpy.typing import ArrayLike, NDArray

from common.deadline import Deadline
from common.errors import Contradiction, InputError, OutOfTime, require_count
from common.limits import MAX_EVALUATIONS, MAX_SAMPLE
from common.plugins import Function, Plugin
from common.rules.codes import Codes, as_array, as_codes, keys, random_codes, to_array
from common.rules.history import History
from common.scoring.distance import Distance
from common.search.budget import Budget
from common.search.eligible import Eligible
from common.search.trace import Trace

Fitness = NDArray[np.float64]
"""A number for each code. Lower is fitter."""

Search = Callable[["Problem", Generator], object]
"""Calls the problem with codes until it is done. It may raise `Contradiction` if no more fit."""


class Problem:
    """The search for up to `eligible` distinct codes that fit `history`.

    A code's fitness is its distance from fitting: the sum over the rows of `black_weight` times
    its error in black key pegs, plus its error in white ones. `fitness(black_errors,
    white_errors)` replaces that sum, but never decides whether a code fits. The search is also
    done once it has probably seen the share `coverage` of the codes that fit, or once the codes
    found times the evaluations made reach `effort`, if that is not 0.
    """

    def __init__(
        self,
        history: History,
        rng: Generator | None = None,
        deadline: Deadline | None = None,
        *,
        eligible: int = 60,
        max_evaluations: int | None = None,
        coverage: float = 1.0,
        effort: float = 0.0,
        black_weight: float = 1.0,
        fitness: Function | None = None,
    ) -> None:
        require_count("eligible", eligible, MAX_SAMPLE)
        if max_evaluations is not None:
            require_count("max_evaluations", max_evaluations, MAX_EVALUATIONS)
        self.history = history
        """The rows that codes must fit."""
        self.board = history.board
        """That of the history."""
        self.rng, self.deadline = rng or default_rng(), deadline or Deadline()
        self.eligible = Eligible(self.board.pegs, eligible)
        """The distinct codes that fit: `len()`, `.codes`, and `.found_at` in evaluations."""
        self.budget = Budget.usual(self.board, eligible, max_evaluations)
        self.distance = Distance(history, black_weight, self.deadline)
        self.evaluations = 0
        """Those made so far."""
        self.scorings = 0
        """Guess-against-code scorings, made to choose among codes and not to find them."""
        self.carried = to_array([], self.board)
        """Codes from the last turn. `solve` evaluates them, and puts the fittest first."""
        self.nearest: Codes | None = None
        """While no code fits, the one that comes nearest and has not been played."""
        self.others = 0
        """If not 0, the last colour stands for so many that have not been guessed."""
        self.is_window = False
        """Whether it is part of a split game, which goes on even if no code is found."""
        self.trace: Trace | None = None
        self.watch: Callable[[Codes, Fitness], None] | None = None
        """Is shown each batch and its distances, just before they are counted."""
        self.coverage, self.effort, self._least_distance = coverage, effort, np.inf
        self._played = set(keys(self.distance.guesses))
        self._fitness = Plugin("fitness", fitness, 2) if fitness else None

    def __call__(self, codes: ArrayLike) -> Fitness:
        """The fitness of each code, given a code to a row. Each counts as one evaluation."""
        return self.evaluate_valid(as_codes(codes, self.board))

    def evaluate_valid(self, codes: Codes) -> Fitness:
        """The same, for the lab's own loop, whose operators have checked the codes already."""
        if (spare := self.spare) <= 0:
            raise _Spent
        distance = self.distance(codes)
        # What a batch holds beyond the budget gets its fitness, but is neither counted nor kept.
        counted = distance[:spare]
        if self.watch:
            self.watch(codes, counted)
        if len(fitting := self._fitting(codes, counted)):
            self.eligible.add(codes.take(fitting, axis=0), fitting + (self.evaluations + 1))
        self.evaluations += len(counted)
        fitness = self._own_fitness(self._fitness, codes) if self._fitness else distance
        if self.trace:
            self.trace.saw(codes, fitness)
        return fitness

    @property
    def done(self) -> bool:
        """Whether the eligible set is full, or the budget or the time is spent."""
        if self.eligible.full or self.spare <= 0 or self.deadline.passed:
            return True
        if 0 < self.effort <= len(self.eligible) * self.evaluations:
            return True
        return self.coverage < 1 and self.eligible.coverage >= self.coverage

    @property
    def spare(self) -> int:
        """The evaluations that may still be made. A search gets more while no code fits."""
        limit = self.budget.once_found if self.eligible.sightings else self.budget.until_found
        return limit - self.evaluations

    def random_codes(self, count: int) -> Codes:
        """`count` codes, each as likely as any other."""
        return random_codes(self.board, count, self.rng)

    def report(self, finds: ArrayLike, evaluations: int = 0, at: ArrayLike | None = None) -> None:
        """For a search that scores codes by itself: those that seem to fit, and its work.

        `at` says after how many of these `evaluations` each was found, if not after them all.
        What lies beyond the budget is neither counted nor kept.
        """
        if (spare := self.spare) <= 0:
            raise _Spent
        finds = as_codes(finds, self.board) if as_array(finds).size else to_array([], self.board)
        require_count("evaluations", evaluations, MAX_EVALUATIONS, least=0)
        at = np.full(len(finds), evaluations) if at is None else as_array(at)
        numbers = at.shape == (len(finds),) and at.dtype.kind in "iuf"
        if not (numbers and ((at >= 0) & (at <= evaluations)).all()):
            raise InputError(f"at must have a number from 0 to {evaluations:,} for each find")
        in_time = at.argsort(kind="stable")[: np.count_nonzero(at <= spare)]
        finds = finds.take(in_time, axis=0)
        found_at = self.evaluations + at[in_time].astype(np.int64)
        self.evaluations += min(int(evaluations), spare)
        if len(fitting := self._fitting(finds, self.distance(finds))):
            self.eligible.add(finds.take(fitting, axis=0), found_at[fitting])
        if self.trace:
            self.trace.saw(finds[:0], np.zeros(0))

    def rescore(self, codes: Codes) -> Fitness:
        """The fitness of codes that were evaluated before. They are not counted or kept again."""
        return self._own_fitness(self._fitness, codes) if self._fitness else self.distance(codes)

    def solve(self, search: Search) -> Codes:
        """The codes that `search` finds. It raises `OutOfTime` or `Contradiction` for none."""
        try:
            if len(self.carried):
                self.carried = self.carried[self(self.carried).argsort(kind="stable")]
            search(self, self.rng)
        except _Spent:
            pass
        except Contradiction:
            self.eligible.complete = True
            if not self.eligible:
                raise
        finally:
            if self.trace:
                self.trace.close()
        self.deadline.check()
        if not self.eligible:
            raise OutOfTime(f"no code that fits was found in {self.evaluations:,} evaluations")
        return self.eligible.codes

    def _fitting(self, codes: Codes, distance: Fitness) -> NDArray[np.intp]:
        """The places of the codes that fit. While there are none, it notes the nearest."""
        fitting: NDArray[np.intp] = (distance == 0).nonzero()[0]
        searching = len(distance) and not len(fitting) and not self.eligible.sightings
        if searching and distance[distance.argmin()] < self._least_distance:
            nearer = (distance < self._least_distance).nonzero()[0]
            for place in nearer[distance[nearer].argsort(kind="stable")]:
                code = codes[place]
                legal = self.board.repeats or len(set(code.tolist())) == len(code)
                if legal and code.tobytes() not in self._played:
                    self.nearest, self._least_distance = code.copy(), distance[place]
                    break
        return fitting

    def _own_fitness(self, plugin: Plugin, codes: Codes) -> Fitness:
        if not len(codes):
            return np.zeros(0)
        returned = as_array(plugin(*self.distance.errors(codes)))
        if returned.dtype.kind not in "biuf" or returned.shape != (len(codes),):
            raise plugin.fault(
                f"must return a number for each code, in an array of shape ({len(codes)},), "
                f"not {returned.dtype} values of shape {returned.shape}"
            )
        if not np.isfinite(returned).all():
            raise plugin.fault("returned " + ("NaN" if np.isnan(returned).any() else "infinity"))
        return self.distance.penalised(returned.astype(np.float64), codes)


class _Spent(OutOfTime):
    """Ends a search that goes on past its budget."""

    def __init__(self, message: str = "the budget of evaluations is spent") -> None:
        super().__init__(message)
