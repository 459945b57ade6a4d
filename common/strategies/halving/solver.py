"""The solver's options."""

from dataclasses import dataclass
from functools import cache

from numpy.random import Generator, default_rng

from common.deadline import Deadline
from common.game.solver import Player, Solver
from common.options import option
from common.rules.board import Board
from common.rules.history import History
from common.strategies.halving.weighing.inquiry import Inquirer

_MOST_CELLS_CHECKED = 400


@dataclass(frozen=True, kw_only=True)
class Halving(Solver):
    """Questions that share a guess, in polynomial time: the yardstick on large boards.

    A cell is a colour in a hole. It counts the pegs on lines of cells: colours, or rotations of
    them where guesses may not repeat. Then it asks how many of a group's pegs lie in one half of
    it. Questions on different holes share a guess, and cells known to be empty fill the rest, so
    the black count is the sum of the answers. It lists every joint answer that fits the sums so
    far, and a question is settled when the whole list agrees. No possible answer is ever dropped,
    so the game ends, and with the secret.

    Where no colour is absent to fill with, the two rarest are placed by Lindström's weighing
    matrix. Where guesses may not repeat, white pegs are ignored and each colour costs about a
    guess. The holes are taken in a fixed shuffled order, so an orderly secret is no harder than a
    random one.

    A hint replays the game, so it refuses rules and rows that are not its own. On a large board it
    does not check the rows first, and a wrong count may show only some guesses later. The feedback
    to an `opening` is not used.
    """

    capacity: int = option(
        2**14, "Joint answers kept; more saves guesses and costs time", least=2, most=2**22
    )

    @property
    def deterministic(self) -> bool:
        return True

    def wants_check(self, history: History) -> bool:
        # It never searches in vain, and on a large board a check would cost more than the game.
        return history.board.pegs * history.board.colours <= _MOST_CELLS_CHECKED

    def warm_up(self) -> None:
        _load_kernels()

    def start(self, board: Board, rng: Generator) -> Player:
        from common.strategies.halving.game import break_code

        return Inquirer(board, lambda: break_code(board, self.capacity), self.opening_on(board))


@cache
def _load_kernels() -> None:
    """Play a small game that uses every kernel."""
    board, secret = Board(12, 12, repeats=False), tuple(range(1, 13))
    player, history = Halving().start(board, default_rng(0)), History(board)
    while not history.won:
        guess = player(history, Deadline()).guess
        history = history.add(guess, *board.score(secret, guess))
