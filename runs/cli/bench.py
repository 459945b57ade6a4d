"""Command: bench."""

from pathlib import Path
from typing import Annotated

import typer

from common.limits import DEFAULT_POSITIONS, DEFAULT_TIME_LIMIT
from runs.cli import completions, flags, studies

commands = typer.Typer()


@commands.command()
def bench(
    sizes: Annotated[
        list[str] | None,
        typer.Option(
            "--board", metavar="PxC", help="Pegs by colours; once for each board. [default: 4x6]"
        ),
    ] = None,
    solvers: Annotated[
        list[str] | None,
        typer.Option(
            "--solver",
            metavar="NAME[:key=value,...]",
            help="A solver whose search runs; once for each. [default: ga, UMDA and the walk]",
            autocompletion=completions.solvers,
        ),
    ] = None,
    positions: Annotated[int, typer.Option(help="Positions on each board.")] = DEFAULT_POSITIONS,
    target: Annotated[
        int, typer.Option(metavar="K", help="Codes to find, or all that fit if fewer do.")
    ] = 1,
    budget: Annotated[
        int | None, typer.Option(help="Evaluations allowed in a run. [default: by the board]")
    ] = None,
    runs: Annotated[int, typer.Option(help="Runs on each position, with different seeds.")] = 1,
    common_streams: Annotated[
        bool, typer.Option("--common-streams", help="Give all solvers the same random numbers.")
    ] = False,
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Store the runs here, or resume.")
    ] = None,
    baseline: Annotated[
        str | None, typer.Option(help="The solver to compare with. [default: the first]")
    ] = None,
    no_repeats: flags.NoRepeats = False,
    guess_repeats: flags.GuessRepeats = False,
    black_only: flags.BlackOnly = False,
    seed: flags.Seed = None,
    time_limit: Annotated[float, typer.Option(help="Seconds for each run.")] = DEFAULT_TIME_LIMIT,
    jobs: flags.Jobs = None,
    scheduler: studies.Scheduler = None,
    shard: studies.ShardText = None,
    replay: studies.Replay = None,
    harmless: studies.Harmless = None,
    as_json: flags.Json = False,
) -> None:
    """Run every solver's search on the same positions."""
    from common.notation import BoardFlags
    from runs.cli.output import progress
    from runs.execute import benching

    rules = None, no_repeats, black_only, guess_repeats
    with progress("Runs") as advance:
        results = benching.bench(
            [BoardFlags(size, *rules).resolve() for size in sizes or ["4x6"]],
            solvers or benching.DEFAULT_SEARCHES,
            positions=positions,
            target=target,
            budget=budget,
            runs=runs,
            common_streams=common_streams,
            seed=seed,
            time_limit=time_limit,
            baseline=baseline,
            out=out,
            shard=shard,
            replay=replay or (),
            harmless=harmless or (),
            jobs=jobs,
            scheduler=scheduler,
            progress=advance,
        )
    studies.show(results, as_json, out)
    studies.exit_if_failed(results)
