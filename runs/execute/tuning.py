"""Searching a solver's parameters with Optuna, and judging the winner on secrets it never met."""

import tempfile
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import cycle, islice
from pathlib import Path
from typing import Any

from common import Board, Code, InputError
from common.errors import require_count
from common.game.solver import refusal
from common.limits import DEFAULT_TIME_LIMIT, MAX_SAMPLE, MAX_TRIALS
from common.rules.board import as_board
from common.seeds import derive_seed, seed_or_draw
from runs.analysis.games import Cell
from runs.execute.comparing import compare
from runs.execute.running import Progress
from runs.registry import parse_solver, with_options
from runs.store.folders import stored_manifest
from runs.study.ranges import search_space
from runs.study.secrets import can_deal, secrets_of

# Trials that share one start of the worker processes. It is fixed so that jobs change nothing.
_ROUND = 5


@dataclass(frozen=True)
class Tuned:
    """The best `solver` string found. `winner` and `default` are its test and its rival's.

    `trials` gives every candidate's mean on the training secrets, lost games penalised.
    """

    solver: str
    seed: int
    trials: dict[str, float]
    winner: Cell
    default: Cell


def tune(
    board: Board | str,
    solver: str = "ga",
    *,
    vary: Iterable[str] = (),
    trials: int = 30,
    games: int = 200,
    test_games: int = 500,
    seed: int | None = None,
    time_limit: float = DEFAULT_TIME_LIMIT,
    max_guesses: int | None = None,
    out: str | Path | None = None,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> Tuned:
    """Search the options in `vary`, such as `mutation=0..0.3`, for the fewest guesses.

    Games are stored under `out`. A second call replays the search from them, and so resumes it.
    """
    board = as_board(board)
    require_count("trials", trials, MAX_TRIALS)
    require_count("games", games, MAX_SAMPLE)
    require_count("test-games", test_games, MAX_SAMPLE)
    if reason := refusal(parse_solver(solver), board):
        raise InputError(reason)
    space = search_space(solver, vary)
    with tempfile.TemporaryDirectory(prefix="codebreaker-") as scratch:
        folder = Path(scratch if out is None else out)
        stored = stored_manifest(folder / "training")
        seed = stored["seed"] if stored and seed is None else seed_or_draw(seed)
        training, test = split_secrets(board, seed, games, test_games)
        shared: dict[str, Any] = {"seed": seed, "jobs": jobs}
        shared |= {"time_limit": time_limit, "max_guesses": max_guesses}

        def cells(solvers: list[str], secrets: list[Code], name: str) -> Mapping[str, Cell]:
            results = compare(board, solvers, secrets=secrets, out=folder / name, **shared)
            return {cell.solver: cell for cell in results.cells}

        search, means = _search(seed), {}
        for done in range(0, trials, _ROUND):
            asked = [search.ask(space) for _ in range(min(_ROUND, trials - done))]
            labels = [with_options(solver, trial.params) for trial in asked]
            played = cells(labels, training, "training")
            for trial, label in zip(asked, labels, strict=True):
                cell = played[label]
                means[label] = (not cell.errors and cell.penalised_mean) or cell.penalty
                search.tell(trial, means[label])
            if progress:
                progress(done + len(asked), trials)
        best = min(means, key=means.__getitem__)
        judged = cells([solver, best], test, "test")
    return Tuned(best, seed, means, judged[best], judged[solver])


def split_secrets(board: Board, seed: int, *counts: int) -> list[list[Code]]:
    """Lists of secrets of the given lengths that share none, unless the board has too few."""
    lists = []
    for part, count in enumerate(counts):
        one_deal = islice(secrets_of(board, seed), board.size if can_deal(board) else None)
        share = islice(one_deal, part % board.size, None, len(counts))
        lists.append(list(islice(cycle(share), count)))
    return lists


def _search(seed: int) -> Any:
    import optuna

    optuna.logging.set_verbosity(optuna.logging.WARNING)
    sampler = optuna.samplers.TPESampler(seed=derive_seed(seed, "tune") % 2**32)
    return optuna.create_study(sampler=sampler)
