"""The evolved guess: the same generation loop, with the cost of a guess for its fitness."""

import numpy as np

from common import Problem
from common.rules.codes import Codes
from common.scoring.costs import GuessCost
from common.scoring.prices import Costs
from evo.loop import evolve
from evo.parameters import Parameters
from evo.toolbox import build_toolbox

_BREEDING = Parameters(
    tournament=4, crossover_rate=0.5, mutation=0.6, permutation=0.5, inversion=0.05
)
# Few codes are quick to price against, and reward a wider search: the population follows from them.
_SCORINGS_A_GENERATION = 2**16
_POPULATION = 64, 256


def evolve_guesses(
    problem: Problem, guesses: Codes, cost: GuessCost, patience: int
) -> tuple[Codes, Costs]:
    """Every guess tried, with its cost. It ends after `patience` generations with no gain."""
    tried: list[tuple[Codes, Costs]] = []

    def evaluate(guesses: Codes) -> Costs:
        tried.append((guesses, cost(guesses)))
        return tried[-1][1]

    costs = evaluate(guesses)
    if len(cost.codes) > 2 and not cost.unbeatable(costs):
        toolbox = build_toolbox(_BREEDING, problem)
        toolbox.register("evaluate", evaluate)
        toolbox.state.tolerance = 1e-9  # Symmetric guesses differ in cost by rounding alone.
        size = int(np.clip(_SCORINGS_A_GENERATION // len(cost.codes), *_POPULATION))
        evolve(
            toolbox,
            toolbox.populate(size, guesses[costs.argsort(kind="stable")[: size // 2]]),
            stop=lambda state: state.stalled >= patience or cost.unbeatable(state.fitness),
        )
    return np.vstack([each[0] for each in tried]), np.hstack([each[1] for each in tried])
