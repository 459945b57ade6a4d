"""Several wrong rows, exact counts and estimates, on instances that it generates.

`repairs` and `counts` give CPU seconds on one core. `coverage` tests the estimate's 95% interval
against exact counts. `backends` times a count by `auto` against the back ends that it picks from.
"""

import argparse
import os
import random
import time
from typing import Any

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import numpy as np

import csp
from common import Board, Deadline, History, Row
from csp.count.estimate import estimates

# Changes to black and to white. A swap keeps their sum, which makes it the hardest to see.
SLIPS = {"mixed": [(1, -1), (0, -1), (0, 1), (1, 0)], "swaps": [(1, -1)]}


def timed(history: History, **options: Any) -> tuple[csp.Answer, str]:
    started = time.process_time()
    answer = csp.check(history, jobs=1, **options)
    return answer, f"{time.process_time() - started:.2f}"


def repairs(seeds: range, limit: float) -> None:
    print("| Board | Rows | Wrong | Slips | Found | Proved | CPU seconds |")
    print("|---|--:|--:|---|--:|--:|--:|")
    for size, slips, kind in ((n, s, kind) for n in (16, 24) for s in (3, 5) for kind in SLIPS):
        board, found, proved, seconds = Board(size, size), 0, 0, []
        for seed in seeds:
            draw, rows = (
                random.Random(seed),
                list(csp.generate("planted", board, 3 * size, seed).rows),
            )
            wrong = sorted(draw.sample(range(len(rows)), slips))
            for at in wrong:
                guess, black, white = rows[at]
                more_black, more_white = draw.choice(SLIPS[kind])
                rows[at] = Row(guess, black + more_black, white + more_white)
            answer, spent = timed(History(board, tuple(rows)), explain=True, time_limit=limit)
            found += [row - 1 for row, *_ in answer.repair or ()] == wrong
            proved += bool(answer.repair_complete)
            seconds.append(spent)
        cells = board, 3 * size, slips, kind, found, proved, ", ".join(seconds)
        print("|", " | ".join(map(str, cells)), "|", flush=True)


def counts(seeds: range, limit: float) -> None:
    print("| Board | Rows | Answers | CPU seconds |\n|---|--:|---|--:|")
    cases = [(Board(4, 10_000), 3), (Board(30, 30, repeats=False), 1), (Board(12, 12), 4)]
    cases += [(Board(12, 12), 6), *((Board(20, 20), rows) for rows in (1, 2, 4, 6))]
    for board, rows in cases:
        histories = (csp.generate("planted", board, rows, seed) for seed in seeds)
        runs = [timed(history, count=True, time_limit=limit) for history in histories]
        answers, seconds = (_precision(answer) for answer, _ in runs), (spent for _, spent in runs)
        print(f"| {board} | {rows} | {', '.join(answers)} | {', '.join(seconds)} |", flush=True)


def _precision(answer: csp.Answer) -> str:
    if estimate := answer.count_estimate:
        return f"±{estimate.ci[1] / estimate.value - 1:.0%}"
    return "exact" if answer.count_exact else "-"


def coverage(seeds: range, limit: float) -> None:
    print("| Board | Rows | Intervals | Covered | Worst factor |\n|---|--:|--:|--:|--:|")
    for board, rows in ((Board(20, 20), 1), (Board(12, 12), 4), (Board(12, 12), 6)):
        covered, worst = [], 1.0
        for seed in seeds:
            history = csp.generate("planted", board, rows, seed)
            exact = csp.check(history, count=True, time_limit=limit).count
            *_, (value, (low, high)) = estimates(history, np.random.default_rng(seed), Deadline())
            covered.append(low <= exact <= high)
            worst = max(worst, value / exact, exact / value)
        print(f"| {board} | {rows} | {len(covered)} | {sum(covered)} | {worst:.2f} |", flush=True)


def backends(seeds: range, limit: float) -> None:
    names = "auto", "enumerate", "cpsat"
    print("| Board | Rows |", " | ".join(names), "| Worst ratio | Most lost |\n|---|" + "--:|" * 6)
    cases = {"8x12": (3, 6, 9), "12x12": (4, 6, 9, 12, 16), "16x16": (24,), "30x2": (6, 10, 14)}
    cases |= {"20x4": (12, 16), "16x10 black-only": (30,)}
    for name, rows in ((size, rows) for size in cases for rows in cases[size]):
        board, table = Board.parse(name.split()[0], whites="black" not in name), []
        for seed in seeds:
            history, times = csp.generate("planted", board, rows, seed), list[float]()
            for backend in names:
                # A back end that is slower than `auto` need not finish.
                most = min(limit, 2 * times[0] + 0.1) if times else limit
                answer = csp.check(history, count=True, backend=backend, jobs=1, time_limit=most)
                times.append(answer.seconds if answer.count_exact else np.inf)
            table.append(times)
        auto, *others = np.array(table).T
        cells = [f"{seconds:.3f}".replace("inf", "-") for seconds in np.median(table, axis=0)]
        best = np.minimum(auto, np.minimum(*others))
        cells += [f"{(auto / best).max():.2f}", f"{(auto - best).max():.3f}"]
        print(f"| {name} | {rows} | {' | '.join(cells)} |", flush=True)


def main() -> None:
    tables = {table.__name__: table for table in (repairs, counts, coverage, backends)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", choices=tables)
    parser.add_argument("--twins", type=int, default=3, help="instances of each size")
    parser.add_argument("--seed", type=int, default=1000, help="of the first")
    parser.add_argument("--time-limit", type=float, default=60)
    options = parser.parse_args()
    csp.warm_up()
    next(estimates(History(Board(2, 2)), np.random.default_rng(0), Deadline()))  # It compiles.
    tables[options.table](range(options.seed, options.seed + options.twins), options.time_limit)


if __name__ == "__main__":
    main()
