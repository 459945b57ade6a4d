"""A history as text: from a file's raw rows and prose to a `History`, and back."""

import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache, partial
from itertools import filterfalse, islice
from pathlib import Path
from statistics import mode
from typing import Self

from common.errors import InputError, quote
from common.limits import MAX_LINE_LENGTH, MAX_LINES, MAX_ROWS, MAX_TITLES
from common.notation import faults, prose, records, tables
from common.notation.boards import BoardFlags
from common.notation.codes import format_code
from common.notation.files import read_text, unix_lines
from common.notation.lines import Body, Layout, RawRow, find_layout, unwrapped
from common.notation.palettes import format_palette, parse_palette
from common.notation.pegs import spellings
from common.notation.rules import read_rules
from common.notation.settings import Settings
from common.notation.styles import STYLES, Convention, checked_style, parse_marks
from common.notation.text import Line, at_line, lines_of, uncommented, undecorated, undrawn
from common.rules.board import Board
from common.rules.history import History, Row


class SkippedLinesWarning(UserWarning):
    """A history had lines that were not read. `Reading` lists them instead of warning."""


@dataclass(frozen=True)
class Reading:
    """A history, and each line of its text that was skipped, with its `number` and `text`."""

    history: History
    skipped: tuple[Line, ...] = ()
    _again: Callable[..., "Reading"] | None = field(default=None, repr=False, compare=False)

    @classmethod
    def parse(
        cls,
        text: str,
        board: Board | BoardFlags | None = None,
        *,
        feedback: str | None = None,
        marks: str | None = None,
        rules: Sequence[str] = (),
    ) -> Self:
        """Read `text`. `rules` add to its own, and the other arguments win over what it says."""
        history, skipped = _read(unix_lines(text).lstrip("\ufeff"), board, feedback, marks)
        again = partial(cls.parse, text, board, marks=marks, rules=rules)
        return cls(history.with_rules(*rules) if rules else history, tuple(skipped), again)

    @classmethod
    def read(
        cls,
        path: str | Path,
        board: Board | BoardFlags | None = None,
        *,
        feedback: str | None = None,
        marks: str | None = None,
        rules: Sequence[str] = (),
    ) -> Self:
        """Read a file, or standard input for `-`."""
        palette = board and board.palette
        names = parse_palette(palette) if isinstance(palette, str) else palette or ()
        return cls.parse(read_text(path, names), board, feedback=feedback, marks=marks, rules=rules)

    def alternatives(self) -> Iterator[tuple[str, History]]:
        """Each other history that the text gives under some `feedback` style, and that style."""
        seen = [self.history]
        for style in STYLES if self._again else ():
            with suppress(InputError):
                if self._again and (other := self._again(feedback=style).history) not in seen:
                    seen.append(other)
                    yield style, other


def parse_history(
    text: str,
    board: Board | BoardFlags | None = None,
    *,
    feedback: str | None = None,
    marks: str | None = None,
) -> History:
    """The history of `Reading.parse`, with a `SkippedLinesWarning` if lines were skipped."""
    return _warned(Reading.parse(text, board, feedback=feedback, marks=marks), "")


def read_history(
    path: str | Path,
    board: Board | BoardFlags | None = None,
    *,
    feedback: str | None = None,
    marks: str | None = None,
) -> History:
    """The history of `Reading.read`, with a `SkippedLinesWarning` if lines were skipped."""
    return _warned(Reading.read(path, board, feedback=feedback, marks=marks), f"{path}: ")


def _warned(reading: Reading, source: str) -> History:
    if reading.skipped:
        lines = ", ".join(f"line {number} {quote(text)}" for number, text in reading.skipped)
        warnings.warn(f"{source}skipped {lines}", SkippedLinesWarning, stacklevel=3)
    return reading.history


def stated_board(text: str, flags: BoardFlags) -> tuple[Board, int | None]:
    """The board that `flags` and `text` state, and its pegs unless those are left to the rows."""
    return _parts(text)[0].board(flags)


def format_history(history: History) -> str:
    """`history` as text that `parse_history` reads back."""
    board = history.board
    lines = [f"board {board}"]
    if board.palette:
        lines.append(f"palette {format_palette(board.palette)}")
    lines += [f"rule {rule}" for rule in history.rules]
    for guess, *counts in history.rows:
        shown = ("?" if count is None else str(count) for count in counts[: 1 + board.whites])
        lines.append(f"{format_code(guess, board)} : {' '.join(shown)}")
    return "\n".join([*lines, ""])


