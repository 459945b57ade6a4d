"""Fitness evaluations a CPU second: `ga` with its operators built in, and plugged in."""

import argparse
import time
from itertools import islice

import numba
import numpy as np
from deap import tools

from common import Board, play
from common.rules.codes import Codes
from evo import Genetic, vectorised
from runs.study.secrets import secrets_of


@vectorised
def in_numpy(mothers: Codes, fathers: Codes, rng: np.random.Generator) -> tuple[Codes, Codes]:
    swapped = rng.random(mothers.shape) < 0.5
    return np.where(swapped, fathers, mothers), np.where(swapped, mothers, fathers)


@vectorised
@numba.njit
def in_numba(mothers: Codes, fathers: Codes) -> None:
    for at in np.ndindex(mothers.shape):
        if np.random.random() < 0.5:
            mothers[at], fathers[at] = fathers[at], mothers[at]


SOLVERS = {
    "`ga`": Genetic(),
    "Uniform crossover, built in": Genetic(crossover="uniform"),
    "The same in NumPy": Genetic(crossover=in_numpy),
    "The same in Numba": Genetic(crossover=in_numba),
    "DEAP's `cxUniform`": Genetic(crossover=tools.cxUniform),
    "`ga:operators=deap`": Genetic(operators="deap"),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--board", type=Board.parse, default=Board(6, 9))
    parser.add_argument("--games", type=int, default=10)
    flags = parser.parse_args()
    in_numba(*np.ones((2, 1, 1), np.int16))  # Compiled outside the clock.
    evaluations, seconds = dict.fromkeys(SOLVERS, 0), dict.fromkeys(SOLVERS, 0.0)
    # They take turns, so that all meet the same load.
    for seed, secret in enumerate(islice(secrets_of(flags.board, 1), flags.games)):
        for label, solver in SOLVERS.items():
            solver.warm_up()
            started = time.process_time()
            game = play(solver, flags.board, secret, seed=seed, time_limit=3600)
            seconds[label] += time.process_time() - started
            evaluations[label] += game.evaluations
    rates = {label: evaluations[label] / seconds[label] for label in SOLVERS}
    print("| Solver | Evaluations | CPU s | A second | Cost over `ga`'s |\n|---|--:|--:|--:|--:|")
    for label, rate in rates.items():
        row = f"{evaluations[label]:,} | {seconds[label]:.2f} | {rate:,.0f}"
        print(f"| {label} | {row} | {rates['`ga`'] / rate:.2f} |")


if __name__ == "__main__":
    main()
