"""An operator written as DEAP's are, on individuals that are lists, lifted to a population."""

import inspect
import math
import random
import struct
from collections import Counter
from functools import cached_property, partial
from itertools import compress, groupby
from typing import Any

import numpy as np
from deap import base, tools

from common import Board, InputError
from common.errors import quote
from common.plugins import Function, Plugin
from common.rules.codes import Codes, as_codes
from evo.operators.selections import Floats, Places, merit
from evo.state import State

_ON_PERMUTATIONS = (tools.cxOrdered, tools.cxPartialyMatched, tools.cxUniformPartialyMatched)
_REAL = (float, np.floating)
# So many independent picks all but never have every repeat next to its first.
_TOO_MANY_FOR_CHANCE = 32


class Merit(base.Fitness):  # type: ignore[misc]
    """Maximised, because DEAP's roulettes favour the worst when minimising."""

    weights = (1.0,)


class Individual(list[int]):
    """A code with its `fitness`, which is not `valid` once the code has been changed."""

    __slots__ = ("__dict__", "merit", "place")  # An operator may add attributes of its own.
    merit: float  # NaN once the code has been changed.
    place: int

    @cached_property
    def fitness(self) -> Merit:
        """Made on demand, since that takes longer than most operators do, and few look at it."""
        fitness, merit = Merit(), getattr(self, "merit", math.nan)
        fitness.wvalues = () if math.isnan(merit) else (merit,)
        return fitness


def pick(plugin: Plugin, codes: Codes, fitness: Floats, count: int) -> Places:
    """The places of those that `f(individuals, k)` returns. Too few are used more than once."""
    returned = plugin(_individuals(codes, merit(fitness)), count)
    chosen = list(returned) if np.iterable(returned) else []
    if not chosen or not all(hasattr(each, "place") for each in chosen):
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
    if state.problem.board.pegs > 1:  # DEAP raises on one peg.
        on_permutations = inspect.unwrap(plugin.core) in _ON_PERMUTATIONS
        operator = partial(_as_permutations, plugin) if on_permutations else plugin.__call__
        _vary(plugin, operator, 2, state, rate, codes)


def mutate(plugin: Plugin, state: State, rate: float, codes: Codes) -> None:
    """Apply `f(individual)` to each code with the chance `rate`."""
    if state.problem.board.pegs > 1 or inspect.unwrap(plugin.core) is not tools.mutShuffleIndexes:
        _vary(plugin, plugin.__call__, 1, state, rate, codes)  # That one raises on one peg.


def _vary(
    plugin: Plugin, operator: Function, takes: int, state: State, rate: float, codes: Codes
) -> None:
    """Only the calls are made one by one. The codes are converted and checked all at once."""
    board, picked = state.problem.board, state.problem.rng.random(len(codes) // takes) < rate
    if not len(places := picked.repeat(takes).nonzero()[0]):
        return
    before, origins = codes.take(places, axis=0), state.parents[places]
    merits = merit(state.fitness)[origins]
    merits[(before != state.codes.take(origins, axis=0)).nonzero()[0]] = math.nan
    individuals = _individuals(before, merits)
    genes: list[Any] = []
    for parents in zip(*(individuals[first::takes] for first in range(takes)), strict=True):
        children = parents if (returned := operator(*parents)) is None else returned
        usual = type(children) is tuple and len(children) == takes
        if not (usual and isinstance(children[0], list) and isinstance(children[-1], list)):
            children = _children(plugin, children, takes)
        for child in children:
            if len(child) != board.pegs:
                raise plugin.fault(f"made a code of {len(child)} pegs, not {board.pegs}")
            genes += child
    try:
        codes[places] = _as_codes(genes, board)
    except InputError as error:
        raise plugin.fault(f"made an invalid code: {error}") from None


def _individuals(codes: Codes, merits: Floats) -> list[Individual]:
    individuals = list(map(Individual, codes.tolist()))
    for place, value in enumerate(merits.tolist()):
        individual = individuals[place]
        individual.place, individual.merit = place, value
    return individuals


def _children(plugin: Plugin, returned: Any, count: int) -> list[list[Any]]:
    """What an operator `returned` in any form but the usual one, a tuple of lists."""
    children = list(returned) if np.iterable(returned) else []
    if count == 1 and children and np.isscalar(children[0]):
        children = [children]
    if not children or not all(map(np.iterable, children)):
        raise plugin.fault(f"must return its children, not {quote(returned)}")
    if len(children) != count:
        raise plugin.fault(f"made {len(children)} children from {count} parents")
    return list(map(list, children))


def _as_codes(genes: list[Any], board: Board) -> Codes:
    """Real genes take the nearest colour. Whole numbers must be right as they stand."""
    shorts = struct.Struct(f"{len(genes)}h")
    try:
        packed = shorts.pack(*genes)
    except struct.error:
        real = [isinstance(gene, _REAL) and math.isfinite(gene) for gene in genes]
        nearest = np.rint(list(compress(genes, real))).clip(1, board.colours).astype(int).tolist()
        for place, colour in zip(compress(range(len(genes)), real), nearest, strict=True):
            genes[place] = colour
        packed = shorts.pack(*board.as_colours(tuple(genes)))
    return as_codes(np.frombuffer(packed, np.int16).reshape(-1, board.pegs), board)


def _as_permutations(plugin: Plugin, *parents: Individual) -> list[list[int]]:
    """Cross codes as two orderings of their joint pegs: a parent's own first, then the rest."""
    pegs = list((Counter(parents[0]) | Counter(parents[1])).elements())
    orders = []
    for parent in parents:
        rest = list(range(len(pegs)))
        own = [rest.pop([pegs[index] for index in rest].index(colour)) for colour in parent]
        orders.append(own + rest)
    return [[pegs[index] for index in order[: len(parents[0])]] for order in plugin(*orders)]