def _read(
    text: str, given: Board | BoardFlags | None, feedback: str | None, marks: str | None
) -> tuple[History, list[Line]]:
    settings, members, lines = _parts(text)
    board, pegs = settings.board(given or BoardFlags())
    style = settings.parsed("feedback", feedback, checked_style)
    signs = settings.parsed("marks", marks, parse_marks)
    plain = Layout(board, signs, spellings(board.colours, board.palette)[0], board.pegs)
    raw_rows = partial(_raw_rows, members, lines, pegs, styled=bool(style))

    body, layout = raw_rows(plain)
    first = body.rows[0].line.number if body.rows else 0
    above = (line for line in lines[:MAX_TITLES] if line.number < first)
    comments = [
        each for each in above if uncommented(each.text) != each.text and not tables.header_in(each)
    ]
    if not signs and (signs := prose.legend_marks(comments + body.prose, styled=bool(style))):
        body, layout = raw_rows(plain._replace(signs=signs))
    if len(body.rows) > MAX_ROWS:
        raise _too_many_rows(body.rows[MAX_ROWS].line)
    with at_line(first or 1):
        board = replace(board, pegs=layout.pegs)

    rules, body.prose = read_rules(settings.rules, body.prose, board)
    skipped, rows = faults.skipped_lines(body, layout), [row for row in body.rows if row.marks]
    if skipped and members is None and not (rows or body.ordered or settings.values or rules):
        raise InputError(f"line {skipped[0].number}: expected a row, like 1122 1 0")
    prose.check_rules(skipped, rows, board, sized=bool(pegs or board.palette))
    # Only two bare counts leave open which is black.
    if not (style or body.ordered) and any(row.marks and row.marks.bare[1:] for row in rows):
        prose.check_order(skipped, comments)
    history = History(board, tuple(_rows(rows, layout, board, style)), rules)
    return history, prose.reported(skipped + body.unread, rows)


def _parts(text: str) -> tuple[Settings, list[records.Member] | None, list[Line]]:
    """The settings in `text`, its rows if it is JSON or Python, and its other lines."""
    settings = Settings()
    if documents := records.documents_in(text):
        return settings, *records.rows_in(documents, settings)
    lines = [*islice(lines_of(text), MAX_LINES + 1)]
    if len(lines) > MAX_LINES:
        raise _too_many_rows(lines[-1])
    if long := next((line for line in lines if len(line.text) > MAX_LINE_LENGTH), None):
        raise InputError(f"line {long.number}: over {MAX_LINE_LENGTH:,} characters long")
    return settings, None, undecorated(settings.take(lines))


def _too_many_rows(line: Line) -> InputError:
    return InputError(f"line {line.number}: over the limit of {MAX_ROWS:,} rows")


def _raw_rows(
    members: list[records.Member] | None,
    lines: list[Line],
    pegs: int | None,
    plain: Layout,
    styled: bool,
) -> tuple[Body, Layout]:
    """The raw rows. What a record or a table leaves over is read as lines of text."""
    body, header, notes = Body(prose=lines), None, []
    if members is not None:
        body, notes = records.read_records(members, plain), lines
    elif header := tables.find_header([*islice(undrawn(lines), MAX_TITLES + 2)], plain):
        at = [line.number for line in lines].index(header.line.number)
        body = tables.read_table(header, undrawn(lines[at + 1 :]), plain)
        body.prose[:0] = filterfalse(tables.header_in, lines[:at])
    lines = unwrapped(body.prose)
    if body.rows and not pegs:
        pegs = mode(len(row.pegs) for row in body.rows)
    layout = find_layout(lines, plain, pegs)
    rest = layout.read(lines)
    if header and not styled:
        header.label(rest.rows)
    rows = sorted(body.rows + rest.rows, key=lambda row: row.line.number)
    return replace(body, rows=rows, prose=notes + rest.prose), layout


def _rows(rows: list[RawRow], layout: Layout, board: Board, style: str | None) -> Iterator[Row]:
    convention = Convention(board, style, {row.marks for row in rows if row.marks}, layout.signs)
    counts, number = cache(convention.counts), 0
    try:
        for row in rows:
            number = row.line.number
            if len(row.pegs) != board.pegs:
                raise layout.colours.miscounted(len(row.pegs), board.pegs)
            guess = row.pegs if isinstance(row.pegs, tuple) else layout.colours.code(row.pegs)
            number = row.replies[0] if row.replies else number
            if convention.loose and row is not rows[-1] and row.marks and "won" in row.marks.labels:
                raise InputError("rows follow this win: say how many are in the right place")
            yield Row(guess, *counts(row.marks))
    except InputError as error:
        raise InputError(f"line {number}: {error}") from None
