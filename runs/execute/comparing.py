"""`compare`: a study of games, described and run in one call."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import TypeAlias, TypeVar

from common import Board, Code, Codemaker, InputError, Knuth, Solver
from common.errors import quote
from common.limits import DEFAULT_TIME_LIMIT
from common.rules.board import as_board
from runs.analysis.results import Results
from runs.execute.running import Progress, run_study
from runs.registry import label_of, parse_codemaker, parse_solver
from runs.study.games import DEFAULT_GAMES, Games, GameStudy

T = TypeVar("T", Solver, Codemaker)
Named: TypeAlias = str | T | Iterable[str | T] | Mapping[str, str | T]
"""One or several, as objects or as the command line names them, with labels or without."""

DEFAULT_SOLVERS = ("ga", "cpsat", "knuth")
# Few enough games that the first run, which also compiles, ends within a minute.
DEFAULT_BOARDS = {"4x6": 100, "5x8": 40, "6x9": 20, "8x12": 10}


def compare(
    boards: Board | str | Iterable[Board | str] | None = None,
    solvers: Named[Solver] = DEFAULT_SOLVERS,
    *,
    games: Games | None = None,
    secrets: Sequence[Code] | None = None,
    runs: int = 1,
    seed: int | None = None,
    codemaker: Named[Codemaker] = "honest",
    time_limit: float = DEFAULT_TIME_LIMIT,
    max_guesses: int | None = None,
    trace: bool = False,
    baseline: str | None = None,
    adjust: bool | None = None,
    out: str | Path | None = None,
    shard: str | None = None,
    replay: str | Sequence[str] = (),
    harmless: str | Sequence[str] = (),
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
) -> Results:
    """Play every solver on the same secrets: `games` random ones, "all", or the given `secrets`.

    With both, the first `games` of the secrets are played. With `out`, each game is stored in that
    folder, and a second call plays only what is missing. `shard`, such as "2/8", plays that share.
    Stored games of the labels in `replay` are played again, and those of the labels in `harmless`
    are kept although their code has changed. `adjust` takes the luck out of the means: None does so
    where that is cheap.
    """
    usual = DEFAULT_BOARDS if boards is None else {}
    named = [boards] if isinstance(boards, Board | str) else usual if boards is None else boards
    parsed = [as_board(board) for board in named]
    only: dict[str, set[str]] = {}
    if solvers is DEFAULT_SOLVERS and (beyond := {b for b in parsed if Knuth().why_not(b)}):
        solvers = (*DEFAULT_SOLVERS, "knuth-sampled")
        only["knuth"] = {board.name for board in parsed if board not in beyond}
        only["knuth-sampled"] = {board.name for board in beyond}
    study = GameStudy(
        boards={b: usual.get(b.name, DEFAULT_GAMES) if games is None else games for b in parsed},
        solvers=labelled(solvers, Solver, parse_solver),  # type: ignore[type-abstract]
        codemakers=labelled(codemaker, Codemaker, parse_codemaker),  # type: ignore[type-abstract]
        secrets=None if secrets is None else [tuple(map(int, code)) for code in secrets],
        first=None if games == "all" else games,
        runs=runs,
        seed=seed,
        time_limit=time_limit,
        max_guesses=max_guesses,
        trace=trace,
        baseline=baseline,
        adjust=adjust,
        only=only,
        shard=shard,
        replay=replay,
        harmless=harmless,
    )
    return run_study(study, out, jobs=jobs, scheduler=scheduler, progress=progress)


def labelled(things: Named[T], base: type[T], parse: Callable[[str], T]) -> dict[str, T]:
    """Solvers or codemakers by label. Text is its own label."""
    listed = things if isinstance(things, Iterable) and not isinstance(things, str) else [things]
    pairs = listed.items() if isinstance(listed, Mapping) else [(None, each) for each in listed]
    found: dict[str, T] = {}
    for given, thing in pairs:
        made = parse(thing) if isinstance(thing, str) else thing
        if not isinstance(made, base):
            raise InputError(f"{quote(thing)} is not an instance of common.{base.__name__}")
        label = str(given) if given else thing if isinstance(thing, str) else label_of(made)
        if found.setdefault(label, made) != made:
            raise InputError(f"two entries would both be called {quote(label)}; give them labels")
    return found
