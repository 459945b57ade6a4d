"""The value of the game in which the codemaker too plays to win.

Renaming colours and reordering pegs change nothing, so the codemaker need only mix colour patterns
and a strategy matters only by its mean on each. An LP over the strategies found so far bounds the
value from above and proposes a mix. The optimal strategy against that mix bounds it from below and
joins the LP. The bounds are fractions, and the answer is given when they are equal.
"""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, NamedTuple

from common.deadline import Deadline
from common.errors import InputError, OutOfTime
from common.rules.board import Board
from common.rules.scorer import Code
from common.strategies.optimal.matrix_game import Vector, equilibrium, expected
from common.strategies.optimal.solver import Optimal
from common.strategies.optimal.workload import why_no_value


class PatternShare(NamedTuple):
    """With `probability`, the secret is drawn uniformly from the `codes` codes like `pattern`."""

    pattern: Code
    codes: int
    probability: Fraction


class StrategyShare(NamedTuple):
    """With `probability`, this strategy is played, its colours and pegs shuffled at random.

    `means` has its mean number of guesses on each pattern, in the codemaker's order.
    """

    opening: Code
    means: tuple[Fraction, ...]
    probability: Fraction


@dataclass(frozen=True)
class GameValue:
    """The mean number of guesses that each side can force, and a mix for each that forces it."""

    board: Board
    value: Fraction
    codemaker: tuple[PatternShare, ...]
    codebreaker: tuple[StrategyShare, ...]
    seconds: float


def game_value(
    board: Board,
    *,
    guesses: Literal["any", "consistent"] = "any",
    max_guesses: int | None = None,
    force: bool = False,
    time_limit: float | None = None,
    progress: Callable[[Fraction, Fraction], None] = lambda lower, upper: None,
) -> GameValue:
    """Solve the game. The codebreaker keeps to `guesses` and `max_guesses`, as `Optimal` does.

    `progress` is called with the bounds on the value after each search.
    """
    solver = Optimal(guesses=guesses, max_guesses=max_guesses, force=force)
    Deadline(time_limit)  # Refuses a bad limit before any compilation.
    if reason := why_no_value(board, solver.guesses == "consistent", solver.force):
        raise InputError(reason)
    from common.strategies.optimal.best_response import Responses

    solver.warm_up()
    deadline, started = Deadline(time_limit), time.perf_counter()
    responses = Responses(solver, board)
    mix = best = tuple(Fraction(codes, board.size) for codes in responses.sizes)
    lower, upper, stalls = Fraction(0), Fraction(board.size + 1), 0
    found: dict[Vector, Code] = {}
    while lower < upper:
        try:
            mix, opening, means = responses.against(mix, deadline)
        except OutOfTime as error:
            known = f"; {_between(lower, upper)}" if found else ""
            raise OutOfTime(f"{error}{known}") from None
        before = lower, upper, len(found)
        found[means] = opening
        if expected(mix, means) > lower:
            lower, best = expected(mix, means), mix
        shares, proposed = equilibrium(list(found))
        upper = max(expected(shares, column) for column in zip(*found, strict=True))
        progress(lower, upper)
        stalls = stalls + 1 if (lower, upper, len(found)) == before else 0
        if stalls > 1:
            raise ArithmeticError(f"rounding keeps the bounds apart: {_between(lower, upper)}")
        # The LP's proposals swing widely. While the upper bound falls, go only half way to them.
        halfway = tuple((old + new) / 2 for old, new in zip(best, proposed, strict=True))
        mix = halfway if upper < before[1] else proposed

    codemaker = map(PatternShare, responses.patterns, responses.sizes, best)
    codebreaker = map(StrategyShare, found.values(), found, shares)
    played = tuple(strategy for strategy in codebreaker if strategy.probability)
    return GameValue(board, lower, tuple(codemaker), played, time.perf_counter() - started)


def _between(lower: Fraction, upper: Fraction) -> str:
    low, high = math.floor(lower * 10**5), math.ceil(upper * 10**5)
    return f"the value is between {low / 10**5:.5f} and {high / 10**5:.5f}"
