"""CPU time of this checkout over that of another, such as a release, on the same seeded work.

The two take turns, each in a process of its own, so that both meet the same load.
"""

import argparse
import subprocess
import sys
from pathlib import Path

# It runs in both checkouts, so it uses only names that every release has.
_WORKER = """
import sys, time
from random import Random
from common import Board, Knuth, play, tree
from common.notation import read_history
from csp import check
from runs import parse_solver

for line in sys.stdin:
    what, on, seed = line.split()
    started, seed = time.process_time(), int(seed)
    if what == "check":
        check(read_history(on), time_limit=10, seed=seed, jobs=1)
    elif what == "tree":
        tree(Knuth(), Board.parse(on), jobs=1)
    else:
        board = Board.parse(on)
        secret = Random(seed).choices(range(1, board.colours + 1), k=board.pegs)
        play(parse_solver(what), board, tuple(secret), seed=seed)
    print(time.process_time() - started, flush=True)
"""
_WORK = [("ga", "4x6", 200), ("ga", "6x9", 100), ("ga", "8x12", 20), ("ga-tuned", "4x6", 100)]
_WORK += [("ga-tuned", "6x9", 40), ("ga-tuned", "8x12", 10), ("cpsat", "8x12", 20)]
_WORK += [("halving", "100x100", 10), ("bayes", "8x12", 3), ("bayes:model=drifting", "8x12", 1)]
_WORK += [("tree", "5x8", 4)]


def seconds(worker: subprocess.Popen[str], task: str) -> float:
    assert worker.stdin and worker.stdout
    print(task, file=worker.stdin, flush=True)
    return float(worker.stdout.readline())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("other", type=Path, help="the folder of the other checkout")
    parser.add_argument("histories", nargs="*", type=Path, help="files to check, as one row")
    parser.add_argument("--only", nargs="*", help="such as ga, check or tree")
    flags = parser.parse_args()
    rows = {
        (what, on): [f"{what} {on} {seed}" for seed in range(count)] for what, on, count in _WORK
    }
    rows["check", "the histories"] = [f"check {file.resolve()} 1" for file in flags.histories]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    workers = [
        subprocess.Popen([sys.executable, "-c", _WORKER], cwd=folder, **pipes)
        for folder in (flags.other, Path(__file__).parents[1])
    ]
    print("| Work | On | Other, CPU s | This, CPU s | Ratio |\n|---|---|--:|--:|--:|")
    for (what, on), tasks in rows.items():
        if tasks and what in (flags.only or [what]):
            # The first task runs twice: once to load and compile.
            times = [[seconds(worker, task) for worker in workers] for task in (tasks[0], *tasks)]
            other, this = map(sum, zip(*times[1:], strict=True))
            print(
                f"| `{what}` | {on} | {other:.2f} | {this:.2f} | {this / other:.2f} |", flush=True
            )
    for worker in workers:
        worker.communicate()


if __name__ == "__main__":
    main()
