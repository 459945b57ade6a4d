"""A history as text."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from common.errors import InputError
from common.limits import MAX_LINE_LENGTH, MAX_LINES, MAX_ROWS
from common.notation import records
from common.notation.boards import BoardFlags
from common.notation.body import Body, find_body
from common.notation.codes import format_code
from common.notation.files import read_text, unix_lines
from common.notation.legends import check_prose
from common.notation.palettes import format_palette, parse_palette
from common.notation.pegs import spellings
from common.notation.rows import find_layout
from common.notation.settings import Settings
from common.notation.styles import Convention
from common.notation.text import Line, at_line, fold, lines_of
from common.rules.board import Board
from common.rules.history import History, Row


def parse_history(
    text: str, board: Board | BoardFlags | None = None, *, feedback: str | None = None
) -> History:
    """The history in `text`. `board` and `feedback` win over what the text says of them."""
    text, settings = unix_lines(text).lstrip("\ufeff"), Settings()
    if document := records.json_in(text):
        members = records.read_rows(document, settings)
        known, pegs = settings.board(board or BoardFlags())
        body = Body(records.as_lines(members, known))
    else:
        lines = settings.take(_within_limits(lines_of(text)))
        known, pegs = settings.board(board or BoardFlags())
        body = find_body(lines, spellings(known.colours, known.palette))
        if body.titles and not (body.rows or body.header or settings.values):
            raise InputError(f"line {body.titles[0].number}: expected a row, like 1122 1 0")
    return _history(body, known, pegs, settings.style(feedback))


def read_history(
    path: str | Path, board: Board | BoardFlags | None = None, *, feedback: str | None = None
) -> History:
    """The history in a file, or on standard input for `-`."""
    palette = board and board.palette
    names = parse_palette(palette) if isinstance(palette, str) else palette or ()
    return parse_history(read_text(path, names), board, feedback=feedback)


def stated_board(text: str, flags: BoardFlags) -> tuple[Board, int | None]:
    """The board that `flags` and `text` state, and its pegs unless those are left to the rows."""
    settings = Settings()
    if document := records.json_in(text):
        records.read_rows(document, settings)
    else:
        settings.take(lines_of(text))
    return settings.board(flags)


def format_history(history: History) -> str:
    """`history` as text that `parse_history` reads back."""
    board = history.board
    lines = [f"board {board}"]
    if board.palette:
        lines.append(f"palette {format_palette(board.palette)}")
    for guess, *counts in history.rows:
        shown = ("?" if count is None else str(count) for count in counts[: 1 + board.whites])
        lines.append(f"{format_code(guess, board)} : {' '.join(shown)}")
    return "\n".join([*lines, ""])


def _within_limits(lines: Iterable[Line]) -> Iterator[Line]:
    for count, line in enumerate(lines, 1):
        if count > MAX_LINES:
            raise InputError(f"line {line.number}: over the limit of {MAX_ROWS:,} rows")
        if len(line.text) > MAX_LINE_LENGTH:
            raise InputError(f"line {line.number}: over {MAX_LINE_LENGTH:,} characters long")
        yield line


def _history(body: Body, board: Board, pegs: int | None, style: str | None) -> History:
    if len(body.rows) > MAX_ROWS:
        raise InputError(f"line {body.rows[MAX_ROWS].number}: over the limit of {MAX_ROWS:,} rows")
    lines = [Line(number, fold(text)) for number, text in body.rows]
    layout = find_layout(lines, spellings(board.colours, board.palette), pegs, board.whites)
    with at_line(lines[0].number if lines else 1):
        board = replace(board, pegs=layout.pegs)
    found = {text: layout.split(text) for text in {line.text for line in lines}}
    marks = {split.marks for split in found.values() if split}

    # Only two bare counts leave open which is black.
    ordered = bool(style or body.header) or not any(len(each.bare) == 2 for each in marks)
    sized = bool(pegs or board.palette)
    check_prose(body, layout, board, sized=sized, ordered=ordered, styled=bool(style))

    if body.header and body.header.white_first:
        style = style or "wb"
    if body.header and board.whites and lines:
        with at_line(lines[0].number):
            body.header.columns.require_whites()

    convention, rows = Convention(board, style, marks), {}
    for number, text in lines:
        if text not in rows:
            with at_line(number):
                if not (split := found[text]):
                    raise layout.fault(text, board)
                rows[text] = Row(layout.colours.code(split.pegs), *convention.counts(split.marks))
    return History(board, tuple(rows[line.text] for line in lines))
