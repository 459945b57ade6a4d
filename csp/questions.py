"""The parts of an answer. Each writes as it goes, so what it learnt outlasts an `OutOfTime`."""

from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass

from common import Code, Deadline, History, OutOfTime
from common.rules.codes import to_array
from csp.answer import Answer
from csp.backends.base import Backend
from csp.count.variety import Variety
from csp.explain.closest import Closest
from csp.explain.conflicts import shrinking_conflicts


@dataclass(frozen=True)
class Inquiry:
    history: History
    backend: Backend
    answer: Answer
    each: Callable[[Code], object] | None

    def decide(self, deadline: Deadline, known: Code | None) -> None:
        code = known or self.backend.find(self.history, deadline)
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
                answer.count = max(answer.count, total)
                answer.unique = False if total > 1 else answer.unique
        answer.count_exact, answer.unique = True, answer.count == 1

    def certain(self, deadline: Deadline) -> None:
        assert self.answer.code is not None
        variety = Variety(self.history.board)
        variety.add(to_array([self.answer.code], self.history.board))
        if not self.answer.unique:
            self.backend.vary(self.history, variety, deadline)
        self.answer.certain = variety.certain()
        self.answer.unique = all(len(colours) == 1 for colours in self.answer.certain.pegs)

    def explain(self, deadline: Deadline) -> None:
        answer, closest = self.answer, Closest(self.history)
        answer.explanation_complete = answer.repair_complete = False
        # The repair comes first, since its code speeds up the conflict, but leaves that some time.
        with suppress(OutOfTime):
            share = Deadline(max(0.75 * deadline.remaining, 1e-9))
            self.backend.approach(self.history, closest, share)
            answer.repair_complete = True
        if closest.code:
            answer.repair, answer.repaired_code = closest.repair(), closest.code
            answer.suspects = sorted(closest.suspects)
        for conflict in shrinking_conflicts(self.history, self.backend, closest.code, deadline):
            answer.conflict = conflict
        answer.explanation_complete = answer.repair_complete

    def _scored(self, code: Code) -> Code:
        """No witness is believed until the scorer agrees."""
        if not self.history.fits(self.history.board.as_code(code)):
            raise RuntimeError(f"the {self.backend.name} back end gave a code that does not fit")
        return code
