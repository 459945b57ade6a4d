"""What a person at a real board types: feedback, a guess of their own, or both."""

from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from common import Board, Code, InputError
from common.notation import parse_code, parse_feedback, parse_history
from common.notation.pegs import spellings
from common.notation.styles import Counts
from common.notation.text import fold


class TypedRow(NamedTuple):
    """With both a guess and feedback it is a row, unless it is `either`, as BBWW can be."""

    guess: Code | None
    feedback: Counts | None
    either: bool = False


def parse_entry(
    text: str,
    board: Board,
    style: str | None = None,
    earlier: Iterable[str] = (),
    marks: str | None = None,
) -> TypedRow:
    """The meaning of `text`. If it has none, the refusal is for what it most resembles."""
    guess = None
    with suppress(InputError):
        guess = parse_code(text, board)
    try:
        counts = parse_feedback(text, board, style, earlier, marks=marks)
        return TypedRow(guess, counts, either=guess is not None)
    except InputError:
        if guess is not None:
            return TypedRow(guess, None)
        plain = fold(text).strip()
        runs = [run for colours in spellings(board) for run in colours.runs(plain)]
        run = max(runs, key=lambda run: len(run.pegs), default=None)
        if run is None or len(run.pegs) < min(3, board.pegs):
            raise
    if run.joined and run.end - run.start == len(plain):
        parse_code(text, board)  # It is no row either, and this says why it is no code.
    try:
        (row,) = parse_history(text, board, feedback=style, marks=marks).rows
    except ValueError as error:
        raise InputError(str(error).removeprefix("line 1: ")) from None
    return TypedRow(row.guess, (row.black, row.white))
