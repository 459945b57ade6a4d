"""Commands: tune."""

from pathlib import Path
from typing import Annotated

import typer

from common.limits import DEFAULT_TIME_LIMIT
from runs.cli import completions, flags

commands = typer.Typer()


@commands.command()
def tune(
    solver: Annotated[
        str,
        typer.Option(
            help="The solver, with any options to hold fixed.", autocompletion=completions.solvers
        ),
    ] = "ga",
    vary: Annotated[
        list[str] | None,
        typer.Option(metavar="KEY[=LOW..HIGH|=A/B]", help="An option to search. Repeatable."),
    ] = None,
    trials: Annotated[int, typer.Option(help="Candidates to try.")] = 30,
    games: Annotated[int, typer.Option(help="Training secrets for each candidate.")] = 200,
    test_games: Annotated[int, typer.Option(help="Other secrets, to judge the winner.")] = 500,
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Store the games here, or resume.")
    ] = None,
    harmless: Annotated[
        bool, typer.Option("--harmless", help="Resume: the code has changed, but not its play.")
    ] = False,
    adjust: flags.Adjust = None,
    size: flags.BoardSize = None,
    palette: flags.Palette = None,
    no_repeats: flags.NoRepeats = False,
    guess_repeats: flags.GuessRepeats = False,
    black_only: flags.BlackOnly = False,
    seed: flags.Seed = None,
    time_limit: flags.TimeLimit = DEFAULT_TIME_LIMIT,
    max_guesses: flags.MaxGuesses = None,
    jobs: flags.Jobs = None,
    as_json: flags.Json = False,
) -> None:
    """Search a solver's parameters.

    The winner is then tested against the default, on other secrets.
    """
    from dataclasses import asdict

    import runs
    from common.notation import BoardFlags
    from runs.cli.output import print_json, progress
    from runs.cli.views.studies import show_tuned

    with progress("Trials") as advance:
        tuned = runs.tune(
            BoardFlags(size, palette, no_repeats, black_only, guess_repeats).resolve(),
            solver,
            vary=vary or (),
            trials=trials,
            games=games,
            test_games=test_games,
            seed=seed,
            time_limit=time_limit,
            max_guesses=max_guesses,
            adjust=adjust,
            out=out,
            harmless=harmless,
            jobs=jobs,
            progress=advance,
        )
    if as_json:
        print_json(asdict(tuned))
    else:
        show_tuned(tuned)
