"""A turn of a heuristic codebreaker: search for eligible codes, then choose a guess for them."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass

from common.deadline import Deadline
from common.errors import Contradiction, OutOfTime
from common.game.solver import Move
from common.rules.codes import Codes, to_code, unplayed
from common.rules.history import History
from common.rules.scorer import Code
from common.search.choosers import Chooser
from common.search.problem import Problem, Search
from common.search.trace import Trace


@dataclass
class SearchPlayer:
    """One game's parts. `seeding` seeds the global generators while a user's parts may run."""

    opening: Code | None
    pose: Callable[..., Problem]
    search: Search
    choose: Chooser
    plays_nearest: bool
    traces: bool
    seeding: Callable[[], AbstractContextManager[None]]
    carried: Codes

    def __call__(self, history: History, deadline: Deadline) -> Move:
        if self.opening and not (history.rows or history.rules):
            return Move(self.opening, details={"trace": []} if self.traces else {})
        problem = self.pose(history, deadline=deadline, carried=self.carried)
        problem.trace = Trace(problem) if self.traces else None
        try:
            with self.seeding():
                guess = self._guess(problem)
        except OutOfTime as error:
            error.evaluations, error.details = problem.evaluations, details_of(problem)
            raise
        return Move(guess, problem.evaluations, problem.scorings, details_of(problem))

    def _guess(self, problem: Problem) -> Code:
        try:
            codes = self.carried = problem.solve(self.search)
        except (OutOfTime, Contradiction):
            problem.deadline.check()
            if not self.plays_nearest or problem.nearest is None:
                raise
            return to_code(problem.nearest)
        return self.choose(problem, codes[unplayed(codes, problem.distance.guesses)])


def details_of(problem: Problem) -> dict[str, object]:
    return {"trace": problem.trace.lines} if problem.trace else {}
