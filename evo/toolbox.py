"""Fills a DEAP toolbox for one turn. Every slot takes a whole population."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from deap.base import Toolbox
from numpy.typing import NDArray

from common import Board
from common.compiled.splitmix import stream_from
from common.rules.codes import Codes
from evo import adapter, operators
from evo.fitness import Fitness
from evo.parameters import Parameters
from evo.stock import STOCK

_CROSSOVERS = {
    "one-point": operators.ONE_POINT,
    "two-point": operators.TWO_POINT,
    "mixed": operators.MIXED,
    "uniform": operators.UNIFORM,
}
# Enough to find the last free code when the population is as large as the board.
_TRIES = 10**9


def build_toolbox(ga: Parameters, board: Board, rng: np.random.Generator) -> Toolbox:
    """The slots that breed, whatever the fitness is."""
    toolbox = Toolbox()
    for name, slot in (_compiled(ga, board, rng) | _lifted(ga, board)).items():
        toolbox.register(name, slot)
    return toolbox


def offspring(toolbox: Toolbox, codes: Codes, fitness: Fitness) -> Codes:
    children: Codes = codes.take(toolbox.select(codes, fitness), axis=0)
    toolbox.crossover(children)
    toolbox.mutation(children)
    toolbox.permutation(children)
    toolbox.inversion(children)
    toolbox.deduplicate(codes, children)
    return children


def _compiled(
    ga: Parameters, board: Board, rng: np.random.Generator
) -> dict[str, Callable[..., Any]]:
    stream = stream_from(rng)
    renew = partial(operators.renew, stream, board.colours, board.repeats)

    def populate(size: int, founders: Codes) -> Codes:
        codes = np.zeros((size, board.pegs), dtype=np.int16)
        codes[: len(founders)] = founders[:size]
        renew(_TRIES, 0, codes)
        return codes

    def select(codes: Codes, fitness: Fitness) -> NDArray[np.int64]:
        if ga.selection == "roulette":
            wheel = np.cumsum(1 / (1 + fitness))
            return np.asarray(wheel[:-1].searchsorted(rng.random(len(codes)) * wheel[-1]))
        if ga.selection == "truncation":
            return rng.choice(fitness.argsort(kind="stable")[: (len(codes) + 1) // 2], len(codes))
        return operators.tournament(
            stream, 1 if ga.selection == "random" else ga.tournament, fitness
        )

    def deduplicate(parents: Codes, children: Codes) -> None:
        tries = 10 * (ga.duplicates == "replace")
        if ga.replacement == "generational":
            return renew(tries, 0, children)
        both = np.concatenate((parents, children))
        renew(tries, len(parents), both)
        children[:] = both[len(parents) :]

    kind = _CROSSOVERS.get(str(ga.crossover), operators.MIXED)
    return {
        "populate": populate,
        "select": select,
        "crossover": partial(operators.cross, stream, float(ga.crossover_rate), kind),
        "mutation": partial(operators.mutate, stream, float(ga.mutation), board.colours),
        "permutation": partial(operators.reorder, stream, float(ga.permutation), False),
        "inversion": partial(operators.reorder, stream, float(ga.inversion), True),
        "deduplicate": deduplicate,
        "replace": _children if ga.replacement == "generational" else _fittest,
    }


def _lifted(ga: Parameters, board: Board) -> dict[str, Callable[..., Any]]:
    """The slots that hold a DEAP operator: the user's, or with `operators=deap` a stock one."""
    wanted: dict[str, tuple[object, int, Callable[..., Any], tuple[object, ...]]] = {
        "select": (ga.selection, 2, adapter.select, ()),
        "crossover": (ga.crossover, 2, adapter.mate, (ga.crossover_rate, board)),
        "mutation": (ga.mutator, 1, adapter.mutate, (ga.mutation, board)),
        "permutation": ("swap", 1, adapter.mutate, (ga.permutation, board)),
        "inversion": ("reverse", 1, adapter.mutate, (ga.inversion, board)),
    }
    slots: dict[str, Callable[..., Any]] = {}
    for slot, (chosen, takes, lift, settings) in wanted.items():
        operator = (
            STOCK.get(chosen) if ga.operators == "deap" and isinstance(chosen, str) else chosen
        )
        if callable(operator):
            usual = adapter.usual_arguments(board, ga.tournament, takes)
            slots[slot] = partial(lift, adapter.bind(operator, takes, usual), *settings)
    return slots


Scored = tuple[Codes, Fitness]


def _children(parents: Scored, children: Scored) -> Scored:
    return children


def _fittest(parents: Scored, children: Scored) -> Scored:
    """The fittest of both. A child wins a tie, so that the population drifts across plateaus."""
    fitness = np.concatenate((children[1], parents[1]))
    kept = fitness.argsort(kind="stable")[: len(parents[1])]
    return np.concatenate((children[0], parents[0])).take(kept, axis=0), fitness[kept]
