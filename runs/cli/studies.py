"""Commands: compare, bench, run, merge, report and tune."""

from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Argument, Option

from common.errors import InputError
from runs.cli import flags
from runs.cli.exits import Exit
from runs.cli.groups import settings_flags
from runs.kinds.bench.settings import BenchSettings
from runs.kinds.games.settings import GameSettings

if TYPE_CHECKING:
    from runs import Results

Given = dict[str, Any]
"""The settings that were given as flags."""

BoardSizes = Annotated[
    list[str] | None,
    Option("--board", metavar="PxC", help="Pegs by colours; once for each board. [default: 4x6]"),
]
ResultFolders = Annotated[list[Path], Argument(metavar="DIR", help="Folders of results.")]

_REPLACEABLE = ("seed", "time_limit", "max_guesses", "adjust", "shard", "replay", "harmless")


def _solvers(help: str) -> Any:
    metavar = "NAME[:key=value,...]"
    return Option("--solver", metavar=metavar, help=help, autocompletion=flags.solver_names)


def _study_names(incomplete: str) -> list[str]:
    """The ready studies. Any offer would hide the shell's own, so files go first."""
    from runs.study.files import ready_studies

    is_file = any(path.name.startswith(incomplete) for path in Path.cwd().iterdir())
    return [] if is_file else ready_studies()


def compare(
    *,
    sizes: BoardSizes = None,
    solvers: Annotated[
        list[str] | None, _solvers("A solver to play; once for each. [default: ga, cpsat, knuth]")
    ] = None,
    secrets: Annotated[
        str | None, Option(metavar="FILE", help="Play these secrets, one a line.")
    ] = None,
    codemaker: flags.CodemakerName = "honest",
    rules: flags.BoardRules,
    settings: Annotated[Given, settings_flags(GameSettings)],
    out: flags.Store = None,
    jobs: flags.Jobs = None,
    scheduler: flags.Scheduler = None,
    as_json: flags.Json = False,
) -> None:
    """Play every solver on the same secrets.

    With no board and no solver, they play 4x6 and three larger boards.
    """
    from common.notation import BoardFlags, read_codes
    from runs.cli.output import progress
    from runs.kinds.games import comparing

    if settings.get("trace") and out is None:
        raise InputError("--trace stores the generations, so it needs --out")
    typed = [replace(rules, size=size) for size in sizes or ()] or [rules]
    boards, codes = [each.resolve() for each in typed], None
    if secrets is not None:
        codes = read_codes(secrets, typed[0] if rules.palette else boards[0])
        boards = [each.resolve(len(codes[0])) for each in typed]
    chosen = sizes or solvers or secrets or rules != BoardFlags() or settings.get("games") == "all"
    with progress("Games") as advance:
        results = comparing.compare(
            boards if chosen else None,
            solvers or comparing.DEFAULT_SOLVERS,
            secrets=codes,
            codemaker=codemaker,
            out=out,
            jobs=jobs,
            scheduler=scheduler,
            progress=advance,
            **settings,
        )
    _conclude(results, as_json)


def bench(
    *,
    sizes: BoardSizes = None,
    solvers: Annotated[
        list[str] | None,
        _solvers("A solver whose search runs; once for each. [default: ga, UMDA and the walk]"),
    ] = None,
    rules: flags.BoardRules,
    settings: Annotated[Given, settings_flags(BenchSettings)],
    out: flags.Store = None,
    jobs: flags.Jobs = None,
    scheduler: flags.Scheduler = None,
    as_json: flags.Json = False,
) -> None:
    """Run every solver's search on the same positions."""
    from runs.cli.output import progress
    from runs.kinds.bench import benching

    with progress("Runs") as advance:
        results = benching.bench(
            [replace(rules, size=size).resolve() for size in sizes or ()] or rules.resolve(),
            solvers or benching.DEFAULT_SEARCHES,
            out=out,
            jobs=jobs,
            scheduler=scheduler,
            progress=advance,
            **settings,
        )
    _conclude(results, as_json, out)


def run(
    source: Annotated[
        str,
        Argument(
            metavar="STUDY",
            help="A TOML file, or classic, scaling, berghman, operators, operators-bench, "
            "hardness or noise.",
            autocompletion=_study_names,
        ),
    ],
    *,
    out: Annotated[
        Path | None, Option(metavar="DIR", help="Where results go. [default: results/STUDY]")
    ] = None,
    quick: Annotated[bool, Option("--quick", help="Use the study's quick size.")] = False,
    dry_run: Annotated[bool, Option("--dry-run", help="Only list the work.")] = False,
    codemaker: Annotated[
        str | None,
        Option(help="Replaces the study's codemakers.", autocompletion=flags.codemaker_names),
    ] = None,
    changes: Annotated[
        Given, settings_flags(GameSettings, _REPLACEABLE, " [default: the study's]")
    ],
    jobs: flags.Jobs = None,
    scheduler: flags.Scheduler = None,
    as_json: flags.Json = False,
) -> None:
    """Run a study, or resume it."""
    from runs import list_work, load_study, run_study
    from runs.cli.output import print_json, progress
    from runs.cli.views.studies import show_work
    from runs.study.plan import Shard

    if codemaker is not None:
        changes["codemakers"] = codemaker
    study = load_study(source, quick=quick, changes=changes)
    share = "-{}-of-{}".format(*Shard.parse(study.shard)) if study.shard else ""
    out = out or Path("results", Path(source).stem + share)
    if dry_run:
        cells = list_work(study, out)
        return print_json({"cells": cells}) if as_json else show_work(study.kind, cells)
    with progress(Path(source).stem) as advance:
        results = run_study(study, out, jobs=jobs, scheduler=scheduler, progress=advance)
    _conclude(results, as_json, out)


