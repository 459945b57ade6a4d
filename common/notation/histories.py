"""A history as text: from a file to a `History`, and back."""

import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache, partial
from itertools import islice
from pathlib import Path
from statistics import mode
from typing import Self, TypedDict, Unpack

from common.errors import InputError, quote
from common.limits import MAX_LINE_LENGTH, MAX_LINES, MAX_ROWS
from common.notation.boards import BoardFlags
from common.notation.body import Body, Given, RawRow, too_many_rows
from common.notation.codes import format_code
from common.notation.files import read_text, unix_lines
from common.notation.legends import take_legend
from common.notation.lines import read_lines
from common.notation.palettes import format_palette
from common.notation.pegs import miscounted, spellings
from common.notation.prose import check_order, read_prose
from common.notation.records import Document, documents_in, take_apart
from common.notation.rules import parse_rule
from common.notation.settings import Settings
from common.notation.styles import STYLES, Convention, Legend, checked_style, parse_marks
from common.notation.tables import is_foreign_header, read_table
from common.notation.templates import read_template
from common.notation.text import Line, at_line, lines_of, undecorated, without_comments
from common.rules.board import Board
from common.rules.history import History, Row
from common.rules.scorer import Code


class SkippedLinesWarning(UserWarning):
    """A history had lines that were passed over. `Reading` lists them instead of warning."""


class ReadingOptions(TypedDict, total=False):
    """`--feedback`, `--marks`, `--row` and `--rows-only`. They win over what a text says."""

    feedback: str | None
    marks: str | None
    row: str | None
    rows_only: bool


@dataclass(frozen=True)
class Reading:
    """A history, the lines of its text that were passed over, and any secret that it states."""

    history: History
    skipped: tuple[Line, ...] = ()
    secret: Code | None = None
    _again: Callable[..., "Reading"] | None = field(default=None, repr=False, compare=False)

    @classmethod
    def parse(
        cls,
        text: str,
        board: Board | BoardFlags | None = None,
        *,
        rules: Sequence[str] = (),
        **options: Unpack[ReadingOptions],
    ) -> Self:
        """Read `text`. `rules` add to its own."""
        history, skipped, secret = _read(unix_lines(text).lstrip("\ufeff"), board, **options)
        again = partial(cls.parse, text, board, rules=rules, **options)
        return cls(history.with_rules(*rules), tuple(skipped), secret, again)

    @classmethod
    def read(
        cls,
        path: str | Path,
        board: Board | BoardFlags | None = None,
        *,
        rules: Sequence[str] = (),
        **options: Unpack[ReadingOptions],
    ) -> Self:
        """Read a file, or standard input for `-`."""
        return cls.parse(read_text(path), board, rules=rules, **options)

    def alternatives(self) -> Iterator[tuple[str, History]]:
        """Each other history that the text gives under some `feedback` style, and that style."""
        seen = [self.history]
        for style in STYLES:
            with suppress(InputError):
                if self._again and (other := self._again(feedback=style).history) not in seen:
                    seen.append(other)
                    yield style, other


def parse_history(
    text: str, board: Board | BoardFlags | None = None, **options: Unpack[ReadingOptions]
) -> History:
    """The history of `Reading.parse`, with a `SkippedLinesWarning` if lines were skipped."""
    return _warned(Reading.parse(text, board, **options), "")


def read_history(
    path: str | Path, board: Board | BoardFlags | None = None, **options: Unpack[ReadingOptions]
) -> History:
    """The history of `Reading.read`, with a `SkippedLinesWarning` if lines were skipped."""
    return _warned(Reading.read(path, board, **options), f"{path}: ")


def _warned(reading: Reading, source: str) -> History:
    if reading.skipped:
        lines = ", ".join(f"line {number} {quote(text)}" for number, text in reading.skipped)
        warnings.warn(f"{source}skipped {lines}", SkippedLinesWarning, stacklevel=3)
    return reading.history


