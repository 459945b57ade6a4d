"""The encodings side by side, in CPU seconds on one core, on instances that it generates.

A name gives the family and the size: `planted-32x32-40` has 40 rows, `cover-40v100e-21` asks for a
cover of 21, and `one-in-three-60v24c` has 24 clauses. Instances of one name are twins. The script
fails on a verdict that contradicts another encoding, the way an instance was made, or a folder's
`index.csv` with `file` and `verdict`.
"""

import argparse
import csv
import fnmatch
import os
import random
import re
import signal
import time
from itertools import combinations
from pathlib import Path
from typing import Any, NoReturn

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import csp
from common import Board, History, OutOfTime, Row
from common.notation import read_history

ENCODINGS = ("textbook", "unary", "staged")
NAMES = """
    cover-12v24e-6 cover-12v24e-7 cover-40v100e-20 cover-40v100e-21 misscored-10x100-100
    misscored-12x12-24 misscored-16x16-36 misscored-20x20-48 misscored-24x24-70
    misscored-32x32-100 misscored-8x12-16 one-in-three-150v70c one-in-three-60v24c
    one-in-three-60v45c planted-1000x100-5 planted-100x100-20 planted-100x100-50
    planted-10x100-100 planted-16x16-20 planted-200x10-20 planted-200x10-40 planted-200x50-12
    planted-20x20-22 planted-24x24-26 planted-32x32-30 planted-32x32-40 planted-32x32-55
    planted-32x8-22 planted-48x48-40 planted-500x10-10 planted-64x2-20 planted-64x64-160
    planted-64x64-40 planted-8x12-10 swapped-16x16-36 swapped-20x20-48 swapped-24x24-70
""".split()  # noqa: SIM905
PUZZLE_BLACKS = [0] + [1] * 2 + [2] * 4 + [3] * 10 + [4] * 5  # Enough to leave one code, mostly.


def timed(history: History, limit: float, **options: Any) -> tuple[csp.Answer, float]:
    """The answer and its CPU seconds. The limit is in CPU time too, so load does not matter."""

    def stop(*_: object) -> NoReturn:
        raise OutOfTime

    signal.signal(signal.SIGPROF, stop)
    started = time.process_time()
    signal.setitimer(signal.ITIMER_PROF, limit)
    answer = csp.check(history, backend="cpsat", jobs=1, time_limit=100 * limit, **options)
    signal.setitimer(signal.ITIMER_PROF, 0)
    return answer, time.process_time() - started


def twin(name: str, seed: int) -> History:
    draw, numbers = random.Random(seed), [int(number) for number in re.findall(r"\d+", name)]
    if name.startswith("cover"):
        vertices, edges, size = numbers
        pairs = list(combinations(range(1, vertices + 1), 2))
        return csp.VertexCover(vertices, draw.sample(pairs, edges), size).history
    if name.startswith("one-in-three"):
        variables, clauses = numbers
        triples = [draw.sample(range(1, variables + 1), 3) for _ in range(clauses)]
        signed = [[draw.choice((-1, 1)) * v for v in triple] for triple in triples]
        return csp.OneInThree(variables, signed).history
    pegs, colours, rows = numbers
    return csp.generate(name.split("-")[0], Board(pegs, colours), rows, seed)


def puzzle(seed: int) -> History:
    """16 digits and 22 black-only rows."""
    draw, board, rows = random.Random(seed), Board(16, 10, whites=False), list[Row]()
    secret = csp.planted_secret(board, seed)
    while len(rows) < len(PUZZLE_BLACKS):
        guess = tuple(draw.choices(range(1, 11), k=16))
        if (black := board.score(secret, guess).black) == PUZZLE_BLACKS[len(rows)]:
            rows.append(Row(guess, black))
    return History(board, tuple(rows))


def instances(options: argparse.Namespace) -> list[tuple[str, list[History], str | None]]:
    """Each line's name, histories and known verdict."""
    seeds = range(options.seed, options.seed + options.twins)
    if options.puzzles:
        return [("black-only-16x10-22", [puzzle(seed) for seed in seeds], "satisfiable")]
    if options.folder is None:
        names = options.name or fnmatch.filter(NAMES, options.only)
        planted = {name: "satisfiable" for name in names if name.startswith("planted")}
        return [(name, [twin(name, seed) for seed in seeds], planted.get(name)) for name in names]
    files = sorted(options.folder.glob(options.only + ".txt"))
    index = options.folder / "index.csv"
    lines = index.read_text().splitlines() if index.exists() else []
    known = {row["file"]: row["verdict"] for row in csv.DictReader(lines)}
    return [(file.stem, [read_history(file)], known.get(file.name)) for file in files]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, nargs="?", help="of histories to check instead")
    parser.add_argument("--puzzles", action="store_true", help="prove black-only puzzles unique")
    parser.add_argument("--name", action="append", help="any name, in place of the usual 37")
    parser.add_argument("--encoding", action="append", choices=ENCODINGS, help="default: all")
    parser.add_argument("--only", default="*", help="a pattern for the names")
    parser.add_argument("--twins", type=int, default=1, help="instances for each name")
    parser.add_argument("--seed", type=int, default=1000, help="of the first twin")
    parser.add_argument("--time-limit", type=float, default=10)
    options = parser.parse_args()
    encodings, unique = options.encoding or ENCODINGS, options.puzzles
    csp.warm_up()

    print("| Instance | Verdict |", " | ".join(encodings), "|")
    print("|---|---|" + "--:|" * len(encodings))
    decided, total = dict.fromkeys(encodings, 0), 0
    for name, histories, known in instances(options):
        verdicts, cells = [], {encoding: list[str]() for encoding in encodings}
        for history in histories:
            verdict, note = known, ""
            for encoding in encodings:
                answer, seconds = timed(
                    history, options.time_limit, encoding=encoding, unique=unique
                )
                if done := answer.verdict != "unknown" and (
                    answer.unique is not None or not unique
                ):
                    if verdict not in (None, answer.verdict):
                        raise SystemExit(f"{name}: {encoding} says {answer.verdict}, not {verdict}")
                    verdict, note = answer.verdict, "unique" if answer.unique else ""
                decided[encoding] += done
                cells[encoding].append(f"{seconds:.2f}" if done else "-")
            verdicts.append(note or (verdict or "unknown").removesuffix("isfiable"))
        total += len(histories)
        columns = [name, *(", ".join(column) for column in (verdicts, *cells.values()))]
        print("|", " | ".join(columns), "|", flush=True)
    print(f"| **Decided, of {total}** | |", " | ".join(f"**{n}**" for n in decided.values()), "|")


if __name__ == "__main__":
    main()
