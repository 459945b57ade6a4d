"""Choosing a guess for the eligible codes, whichever search found them."""

from collections.abc import Callable
from functools import cache, partial

import numpy as np
from numpy.typing import NDArray

from common.errors import InputError
from common.imports import load
from common.plugins import Function, Plugin
from common.rules.board import Board
from common.rules.codes import Codes, all_codes, as_array, to_code, unplayed
from common.rules.history import History
from common.rules.scorer import Code
from common.scoring.climbing import Palette
from common.scoring.costs import GuessCost, GuessesLeft
from common.scoring.measures import MEASURES
from common.scoring.prices import Costs
from common.search.problem import Problem

Chooser = Callable[[Problem, Codes], Code]

Explore = Callable[[Problem, Codes, GuessCost, int], tuple[Codes, Costs]]
"""Looks for better guesses than those given, with some patience. Returns all that it priced."""

_GUESS_EVOLUTION = "evo.guess.evolve_guesses"  # By path, since `common` may not import `evo`.

_CANDIDATES = 256
# Guesses are climbed against part of a large sample, from fewer starts the more pegs there are.
_CLIMBING_CODES, _CLIMBED_PEGS, _LEAST_STARTS = 2000, 96, 4

_REPLIES = 128
_FEW_CODES = 3000
# The least of many estimated costs is too low, so the one-step cost is blended in.
_ONE_STEP_SHARE = 0.25


def chooser_for(choose: str | Function, generations: int, lookahead: int) -> Chooser:
    """The chooser that the options `choose`, `guess_generations` and `lookahead` ask for."""
    if callable(choose):
        return partial(own_choice, plugin=Plugin("chooser", choose, 3))
    if choose == "guesses-left" or (choose in MEASURES and generations):
        explore = load(_GUESS_EVOLUTION) if generations else None
        return partial(
            best_guess, measure=choose, explore=explore, patience=generations, lookahead=lookahead
        )
    return partial(best_eligible, measure=choose)


def best_eligible(problem: Problem, codes: Codes, measure: str) -> Code:
    """The one of `codes` that best splits the rest. Ties are broken at random."""
    if measure == "random" or len(codes) <= 2:
        return to_code(codes[problem.rng.integers(len(codes))])
    cost = GuessCost(measure, codes, problem.board, problem.deadline)
    costs = cost(codes)
    problem.scorings += cost.scorings
    return to_code(codes[problem.rng.choice(np.flatnonzero(costs <= costs.min() + 1e-9))])


def best_guess(
    problem: Problem,
    codes: Codes,
    measure: str,
    explore: Explore | None = None,
    patience: int = 0,
    lookahead: int = 0,
) -> Code:
    """The best of some of `codes` and of what `explore` finds from them, which need not fit.

    An eligible code wins a tie. Near the end, `guesses-left` looks two moves ahead from the
    `lookahead` best guesses.
    """
    codes, fitting = problem.rng.permutation(codes), problem.eligible.scale * len(codes)

    board, guesses = problem.board, codes[:_CANDIDATES]
    if measure == "guesses-left":
        cost: GuessCost = GuessesLeft(codes, fitting, board, problem.deadline)
        if patience and (len(codes) > _FEW_CODES or fitting > len(codes) > 2):
            # Climbing leaves evolution little to gain, except by fitting the sample's noise.
            climbed = climbed_guesses(problem, codes, np.full(board.pegs, board.colours))
            guesses, patience = np.vstack((climbed, codes[: _CANDIDATES // 8])), patience // 4
    else:
        cost = GuessCost(measure, codes, board, problem.deadline)
    if explore:
        guesses, costs = explore(problem, guesses, cost, patience)
    else:
        costs = cost(guesses)
    new = unplayed(guesses, problem.distance.guesses)
    guesses, costs = guesses[new], costs[new].round(9)

    near_end = lookahead and len(codes) <= _FEW_CODES and not cost.unbeatable(costs)
    if near_end and isinstance(cost, GuessesLeft) and cost.scale == 1:
        replies, best = problem.rng.choice(guesses, _REPLIES), _leaders(costs, lookahead)
        guesses, deeper = guesses[best], cost.two_steps_on(guesses[best], replies)
        costs = _ONE_STEP_SHARE * costs[best] + (1 - _ONE_STEP_SHARE) * deeper
    problem.scorings += cost.scorings
    return to_code(guesses[costs.argmin()])


def climbed_guesses(
    problem: Problem, codes: Codes, palette: Palette, pins: Codes | int = 0
) -> Codes:
    """Guesses that climbed from some of `codes`, the best first.

    A hole gets one of its first `palette` colours, or its peg of `pins` where that is not 0.
    """
    board, fitting = problem.board, problem.eligible.scale * len(codes)
    starts = codes[: max(_LEAST_STARTS, _CLIMBED_PEGS // board.pegs)]
    starts = np.where(starts > palette, problem.rng.integers(1, palette + 1, starts.shape), starts)
    guesses = np.where(pins, pins, starts).astype(np.int16)
    if len(codes) == 1:
        return guesses
    cost = GuessesLeft(codes[:_CLIMBING_CODES], fitting, board, problem.deadline)
    cost.climb(guesses, problem.rng, np.where(pins, 0, palette))
    ranked: Codes = guesses[cost(guesses).argsort(kind="stable")]
    problem.scorings += cost.scorings
    return ranked


def own_choice(problem: Problem, codes: Codes, plugin: Plugin) -> Code:
    """The guess that a user's `chooser(codes, history, rng)` returns, checked."""
    returned = plugin(codes, problem.history, problem.rng)
    pegs = as_array(returned)
    if pegs.ndim != 1:
        raise plugin.fault(
            f"must return one code, not {type(returned).__name__} of shape {pegs.shape}"
        )
    if pegs.dtype.kind == "f" and np.isin(pegs, np.arange(problem.board.colours + 1)).all():
        pegs = pegs.astype(np.int16)  # As a rounded mean or a median is.
    try:
        return problem.board.as_move(pegs.tolist())
    except InputError as error:
        raise plugin.fault(f"returned an invalid code: {error}") from None


@cache
def warm_up(measure: str, evolves: bool) -> None:
    """Score and choose once on a small board, which compiles the kernels that this takes."""
    history = History(Board(3, 5, repeats=False)).add((1, 2, 3), 0, 2)
    problem = Problem(history, np.random.default_rng(0))
    problem(all_codes(history.board))
    for complete in (False, True):  # Guesses climb in one case, and look ahead in the other.
        problem.eligible.complete = complete
        chooser_for(measure, int(evolves), 1)(problem, problem.eligible.codes)


def _leaders(costs: Costs, count: int) -> NDArray[np.intp]:
    """The places of the best. Equal costs mostly mean symmetric guesses, so one stands for all."""
    return np.unique(costs, return_index=True)[1][:count]
