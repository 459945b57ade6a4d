"""Searching a solver's parameters with Optuna, and judging the winner on secrets it never met."""

import tempfile
import warnings
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from importlib.metadata import version
from itertools import cycle, islice
from pathlib import Path
from typing import Any

from common import Board, Code, InputError
from common.errors import require_count
from common.game.solver import refusal
from common.limits import DEFAULT_TIME_LIMIT, MAX_SAMPLE, MAX_TRIALS
from common.options import split_options
from common.rules.board import as_board
from common.seeds import derive_seed, seed_or_draw
from runs.execute.running import Progress, run_study
from runs.kinds.games.cells import Cell
from runs.kinds.games.ranges import search_space
from runs.kinds.games.study import GameStudy
from runs.registry import parse_solver, with_options
from runs.store.joining import ChangedCode
from runs.store.manifest import stored_manifest
from runs.study.secrets import can_deal, secrets_of

# Trials that share one start of the worker processes. It is fixed so that jobs change nothing.
_ROUND = 5


@dataclass(frozen=True)
class Tuned:
    """The best `solver` string found. `winner` and `default` are its test and its rival's.

    `trials` gives every candidate's mean on the training secrets, the best first, and without its
    luck where that can be taken out. `plain_trials` leaves the luck in. `lost` counts by status the
    training games of each candidate that lost any.
    `optuna` is the version that proposed them; another may propose others from the same seed.
    """

    solver: str
    seed: int
    trials: dict[str, float]
    plain_trials: dict[str, float]
    lost: dict[str, dict[str, int]]
    winner: Cell
    default: Cell
    optuna: str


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
    adjust: bool | None = None,
    out: str | Path | None = None,
    harmless: bool = False,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> Tuned:
    """Search the options in `vary`, such as `mutation=0..0.3`, for the fewest guesses.

    The winner is tested against `solver` as it is given, which may set an option that is searched.
    Fewer lost games rank first. A candidate that ran out of time or failed in any game cannot win,
    and where that leaves none, `InputError` is raised.

    Games are stored under `out`. A second call replays the search from them, and so resumes it.
    With `harmless` it does so although the solver's code has changed. `adjust` is as for `compare`.
    """
    board = as_board(board)
    require_count("trials", trials, MAX_TRIALS)
    require_count("games", games, MAX_SAMPLE)
    require_count("test-games", test_games, MAX_SAMPLE)
    if reason := refusal(parse_solver(solver), board):
        raise InputError(reason)
    space = search_space(solver, vary)
    name, settings = split_options(solver)
    held = [f"{key}={text}" for key, text in settings.items() if key.replace("_", "-") not in space]
    base = f"{name}:{','.join(held)}" if held else name
    with tempfile.TemporaryDirectory(prefix="codebreaker-") as scratch:
        folder = Path(scratch if out is None else out)
        stored = stored_manifest(folder / "training")
        seed = stored["seed"] if stored and seed is None else seed_or_draw(seed)
        training, test = split_secrets(board, seed, games, test_games)

        def cells(labels: list[str], secrets: list[Code], name: str) -> Mapping[str, Cell]:
            study = GameStudy(
                boards={board: None},
                solvers={label: parse_solver(label) for label in labels},
                secrets=secrets,
                uniform=True,
                seed=seed,
                time_limit=time_limit,
                max_guesses=max_guesses,
                adjust=adjust,
                harmless=labels if harmless else (),
            )
            try:
                results = run_study(study, folder / name, jobs=jobs)
            except ChangedCode as error:
                ways_on = "Give another folder or, if the change alters no move, --harmless"
                raise ChangedCode(error.change, ways_on) from None
            return {cell.solver: cell for cell in results.cells}

        search, tried = _search(seed), dict[str, Cell]()
        for done in range(0, trials, _ROUND):
            asked = [search.ask(space) for _ in range(min(_ROUND, trials - done))]
            labels = [with_options(base, trial.params) for trial in asked]
            played = cells(labels, training, "training")
            tried |= played
            for trial, label in zip(asked, labels, strict=True):
                search.tell(trial, _cost(played[label], games))
            if not done and all(cell.errors or not cell.games for cell in played.values()):
                faults = (cell.error or cell.skipped for cell in played.values())
                raise InputError(f"the first {len(asked)} trials all failed: {next(faults)}")
            if progress:
                progress(done + len(asked), trials)
        ranked = sorted(tried.values(), key=lambda cell: _cost(cell, games))
        best = ranked[0]
        if not _measured(best):
            raise InputError(
                f"no trial can be named the winner: the best, {best.solver}, lost "
                f"{games - best.solved:,} of its {games:,} training games "
                f"({'; '.join(best.reasons.values()) or best.skipped})"
            )
        judged = cells([solver, best.solver], test, "test")
    return Tuned(
        solver=best.solver,
        seed=seed,
        trials={cell.solver: cell.estimate for cell in ranked},
        plain_trials={cell.solver: cell.mean or cell.penalty for cell in ranked},
        lost={cell.solver: cell.lost for cell in ranked if cell.lost},
        winner=judged[best.solver],
        default=judged[solver],
        optuna=version("optuna"),
    )


def _measured(cell: Cell) -> bool:
    """Whether it won games, and lost any others to the limit on guesses alone."""
    return cell.solved > 0 and cell.lost.keys() <= {"out-of-guesses"}


def _cost(cell: Cell, games: int) -> float:
    """Orders trials: those that were measured first, then by their losses, then by their mean."""
    losses = games - cell.solved + (0 if _measured(cell) else games)
    return cell.estimate + losses * cell.penalty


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
    # The defaults differ between versions, and 4.x calls two of these experimental.
    with warnings.catch_warnings(action="ignore", category=optuna.exceptions.ExperimentalWarning):
        sampler = optuna.samplers.TPESampler(
            seed=derive_seed(seed, "tune") % 2**32,
            n_startup_trials=10,
            n_ei_candidates=24,
            multivariate=True,
            constant_liar=True,  # The trials of a round are asked for together.
        )
    return optuna.create_study(sampler=sampler, direction="minimize")
