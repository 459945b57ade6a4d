"""`bench`: searches on the same positions, described and run in one call."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from common import Board, Solver
from common.limits import DEFAULT_POSITIONS, DEFAULT_TIME_LIMIT
from common.rules.board import as_board
from runs.analysis.results import Results
from runs.execute.comparing import Named, labelled
from runs.execute.running import Progress, run_study
from runs.registry import parse_solver
from runs.study.bench import BenchStudy

DEFAULT_SEARCHES = ("ga", "sampling:search=umda", "sampling:search=walk")


def bench(
    boards: Board | str | Iterable[Board | str] = "4x6",
    solvers: Named[Solver] = DEFAULT_SEARCHES,
    *,
    positions: int = DEFAULT_POSITIONS,
    target: int = 1,
    budget: int | None = None,
    runs: int = 1,
    common_streams: bool = False,
    seed: int | None = None,
    time_limit: float = DEFAULT_TIME_LIMIT,
    baseline: str | None = None,
    out: str | Path | None = None,
    shard: str | None = None,
    replay: str | Sequence[str] = (),
    harmless: str | Sequence[str] = (),
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
) -> Results:
    """Run each solver's search on the same `positions`, until `target` codes fit.

    The figures are in `bench_cells`. `BenchStudy` explains the settings, and `compare` the store.
    """
    study = BenchStudy(
        boards=list(map(as_board, [boards] if isinstance(boards, Board | str) else boards)),
        solvers=labelled(solvers, Solver, parse_solver),  # type: ignore[type-abstract]
        positions=positions,
        target=target,
        budget=budget,
        runs=runs,
        common_streams=common_streams,
        seed=seed,
        time_limit=time_limit,
        baseline=baseline,
        shard=shard,
        replay=replay,
        harmless=harmless,
    )
    return run_study(study, out, jobs=jobs, scheduler=scheduler, progress=progress)
