"""The game loop. It holds the codemaker, and it alone scores, counts and times."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np

from common.deadline import CpuDeadline, Stalled
from common.errors import Contradiction, InputError, OutOfTime, require_count
from common.game.codemakers import Codemaker, Honest
from common.game.solver import Move, Solver, refusal, start_player, warm_up
from common.limits import DEFAULT_TIME_LIMIT, MAX_ROWS, MAX_SEED
from common.rules.board import Board
from common.rules.history import History, Row
from common.rules.scorer import Code

Status = Literal["solved", "timeout", "out-of-guesses", "error"]

Decisions = dict[tuple[Row, ...], tuple[Move, float]]
"""A deterministic solver's moves on one board, each with the seconds that it took to find."""

_DECISIONS_KEPT = 200_000
_SHARED_PEGS = 2048  # In a history. Longer ones hardly recur, and are slow to hash.


@dataclass(frozen=True)
class Game:
    """A finished game.

    `secrets` has the secret as it stood at each row, and `moves` what the solver returned.
    `seconds` are the CPU's, and `cold_seconds` adds those that shared decisions saved. `reason`
    says what ended a lost game, and `fault` is what the solver raised.
    """

    secret: Code
    history: History
    secrets: tuple[Code, ...]
    moves: tuple[Move, ...]
    status: Status
    reason: str | None
    seconds: float
    cold_seconds: float
    fault: Exception | None = field(default=None, compare=False)

    def __repr__(self) -> str:
        return f"<Game on {self.history.board}: {self._outcome}>"

    def _repr_html_(self) -> str:
        from common.notation.display import history_html, short_code

        board, spent = self.history.board, [f"{move.evaluations:,}" for move in self.moves]
        caption = f"Secret {short_code(self.secret, board)} on {board}: {self._outcome}"
        return history_html(
            self.history, caption, **{"Evaluations": spent} if self.evaluations else {}
        )

    @property
    def _outcome(self) -> str:
        guesses = "1 guess" if self.guesses == 1 else f"{self.guesses:,} guesses"
        if self.status == "solved":
            return f"solved in {guesses}"
        return f"{self.status} after {guesses} ({self.reason})"

    @property
    def guesses(self) -> int:
        """The rows played, the winning one included."""
        return len(self.history)

    @property
    def evaluations(self) -> int:
        """Fitness computations in all turns, a lost one included."""
        lost = self.fault.evaluations if isinstance(self.fault, OutOfTime) else 0
        return sum(move.evaluations for move in self.moves) + lost

    @property
    def scorings(self) -> int:
        """Guess-against-code scorings in all moves."""
        return sum(move.scorings for move in self.moves)

    @property
    def details(self) -> list[Mapping[str, Any]]:
        """Those of each move, and last any of the turn that ran out of time."""
        lost = self.fault.details if isinstance(self.fault, OutOfTime) else None
        return [move.details for move in self.moves] + ([lost] if lost else [])


def default_max_guesses(board: Board) -> int:
    """Far more rows than a sound solver needs, even on a black-only board."""
    rows = 20 + 3 * board.colours + 3 * board.pegs * math.ceil(math.log2(board.colours + 1))
    return min(MAX_ROWS, rows if board.whites else rows + board.pegs * board.colours)


def briefed(solver: Solver, codemaker: Codemaker, max_guesses: int | None = None) -> Solver:
    """`solver`, told the terms of a game if it has `against(codemaker)` or `within(rows)`."""
    if hasattr(solver, "against"):
        solver = solver.against(codemaker)
    if max_guesses and hasattr(solver, "within"):
        solver = solver.within(max_guesses)
    return solver


def play(
    solver: Solver,
    board: Board,
    secret: Code,
    *,
    seed: int = 0,
    codemaker: Codemaker | None = None,
    time_limit: float = DEFAULT_TIME_LIMIT,
    max_guesses: int | None = None,
    decisions: Decisions | None = None,
) -> Game:
    """Play one game. A solver that fails or runs out of time loses it; that is not raised.

    `time_limit` is in CPU seconds. Games of one deterministic solver on one board may share a
    `decisions` dictionary. A reused move still counts against the limit, so that it does not
    matter which game came first.
    """
    codemaker = codemaker or Honest()
    if max_guesses is not None:
        require_count("max-guesses", max_guesses, MAX_ROWS)
    solver = briefed(solver, codemaker, max_guesses)
    max_guesses = max_guesses or default_max_guesses(board)
    require_count("the seed", seed, MAX_SEED, least=0)
    if cannot := refusal(solver, board) or codemaker.why_not(board):
        raise InputError(cannot)
    if decisions is None or not solver.deterministic:
        decisions = {}
    secret = board.as_code(secret)
    # Separate streams: what the codemaker draws tells the player nothing.
    keeper = codemaker.start(board, secret, np.random.default_rng([seed, 0]))
    warm_up(solver, board)

    deadline, saved = CpuDeadline(time_limit), 0.0
    history, held, moves, player, fault = History(board), [], [], None, None
    status: Status = "out-of-guesses"
    reason: str | None = f"not broken in {max_guesses} guesses"
    try:
        while len(history) < max_guesses:
            shared = len(history) * board.pegs <= _SHARED_PEGS
            if shared and history.rows in decisions:
                move, seconds = decisions[history.rows]
                saved += seconds
                deadline.charge(seconds)
            else:
                asked = deadline.spent if shared else 0.0
                player = player or start_player(solver, board, np.random.default_rng([seed, 1]))
                move = player(history, deadline)
                if shared and len(decisions) < _DECISIONS_KEPT:
                    decisions[history.rows] = move, deadline.spent - asked
            deadline.check()
            history = history.played(move.guess, *keeper.answer(move.guess))
            held.append(keeper.secret)
            moves.append(move)
            if history.won:
                status, reason = "solved", None
                break
            keeper.move_on()
    except Exception as error:
        fault, status = error, "timeout" if isinstance(error, OutOfTime) else "error"
        expected = isinstance(error, OutOfTime | Contradiction)
        reason = str(error) if expected else f"{type(error).__name__}: {error}"
        if status == "timeout" and deadline.stalled:
            status, reason = "error", str(Stalled())

    cold = deadline.spent
    seconds = max(0.0, cold - saved)
    secrets = tuple(map(keeper.secret_for, held))
    secret = keeper.secret_for(secret)
    return Game(secret, history, secrets, tuple(moves), status, reason, seconds, cold, fault)
