"""An operator written as DEAP's are, on individuals that are lists, lifted to a population."""

import inspect
import math
import random
from collections import Counter
from collections.abc import Callable
from itertools import groupby
from typing import Any

import numpy as np
from deap import base, tools

from common import Board, InputError
from common.errors import quote
from common.plugins import Plugin
from common.rules.codes import Codes
from evo.operators.selections import Floats, Places, merit
from evo.state import State

_ON_PERMUTATIONS = (tools.cxOrdered, tools.cxPartialyMatched, tools.cxUniformPartialyMatched)
# So many independent picks all but never have every repeat next to its first.
_TOO_MANY_FOR_CHANCE = 32


class Merit(base.Fitness):  # type: ignore[misc]
    """Maximised, because DEAP's roulettes favour the worst when minimising."""

    weights = (1.0,)


class Individual(list[int]):
    """A code with its `fitness`, which is not `valid` once the code has been changed."""

    def __init__(self, code: list[int], merit: float | None = None, place: int = -1) -> None:
        super().__init__(code)
        self.fitness, self.place = Merit(() if merit is None else (merit,)), place


def pick(plugin: Plugin, codes: Codes, fitness: Floats, count: int) -> Places:
    """The places of those that `f(individuals, k)` returns. Too few are used more than once."""
    individuals = map(Individual, codes.tolist(), merit(fitness).tolist(), range(len(codes)))
    returned = plugin(list(individuals), count)
    chosen = list(returned) if np.iterable(returned) else []
    if not chosen or not all(isinstance(each, Individual) for each in chosen):
        raise plugin.fault("must return some of the individuals that it is given")
    places = [each.place for each in chosen]
    # Neighbours mate, so picks that come sorted would pair an individual with itself.
    grouped = len(list(groupby(places))) == len(set(places)) < len(places)
    sorts = inspect.unwrap(plugin.core) is tools.selStochasticUniversalSampling
    if grouped and (sorts or count >= _TOO_MANY_FOR_CHANCE):
        random.shuffle(places)
    return np.resize(places, count)


def mate(plugin: Plugin, state: State, rate: float, codes: Codes) -> None:
    """Apply `f(mother, father)` to each pair of neighbours with the chance `rate`."""
    board, parents = state.problem.board, _individuals(state, codes)
    on_permutations = inspect.unwrap(plugin.core) in _ON_PERMUTATIONS
    for first in range(0, len(codes) - 1 if board.pegs > 1 else 0, 2):  # DEAP raises on one peg.
        if random.random() < rate:
            pair = [parents(first), parents(first + 1)]
            children = _as_permutations(plugin, *pair) if on_permutations else plugin(*pair)
            codes[first : first + 2] = _checked(plugin, children, pair, board)


def mutate(plugin: Plugin, state: State, rate: float, codes: Codes) -> None:
    """Apply `f(individual)` to each code with the chance `rate`."""
    board, parents = state.problem.board, _individuals(state, codes)
    if board.pegs == 1 and inspect.unwrap(plugin.core) is tools.mutShuffleIndexes:
        return  # It raises on one peg.
    for place in range(len(codes)):
        if random.random() < rate:
            parent = parents(place)
            codes[place : place + 1] = _checked(plugin, plugin(parent), [parent], board)


def _individuals(state: State, codes: Codes) -> Callable[[int], Individual]:
    """A function from a place in `codes` to its individual. NumPy's slices would be views."""
    merits = merit(state.fitness)[state.parents].tolist()
    intact = (codes == state.codes[state.parents]).all(axis=1).tolist()
    return lambda at: Individual(codes[at].tolist(), merits[at] if intact[at] else None)


def _checked(plugin: Plugin, returned: Any, parents: list[Individual], board: Board) -> list[Any]:
    """The children that an operator `returned`, or else made of the `parents` themselves."""
    returned = tuple(parents) if returned is None else returned
    if isinstance(returned, tuple) and len(returned) == len(parents) and _sound(returned, board):
        return list(returned)
    children = list(returned) if np.iterable(returned) else []
    if len(parents) == 1 and children and np.isscalar(children[0]):
        children = [children]
    if not children or not all(map(np.iterable, children)):
        raise plugin.fault(f"must return its children, not {quote(returned)}")
    try:
        if len(children) != len(parents):
            raise InputError(f"{len(children)} children from {len(parents)} parents")
        return [board.as_guess(_colour(peg, board) for peg in each) for each in children]
    except InputError as error:
        raise plugin.fault(f"made an invalid code: {error}") from None


def _sound(children: tuple[Any, ...], board: Board) -> bool:
    """A quick check for the usual case: lists of colours that need no rounding."""
    return all(
        isinstance(child, list)
        and len(child) == board.pegs
        and set(map(type, child)) == {int}
        and 1 <= min(child) <= max(child) <= board.colours
        for child in children
    )


def _colour(peg: Any, board: Board) -> Any:
    """The nearest colour to a real-valued gene. Whole numbers must be right as they stand."""
    real = isinstance(peg, float | np.floating) and math.isfinite(peg)
    return min(max(round(peg), 1), board.colours) if real else peg


def _as_permutations(plugin: Plugin, *parents: Individual) -> list[list[int]]:
    """Cross codes as two orderings of their joint pegs: a parent's own first, then the rest."""
    pegs = list((Counter(parents[0]) | Counter(parents[1])).elements())
    orders = []
    for parent in parents:
        rest = list(range(len(pegs)))
        own = [rest.pop([pegs[index] for index in rest].index(colour)) for colour in parent]
        orders.append(own + rest)
    return [[pegs[index] for index in order[: len(parents[0])]] for order in plugin(*orders)]
