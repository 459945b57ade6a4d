"""Lifts a DEAP operator, which works on individuals, into a slot that works on a population."""

import inspect
import math
import random
import threading
import traceback
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property, partial
from pathlib import Path
from typing import Any

import numpy as np
from deap import base, tools
from numpy.typing import NDArray

from common import Board, InputError
from common.errors import quote
from common.rules.codes import Codes
from evo.fitness import Fitness

Operator = Callable[..., Any]

_ON_PERMUTATIONS = (tools.cxOrdered, tools.cxPartialyMatched, tools.cxUniformPartialyMatched)
_GLOBAL_RANDOM = threading.RLock()


class Merit(base.Fitness):  # type: ignore[misc]
    """`1 / (1 + fitness)`, maximised, because DEAP's roulettes favour the worst when minimising."""

    weights = (1.0,)


class Individual(list[int]):
    """A code as DEAP's selections see it."""

    def __init__(self, code: list[int], fitness: float, place: int) -> None:
        super().__init__(code)
        self.fitness = Merit((1 / (1 + fitness),))
        self.place = place


class Child(list[int]):
    """A code as crossovers and mutations see it. DEAP's idiom is to delete its fitness."""

    @cached_property
    def fitness(self) -> Merit:
        return Merit()


def usual_arguments(board: Board, tournament: int, individuals: int) -> dict[str, object]:
    """What an operator is given for each parameter that it needs and its user left unset."""
    indpb = 0.5 if individuals == 2 else 1 / board.pegs
    codes = {"board": board, "low": 1, "up": board.colours, "indpb": indpb, "tournsize": tournament}
    return codes | {"alpha": 0.5, "eta": 2.0, "mu": 0.0, "sigma": 1.0}


def bind(operator: Operator, takes: int, usual: Mapping[str, object]) -> Operator:
    """`operator` with every parameter set but the first `takes`."""
    try:
        signature = inspect.signature(operator)
        given = signature.bind_partial(*[None] * takes).arguments
        needed = {
            name: usual[name]
            for name, parameter in signature.parameters.items()
            if name in usual and name not in given and parameter.default is parameter.empty
        }
        signature.bind(*[None] * takes, **needed)
    except (TypeError, ValueError) as error:
        raise InputError(
            f"{_name(operator)} cannot be called with {takes} argument{'s' * (takes > 1)} "
            f"({error}); set any others with functools.partial"
        ) from None
    return partial(operator, **needed)


def select(operator: Operator, codes: Codes, fitness: Fitness) -> NDArray[np.int64]:
    """The indices of the parents that `operator(individuals, k)` picks."""
    individuals = list(map(Individual, codes.tolist(), fitness.tolist(), range(len(codes))))
    returned = _call(operator, individuals, len(codes))
    chosen = list(returned) if np.iterable(returned) else []
    if not chosen or not all(isinstance(each, Individual) for each in chosen):
        raise InputError(f"{_name(operator)} must return some of the individuals that it is given")
    return np.resize([each.place for each in chosen], len(codes))


def mate(operator: Operator, rate: float, board: Board, codes: Codes) -> None:
    """Apply `operator(mother, father)` to neighbours. DEAP's crossovers raise on one peg."""
    cross = operator
    if getattr(operator, "func", operator) in _ON_PERMUTATIONS:
        cross = partial(_as_permutations, operator)
    for first in range(0, len(codes) - 1 if board.pegs > 1 else 0, 2):
        if random.random() < rate:
            codes[first : first + 2] = _offspring(cross, codes[first : first + 2], board)


def mutate(operator: Operator, rate: float, board: Board, codes: Codes) -> None:
    """Apply `operator(individual)` to each code with probability `rate`."""
    if board.pegs == 1 and getattr(operator, "func", operator) is tools.mutShuffleIndexes:
        return  # It raises on one peg.
    for index in range(len(codes)):
        if random.random() < rate:
            codes[index : index + 1] = _offspring(operator, codes[index : index + 1], board)


@contextmanager
def seeded(rng: np.random.Generator) -> Iterator[None]:
    """Seed the global generators that DEAP operators draw from, and put them back afterwards."""
    with _GLOBAL_RANDOM:
        python_state, numpy_state = random.getstate(), np.random.get_state()
        seed = int(rng.integers(2**32))
        random.seed(seed)
        np.random.seed(seed)
        try:
            yield
        finally:
            random.setstate(python_state)
            np.random.set_state(numpy_state)


def _offspring(operator: Operator, parents: Codes, board: Board) -> list[list[int]]:
    """The checked children. Operators get lists, since NumPy's slices are views."""
    individuals = list(map(Child, parents.tolist()))
    returned = _call(operator, *individuals)
    returned = individuals if returned is None else returned
    if isinstance(returned, tuple) and len(returned) == len(parents) and _sound(returned, board):
        return list(returned)
    children = list(returned) if np.iterable(returned) else []
    if len(parents) == 1 and children and np.isscalar(children[0]):
        children = [children]
    if not children or not all(map(np.iterable, children)):
        raise InputError(f"{_name(operator)} must return its children, not {quote(returned)}")
    try:
        if len(children) != len(parents):
            raise InputError(f"{len(children)} children from {len(parents)} parents")
        return [list(board.as_guess(_colour(peg, board) for peg in each)) for each in children]
    except InputError as error:
        raise InputError(f"{_name(operator)} made an invalid code: {error}") from None


def _sound(children: tuple[Any, ...], board: Board) -> bool:
    """A quick check for the usual case: lists of colours that need no rounding."""
    return all(
        isinstance(child, list)
        and len(child) == board.pegs
        and set(map(type, child)) == {int}
        and 1 <= min(child) <= max(child) <= board.colours
        for child in children
    )


def _call(operator: Operator, *arguments: object) -> Any:
    try:
        return operator(*arguments)
    except Exception as error:
        where = traceback.extract_tb(error.__traceback__)[-1]
        raise InputError(
            f"{_name(operator)} raised {type(error).__name__}: {error} "
            f"({Path(where.filename).name}, line {where.lineno})"
        ) from error


def _colour(peg: Any, board: Board) -> Any:
    """The nearest colour to a real-valued gene. Whole numbers must be right as they stand."""
    real = isinstance(peg, float | np.floating) and math.isfinite(peg)
    return min(max(round(peg), 1), board.colours) if real else peg


def _as_permutations(operator: Operator, *parents: list[int]) -> list[list[int]]:
    """Cross codes as two orderings of their joint pegs: a parent's own first, then the rest."""
    pegs = list((Counter(parents[0]) | Counter(parents[1])).elements())
    orders = []
    for parent in parents:
        rest = list(range(len(pegs)))
        own = [rest.pop([pegs[index] for index in rest].index(colour)) for colour in parent]
        orders.append(own + rest)
    return [[pegs[index] for index in order[: len(parents[0])]] for order in operator(*orders)]


def _name(operator: Operator) -> str:
    return str(getattr(getattr(operator, "func", operator), "__name__", operator))
