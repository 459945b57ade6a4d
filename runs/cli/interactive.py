"""Commands: play and assist."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from common.errors import InputError
from common.limits import DEFAULT_TIME_LIMIT
from runs.cli import flags

if TYPE_CHECKING:
    from common import Board
    from common.notation import BoardFlags
    from runs.interactive.advice import Adviser


Blanks = Annotated[bool, typer.Option("--blanks", help="A hole may be empty, written _.")]
BullsAndCows = Annotated[
    bool, typer.Option("--bulls-and-cows", help="Digits from 0, with no repeats.")
]


def play(
    *,
    typed: flags.TypedBoard,
    blanks: Blanks = False,
    bulls_and_cows: BullsAndCows = False,
    rows: Annotated[
        int, typer.Option("--rows", "--max-guesses", help="Rows in a game; 6, 8 and 10 are usual.")
    ] = 12,
    games: Annotated[
        int,
        typer.Option("--games", "--match", help="An even number plays a match, swapping roles."),
    ] = 1,
    solver: flags.SolverName = None,
    feedback: flags.FeedbackStyle = None,
    marks: flags.Marks = None,
    seed: flags.Seed = None,
    time_limit: flags.TimeLimit = DEFAULT_TIME_LIMIT,
    as_json: flags.Json = False,
) -> None:
    """Break the computer's code, or play a match against it."""
    from common.notation.styles import checked_style, parse_marks
    from runs.cli.dialogues.playing import Playing
    from runs.cli.output import print_json
    from runs.cli.views.interactive import CATTLE, PEGS
    from runs.interactive.match import Match
    from runs.interactive.records import match_record
    from runs.interactive.start import starting_history

    typed = _bulls_and_cows(typed) if bulls_and_cows else typed
    board = starting_history(None, typed, blanks=blanks).history.board
    parse_marks(marks)
    match, adviser = Match(games, rows), _adviser(board, solver, seed, time_limit)
    keys = CATTLE if bulls_and_cows else PEGS
    with _conversation(as_json):
        Playing(board, match, adviser, keys, checked_style(feedback), marks).run()
    if as_json:
        print_json(match_record(match, board, adviser))


def assist(
    file: Annotated[
        str | None, typer.Argument(metavar="FILE", help="A history to go on from.")
    ] = None,
    save: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Keep the rows in this file as they change.")
    ] = None,
    *,
    typed: flags.TypedBoard,
    blanks: Blanks = False,
    bulls_and_cows: BullsAndCows = False,
    solver: flags.SolverName = None,
    notation: flags.Notation,
    rules: flags.Rules = None,
    seed: flags.Seed = None,
    time_limit: flags.TimeLimit = DEFAULT_TIME_LIMIT,
    as_json: flags.Json = False,
) -> None:
    """Propose guesses at a real board, while you type the feedback."""
    from common.notation.styles import checked_style, parse_marks
    from runs.cli.dialogues.assisting import Assisting
    from runs.cli.output import print_json
    from runs.cli.views.interactive import CATTLE, PEGS
    from runs.cli.views.reading import skipped_field, warn_of_skipped
    from runs.interactive.notebook import Notebook
    from runs.interactive.records import history_record
    from runs.interactive.start import starting_history

    if file == "-":
        raise InputError("assist reads your answers from standard input; name a file to load")
    typed = _bulls_and_cows(typed) if bulls_and_cows else typed
    parse_marks(notation["marks"])
    notation["feedback"] = checked_style(notation["feedback"])
    reading = starting_history(file, typed, blanks=blanks, **notation)
    warn_of_skipped(reading.skipped)
    history = reading.history.with_rules(*rules or ())
    adviser = _adviser(history.board, solver, seed, time_limit)
    adviser.require_playable(history.board, history)
    notebook, keys = Notebook(history), CATTLE if bulls_and_cows else PEGS
    with _conversation(as_json):
        Assisting(notebook, adviser, keys, save, notation).run()
    if as_json:
        print_json(history_record(notebook.history, adviser) | skipped_field(reading.skipped))


@contextmanager
def _conversation(as_json: bool) -> Iterator[None]:
    """The end of input ends it quietly. Standard output is kept for any JSON."""
    with suppress(EOFError), redirect_stdout(sys.stderr if as_json else sys.stdout):
        yield


def _bulls_and_cows(typed: "BoardFlags") -> "BoardFlags":
    from common.rules.board import parse_size

    last = max(parse_size(typed.size)[1] - 1, 0) if typed.size else 9
    return replace(typed, palette=typed.palette or f"0-{last}", no_repeats=True)


def _adviser(board: "Board", solver: str | None, seed: int | None, time_limit: float) -> "Adviser":
    from common.seeds import seed_or_draw
    from runs.interactive.advice import Adviser
    from runs.registry import default_solver

    adviser = Adviser(solver or default_solver(board), seed_or_draw(seed), time_limit)
    adviser.require_playable(board)
    return adviser
