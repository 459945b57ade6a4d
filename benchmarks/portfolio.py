"""One job against two, by the wall clock, on twins of the instances of `satisfiability.py`.

It needs two idle cores. Only twins that take one job over a second are run again with two. It goes
through the names seed by seed, until `--seconds` are spent.
"""

import argparse
import re
import time
from itertools import count
from statistics import median

from satisfiability import NAMES, twin

import csp
from common import History


def timed(history: History, jobs: int, limit: float) -> tuple[str, float, float]:
    """The verdict, and its wall and CPU seconds."""
    started = time.process_time()
    answer = csp.check(history, jobs=jobs, time_limit=limit)
    return answer.verdict, answer.seconds, time.process_time() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--skip", default="100x100-50", help="a regular expression for names")
    parser.add_argument("--seed", type=int, default=3000, help="of the first twins")
    parser.add_argument("--time-limit", type=float, default=10)
    parser.add_argument("--seconds", type=float, default=270)
    options = parser.parse_args()
    names = [name for name in NAMES if not re.search(options.skip, name)]
    end, slow, twins = time.monotonic() + options.seconds, [], 0
    csp.warm_up()

    print("| Twin | One job | Two jobs | CPU seconds of two |\n|---|--:|--:|--:|")
    for name, seed in ((name, seed) for seed in count(options.seed) for name in names):
        if time.monotonic() > end:
            break
        history, twins = twin(name, seed), twins + 1
        if (one := timed(history, 1, options.time_limit))[1] > 1:
            slow.append(runs := (one, timed(history, 2, options.time_limit)))
            if {run[0] for run in runs} == {"satisfiable", "unsatisfiable"}:
                raise SystemExit(f"{name} {seed}: the verdicts differ")
            cells = ["-" if verdict == "unknown" else f"{wall:.2f}" for verdict, wall, _ in runs]
            print(f"| {name} {seed} | {cells[0]} | {cells[1]} | {runs[1][2]:.2f} |", flush=True)

    print(f"\n{len(slow)} of {twins} twins took one job over a second.")
    decided = [sum(runs[place][0] != "unknown" for runs in slow) for place in (0, 1)]
    print(f"One job decided {decided[0]} of them, and two jobs {decided[1]}.")
    for label, chosen in (
        ("one job decided", [runs for runs in slow if runs[0][0] != "unknown"]),
        ("either decided", [runs for runs in slow if {run[0] for run in runs} != {"unknown"}]),
    ):
        if chosen:
            alone, raced = (median(runs[place][1] for runs in chosen) for place in (0, 1))
            print(f"Medians of the {len(chosen)} that {label}: {alone:.2f} and {raced:.2f} s.")


if __name__ == "__main__":
    main()
