"""The parts of an answer. Each writes as it goes, so what it learnt outlasts an `OutOfTime`."""

import math
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass
from fractions import Fraction

from numpy.random import Generator

from common import Code, Deadline, History, OutOfTime, Rule
from common.rules.codes import to_array
from common.scoring.deltas import has_error_deltas
from csp.answer import Answer, Estimate
from csp.backends.base import Backend
from csp.backends.own import WrongAnswer
from csp.count.variety import Variety
from csp.explain.closest import Closest
from csp.explain.conflicts import shrinking_conflicts
from csp.explain.steps import derive
from csp.solve.clock import WALK_KERNEL, Alarm, may_compile

_SECONDS_BEFORE_ESTIMATE = 3.0
_ESTIMATE_SHARE = 0.6  # Of the time that is left. Most estimates need far less.
_HOPELESS = 10_000  # A count is given up if it would have to go this many times faster.
_SLOWEST_SPEED = 10**5  # Codes a second, taken for a count that has met few so far.


@dataclass
class Questions:
    """Each method puts one question about `history` to `backend`, and fills in `answer`."""

    history: History
    backend: Backend
    answer: Answer
    each: Callable[[Code], object] | None
    rng: Generator
    _counted: int | None = None  # The back end's last lower bound.

    def decide(self, deadline: Deadline, known: Code | None) -> None:
        """A `known` code settles it, but a user's method is asked anyway, and held against it."""
        claimant = self.backend.claimant
        code = known if known and not claimant else self.backend.find(self.history, deadline)
        if known and not code:
            raise WrongAnswer(f"{claimant} claimed that no code fits, but the secret does", known)
        self.answer.code = code and self._scored(code)
        self.answer.verdict = "satisfiable" if code else "unsatisfiable"

    def unique(self, deadline: Deadline) -> None:
        if self.answer.unique is None:
            if other := self.backend.find(self.history, deadline, but=self.answer.code):
                self._scored(other)
            self.answer.unique = other is None

    def count(self, deadline: Deadline) -> None:
        answer = self.answer
        answer.count_exact = False
        if self.each:
            with closing(self.backend.codes(self.history, deadline)) as codes:
                for answer.count, code in enumerate(codes, 1):
                    answer.unique = False if answer.count > 1 else answer.unique
                    self.each(code)
        else:
            answer.count = 2 if answer.unique is False else 1
            for total in () if answer.unique else self.backend.count(self.history, deadline):
                answer.count, self._counted = max(answer.count, total), total
                answer.unique = False if total > 1 else answer.unique
        answer.count_exact, answer.unique = True, answer.count == 1

    def count_or_estimate(self, deadline: Deadline) -> None:
        """Count. If that is slow, pause it to estimate, and give it up if it cannot end in time."""
        answer, seconds = self.answer, min(_SECONDS_BEFORE_ESTIMATE, deadline.remaining / 5)

        def pause() -> None:
            self._estimate(deadline)
            if answer.count_estimate and self._counted is not None:
                speed = max(self._counted // Fraction(seconds), _SLOWEST_SPEED)
                if answer.count_estimate.ci[0] > speed * _HOPELESS * math.ceil(deadline.remaining):
                    raise OutOfTime

        try:
            self.count(deadline if self.each else Alarm(deadline, seconds, pause))
        except OutOfTime:
            if (estimate := answer.count_estimate) and (least := answer.count):
                low, high = (max(end, least) for end in estimate.ci)
                answer.count_estimate = Estimate(max(estimate.value, least), (low, high))
            raise
        answer.count_estimate = None

    def _estimate(self, deadline: Deadline) -> None:
        if has_error_deltas(self.history) and may_compile(WALK_KERNEL, deadline):
            from csp.count.estimate import estimates

            with suppress(OutOfTime):
                for estimate in estimates(self.history, self.rng, deadline.share(_ESTIMATE_SHARE)):
                    self.answer.count_estimate = estimate

    def certain(self, deadline: Deadline) -> None:
        assert self.answer.code is not None
        variety = Variety(self.history.board)
        variety.add(to_array([self.answer.code], self.history.board))
        if not self.answer.unique:
            try:
                self.backend.vary(self.history, variety, deadline)
            finally:
                if variety.cells.sum() > self.history.board.pegs:
                    self.answer.unique = False
        self.answer.certain = variety.certain()
        self.answer.unique = all(len(colours) == 1 for colours in self.answer.certain.pegs)

    def explain(self, deadline: Deadline) -> None:
        answer, closest = self.answer, Closest(self.history)
        answer.explanation_complete = answer.repair_complete = False
        # The repair comes first, since its code speeds up the conflict, but leaves that some time.
        with suppress(OutOfTime):
            share = deadline.share(0.75)
            self.backend.approach(self.history, closest, share)
            answer.repair_complete = True
        if closest.code:
            answer.repair, answer.repaired_code = closest.repair(), closest.code
            answer.suspects = sorted(closest.suspects)
            answer.wrong_at_least = closest.slips if answer.repair_complete else closest.at_least
        conflicts = shrinking_conflicts(self.history, self.backend.find, closest.code, deadline)
        for conflict in conflicts:
            answer.conflict = [clue for clue in conflict if isinstance(clue, int)]
            answer.conflict_rules = [clue for clue in conflict if isinstance(clue, Rule)]
        answer.explanation_complete = answer.repair_complete

    def steps(self, deadline: Deadline) -> None:
        self.answer.steps, self.answer.steps_complete = derive(self.history, deadline)

    def _scored(self, code: Code) -> Code:
        """No witness is believed until the scorer agrees."""
        if not self.history.fits(self.history.board.as_code(code)):
            raise RuntimeError(f"the {self.backend.name} back end gave a code that does not fit")
        return code
