"""What every heuristic codebreaker shares: a problem, a search and a chooser, put together."""

from abc import abstractmethod
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, Any, Literal, Self

from numpy.random import Generator

from common.deadline import Deadline
from common.game.solver import Player, Solver
from common.limits import MAX_SAMPLE
from common.options import option
from common.plugins import Plugin
from common.rules.board import Board
from common.rules.codes import Codes, to_array
from common.rules.history import History
from common.rules.scorer import Code
from common.scoring.deltas import why_no_deltas
from common.scoring.measures import Measure

if TYPE_CHECKING:  # It loads Numba, which a solver needs only once it plays.
    from common.search.alone import Searched
    from common.search.problem import Problem, Search

Choice = Literal[Measure, "similarity", "dissimilarity", "random", "guesses-left"]
Choose = Choice | Callable[..., Any]
Split = Literal["auto", "always", "never"]

# Up to so many pegs, or so many bits in the secret, a search can still take the whole game.
_WHOLE_PEGS, _WHOLE_BITS = 24, 48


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
    split: Split = option("auto", "Play a large board through a moving window")
    split_bits: int = option(30, "The most bits of the secret in that window", least=8, most=200)
    trace: bool = option(False, "Record every generation in the move's details")

    honours_rules = True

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

    @abstractmethod
    def until(self, target: int, budget: int) -> Self:
        """This solver, with a search that ends at `target` codes or `budget` evaluations."""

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
        from common.search.choosers import chooser_for
        from common.search.player import SearchPlayer

        solver, seeding = self._for_one_game(rng)
        player = SearchPlayer(
            opening=solver.first_guess(board),
            pose=partial(solver.pose, rng=rng),
            search=solver.new_search(),
            choose=chooser_for(solver.choose, solver.guess_generations, solver.lookahead),
            plays_nearest=solver.plays_nearest,
            traces=solver.trace,
            seeding=seeding,
            carried=to_array([], board),
        )
        if not self.splits(board):
            return player
        from common.search.splitting.player import SplitPlayer

        return SplitPlayer(player, board, self.split_bits, rng, self.opening_on(board))

    def splits(self, board: Board) -> bool:
        """Whether it plays `board` through a window, whose guesses repeat colours."""
        large = board.pegs > _WHOLE_PEGS and board.size > 2**_WHOLE_BITS
        wanted = self.split == "always" or (self.split == "auto" and large)
        return wanted and board.guesses_may_repeat

    def plays_last_codes(self, board: Board) -> bool:
        """Every shipped chooser does, given a search that goes on until it finds a code."""
        own = type(self).start is not SearchSolver.start or callable(self.choose)
        return not (own or self.splits(board))

    def search_alone(self, history: History, rng: Generator, deadline: Deadline) -> "Searched":
        """The search of one turn, as if a game began there. No guess is chosen."""
        from common.search.alone import measure

        solver, seeding = self._for_one_game(rng)
        problem = solver.pose(history, rng, deadline, to_array([], history.board))
        with seeding():
            return measure(problem, solver.new_search())

    def _for_one_game(
        self, rng: Generator
    ) -> tuple[Self, Callable[[], AbstractContextManager[None]]]:
        """With an instance of each plug-in class, and what seeds the global generators for them."""
        from common.search.global_random import seeded_beside

        plugins = dict(self.plugins())
        seeding = partial(seeded_beside, rng) if plugins else nullcontext
        with seeding():
            made = {name: each() for name, each in plugins.items() if isinstance(each.core, type)}
        return replace(self, **made) if made else self, seeding

    def why_not(self, board: Board) -> str | None:
        if self.split == "always" and not board.guesses_may_repeat:
            return "a split game needs guesses that may repeat colours"
        usual = self.__dataclass_fields__["choose"].default
        if self.splits(board) and (callable(self.choose) or self.choose != usual):
            return f"on {board} the game is split, and would not use this chooser; add split=never"
        return why_no_deltas(board) if self.choose == "guesses-left" else None

    def with_details(self) -> Self:
        """This solver with `trace` on. It makes the same moves."""
        return replace(self, trace=True)

    def warm_up(self) -> None:
        self._compile_for(Board())

    def warm_up_for(self, board: Board) -> None:
        self.warm_up()
        self._compile_for(board)

    def _compile_for(self, board: Board) -> None:
        from common.search.choosers import warm_up
        from common.search.global_random import seed_numba

        warm_up("random" if callable(self.choose) else self.choose, bool(self.guess_generations))
        if split := self.splits(board):
            warm_up("guesses-left", evolves=True)
        if any(self.plugins()):
            seed_numba(0)
        if hasattr(search := self.new_search(), "warm_up_for"):
            search.warm_up_for(board, split)


def paired_opening(board: Board) -> Code:
    """A colour for every two pegs and one more, shared evenly: 1123, 11223, 112234, and so on."""
    colours = min(board.colours, board.pegs // 2 + 1 if board.repeats else board.pegs)
    return tuple(sorted(peg % colours + 1 for peg in range(board.pegs)))
