"""CPU seconds for steps, puzzles and reviews, and mean losses beside the known distances."""

import argparse
import json
import statistics
import sys
import tempfile
import time

from timing import timed

from common import Board, History
from csp import check, generate, generate_puzzle
from runs import compare, read_games, review_games
from runs.analysis.inference import margin

LOCK = Board(3, 10, palette=tuple("0123456789"))
OPTIMUM = 5625 / 1296
# Random's mean has no exact figure here, so the many games that `losses` plays for it give one.
MEANS = {"knuth": 5801 / 1296, "entropy": 5722 / 1296}


def table(*headings: str) -> None:
    print("\n|", " | ".join(headings), "|\n|---|" + "--:|" * (len(headings) - 1))


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def finished_games(board: str, count: int, seed: int) -> list[History]:
    """Games of consistent guesses that leave one code, without the row that names it."""
    games: list[History] = []
    while len(games) < count:
        game = generate("consistent", board, 20, seed := seed + 1)
        if check(game, unique=True).unique:
            games.append(game)
    return games


def steps(seed: int) -> None:
    seeds = range(seed, seed + 40)
    sets = {
        "Locks, 3x10": [generate_puzzle(LOCK, each) for each in seeds],
        "4x6 games": finished_games("4x6", 40, seed),
        "4x6 with a mis-scored row": [generate("misscored", "4x6", 6, each) for each in seeds],
        "4x6 puzzles": [generate_puzzle("4x6", each) for each in seeds],
        "6x9 games": finished_games("6x9", 10, seed),
    }
    table("Histories", "Number", "Median s", "Slowest s", "Steps", "From one row or none", "Argued")
    for name, histories in sets.items():
        seconds, found = [], []
        for history in histories:
            started = time.process_time()
            answer = check(history, steps=True, time_limit=3600, jobs=1)
            seconds.append(time.process_time() - started)
            assert answer.steps is not None and answer.steps_complete
            found += answer.steps
        hard = [step for step in found if len(step.rows) > 1]
        times = (f"{each(seconds):.2f}" for each in (statistics.median, max))
        easy, argued = 1 - len(hard) / len(found), sum(bool(step.cases) for step in hard)
        sizes = f"{len(found) / len(histories):.1f}", f"{easy:.0%}", f"{argued} of {len(hard)}"
        row(name, len(histories), *times, *sizes)


def puzzles(seed: int) -> None:
    table("Board", "Rows", "Slowest s of 3")
    for board in ("4x6", "6x9", "8x12", "12x12"):
        seconds, rows = [], []
        for each in range(seed, seed + 3):
            started = time.process_time()
            rows.append(len(generate_puzzle(board, each, time_limit=3600)))
            seconds.append(time.process_time() - started)
        row(board, f"{statistics.mean(rows):.1f}", f"{max(seconds):.2f}")


def losses(seed: int) -> None:
    many = compare("4x6", ["random"], games=5000, seed=seed + 1, jobs=1, adjust=True)
    means = MEANS | {"random": many.cells[0].adjusted.mean}
    table("Player", "Distance", "Mean loss", "By the scores", "Seconds for the command")
    for solver, mean in means.items():
        with tempfile.TemporaryDirectory() as folder:
            [cell] = compare("4x6", [solver], games=1000, seed=seed, jobs=1, out=folder).cells
            run = timed([sys.executable, "-m", "runs.cli", "review", folder, "--json"])
        answer = json.loads(run.output)
        assert answer["exact"]
        loss = f"{answer['mean_loss']:.3f} ± {margin(answer['ci']):.3f}"
        scored = f"{cell.mean - OPTIMUM:.3f} ± {margin(cell.ci):.3f}"
        row(solver, f"{mean - OPTIMUM:.3f}", loss, scored, f"{run.cpu:.1f}")


def estimates(seed: int) -> None:
    """The rows that are estimated when the optimum gets no time, on a board where it is known."""
    games = []
    for solver in ("knuth", "entropy", "random"):
        with tempfile.TemporaryDirectory() as folder:
            compare("4x6", [solver], games=100, seed=seed, jobs=1, out=folder)
            games += read_games(folder)
    quick, slow = (
        [each for game in review_games(games, time_limit=limit).games for each in game]
        for limit in (1e-9, 60)
    )
    pairs = [
        (true.loss, each.loss) for true, each in zip(slow, quick, strict=True) if not each.exact
    ]
    both = list(zip(*pairs, strict=True))
    table("Rows", "Mean loss", "Estimated", "Correlation")
    means = (f"{statistics.mean(each):.3f}" for each in both)
    row(len(pairs), *means, f"{statistics.correlation(*both):.2f}")


def main() -> None:
    parts = {part.__name__: part for part in (steps, puzzles, losses, estimates)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(parts), metavar=" ".join(parts))
    parser.add_argument("--seed", type=int, default=7000)
    flags = parser.parse_args()
    for name in flags.parts:
        parts[name](flags.seed)


if __name__ == "__main__":
    main()
