"""`sampling`: any search with any chooser."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, Any, ClassVar, Literal, Self

from numpy.random import Generator

from common.deadline import Deadline
from common.imports import load
from common.limits import MAX_EVALUATIONS, MAX_SAMPLE, MAX_SAMPLE_PEGS
from common.options import option
from common.parts import Shipped, apart
from common.plugins import Function, Plugin
from common.rules.board import Board
from common.rules.codes import Codes
from common.rules.history import History
from common.scoring.deltas import why_no_deltas
from common.search.solver import SearchSolver

if TYPE_CHECKING:
    from common.search.problem import Problem, Search

ShippedSearch = Literal["ga", "anneal", "one-plus-one", "umda", "random", "walk", "cpsat"]
AnySearch = ShippedSearch | Shipped | Callable[..., Any]

# Found by import path, as a user's own are, so that `common` imports neither `evo` nor `csp`.
SEARCHES: dict[str, str] = {
    "ga": "evo.search.GeneticSearch",
    "anneal": "evo.anneal",
    "one-plus-one": "evo.one_plus_one",
    "umda": "evo.umda",
    "random": "evo.random_search",
    "walk": "common.search.walk.WalkSearch",
    "cpsat": "csp.player.CpSatSearch",
}


@dataclass(frozen=True, kw_only=True)
class Sampling(SearchSolver):
    """Any search for codes that fit, with any way to choose the guess, from the GA's opening.

    Of the choosers, `minimax`, `expected-size`, `entropy` and `most-parts` measure how a guess
    splits the eligible codes, and `guesses-left` prices each part at the guesses that it will still
    need. With those five, `guess_generations` evolves a guess that need not fit. `similarity` and
    `dissimilarity` draw the most and the fewest key pegs, and `random` is any eligible code.

    Past 256 pegs times colours, `effort` grows in proportion, as the guess has more to fit.
    """

    search: AnySearch = option("ga", "What gathers the eligible codes")
    eligible: int = option(60, "Eligible codes that end the search", least=1, most=MAX_SAMPLE)
    max_evaluations: int | None = option(
        None, "Fitness evaluations in a turn; none: by the board", least=1, most=MAX_EVALUATIONS
    )
    coverage: float = option(
        1.0, "End a search that has likely seen this share of what fits", least=0, most=1
    )
    effort: float = option(
        0.0,
        "End a search when codes found times evaluations reach this; 0: never",
        least=0,
        most=1e18,
    )
    fitness: Literal["distance"] | Callable[..., Any] = option(
        "distance", "What a search minimises: the sum of the errors, or your own function of them"
    )
    black_weight: float = option(
        1.0, "The weight of a black error; white has 1", least=0.001, most=1000
    )
    carry: bool = option(False, "Keep the eligible codes for the next turn")
    fallback: Literal["lose", "nearest"] = option(
        "lose", "When no code that fits is found: lose the game, or play the nearest"
    )

    shipped_parts: ClassVar = {"search": SEARCHES}

    def new_search(self) -> "Search":
        if callable(self.search):
            return _watched(Plugin("search", self.search, 2))
        shipped = load(SEARCHES[str(self.search)])
        search = partial(shipped, **apart(self.search)[1])
        return search() if isinstance(shipped, type) else search

    def pose(
        self, history: History, rng: Generator, deadline: Deadline, carried: Codes
    ) -> "Problem":
        from common.search.problem import Problem

        problem = Problem(
            history,
            rng,
            deadline,
            eligible=self.eligible,
            max_evaluations=self.max_evaluations,
            coverage=self.coverage,
            effort=self.effort * max(1, history.board.pegs * history.board.colours / 256),
            black_weight=self.black_weight,
            fitness=self.fitness if callable(self.fitness) else None,
        )
        if self.carry:  # They may fit no longer, so the search keeps half of its budget.
            problem.carried = carried[: problem.budget.once_found // 2]
        return problem

    def until(self, target: int, budget: int) -> Self:
        most = min(budget, self.max_evaluations or budget)
        return replace(self, eligible=target, max_evaluations=most, coverage=1.0, effort=0.0)

    @property
    def plays_nearest(self) -> bool:
        return self.fallback == "nearest"

    def plays_last_codes(self, board: Board) -> bool:
        may_miss = self.max_evaluations or callable(self.search) or self.plays_nearest
        return not may_miss and super().plays_last_codes(board)

    def plugins(self) -> Iterator[tuple[str, Plugin]]:
        yield from super().plugins()
        for name in ("search", "fitness"):
            if callable(function := getattr(self, name)):
                yield name, Plugin(name, function, 2)

    def why_not(self, board: Board) -> str | None:
        walks = why_no_deltas(board) if str(self.search) == "walk" else None
        return why_not_held(self.eligible, board) or super().why_not(board) or walks


def why_not_held(codes: int, board: Board) -> str | None:
    """Why so many codes would fill memory, or None if they would not."""
    codes = min(codes, board.size)
    if codes * board.pegs <= MAX_SAMPLE_PEGS:
        return None
    return f"{codes:,} codes of {board} are over the limit of {MAX_SAMPLE_PEGS:,} pegs"


def _watched(plugin: Plugin) -> Function:
    def search(problem: "Problem", rng: Generator) -> None:
        plugin(problem, rng)
        if not (problem.evaluations or problem.eligible or problem.done):
            raise plugin.fault("evaluated no code; a search hands its codes to problem(codes)")

    return search
