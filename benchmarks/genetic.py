"""Guesses, CPU seconds and memory of solvers, on the games that `compare` plays with that seed."""

import argparse
import json
import resource
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import islice
from multiprocessing import get_context
from pathlib import Path

import numpy as np
from scipy.special import stdtrit

from common import Board, play
from common.seeds import derive_seed
from runs import parse_solver
from runs.kinds.games.records import game_record
from runs.records import Record
from runs.study.secrets import secrets_of

TABLE = ["4x6:1296", "4x8:2000", "5x8:2000", "6x9:2000", "7x10:2000", "8x12:2000"]
HEADINGS = ["Board", "Solver", "Won", "Mean", "95% interval", "Worst"]
HEADINGS += ["CPU s a game", "Slowest", "Evaluations", "Scorings", "Peak MiB"]


def play_games(board: Board, label: str, games: int, flags: argparse.Namespace) -> list[Record]:
    solver, records = parse_solver(label), []
    solver.warm_up()
    for number, secret in enumerate(islice(secrets_of(board, flags.seed), games)):
        seed, started = derive_seed(flags.seed, "game", str(board), number), time.process_time()
        game = play(solver, board, secret, seed=seed, time_limit=flags.time_limit)
        record = game_record(game, solver=label, codemaker="honest", seed=seed, number=number)
        record["cpu_seconds"] = time.process_time() - started
        record["peak_mib"] = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        records.append(record)
        if flags.out:
            with flags.out.open("a", encoding="utf-8") as file:
                file.write(json.dumps(record) + "\n")
    return records


def summary(records: list[Record]) -> list[str]:
    won = np.array([len(each["rows"]) for each in records if each["status"] == "solved"])
    row = [records[0]["board"], f"`{records[0]['solver']}`", f"{len(won):,}/{len(records):,}"]
    if len(won) > 1:
        margin = stdtrit(len(won) - 1, 0.975) * won.std(ddof=1) / len(won) ** 0.5
        row += [f"{won.mean():.3f}", f"±{margin:.3f}", str(won.max())]
    else:
        row += [str(won[0]), "", str(won[0])] if len(won) else ["", "", ""]
    seconds = [each["cpu_seconds"] for each in records]
    row += [f"{np.mean(seconds):.3f}", f"{max(seconds):.2f}"]
    row += [f"{np.mean([r[key] for r in records]):,.0f}" for key in ("evaluations", "scorings")]
    return [*row, f"{records[-1]['peak_mib']:.0f}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cells", nargs="*", default=TABLE, metavar="BOARD:GAMES")
    parser.add_argument("--solver", action="append", help="repeatable; ga-tuned by default")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--time-limit", type=float, default=60, help="wall seconds a game")
    parser.add_argument("--out", type=Path, help="append each game's record to this file")
    flags = parser.parse_args()
    print("|", " | ".join(HEADINGS), "|\n|---|---|" + "--:|" * (len(HEADINGS) - 2))
    # A new process for each row, so that its peak memory is its own.
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        for cell in flags.cells:
            size, games = cell.split(":")
            for label in flags.solver or ["ga-tuned"]:
                played = pool.submit(play_games, Board.parse(size), label, int(games), flags)
                print("|", " | ".join(summary(played.result())), "|", flush=True)


if __name__ == "__main__":
    main()
