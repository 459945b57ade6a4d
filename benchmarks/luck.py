"""What taking the luck out of a mean gains, and what it costs beside the games themselves."""

import argparse
import tempfile
import time
from pathlib import Path

from genetic import play_games

from common import Board, History
from runs import load_results
from runs.analysis.inference import margin
from runs.analysis.luck.game import game_luck

TABLE = ["4x6:1000", "5x8:1000", "6x9:1000", "7x10:1000", "8x12:1000", "12x12:100"]
HEADINGS = ["Board", "Games", "Plain mean", "Adjusted", "Variance divided by"]
HEADINGS += ["CPU, over the games'", "Again, from the cache"]


def cpu_to_adjust(folder: str) -> float:
    results, started = load_results(folder, adjust=True, jobs=1), time.process_time()
    assert results.cells[0].adjusted, results.cells[0].unadjusted
    return time.process_time() - started


def measure(board: Board, games: int, flags: argparse.Namespace) -> list[str]:
    with tempfile.TemporaryDirectory() as folder:
        flags.out = Path(folder, "games.jsonl")
        played = sum(game["cpu_seconds"] for game in play_games(board, flags.solver, games, flags))
        first, again = cpu_to_adjust(folder), cpu_to_adjust(folder)
        results = load_results(folder, adjust=True, jobs=1)
        frame, [cell] = results.frame(), results.cells
    means = [f"{each.mean:.3f} ± {margin(each.ci):.3f}" for each in (cell, cell.adjusted)]
    ratio = frame.guesses.var() / frame.adjusted.var()
    costs = f"{first / played:.2f}", f"{again / played:.3f}"
    return [board.name, f"{games:,}", *means, f"{ratio:.0f}", *costs]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cells", nargs="*", default=TABLE, metavar="BOARD:GAMES")
    parser.add_argument("--solver", default="ga")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--time-limit", type=float, default=60, help="wall seconds a game")
    flags = parser.parse_args()
    game_luck(History.parse("11111 0 0\n22222 5 0", "5x8"), 0)  # Loads the kernels.
    print("|", " | ".join(HEADINGS), "|\n|---|" + "--:|" * (len(HEADINGS) - 1))
    for cell in flags.cells:
        size, games = cell.split(":")
        print("|", " | ".join(measure(Board.parse(size), int(games), flags)), "|", flush=True)


if __name__ == "__main__":
    main()
