"""Guesses, CPU time and memory of `halving`, on the secrets that `compare` would use."""

import argparse
import math
import os
import resource
import time
from itertools import islice
from statistics import mean, stdev

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

BOARDS = (
    "100x100",
    "100x100 no-repeats black-only",
    "1000x2",
    "1000x1000",
    "1000x1000 no-repeats guess-repeats black-only",
)


def main() -> None:
    from scipy.stats import t

    from common import Halving, History, play
    from runs.study.secrets import secrets_of

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("boards", nargs="*", default=BOARDS, help="such as '64x64 black-only'")
    parser.add_argument("--games", type=int, default=10, help="at least 2")
    parser.add_argument("--seed", type=int, default=2)
    parser.add_argument("--capacity", type=int, default=Halving().capacity)
    asked = parser.parse_args()

    solver = Halving(capacity=asked.capacity)
    solver.warm_up()
    print("| Board | Won | Mean guesses | Bits a guess | CPU seconds a game | Peak MiB so far |")
    print("|---|--:|--:|--:|--:|--:|")
    for text in asked.boards:
        board, started, guesses, won = (
            History.parse(f"board {text}").board,
            time.process_time(),
            [],
            0,
        )
        for secret in islice(secrets_of(board, asked.seed), asked.games):
            game = play(solver, board, secret, time_limit=600)
            guesses.append(game.guesses)
            won += game.status == "solved"
        seconds = (time.process_time() - started) / asked.games
        margin = t.ppf(0.975, asked.games - 1) * stdev(guesses) / math.sqrt(asked.games)
        memory = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        print(
            f"| {board} | {won}/{asked.games} | {mean(guesses):,.1f} ± {margin:.1f} "
            f"| {math.log2(board.size) / mean(guesses):.2f} | {seconds:.2f} | {memory:.0f} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
