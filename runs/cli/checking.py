"""Commands: check."""

import sys
from contextlib import redirect_stdout
from typing import Annotated

import typer
from typer import Option

from common.limits import DEFAULT_TIME_LIMIT
from runs.cli import flags
from runs.cli.exits import Exit

_EXITS = {
    "satisfiable": Exit.DONE,
    "unsatisfiable": Exit.UNSATISFIABLE,
    "unknown": Exit.OUT_OF_TIME,
}


def check(
    file: flags.HistoryFile,
    count: Annotated[bool, Option("--count", help="Count the codes that fit.")] = False,
    every: Annotated[bool, Option("--all", help="List the codes as they are found.")] = False,
    unique: Annotated[bool, Option("--unique", help="Say whether only one code fits.")] = False,
    certain: Annotated[
        bool, Option("--certain", help="Say what is certain about each peg and colour.")
    ] = False,
    explain: Annotated[
        bool, Option("--explain", help="If no code fits, find the rows to blame and a repair.")
    ] = False,
    steps: Annotated[
        bool, Option("--steps", help="Derive the answer step by step, as a person would.")
    ] = False,
    secret: Annotated[
        str | None, Option(metavar="CODE", help="Name the rows that this secret scores otherwise.")
    ] = None,
    backend: Annotated[
        str,
        Option(
            metavar="NAME",
            help="What does the search: auto, cpsat, constraint, enumerate, sat, sat:solver=NAME, "
            "or your own function, such as mine.decide.",
        ),
    ] = "auto",
    encoding: Annotated[
        str,
        Option(
            metavar="NAME",
            help="The CP-SAT model: staged, the baselines unary and textbook, or your own "
            "function, such as mine.encode.",
        ),
    ] = "staged",
    *,
    typed: flags.TypedBoard,
    notation: flags.Notation,
    rules: flags.Rules = None,
    seed: flags.Seed = None,
    time_limit: flags.TimeLimit = DEFAULT_TIME_LIMIT,
    jobs: flags.Jobs = None,
    as_json: flags.Json = False,
) -> None:
    """Decide whether any secret gives these scores.

    Text output also spends up to two seconds on the answers that no flag asked for.
    """
    import csp
    from common import InputError
    from common.notation import Reading, parse_code
    from common.seeds import seed_or_draw
    from runs.cli.views.check import JsonView, TextView
    from runs.readings import fitting_styles

    seed = seed_or_draw(seed)
    reading = Reading.read(file, typed, rules=rules or (), **notation)
    history = reading.history
    try:
        code = None if secret is None else history.board.as_code(parse_code(secret, history.board))
    except InputError as error:
        raise InputError(f"--secret: {error}") from None
    code = code or reading.secret
    view = (JsonView if as_json else TextView)(history, code, seed, every, reading.skipped)
    with redirect_stdout(sys.stderr if as_json else sys.stdout):  # A user's function may print.
        answer = csp.check(
            history,
            unique=unique,
            count=count,
            certain=certain,
            explain=explain,
            steps=steps,
            overview=not as_json,
            each=view.code if every else None,
            secret=code,
            backend=backend,
            encoding=encoding,
            time_limit=time_limit,
            jobs=jobs,
            seed=seed,
        )
    if answer.verdict == "unsatisfiable":
        view.fits_under = fitting_styles(reading, min(time_limit, 1), jobs)
    if isinstance(view, JsonView):
        view.finish(answer, unique=unique, certain=certain, explain=explain)
    else:
        given = {"--count": count or every, "--unique": unique or certain, "--explain": explain}
        view.finish(answer, {flag for flag in given if given[flag]})
    raise typer.Exit(_EXITS[answer.verdict])
