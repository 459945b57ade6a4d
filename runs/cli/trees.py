"""Commands: tree, verify."""

import sys
from contextlib import ExitStack, redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from runs.cli import flags
from runs.cli.exits import Exit, one_interrupt

if TYPE_CHECKING:
    from common import Solver, Tree


def tree(
    solver: Annotated[
        str,
        typer.Option(
            metavar="NAME[:key=value,...]",
            help="See the solvers command.",
            autocompletion=flags.solver_names,
        ),
    ] = "knuth",
    *,
    typed: flags.TypedBoard,
    export: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the tree: JSON or Graphviz DOT.")
    ] = None,
    improve: Annotated[
        float | None, typer.Option(metavar="SECONDS", help="Then lower the total for so long.")
    ] = None,
    seed: flags.Seed = None,
    time_limit: Annotated[
        float | None, typer.Option(help="Seconds for the solver's own tree. [default: no limit]")
    ] = None,
    jobs: flags.Jobs = None,
    as_json: flags.Json = False,
) -> None:
    """Play a strategy against all secrets at once, and improve it."""
    from common import Contradiction, Interrupted, OutOfTime, export_tree
    from common import tree as walk_tree
    from common.strategies.trees.export import writer_for
    from runs.cli.output import print_json, progress, say
    from runs.records import board_fields
    from runs.registry import parse_solver

    board = typed.resolve()
    if export:
        writer_for(export)
    code = Exit.DONE
    with one_interrupt() as hold_interrupts, ExitStack() as afterwards:
        try:
            # What a user's solver prints must not mix with the answer.
            with redirect_stdout(sys.stderr), progress(f"All secrets of {board}") as report:
                strategy = parse_solver(solver)
                walked = walk_tree(
                    strategy,
                    board,
                    seed=seed,
                    improve=improve,
                    jobs=jobs,
                    time_limit=time_limit,
                    progress=report,
                )
                hold_interrupts()
        except Interrupted as stop:
            walked, code = stop.tree, Exit.INTERRUPTED
        except (Contradiction, OutOfTime) as error:
            if as_json:
                print_json(
                    {"solver": solver, **board_fields(board), "total": None, "reason": str(error)}
                )
            raise
        # The file comes first, in case the reader has gone; the totals follow even if it fails.
        afterwards.callback(_print_tree, solver, strategy, walked, as_json)
        if export:
            export_tree(walked, export)
    if export and not as_json:
        say(f"Wrote {export}.")
    raise typer.Exit(code)


def _print_tree(name: str, solver: "Solver", walked: "Tree", as_json: bool) -> None:
    from common import History, Optimal
    from runs.cli.output import print_json
    from runs.cli.views.tree import show_tree

    weighted = None
    if isinstance(solver, Optimal) and solver.weights is not None:
        weighted = solver.plan(History(walked.board)).mean  # Remembered from the walk.
    if as_json:
        extra = {"weighted_mean": float(weighted)} if weighted else {}
        print_json({"solver": name} | walked.as_json() | extra)
    else:
        show_tree(name, walked, weighted)


def verify(
    file: Annotated[Path, typer.Argument(metavar="TREE.json", help="What tree --export wrote.")],
    as_json: flags.Json = False,
) -> None:
    """Replay an exported tree against every secret."""
    from common import read_tree, verify_tree
    from runs.cli.output import busy, print_json
    from runs.cli.views.tree import show_verification
    from runs.records import board_fields

    with busy(f"Replaying {file}"):
        found = verify_tree(stored := read_tree(file))
    if as_json:
        print_json({**board_fields(stored.board), "verified": found.verified, **found._asdict()})
    else:
        show_verification(found, stored.board)
    raise typer.Exit(Exit.DONE if found.verified else Exit.UNSATISFIABLE)
