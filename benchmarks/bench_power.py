"""What `bench` can tell apart on 8x12, and how often it sees a difference that is not there."""

import argparse
import os
from itertools import combinations

import numpy as np
from numpy.random import Generator

from common import Problem, Sampling
from evo.search import GeneticSearch
from runs import bench
from runs.kinds.bench.inference import ratio_of

BOARD = "8x12"


def dearer(problem: Problem, rng: Generator) -> None:
    """The GA, charged 11 evaluations for every 10."""
    own = Problem(problem.history, rng, eligible=1, max_evaluations=int(problem.spare / 1.1))
    codes = own.solve(GeneticSearch())
    at = [round(1.1 * each) for each in own.eligible.found_at]
    problem.report(codes, round(1.1 * own.evaluations), at)


def cpu_seconds() -> float:
    """Of this process and of the workers that have ended."""
    return sum(os.times()[:4])


def power(seeds: list[int]) -> None:
    print("| Seed | Ratio | 95% interval | p | CPU s |\n|--:|--:|--:|--:|--:|")
    for seed in seeds:
        started = cpu_seconds()
        solvers = {"ga": "ga", "dearer": Sampling(search=dearer)}
        gap = bench(BOARD, solvers, seed=seed, jobs=1).bench_cells[1].difference
        figures = f"{gap.ratio:.3f} | {gap.ci[0]:.3f} to {gap.ci[1]:.3f} | {gap.p:.1e}"
        print(f"| {seed} | {figures} | {cpu_seconds() - started:.0f} |", flush=True)


def level(copies: int, seed: int, trials: int = 2000) -> None:
    """Each trial holds two of the copies against each other, on some of the games."""
    results = bench(BOARD, {f"copy {n}": "ga" for n in range(copies)}, seed=seed, jobs=1)
    pairs = list(combinations([runs for _, runs in results.findings("bench").runs], 2))
    rng, games = np.random.default_rng(seed), np.unique(pairs[0][0]["game"])
    print("| Games | Called different | Interval misses 1 |\n|--:|--:|--:|")
    for size in (5, 10, 30, 60):
        gaps = []
        for trial in range(trials):
            ours, theirs = pairs[trial % len(pairs)]
            some = np.isin(ours["game"], rng.choice(games, size, replace=False))
            gaps.append(ratio_of(ours.where(some), theirs, "copy", "evaluations"))
        called = np.mean([gap.p < 0.05 for gap in gaps])
        missed = np.mean([not gap.ci[0] <= 1 <= gap.ci[1] for gap in gaps])
        print(f"| {size} | {called:.1%} | {missed:.1%} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["power", "level"])
    parser.add_argument("--seeds", type=int, nargs="+", default=[1, 2, 3])
    parser.add_argument("--copies", type=int, default=8)
    flags = parser.parse_args()
    if flags.what == "power":
        power(flags.seeds)
    else:
        level(flags.copies, flags.seeds[0])


if __name__ == "__main__":
    main()
