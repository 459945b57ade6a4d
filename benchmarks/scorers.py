"""What each specialised scorer of `common.strategies` gains over the shared one, in CPU time."""

import time
from collections.abc import Callable
from timeit import Timer

import numpy as np

from common import Board, Deadline, History, Knuth
from common.rules.codes import all_codes, consistent_codes, random_codes, score_codes, to_code
from common.scoring.batch import feedback_table
from common.scoring.costs import GuessCost
from common.strategies.bayes.kernels import information
from common.strategies.bayes.metropolis import DICE, walk
from common.strategies.trees.splitting import score_pairs

Pair = tuple[Callable[[], object], Callable[[], object]]
"""The same work by the specialised kernel and by the shared ones."""

BOARD, RNG = Board(5, 8), np.random.default_rng(0)
CODES = all_codes(BOARD)
HISTORY = History(BOARD).add((1, 1, 2, 3, 4), 1, 1).add((1, 5, 6, 6, 2), 1, 1)


def lookahead() -> Pair:
    """Knuth's third move"""
    player, secrets = Knuth().start(BOARD, RNG), consistent_codes(HISTORY)
    return (
        lambda: player(HISTORY, Deadline()),
        lambda: GuessCost("minimax", secrets, BOARD, Deadline())(CODES),
    )


def tree_level() -> Pair:
    """Scoring 4,096 sets of 8 secrets, each against its own guess"""
    guesses = random_codes(BOARD, len(CODES) // 8, RNG)
    return (
        lambda: score_pairs(CODES, guesses.repeat(8, axis=0)),
        lambda: list(map(score_codes, CODES.reshape(-1, 8, BOARD.pegs), map(to_code, guesses))),
    )


def weighted_parts() -> Pair:
    """The weight of each part of 2,000 codes under 200 guesses, against NumPy"""
    table = feedback_table(*(random_codes(BOARD, n, RNG) for n in (200, 2000)), 8, True)
    weights = np.full(2000, 1 / 2000)
    return (
        lambda: information(table, weights, 30, 19, 0.9, 0.1 / 18),
        lambda: [np.bincount(row, weights) for row in table],
    )


def metropolis_steps() -> Pair:
    """48 Metropolis steps of 1,000 particles on 12x12 with 15 rows"""
    codes, guesses = (random_codes(Board(12, 12), n, RNG) for n in (1000, 15))
    rows = guesses, np.ones((15, 2), np.int64), -np.tile(np.arange(26.0), (15, 1))
    gaps, dice = np.zeros((1000, 15), np.int64), RNG.random((1000, 48, DICE), np.float32)
    black, white = np.divmod(np.arange(13 * 13), 13)
    log_likelihood = -1.0 * (abs(black - 1) + abs(black + white - 2))

    def by_rescoring() -> None:
        now, logs = codes.copy(), np.full(1000, -np.inf)
        for peg, colour, chance in dice.transpose(1, 2, 0):
            trial = now.copy()
            trial[np.arange(1000), (peg * 12).astype(int)] = 1 + colour * 12
            new = log_likelihood[feedback_table(guesses, trial, 12, True)].sum(axis=0)
            taken = np.log(chance) < new - logs
            now[taken], logs[taken] = trial[taken], new[taken]

    return lambda: walk(codes[:, None].copy(), gaps, *rows, 12, True, dice), by_rescoring


def seconds(work: Callable[[], object]) -> float:
    work()  # Compiles.
    runs, total = Timer(work, timer=time.process_time).autorange()
    return total / runs


def main() -> None:
    print("| Work | Specialised, ms | Shared, ms | Ratio |\n|---|--:|--:|--:|")
    for case in (lookahead, tree_level, weighted_parts, metropolis_steps):
        own, shared = map(seconds, case())
        print(f"| {case.__doc__} | {own * 1e3:.2f} | {shared * 1e3:.2f} | {shared / own:.1f} |")


if __name__ == "__main__":
    main()
