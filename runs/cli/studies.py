"""Commands: compare, run and merge."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from common.errors import InputError, quote
from common.limits import DEFAULT_TIME_LIMIT
from runs.cli import completions, flags
from runs.cli.exits import Exit

if TYPE_CHECKING:
    from runs import Results

commands = typer.Typer()

Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Play on this Dask scheduler's workers.")
]
ShardText = Annotated[
    str | None, typer.Option(metavar="I/N", help="Play the I-th of N shares, to merge later.")
]
Replay = Annotated[
    list[str] | None,
    typer.Option(
        metavar="LABEL", help="Set this solver's stored games aside, and play them again."
    ),
]
Harmless = Annotated[
    list[str] | None,
    typer.Option(metavar="LABEL", help="This solver's code has changed, but not its play."),
]


@commands.command()
def compare(
    sizes: Annotated[
        list[str] | None,
        typer.Option(
            "--board",
            metavar="PxC",
            help="Pegs by colours; give it once for each board. "
            "[default: 4x6, and larger ones if no solver is named]",
        ),
    ] = None,
    solvers: Annotated[
        list[str] | None,
        typer.Option(
            "--solver",
            metavar="NAME[:key=value,...]",
            help="A solver to play; give it once for each. [default: ga, cpsat, knuth]",
            autocompletion=completions.solvers,
        ),
    ] = None,
    games: Annotated[
        str | None, typer.Option(metavar="N|all", help="Secrets on each board. [default: 100]")
    ] = None,
    secrets: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="Play these secrets, one a line, or the first --games."),
    ] = None,
    runs: Annotated[int, typer.Option(help="Games on each secret, with different seeds.")] = 1,
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Store the games here, or resume.")
    ] = None,
    baseline: Annotated[
        str | None, typer.Option(help="The solver to compare with. [default: knuth, or the first]")
    ] = None,
    trace: Annotated[bool, typer.Option("--trace", help="Store each generation too.")] = False,
    adjust: flags.Adjust = None,
    palette: flags.Palette = None,
    no_repeats: flags.NoRepeats = False,
    guess_repeats: flags.GuessRepeats = False,
    black_only: flags.BlackOnly = False,
    codemaker: flags.CodemakerName = "honest",
    seed: flags.Seed = None,
    time_limit: flags.TimeLimit = DEFAULT_TIME_LIMIT,
    max_guesses: flags.MaxGuesses = None,
    jobs: flags.Jobs = None,
    scheduler: Scheduler = None,
    shard: ShardText = None,
    replay: Replay = None,
    harmless: Harmless = None,
    as_json: flags.Json = False,
) -> None:
    """Play every solver on the same secrets."""
    from common.notation import BoardFlags, read_codes
    from runs.cli.output import progress
    from runs.execute import comparing

    if games is not None and games != "all" and not games.removeprefix("-").isdecimal():
        raise InputError(f"games must be a whole number or all, not {quote(games)}")
    if trace and out is None:
        raise InputError("--trace stores the generations, so it needs --out")
    rules = palette, no_repeats, black_only, guess_repeats
    typed = [BoardFlags(size, *rules) for size in sizes or ()] or [BoardFlags(None, *rules)]
    boards, codes = [each.resolve() for each in typed], None
    if secrets is not None:
        codes = read_codes(secrets, typed[0] if palette else boards[0])
        boards = [each.resolve(len(codes[0])) for each in typed]
    tour = not (
        sizes or solvers or palette or no_repeats or black_only or secrets or games == "all"
    )
    with progress("Games") as advance:
        results = comparing.compare(
            None if tour else boards,
            solvers or comparing.DEFAULT_SOLVERS,
            games=None if games is None else "all" if games == "all" else int(games[:30]),
            secrets=codes,
            runs=runs,
            seed=seed,
            codemaker=codemaker,
            time_limit=time_limit,
            max_guesses=max_guesses,
            trace=trace,
            baseline=baseline,
            adjust=adjust,
            out=out,
            shard=shard,
            replay=replay or (),
            harmless=harmless or (),
            jobs=jobs,
            scheduler=scheduler,
            progress=advance,
        )
    show(results, as_json)
    exit_if_failed(results)


@commands.command()
def run(
    source: Annotated[
        str,
        typer.Argument(
            metavar="STUDY",
            help="A TOML file, or classic, scaling, berghman, operators, operators-bench, "
            "hardness or noise.",
            autocompletion=completions.studies,
        ),
    ],
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Where results go. [default: results/STUDY]")
    ] = None,
    quick: Annotated[bool, typer.Option("--quick", help="Use the study's quick size.")] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only list the work.")] = False,
    seed: Annotated[int | None, typer.Option(help="Replaces the study's seed.")] = None,
    time_limit: Annotated[
        float | None, typer.Option(help="Replaces the study's seconds a game.")
    ] = None,
    max_guesses: Annotated[
        int | None, typer.Option(help="Replaces the study's rows a game.")
    ] = None,
    codemaker: Annotated[
        str | None,
        typer.Option(
            help="Replaces the study's codemakers.", autocompletion=completions.codemakers
        ),
    ] = None,
    adjust: flags.Adjust = None,
    jobs: flags.Jobs = None,
    scheduler: Scheduler = None,
    shard: ShardText = None,
    replay: Replay = None,
    harmless: Harmless = None,
    as_json: flags.Json = False,
) -> None:
    """Run a study, or resume it."""
    from runs.cli.output import print_json, progress
    from runs.cli.views.studies import show_work
    from runs.execute.running import list_work, run_study
    from runs.study.files import load_study
    from runs.study.plan import Shard

    given = {"seed": seed, "time-limit": time_limit, "max-guesses": max_guesses, "adjust": adjust}
    more = {"codemakers": codemaker, "shard": shard, "replay": replay, "harmless": harmless}
    changes = {key: value for key, value in (given | more).items() if value is not None}
    study = load_study(source, quick=quick, changes=changes)
    share = "-{}-of-{}".format(*Shard.parse(study.shard)) if study.shard else ""
    out = out or Path("results", Path(source).stem + share)
    if dry_run:
        cells = list_work(study, out)
        return print_json({"cells": cells}) if as_json else show_work(cells)
    with progress(Path(source).stem) as advance:
        results = run_study(study, out, jobs=jobs, scheduler=scheduler, progress=advance)
    show(results, as_json, out)
    exit_if_failed(results)


@commands.command()
def merge(
    folders: Annotated[list[Path], typer.Argument(metavar="DIR", help="Folders of one study.")],
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where the pooled results go.")],
    harmless: Harmless = None,
    as_json: flags.Json = False,
) -> None:
    """Pool a study's shards, or its runs with other seeds."""
    import runs

    show(runs.merge(folders, out, harmless=harmless or ()), as_json, out)


def show(results: "Results", as_json: bool, out: Path | None = None) -> None:
    from runs.cli.output import busy, print_json, say
    from runs.cli.views.studies import show_results

    with busy("Summing up"):
        answer = results.as_json()
    if as_json:
        return print_json(answer)
    show_results(results)
    if out:
        say(f"Stored in {out}. For the figures: codebreaker report {out}")


def exit_if_failed(results: "Results") -> None:
    from runs.cli.output import err

    if results.failed:
        err.print(f"Error: faults left no result for {', '.join(results.failed)}", soft_wrap=True)
        raise typer.Exit(Exit.INTERNAL)
