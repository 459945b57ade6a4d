"""One game, or one move, by a solver that is named or given."""

import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from common import (
    Board,
    Code,
    Codemaker,
    Contradiction,
    Deadline,
    Game,
    History,
    InputError,
    Solver,
    play,
)
from common.deadline import require_time_limit
from common.game.loop import briefed
from common.game.solver import refusal, start_player, warm_up
from common.limits import DEFAULT_TIME_LIMIT
from common.rules.board import as_board
from common.seeds import seed_or_draw
from runs.kinds.games.records import game_record
from runs.records import Record
from runs.registry import default_solver, label_of, parse_codemaker, parse_solver
from runs.study.secrets import draw_secret

_CHECK_SHARE = 0.25


@dataclass(frozen=True)
class Solution:
    """A game, with the names and the seed that repeat it."""

    game: Game
    solver: str
    codemaker: str
    seed: int

    def _repr_html_(self) -> str:
        from common.notation.display import facts_html

        facts = {"Solver": self.solver, "Codemaker": self.codemaker, "Seed": self.seed}
        return facts_html("One game", facts) + self.game._repr_html_()

    def record(self, details: bool = False) -> Record:
        return game_record(
            self.game, solver=self.solver, codemaker=self.codemaker, seed=self.seed, details=details
        )


@dataclass(frozen=True)
class Hint:
    """The next guess. `details` is what the solver adds, such as the likeliest secrets."""

    guess: Code
    solver: str
    seed: int
    seconds: float = 0.0
    evaluations: int = 0
    details: Mapping[str, Any] = field(default_factory=dict)


def solve(
    board: Board | str,
    solver: str | Solver | None = None,
    secret: Code | None = None,
    *,
    codemaker: str | Codemaker = "honest",
    seed: int | None = None,
    time_limit: float = DEFAULT_TIME_LIMIT,
    max_guesses: int | None = None,
    trace: bool = False,
) -> Solution:
    """Play one game, against a random secret unless one is given.

    With `trace`, the game's `details` hold what the solver records of each move.
    """
    board = as_board(board)
    label, breaker = _solver(solver, board)
    if trace:
        if not hasattr(breaker, "with_details"):
            raise InputError(f"{label} keeps no trace; ga, ga-tuned, cpsat and sampling do")
        breaker = breaker.with_details()
    maker_label, maker = _codemaker(codemaker)
    seed = seed_or_draw(seed)
    game = play(
        breaker,
        board,
        draw_secret(board, seed) if secret is None else secret,
        seed=seed,
        codemaker=maker,
        time_limit=time_limit,
        max_guesses=max_guesses,
    )
    return Solution(game, label, maker_label, seed)


def hint(
    history: History,
    solver: str | Solver | None = None,
    *,
    codemaker: str | Codemaker | None = None,
    seed: int | None = None,
    time_limit: float = DEFAULT_TIME_LIMIT,
) -> Hint:
    """The solver's next guess. It raises `Contradiction` or `OutOfTime` if there is none."""
    label, breaker = _solver(solver, history.board)
    if codemaker is not None:
        _, maker = _codemaker(codemaker)
        breaker = briefed(breaker, maker)
    if not breaker.assumes_honesty and hasattr(breaker, "with_details"):
        breaker = breaker.with_details()
    seed = seed_or_draw(seed)
    require_time_limit(time_limit)
    if reason := refusal(breaker, history.board, history):
        raise InputError(reason)
    warm_up(breaker, history.board)

    deadline, started = Deadline(time_limit), time.perf_counter()
    if (history.rows or history.rules) and _wants_check(breaker, history):
        from csp import check

        # A sampling solver cannot prove that nothing fits; it would search until the time is up.
        if check(history, time_limit=time_limit * _CHECK_SHARE, jobs=1).verdict == "unsatisfiable":
            raise Contradiction
    if breaker.assumes_honesty and history.won:
        if not history.fits(history.rows[-1].guess):
            raise Contradiction
        return Hint(history.rows[-1].guess, label, seed)
    player = start_player(breaker, history.board, np.random.default_rng(seed), history)
    move = player(history, deadline)
    seconds = time.perf_counter() - started
    return Hint(move.guess, label, seed, seconds, move.evaluations, move.details)


def _wants_check(solver: Solver, history: History) -> bool:
    """Whether a hint should first spend some of its time on proving that no code fits."""
    return solver.wants_check(history) if hasattr(solver, "wants_check") else solver.assumes_honesty


def _solver(given: str | Solver | None, board: Board) -> tuple[str, Solver]:
    if isinstance(given, Solver):
        return label_of(given), given
    label = default_solver(board) if given is None else given
    return label, parse_solver(label)


def _codemaker(given: str | Codemaker) -> tuple[str, Codemaker]:
    return (given, parse_codemaker(given)) if isinstance(given, str) else (label_of(given), given)
