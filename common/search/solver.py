"""What every heuristic codebreaker shares: the options of the chooser, and its hooks."""

from abc import abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Literal, Self

from numpy.random import Generator

from common.deadline import Deadline
from common.game.solver import Player, Solver
from common.limits import MAX_SAMPLE
from common.options import option
from common.plugins import Plugin
from common.rules.board import Board
from common.rules.codes import Codes
from common.rules.history import History
from common.rules.scorer import Code
from common.scoring.deltas import why_no_deltas
from common.scoring.measures import Measure
from common.search.opening import paired_opening

if TYPE_CHECKING:  # It loads Numba, which a solver needs only once it plays.
    from common.search.problem import Problem, Search

Choice = Literal[Measure, "similarity", "dissimilarity", "random", "guesses-left"]
Choose = Choice | Callable[..., Any]


@dataclass(frozen=True, kw_only=True)
class SearchSolver(Solver):
    """Each turn it poses a problem, searches it for codes that fit, and chooses a guess."""

    choose: Choose = option("expected-size", "What makes a guess the best, or your own chooser")
    guess_generations: int = option(
        0, "Evolve the guess until this many bring no gain; 0: never", least=0, most=MAX_SAMPLE
    )
    lookahead: int = option(
        0, "Guesses that guesses-left judges two moves deep", least=0, most=1000
    )
    trace: bool = option(False, "Record every generation in the move's details")

    def __post_init__(self) -> None:
        super().__post_init__()
        list(self.plugins())  # One that cannot be called is refused now, not in a game.

    @abstractmethod
    def new_search(self) -> "Search":
        """The search for one game."""

    @abstractmethod
    def pose(
        self, history: History, rng: Generator, deadline: Deadline, carried: Codes
    ) -> "Problem":
        """One turn's problem. `carried` are the last turn's eligible codes."""

    def first_guess(self, board: Board) -> Code | None:
        """The opening, or None to search for it as for any guess."""
        return paired_opening(board)

    @property
    def plays_nearest(self) -> bool:
        """Whether to play the nearest code when none that fits is found, and not give up."""
        return False

    def plugins(self) -> Iterator[tuple[str, Plugin]]:
        """The options that hold a user's function or class."""
        if callable(self.choose):
            yield "choose", Plugin("chooser", self.choose, 3)

    def start(self, board: Board, rng: Generator) -> Player:
        from common.search.player import SearchPlayer

        return SearchPlayer(self, board, rng)

    def why_not(self, board: Board) -> str | None:
        return why_no_deltas(board) if self.choose == "guesses-left" else None

    def with_details(self) -> Self:
        return replace(self, trace=True)

    def warm_up(self) -> None:
        from common.search.player import warm_up

        measure = "random" if callable(self.choose) else self.choose
        warm_up(measure, bool(self.guess_generations), any(self.plugins()))
