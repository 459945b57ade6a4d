"""Solvers against every secret of a board, with a tree for each seed. The first is the baseline.

Secrets that give the same feedback share the next move, so luck in the draw of secrets cancels.
That shows differences of 0.01 guesses, which would take some 50,000 separate games.
"""

import argparse
from statistics import mean

from common import Board, tree
from runs import parse_solver


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("board", type=Board.parse)
    parser.add_argument("solvers", nargs="+")
    parser.add_argument("--runs", type=int, default=3, help="seeds for each solver")
    parser.add_argument("--jobs", type=int)
    flags = parser.parse_args()
    base = None
    print("| Solver | Mean | Range of runs | Difference |\n|---|--:|--:|--:|")
    for label in flags.solvers:
        solver, seeds = parse_solver(label), range(1, flags.runs + 1)
        means = [tree(solver, flags.board, seed=seed, jobs=flags.jobs).mean for seed in seeds]
        base = base or mean(means)
        row = f"{mean(means):.3f} | {min(means):.3f} to {max(means):.3f}"
        print(f"| `{label}` | {row} | {mean(means) - base:+.3f} |", flush=True)


if __name__ == "__main__":
    main()
