"""Commands: score, solve, hint and solvers."""

import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import Annotated

import typer

from common.errors import Contradiction, InputError, OutOfTime
from common.limits import DEFAULT_TIME_LIMIT
from runs.cli import flags
from runs.cli.exits import Exit


def score(
    secret: Annotated[str, typer.Argument(metavar="SECRET", help="Such as 1234, or WWBB.")],
    guess: Annotated[str, typer.Argument(metavar="GUESS", help="A code of the same length.")],
    *,
    typed: flags.TypedBoard,
    as_json: flags.Json = False,
) -> None:
    """Score one guess against a secret."""
    from common.notation import parse_codes
    from runs.cli.output import print_json, say

    board, codes = parse_codes([secret, guess], typed)
    black, white = board.score(board.as_code(codes[0]), codes[1])
    if as_json:
        print_json({"black": black, "white": white, "board": board.name})
    else:
        say(f"{black} black, {white} white" if board.whites else f"{black} black")


def solve(
    secret: Annotated[str | None, typer.Option(help="The code to break. [default: random]")] = None,
    solver: flags.SolverName = None,
    *,
    typed: flags.TypedBoard,
    codemaker: flags.CodemakerName = "honest",
    trace: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write each generation: CSV, JSON or JSONL.")
    ] = None,
    plot: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Draw the generations: SVG, PDF or PNG.")
    ] = None,
    seed: flags.Seed = None,
    time_limit: flags.TimeLimit = DEFAULT_TIME_LIMIT,
    max_guesses: flags.MaxGuesses = None,
    jobs: flags.Jobs = None,
    as_json: flags.Json = False,
) -> None:
    """Play one game and show its rows."""
    import runs
    from common.cores import usable_cores
    from common.notation import parse_codes
    from common.writing import require_no_results
    from runs.cli.output import print_json
    from runs.cli.views.games import show_solution

    usable_cores(jobs)
    board, codes = (typed.resolve(), [None]) if secret is None else parse_codes([secret], typed)
    if trace and not trace.parent.is_dir():
        raise InputError(f"the folder of the trace {trace} does not exist")
    if trace:
        require_no_results(trace)
    if plot:
        from runs.kinds.games.figures.trace import require_plot_path

        require_plot_path(plot)
    with redirect_stdout(sys.stderr):  # A user's solver may print.
        solution = runs.solve(
            board,
            solver,
            codes[0],
            codemaker=codemaker,
            seed=seed,
            time_limit=time_limit,
            max_guesses=max_guesses,
            trace=bool(trace or plot),
        )
    game = solution.game
    if isinstance(game.fault, InputError):
        raise game.fault
    if as_json:
        print_json(solution.record())
    else:
        show_solution(solution)
    if trace:
        runs.write_trace(game.details, trace)
    if plot:
        runs.plot_trace(game.details, plot)
    if isinstance(game.fault, Contradiction):  # Against false feedback, that is an ordinary loss.
        raise typer.Exit(Exit.UNSATISFIABLE if game.history.fits(game.secret) else Exit.DONE)
    if game.fault:
        raise typer.Exit(Exit.OUT_OF_TIME if isinstance(game.fault, OutOfTime) else Exit.INTERNAL)


def hint(
    file: flags.HistoryFile,
    solver: flags.SolverName = None,
    *,
    typed: flags.TypedBoard,
    notation: flags.Notation,
    rules: flags.Rules = None,
    codemaker: Annotated[
        str | None,
        typer.Option(
            help="How bayes takes the rows to have been scored.",
            autocompletion=flags.codemaker_names,
        ),
    ] = None,
    seed: flags.Seed = None,
    time_limit: flags.TimeLimit = DEFAULT_TIME_LIMIT,
    jobs: flags.Jobs = None,
    as_json: flags.Json = False,
) -> None:
    """Give the next guess for a history."""
    from dataclasses import asdict

    import runs
    from common.cores import usable_cores
    from common.notation import Reading
    from runs.cli.output import print_json
    from runs.cli.views.games import show_hint, show_no_hint
    from runs.cli.views.reading import skipped_field, warn_of_skipped
    from runs.records import board_fields, rules_field

    usable_cores(jobs)
    reading = Reading.read(file, typed, rules=rules or (), **notation)
    warn_of_skipped(reading.skipped)
    history = reading.history
    as_read = board_fields(history.board) | rules_field(history) | skipped_field(reading.skipped)
    try:
        with redirect_stdout(sys.stderr):
            found = runs.hint(
                history, solver, codemaker=codemaker, seed=seed, time_limit=time_limit
            )
    except (Contradiction, OutOfTime) as error:
        if as_json:
            print_json({"guess": None, "reason": str(error), **as_read})
        else:
            show_no_hint(history, error)
        proved = isinstance(error, Contradiction)
        raise typer.Exit(Exit.UNSATISFIABLE if proved else Exit.OUT_OF_TIME) from None
    if as_json:
        fields = asdict(found)
        print_json(fields.pop("details") | fields | as_read)
    else:
        show_hint(history, found)


def solvers(
    name: Annotated[
        str | None,
        typer.Argument(
            metavar="NAME",
            help="Explain this solver's options.",
            autocompletion=flags.solver_names,
        ),
    ] = None,
    as_json: flags.Json = False,
) -> None:
    """List the solvers with their options and defaults."""
    from dataclasses import asdict

    from runs.cli.output import print_json
    from runs.cli.views.games import show_options, show_solvers
    from runs.registry import list_solvers

    entries = list_solvers(*[name] if name else [])
    if as_json:
        print_json({"solvers": [asdict(entry) for entry in entries]})
    elif name:
        show_options(entries[0])
    else:
        show_solvers(entries)
