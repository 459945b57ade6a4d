"""An island model, from the GA's own loop. Run: python examples/islands.py [GAMES]"""

import sys

import numpy as np

from common import Problem, Sampling
from evo import Genetic, State, build_toolbox, evolve
from runs import compare


def islands(
    problem: Problem, rng: np.random.Generator, count: int = 4, size: int = 40, epoch: int = 15
) -> None:
    """Populations evolve apart. After each epoch, each sends its fittest to the next in a ring."""
    toolbox = build_toolbox(Genetic(), problem)
    populations = [toolbox.populate(size) for _ in range(count)]

    def end_of_epoch(state: State) -> bool:
        return state.age >= epoch or problem.done

    while not problem.done:
        migrants = []
        for island, codes in enumerate(populations):
            state = evolve(toolbox, codes, end_of_epoch)
            if problem.done:
                return
            migrants.append(state.codes[state.fitness.argmin()])
            # An island that gained nothing in a whole epoch is settled anew.
            populations[island] = toolbox.populate(size) if state.stalled >= epoch else state.codes
        for island, codes in enumerate(populations):
            codes[-1] = migrants[island - 1]


if __name__ == "__main__":
    solvers = {"one population": Sampling(search="ga"), "islands": Sampling(search=islands)}
    games = int(sys.argv[1]) if sys.argv[1:] else 200
    print(compare("6x9", solvers, games=games, seed=1).summary().round(3).to_string(index=False))
