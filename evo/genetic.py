"""`ga`: the genetic search and the paper's chooser, as a preset of `sampling`."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, Self

from numpy.random import Generator

from common import Board, Deadline, History, Sampling
from common.limits import MAX_EVALUATIONS, MAX_SAMPLE
from common.options import preset
from common.plugins import Plugin
from common.rules.codes import Codes
from common.scoring.deltas import why_no_deltas
from common.search.budget import Budget, patience
from common.search.sampling import why_not_held
from common.search.solver import Split
from evo.parameters import Parameters

if TYPE_CHECKING:
    from common.search.problem import Problem, Search

# Without a walk, more evaluations than this would outlast the usual time limit.
_MOST_PATIENCE = 30_000_000


@dataclass(frozen=True, kw_only=True)
class Genetic(Parameters, Sampling):
    """The genetic algorithm of Berghman, Goossens and Leus, with the published parameters.

    Of the selections, `roulette` draws by 1 / (1 + fitness), `truncation` takes the fitter half,
    and `proportional` is the paper's, read to the letter. The choosers are those of `sampling`.
    """

    search: Any = field(default="ga", init=False, repr=False)
    split: Split = preset(Sampling, "split", "never")

    def new_search(self) -> "Search":
        from evo.search import GeneticSearch

        return GeneticSearch(self)

    def pose(
        self, history: History, rng: Generator, deadline: Deadline, carried: Codes
    ) -> "Problem":
        problem, board = super().pose(history, rng, deadline, carried), history.board
        if not self.max_evaluations:  # Once a code fits, `generations` ends the search.
            longest = MAX_EVALUATIONS if self.walk else _MOST_PATIENCE
            problem.budget = Budget(min(patience(board), longest), MAX_EVALUATIONS)
        if self.carry:
            problem.carried = carried[: problem.budget.once_found - self.size_for(problem)]
        if self.operators == "deap":
            from evo.operators.baseline import PlainDistance

            problem.distance = PlainDistance(history, self.black_weight, deadline)
        return problem

    def until(self, target: int, budget: int) -> Self:
        return replace(super().until(target, budget), generations=MAX_SAMPLE)

    def plugins(self) -> Iterator[tuple[str, Plugin]]:
        yield from super().plugins()
        yield from self.own_parts({"board": Board(), "rng": None, "state": None}).items()

    def why_not(self, board: Board) -> str | None:
        walks = why_no_deltas(board) if self.walk else None
        return why_not_held(self.population, board) or walks or super().why_not(board)