def merge(
    folders: ResultFolders,
    *,
    out: Annotated[Path, Option(metavar="DIR", help="Where the pooled results go.")],
    settings: Annotated[Given, settings_flags(GameSettings, ["harmless"])],
    as_json: flags.Json = False,
) -> None:
    """Pool a study's shards, or its runs with other seeds."""
    import runs

    _show(runs.merge(folders, out, **settings), as_json, out)


def report(
    folders: ResultFolders,
    *,
    out: Annotated[
        Path | None, Option(metavar="DIR", help="Where to write. [default: the first folder]")
    ] = None,
    png: Annotated[bool, Option("--png", help="Write the figures as PNG too.")] = False,
    ioh: Annotated[
        Path | None, Option(metavar="FILE.zip", help="Export a bench for IOHanalyzer too.")
    ] = None,
    width: Annotated[
        str, Option(metavar="W", help="Of the figures: inches, page, or column (ACM's).")
    ] = "page",
    published: Annotated[bool, Option(help="Draw the means that others published.")] = True,
    settings: Annotated[Given, settings_flags(GameSettings, ["baseline", "adjust"])],
    jobs: flags.Jobs = None,
    as_json: flags.Json = False,
) -> None:
    """Write a page of figures and tables from stored results."""
    from runs import export_ioh, write_report
    from runs.cli.output import busy, print_json
    from runs.cli.views.studies import show_report

    with busy("Drawing"):
        written = write_report(
            folders, out, png=png, width=width, published=published, jobs=jobs, **settings
        )
        if ioh:
            export_ioh(written.results, ioh)
    if not as_json:
        return show_report(written, png, ioh)
    files = {"figures": list(map(str, written.figures)), "tables": list(map(str, written.tables))}
    found = written.results.as_json() | {"scaling": asdict(written.results.scaling)}
    print_json(found | {"page": str(written.page)} | files)


def tune(
    *,
    solver: Annotated[str, _solvers("The solver. Its options stay, unless searched.")] = "ga",
    vary: Annotated[
        list[str] | None,
        Option(metavar="KEY[=LOW..HIGH|=A/B]", help="An option to search. Repeatable."),
    ] = None,
    trials: Annotated[int, Option(help="Candidates to try.")] = 30,
    games: Annotated[int, Option(help="Training secrets for each candidate.")] = 200,
    test_games: Annotated[int, Option(help="Other secrets, to judge the winner.")] = 500,
    board: flags.TypedBoard,
    settings: Annotated[
        Given, settings_flags(GameSettings, ["seed", "time_limit", "max_guesses", "adjust"])
    ],
    out: flags.Store = None,
    harmless: Annotated[
        bool, Option("--harmless", help="Resume: the code has changed, but not its play.")
    ] = False,
    jobs: flags.Jobs = None,
    as_json: flags.Json = False,
) -> None:
    """Search a solver's parameters.

    The winner is then tested against the solver as given, on other secrets.
    """
    import runs
    from runs.cli.output import print_json, progress
    from runs.cli.views.studies import show_tuned

    with progress("Trials") as advance:
        tuned = runs.tune(
            board.resolve(),
            solver,
            vary=vary or (),
            trials=trials,
            games=games,
            test_games=test_games,
            out=out,
            harmless=harmless,
            jobs=jobs,
            progress=advance,
            **settings,
        )
    return print_json(asdict(tuned)) if as_json else show_tuned(tuned)


def _show(results: "Results", as_json: bool, out: Path | None) -> None:
    from runs.cli.output import busy, print_json, say
    from runs.cli.views.studies import show_results

    with busy("Summing up"):
        answer = results.as_json()
    if as_json:
        return print_json(answer)
    show_results(results)
    if out:
        say(f"Stored in {out}. For the figures: codebreaker report {out}")


def _conclude(results: "Results", as_json: bool, out: Path | None = None) -> None:
    from runs.cli.output import err

    _show(results, as_json, out)
    if results.failed:
        err.print(f"Error: faults left no result for {', '.join(results.failed)}", soft_wrap=True)
        raise typer.Exit(Exit.INTERNAL)
