"""The codebreaker protocol: a solver starts a player, and a player makes moves."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any, ClassVar

from numpy.random import Generator

from common.deadline import Deadline
from common.errors import InputError, quote
from common.notation import parse_code
from common.options import Options, option
from common.rules.board import Board
from common.rules.history import History
from common.rules.scorer import Code


@dataclass(frozen=True)
class Move:
    """A guess and what it cost.

    `evaluations` counts fitness computations, one per code. `scorings` counts the guess-against-
    code scorings made to choose among codes. `details` holds JSON values, such as a trace.
    """

    guess: Code
    evaluations: int = 0
    scorings: int = 0
    details: Mapping[str, Any] = field(default_factory=dict, repr=False)


Player = Callable[[History, Deadline], Move]
"""Gives the next move. It never sees the secret.

The history may be any history of the board: a person may have played or undone rows, and counts
may be unknown. A player raises `Contradiction` if it proves that no code fits, and `OutOfTime`
when the deadline passes.
"""


@dataclass(frozen=True, kw_only=True)
class Solver(Options, ABC):
    """A way to break codes: a frozen set of options, and `start`, which gives a game's player.

    Subclass it as a frozen dataclass, declare any options with `option`, and write `start`.
    The other members have defaults that suit most solvers. These methods are used if it has them:

    - `against(codemaker)` and `within(max_guesses)` give a copy that knows of those.
    - `warm_up_for(board)` takes the place of `warm_up`.
    - `with_details()` gives a copy that fills in `Move.details`, for `--trace`.
    - `why_not_hint(history)` is `why_not` for a single move.
    - `wants_check(history)` is False where `hint` should not first try to prove that no code fits.
    - `plays_last_codes(board)` is True if it always plays a code that fits once one or two are
      left. `tree` then skips those turns.
    """

    opening: str | Code | None = option(None, "The first guess, such as 1123 or 1-1-10-12")

    assumes_honesty: ClassVar[bool] = True
    """Whether a history that no code fits leaves this solver without a move."""

    honours_rules: ClassVar[bool] = False
    """Whether it takes account of `History.rules`. If not, a history with rules is refused."""

    def __post_init__(self) -> None:
        if isinstance(self.opening, int):
            object.__setattr__(self, "opening", str(self.opening))
        elif isinstance(self.opening, list):
            object.__setattr__(self, "opening", tuple(self.opening))
        super().__post_init__()

    @abstractmethod
    def start(self, board: Board, rng: Generator) -> Player:
        """A player for one game, which draws every random choice from `rng`."""

    @property
    def deterministic(self) -> bool:
        """Whether the move depends on the history alone, so that games can share decisions."""
        return False

    def why_not(self, board: Board) -> str | None:
        """Why this solver cannot play `board`, or None if it can. It answers at once."""
        return None

    def warm_up(self) -> None:
        """Load libraries and compile kernels. It runs before each game's clock starts."""

    def opening_on(self, board: Board) -> Code | None:
        """The `opening` option as a code of `board`, or None if it was not given."""
        if self.opening is None:
            return None
        try:
            text = self.opening
            return board.as_move(parse_code(text, board) if isinstance(text, str) else text)
        except InputError as error:
            raise InputError(f"the opening does not suit {board}: {error}") from None


def refusal(solver: Solver, board: Board, after: History | None = None) -> str | None:
    """Why `solver` cannot play `board`, or only a move `after` a history, counting its opening.

    One move may be far less work than a game. A solver that knows so has `why_not_hint(history)`.
    """
    try:
        solver.opening_on(board)
    except InputError as error:
        return str(error)
    if after is None or not (after.rows or after.rules):
        return solver.why_not(board)
    if after.rules and not solver.honours_rules:
        return (
            f"this solver cannot honour rules such as {quote(after.rules[0].text)}; "
            "use knuth, ga-tuned or cpsat"
        )
    return solver.why_not_hint(after) if hasattr(solver, "why_not_hint") else solver.why_not(board)


def warm_up(solver: Solver, board: Board) -> None:
    """Before the clock starts. A solver whose kernels vary by board has `warm_up_for(board)`."""
    if hasattr(solver, "warm_up_for"):
        solver.warm_up_for(board)
    else:
        solver.warm_up()


def start_player(
    solver: Solver, board: Board, rng: Generator, after: History | None = None
) -> Player:
    """The solver's player, held to its `opening` and to the rules of the board."""
    if reason := refusal(solver, board, after):
        raise InputError(reason)
    return partial(_checked_move, board, solver.opening_on(board), solver.start(board, rng))


def _checked_move(
    board: Board, opening: Code | None, player: Player, history: History, deadline: Deadline
) -> Move:
    if opening is not None and not history.rows:
        return Move(opening)
    made = player(history, deadline)
    if not isinstance(made, Move):
        raise TypeError(f"a player must return a Move, not {type(made).__name__}")
    guess = board.as_move(made.guess)
    return Move(guess, int(made.evaluations), int(made.scorings), made.details)
