"""What the harness itself costs: time and memory to play, resume and report many trivial games."""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from numpy.random import Generator

from common import Board, Move, Player, Solver


class Counting(Solver):
    """Guesses 1, 2, 3... on a board of one peg, so that nearly all the time is the harness's."""

    def start(self, board: Board, rng: Generator) -> Player:
        return lambda history, deadline: Move((len(history) + 1,))


def measure(*arguments: str) -> tuple[float, float]:
    """A command's seconds by the clock, and its peak MiB. `wait4` misses the forked workers."""
    command = [sys.executable, "-m", "runs.cli", *arguments]
    started = time.monotonic()
    child = subprocess.Popen(command, cwd=Path(__file__).parent, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    if status:
        raise SystemExit(f"{' '.join(arguments)} failed")
    return time.monotonic() - started, usage.ru_maxrss / 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=int, nargs="*", default=[10_000, 100_000, 1_000_000])
    print("| Games | Play, s | ms a game | MiB | Resume, s | MiB | Report, s | MiB |")
    print("|--:|--:|--:|--:|--:|--:|--:|--:|")
    for games in parser.parse_args().games:
        with tempfile.TemporaryDirectory() as folder:
            compare = ["compare", "--board", "1x8", "--solver", "harness.Counting", "--jobs", "1"]
            compare += ["--games", str(games), "--out", folder, "--no-adjust"]
            draw = ["report", folder, "--no-adjust"]
            play, resume, report = measure(*compare), measure(*compare), measure(*draw)
        row = [f"{games:,}", f"{play[0]:.1f}", f"{1000 * play[0] / games:.2f}", f"{play[1]:.0f}"]
        row += [f"{seconds:.1f} | {memory:.0f}" for seconds, memory in (resume, report)]
        print("|", " | ".join(row), "|", flush=True)


if __name__ == "__main__":
    main()
