"""Fills a DEAP toolbox for one turn. Every slot takes a whole population."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from deap.base import Toolbox

from common import Problem, Walk
from common.compiled.splitmix import Stream, stream_from
from common.errors import quote
from common.plugins import Function, Plugin
from common.rules.codes import Codes, as_array
from common.search.problem import Fitness
from evo.operators import arrays, compiled, individuals, selections
from evo.operators.baseline import STOCK
from evo.operators.selections import Places
from evo.parameters import Parameters
from evo.state import State

_CROSSOVERS = {
    "one-point": compiled.ONE_POINT,
    "two-point": compiled.TWO_POINT,
    "mixed": compiled.MIXED,
    "uniform": compiled.UNIFORM,
}
# Random codes drawn in place of a duplicate before it is let stand.
_TRIES = 10
# Enough to find the last free code when the population is as large as the board.
_TRIES_TO_POPULATE = 10**9


def build_toolbox(ga: Parameters, problem: Problem) -> Toolbox:
    """The slots of `evolve`, as the options of `ga` fill them, with `populate` and the `state`."""
    toolbox, state, stream = Toolbox(), State(problem), stream_from(problem.rng)
    board, own = problem.board, _own_parts(ga, state)
    renew = partial(compiled.renew, stream, board.colours, board.repeats)

    def populate(size: int, founders: Codes | None = None) -> Codes:
        codes = np.zeros((min(size, board.size), board.pegs), dtype=np.int16)
        if founders is not None:
            codes[: len(founders)] = founders[: len(codes)]
        renew(_TRIES_TO_POPULATE, codes[:0], codes)
        return codes

    def deduplicate(children: Codes) -> None:
        survivors = children[:0] if ga.replacement == "generational" else state.codes
        renew(_TRIES if ga.duplicates == "replace" else 0, survivors, children)

    toolbox.state = state
    toolbox.register("populate", populate)
    toolbox.register("select", _selection(ga, own.get("selection"), stream, problem))
    kind = _CROSSOVERS.get(str(ga.crossover), compiled.MIXED)
    vary: Function
    for slot, operator, rate, vary in (
        ("crossover", "crossover", "crossover_rate", partial(compiled.cross, stream, kind)),
        ("mutation", "mutator", "mutation", partial(compiled.mutate, stream, board.colours)),
        ("permutation", "swap", "permutation", partial(compiled.reorder, stream, False)),
        ("inversion", "reverse", "inversion", partial(compiled.reorder, stream, True)),
    ):
        if plugin := own.get(operator):
            style = _style(plugin)
            vary = partial(style.mate if slot == "crossover" else style.mutate, plugin, state)
        if rate in own:
            toolbox.register(slot, _adapting, vary, own[rate], state)
        else:
            toolbox.register(slot, vary, float(getattr(ga, rate)))
    toolbox.register("deduplicate", deduplicate)
    walk = Walk(problem, ga.walk, ga.temperature, ga.counts_weight) if ga.walk else _nothing
    toolbox.register("improve", walk if ga.size_for(problem) < board.size else _nothing)
    toolbox.register("evaluate", problem.evaluate_valid)
    toolbox.register("survive", _survive, ga, own.get("replacement"), state)
    toolbox.register("observe", partial(_shown, own["observer"]) if "observer" in own else _nothing)
    return toolbox


def _own_parts(ga: Parameters, state: State) -> dict[str, Plugin]:
    """The parts that are not built in: the user's, and with `operators=deap` the stock ones."""
    extras = {"board": state.problem.board, "rng": state.problem.rng, "state": state}
    own = ga.own_parts(extras)
    # In a game each class is an instance already. A user's own toolbox may still hold classes.
    if made := {name: each() for name, each in own.items() if isinstance(each.core, type)}:
        own = replace(ga, **made).own_parts(extras)
    if ga.operators == "deap":
        for part, slot, chosen in (
            ("selection", "selection", ga.selection),
            ("crossover", "crossover", ga.crossover),
            ("mutator", "mutator", ga.mutator),
            ("swap", "mutator", "swap"),
            ("reverse", "mutator", "reverse"),
        ):
            if isinstance(chosen, str) and chosen in STOCK:
                own[part] = ga.operator(slot, STOCK[chosen], extras)
    return own


def _selection(
    ga: Parameters, own: Plugin | None, stream: Stream, problem: Problem
) -> Callable[[Codes, Fitness], Places]:
    rng = problem.rng
    if own:
        return lambda codes, fitness: _style(own).pick(own, codes, fitness, len(codes))
    if ga.selection == "roulette":
        return lambda codes, fitness: selections.roulette(rng, selections.merit(fitness))
    if ga.selection == "proportional":
        # The paper to the letter: the further a code is from fitting, the likelier it is picked.
        constant = ga.turn_weight * problem.board.pegs * (len(problem.history) - 1)
        return lambda codes, fitness: selections.roulette(rng, (fitness + constant).clip(0))
    if ga.selection == "truncation":
        return lambda codes, fitness: selections.truncation(rng, fitness)
    size = 1 if ga.selection == "random" else ga.tournament
    return lambda codes, fitness: compiled.tournament(stream, size, fitness)


def _survive(
    ga: Parameters, own: Plugin | None, state: State, children: Codes, fitness: Fitness
) -> tuple[Codes, Fitness]:
    if ga.replacement == "generational":
        return children, fitness
    if not own:
        return compiled.elite(children, fitness, state.codes, state.fitness)
    codes, fitness = np.vstack((children, state.codes)), np.hstack((fitness, state.fitness))
    kept = _style(own).pick(own, codes, fitness, len(children))
    return codes.take(kept, axis=0), fitness[kept]


def _adapting(vary: Function, rate: Plugin, state: State, children: Codes) -> None:
    now = as_array(returned := _shown(rate, state))
    if now.ndim or now.dtype.kind not in "biuf" or not 0 <= now <= 1:
        raise rate.fault(f"must return a number from 0 to 1, not {quote(returned)}")
    vary(float(now), children)


def _shown(plugin: Plugin, state: State) -> object:
    return plugin(state.read_only())


def _style(plugin: Plugin) -> Any:
    """The module whose `pick`, `mate` and `mutate` call `plugin` in the way that it is written."""
    return arrays if arrays.is_vectorised(plugin.core) else individuals


def _nothing(*given: object) -> None:
    pass
