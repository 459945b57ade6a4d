"""`compare`: a study of games, described and run in one call."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from common import Code, Codemaker, Knuth, Solver
from runs.execute.running import Progress, run_study
from runs.kinds.contest import Boards, Named, as_boards, labelled
from runs.kinds.games.study import GameStudy
from runs.registry import parse_codemaker, parse_solver
from runs.report.results import Results

DEFAULT_SOLVERS = ("ga", "cpsat", "knuth")
# Few enough games that the first run, which also compiles, ends within a minute.
DEFAULT_BOARDS = {"4x6": 100, "5x8": 40, "6x9": 20, "8x12": 10}


def compare(
    boards: Boards | None = None,
    solvers: Named[Solver] = DEFAULT_SOLVERS,
    *,
    secrets: Sequence[Code] | None = None,
    codemaker: Named[Codemaker] = "honest",
    out: str | Path | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
    **settings: Any,
) -> Results:
    """Play every solver on the same secrets: random ones, or the given `secrets`.

    The `settings` are the flags of `codebreaker compare`, such as `games`, `seed` and `time_limit`.
    With `out`, each game is stored in that folder, and a second call plays only what is missing.
    `jobs`, `scheduler` and `progress` are as for `run_study`.
    """
    parsed = as_boards(DEFAULT_BOARDS if boards is None else boards)
    usual = DEFAULT_BOARDS if boards is None and settings.get("games") is None else {}
    only: dict[str, set[str]] = {}
    if solvers is DEFAULT_SOLVERS and (beyond := {b for b in parsed if Knuth().why_not(b)}):
        solvers = (*DEFAULT_SOLVERS, "knuth-sampled")
        only["knuth"] = {board.name for board in parsed if board not in beyond}
        only["knuth-sampled"] = {board.name for board in beyond}
    study = GameStudy.with_settings(
        settings,
        boards={board: usual.get(board.name) for board in parsed},
        solvers=labelled(solvers, Solver, parse_solver),
        codemakers=labelled(codemaker, Codemaker, parse_codemaker),
        secrets=None if secrets is None else [tuple(map(int, code)) for code in secrets],
        only=only,
    )
    return run_study(study, out, jobs=jobs, scheduler=scheduler, progress=progress)
