"""Genetic solvers against every secret of a board at once. The first is the baseline.

Secrets that give the same feedback share the next move, so luck in the draw of secrets cancels.
That shows differences of 0.01 guesses, which would take some 50,000 separate games.
"""

import argparse
import time
from copy import copy

import numpy as np

from common import Board, Deadline, History, Player
from common.rules.codes import Codes, all_codes, score_codes
from runs import parse_solver


def total_guesses(player: Player, history: History, secrets: Codes) -> int:
    """The guesses still needed, summed over `secrets`. The player sees only the history."""
    guess, total = player(history, Deadline()).guess, len(secrets)
    black, white = score_codes(secrets, guess)
    for given in sorted(set(zip(black.tolist(), white.tolist(), strict=True))):
        part, after = secrets[(black == given[0]) & (white == given[1])], history.add(guess, *given)
        if not after.won:
            # With one or two codes left, any eligible guess does equally well.
            few = len(part) <= 2
            total += 2 * len(part) - 1 if few else total_guesses(copy(player), after, part)
    return total


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("board", type=Board.parse)
    parser.add_argument("solvers", nargs="+")
    parser.add_argument("--runs", type=int, default=3, help="seeds for each solver")
    flags = parser.parse_args()
    board, secrets, base = flags.board, all_codes(flags.board), None
    print("| Solver | Mean | Range of runs | Difference | CPU s a run |\n|---|--:|--:|--:|--:|")
    for label in flags.solvers:
        solver = parse_solver(label)
        solver.warm_up()
        started = time.process_time()
        players = [solver.start(board, np.random.default_rng(seed)) for seed in range(flags.runs)]
        means = [total_guesses(each, History(board), secrets) / board.size for each in players]
        seconds, mean = (time.process_time() - started) / flags.runs, np.mean(means)
        base = base or mean
        row = f"{mean:.3f} | {min(means):.3f} to {max(means):.3f} | {mean - base:+.3f}"
        print(f"| `{label}` | {row} | {seconds:.1f} |", flush=True)


if __name__ == "__main__":
    main()
