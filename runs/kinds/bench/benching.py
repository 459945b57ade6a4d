"""`bench`: searches on the same positions, described and run in one call."""

from pathlib import Path
from typing import Any

from common import Solver
from runs.execute.running import Progress, run_study
from runs.kinds.bench.study import BenchStudy
from runs.kinds.contest import Boards, Named, as_boards, labelled
from runs.registry import parse_solver
from runs.report.results import Results

DEFAULT_SEARCHES = ("ga", "sampling:search=umda", "sampling:search=walk")


def bench(
    boards: Boards = "4x6",
    solvers: Named[Solver] = DEFAULT_SEARCHES,
    *,
    out: str | Path | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
    **settings: Any,
) -> Results:
    """Run each solver's search on the same positions. The figures are in `bench_cells`.

    The `settings` are the flags of `codebreaker bench`, such as `positions`, `target` and `seed`.
    The other arguments are as for `compare`.
    """
    searches = labelled(solvers, Solver, parse_solver)
    study = BenchStudy.with_settings(settings, boards=as_boards(boards), solvers=searches)
    return run_study(study, out, jobs=jobs, scheduler=scheduler, progress=progress)