def stated_board(text: str, flags: BoardFlags) -> tuple[Board, int | None]:
    """The board that `flags` and `text` state, and its pegs unless those are left to the rows."""
    return _parts(text, None)[0].board(flags)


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
    text: str,
    flags: Board | BoardFlags | None,
    *,
    feedback: str | None = None,
    marks: str | None = None,
    row: str | None = None,
    rows_only: bool = False,
) -> tuple[History, list[Line], Code | None]:
    settings, document, lines = _parts(text, row)
    board, pegs = settings.board(flags or BoardFlags())
    style = settings.parsed("feedback", feedback, checked_style)
    legend, others = take_legend(lines, spellings(board)[0])
    legend = settings.parsed("marks", marks, parse_marks) or legend
    given = Given(board, pegs, tuple(legend), rows_only)

    body = _body(document, others, row, given)
    if len(body.rows) > MAX_ROWS:
        raise too_many_rows(body.rows[MAX_ROWS].line)
    if body.rows and not pegs:
        pegs = mode(len(each.guess) for each in body.rows)
    with at_line(body.rows[0].line if body.rows else 1):
        board = replace(board, pegs=pegs or Board().pegs)
    if any(each.score.form == "pair" and each.score.is_complete for each in body.rows):
        _settle_order(body, lines, style)
    history = History(board, tuple(_rows(body.rows, board, style, legend)))
    for number, rule in settings.rules:
        with at_line(number):
            history = history.with_rules(parse_rule(rule, board))
    found = read_prose(body, history, rows_only=rows_only)
    if not (body.rows or settings.values or history.rules or found.rules or document):
        raise InputError("line 1: there is no row, like 1122 1 0, and no line like 'board 4x6'")
    return history.with_rules(*found.rules), found.skipped, found.secret


def _parts(text: str, template: str | None) -> tuple[Settings, Document | None, list[Line]]:
    """The settings in `text`, its parts if it is JSON or Python, and its other lines."""
    settings = Settings()
    try:
        if values := documents_in(text):
            document = take_apart(values, settings)
            if template is None or document.lines:
                return settings, document, document.lines
    except InputError:
        if template is None:
            raise
    # A template is matched against any other JSON as it is written.
    lines = [*islice(lines_of(text), MAX_LINES + 1)]
    if len(lines) > MAX_LINES:
        raise too_many_rows(lines[-1].number)
    if long := next((line for line in lines if len(line.text) > MAX_LINE_LENGTH), None):
        raise InputError(f"line {long.number}: over {MAX_LINE_LENGTH:,} characters long")
    has_sign = "#" in (template or "")
    return settings, None, settings.take(lines if has_sign else undecorated(lines))


def _body(document: Document | None, lines: list[Line], template: str | None, given: Given) -> Body:
    """The rows and all else, from the reader of the file's format."""
    said = lines if document or "#" in (template or "") else without_comments(lines)
    if template is not None:
        body = read_template(template, said, given, document.by_model if document else ())
    else:
        body = read_table(lines, given) or read_lines(said, given)
    if document:
        fields = document.read(given)
        if fields.rows and body.rows:
            raise InputError(f"line {body.rows[0].line}: this row is not laid out like the others")
        body.rows += fields.rows
        body.prose += fields.prose
    return body


def _settle_order(body: Body, lines: list[Line], style: str | None) -> None:
    """Bare counts are black first unless a line casts doubt on that. A `style` settles it."""
    above = [line for line in lines if line.number < body.rows[0].line]
    if not style:
        check_order(above + body.prose)
    elif body.prose and body.prose[0] in above:
        row = next((line.text for line in lines if line.number == body.rows[0].line), "")
        if is_foreign_header(body.prose[0].text, row):
            body.skipped.append(body.prose.pop(0))


def _rows(rows: list[RawRow], board: Board, style: str | None, legend: Legend) -> Iterator[Row]:
    counts = cache(Convention(board, style, (row.score for row in rows), legend).counts)
    for row in rows:
        if len(row.guess) != board.pegs:
            raise InputError(f"line {row.line}: {miscounted(len(row.guess), board.pegs, board)}")
        with at_line(row.score_line):
            black, white = counts(row.score)
            is_said = row.score.form == "won" or row.score.parts == (("correct", "all"),)
            if is_said and row is not rows[-1]:
                raise InputError("rows follow this win: say how many are in the right place")
        yield Row(row.guess, black, white)
