"""Commands: tree."""

import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import Annotated

import typer

from runs.cli import completions, flags

commands = typer.Typer()


@commands.command()
def tree(
    solver: Annotated[
        str,
        typer.Option(
            metavar="NAME[:key=value,...]",
            help="Any deterministic solver.",
            autocompletion=completions.solvers,
        ),
    ] = "knuth",
    size: flags.BoardSize = None,
    palette: flags.Palette = None,
    no_repeats: flags.NoRepeats = False,
    guess_repeats: flags.GuessRepeats = False,
    black_only: flags.BlackOnly = False,
    export: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the tree: JSON or Graphviz DOT.")
    ] = None,
    time_limit: Annotated[
        float | None, typer.Option(help="Seconds for the whole tree. [default: no limit]")
    ] = None,
    jobs: flags.Jobs = None,
    as_json: flags.Json = False,
) -> None:
    """Play a deterministic strategy against all secrets at once."""
    from common import Contradiction, History, Optimal, OutOfTime
    from common.notation import BoardFlags
    from common.strategies import trees
    from common.strategies.trees.export import writer_for
    from runs.cli.output import print_json, progress, say
    from runs.cli.views.tree import show_tree
    from runs.records import board_fields
    from runs.registry import parse_solver

    board = BoardFlags(size, palette, no_repeats, black_only, guess_repeats).resolve()
    if export:
        writer_for(export)
    try:
        # What a user's solver prints must not mix with the answer.
        with redirect_stdout(sys.stderr), progress(f"All secrets of {board}") as report:
            strategy = parse_solver(solver)
            walked = trees.tree(strategy, board, jobs=jobs, time_limit=time_limit, progress=report)
    except (Contradiction, OutOfTime) as error:
        if as_json:
            print_json(
                {"solver": solver, **board_fields(board), "total": None, "reason": str(error)}
            )
        raise
    weighted = None
    if isinstance(strategy, Optimal) and strategy.weights is not None:
        weighted = strategy.plan(History(board)).mean  # Remembered from the walk.
    if as_json:
        extra = {"weighted_mean": float(weighted)} if weighted else {}
        print_json({"solver": solver} | walked.as_json() | extra)
    else:
        show_tree(solver, walked, weighted)
    if export:
        trees.export_tree(walked, export)
        if not as_json:
            say(f"Wrote {export}.")
