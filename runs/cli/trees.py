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
    from runs import Proof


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
    out: flags.Store = None,
    shard: Annotated[
        str | None, typer.Option(metavar="I/N", help="Do the I-th of N shares, to merge later.")
    ] = None,
    jobs: flags.Jobs = None,
    scheduler: flags.Scheduler = None,
    as_json: flags.Json = False,
) -> None:
    """Play a strategy against all secrets at once, and improve it.

    With optimal it is a proof, which takes --out, --shard and --scheduler, and which gives its best
    tree and a lower bound if it is stopped.
    """
    from common import Contradiction, InputError, Interrupted, Optimal, OutOfTime, export_tree
    from common import tree as walk_tree
    from common.deadline import require_time_limit
    from common.strategies.trees.export import writer_for
    from runs.cli.output import print_json, progress, say
    from runs.records import board_fields
    from runs.registry import parse_solver

    board = typed.resolve()
    if export:
        writer_for(export)
    if improve is not None:
        require_time_limit(improve, "the time for improving")
    code, proof, walked = Exit.DONE, None, None
    with one_interrupt() as hold_interrupts, ExitStack() as afterwards:
        try:
            # What a user's solver prints must not mix with the answer.
            with redirect_stdout(sys.stderr), progress(f"All secrets of {board}") as report:
                strategy = parse_solver(solver)
                how = {"seed": seed, "jobs": jobs, "time_limit": time_limit, "progress": report}
                if type(strategy) is Optimal and improve is None:
                    from runs import prove

                    proof = prove(board, strategy, out=out, shard=shard, scheduler=scheduler, **how)  # type: ignore[arg-type]
                    walked = proof.tree
                    code = Exit.OUT_OF_TIME if proof.timed_out else Exit.DONE
                elif any(each is not None for each in (out, shard, scheduler)):
                    raise InputError(
                        "--out, --shard and --scheduler are for a proof: --solver optimal, "
                        "without --improve. To keep a tree, use --export"
                    )
                else:
                    walked = walk_tree(strategy, board, improve=improve, **how)  # type: ignore[arg-type]
                hold_interrupts()
        except Interrupted as stop:
            walked, proof, code = stop.tree, getattr(stop, "proof", None), Exit.INTERRUPTED
        except (Contradiction, OutOfTime) as error:
            if as_json:
                nothing = {"total": None, "lower_bound": None, "proved": False}
                print_json(
                    {"solver": solver, **board_fields(board), **nothing, "reason": str(error)}
                )
            raise
        # The file comes first, in case the reader has gone; the totals follow even if it fails.
        afterwards.callback(_print_tree, solver, strategy, walked, proof, as_json)
        if export:
            export_tree(walked, export)
    if export and not as_json:
        say(f"Wrote {export}.")
    raise typer.Exit(code)


def _print_tree(
    name: str, solver: "Solver", walked: "Tree", proof: "Proof | None", as_json: bool
) -> None:
    from common import History, Optimal
    from runs.cli.output import print_json
    from runs.cli.views.tree import show_tree

    weighted = None
    if isinstance(solver, Optimal) and solver.weights is not None:
        weighted = solver.plan(History(walked.board)).mean  # Remembered from the walk.
    if not as_json:
        return show_tree(name, walked, weighted, proof, solver.opening is not None)
    answer = {"solver": name} | walked.as_json()
    if weighted:
        answer["weighted_mean"] = float(weighted)
    if proof:
        answer |= {"lower_bound": proof.lower_bound, "proved": proof.proved}
    print_json(answer)


def verify(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="A tree: JSON, Graphviz or Knuth's notation.")
    ],
    *,
    typed: flags.TypedBoard,
    as_json: flags.Json = False,
) -> None:
    """Replay a tree against every secret.

    The board is the one that the file names or shows, unless flags give another.
    """
    from common import read_tree, verify_tree
    from runs.cli.output import busy, print_json
    from runs.cli.views.tree import show_verification
    from runs.records import board_fields

    with busy(f"Replaying {file}"):
        found = verify_tree(stored := read_tree(file, typed))
    if as_json:
        print_json({**board_fields(stored.board), "verified": found.verified, **found._asdict()})
    else:
        show_verification(found, stored.board)
    raise typer.Exit(Exit.DONE if found.verified else Exit.UNSATISFIABLE)
