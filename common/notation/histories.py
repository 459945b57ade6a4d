"""A history as text: from a file's raw rows and prose to a `History`, and back."""

import warnings
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache, partial
from itertools import islice
from pathlib import Path
from typing import Self

from common.errors import InputError, quote
from common.limits import MAX_LINE_LENGTH, MAX_LINES, MAX_ROWS, MAX_TITLES
from common.notation import prose, records, tables
from common.notation.boards import BoardFlags
from common.notation.codes import format_code
from common.notation.files import read_text, unix_lines
from common.notation.lines import Body, Layout, find_layout
from common.notation.palettes import format_palette, parse_palette
from common.notation.pegs import spellings
from common.notation.rules import read_rules
from common.notation.settings import Settings
from common.notation.styles import STYLES, Convention
from common.notation.text import Line, at_line, fold, lines_of, uncommented, undecorated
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
        return cls(history.with_rules(*rules), tuple(skipped), again)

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
    settings = Settings()
    if documents := records.documents_in(text):
        records.rows_in(documents, settings)
    else:
        settings.take(lines_of(text))
    return settings.board(flags)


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


def _within_limits(lines: Iterable[Line]) -> Iterator[Line]:
    for count, line in enumerate(lines, 1):
        if count > MAX_LINES:
            raise InputError(f"line {line.number}: over the limit of {MAX_ROWS:,} rows")
        if len(line.text) > MAX_LINE_LENGTH:
            raise InputError(f"line {line.number}: over {MAX_LINE_LENGTH:,} characters long")
        yield line


def _read(
    text: str, given: Board | BoardFlags | None, feedback: str | None, marks: str | None
) -> tuple[History, list[Line]]:
    settings, members = Settings(), None
    if documents := records.documents_in(text):
        members, lines = records.rows_in(documents, settings)
    else:
        lines = undecorated(settings.take(_within_limits(lines_of(text))))
    board, pegs = settings.board(given or BoardFlags())
    style, signs = settings.style(feedback), settings.marks(marks)

    body, layout = _body(members, lines, board, pegs, signs, styled=bool(style))
    first = body.rows[0].line.number if body.rows else 0
    comments = [each for each in lines[:MAX_TITLES] if each.number < first]
    comments = [each for each in comments if uncommented(each.text) != each.text]
    comments = [each for each in comments if not tables.is_header(each)]
    if not signs and (
        signs := prose.legend_marks(comments + body.prose[:MAX_TITLES], styled=bool(style))
    ):
        body, layout = _body(members, lines, board, pegs, signs, styled=bool(style))
    if len(body.rows) > MAX_ROWS:
        last = body.rows[MAX_ROWS].line.number
        raise InputError(f"line {last}: over the limit of {MAX_ROWS:,} rows")
    sized = bool(pegs or board.palette)
    with at_line(first or 1):
        board = replace(board, pegs=layout.pegs)

    rules, body.prose = read_rules(settings.rules, body.prose, board)
    skipped = prose.skipped_lines(body, layout, board)
    rows = [row for row in body.rows if row.marks]
    if skipped and not (rows or body.ordered or documents or settings.values or rules):
        raise InputError(f"line {skipped[0].number}: expected a row, like 1122 1 0")
    labels = {row.label: row.line.number for row in reversed(rows)}
    for line in [*skipped, *(Line(number, label) for label, number in labels.items())]:
        with at_line(line.number):
            prose.check_rules(fold(line.text), board, sized=sized, is_label=line.text in labels)
    # Only two bare counts leave open which is black.
    if not (style or body.ordered) and any(row.marks and row.marks.bare[1:] for row in rows):
        for line in skipped + comments:
            with at_line(line.number):
                prose.check_order(fold(line.text), is_comment=line in comments)

    history = History(board, tuple(_rows(body, layout, board, style)), rules)
    skipped = [line for line in skipped if not prose.is_only_legend(fold(line.text))]
    skipped += body.unread + prose.odd_labels(rows)
    return history, [Line(number, said.strip()) for number, said in sorted(skipped)]


def _body(
    members: list[records.Member] | None,
    lines: list[Line],
    board: Board,
    pegs: int | None,
    signs: tuple[str, ...],
    *,
    styled: bool,
) -> tuple[Body, Layout]:
    """The raw rows. What a record or a table leaves over is read as lines of text."""
    choices, body, header = spellings(board.colours, board.palette), Body(), None
    if members is not None:
        body, others = records.read_records(members, board, choices, signs)
        body.prose, lines = list(lines), others
    elif header := tables.find_header([*islice(prose.undrawn(lines), MAX_TITLES + 2)], choices):
        below = prose.undrawn(line for line in lines if line.number > header.line.number)
        body, others = tables.read_table(header, below, board, choices, signs)
        above = (line for line in lines if line.number < header.line.number)
        lines = [line for line in above if not tables.is_header(line)] + others
    said = (Line(number, uncommented(text)) for number, text in lines)
    lines = [line for line in said if line.text.strip()]
    if body.rows and not pegs:
        pegs = Counter(len(row.pegs) for row in body.rows).most_common(1)[0][0]
    layout = find_layout(lines, choices, pegs, board.whites, signs)
    rest = layout.read(lines)
    if header and not styled:
        header.label(rest.rows)
    body.rows = sorted(body.rows + rest.rows, key=lambda row: row.line.number)
    body.prose += rest.prose
    return body, layout


def _rows(body: Body, layout: Layout, board: Board, style: str | None) -> Iterator[Row]:
    marks = {row.marks for row in body.rows if row.marks}
    counts, number = cache(Convention(board, style, marks, layout.signs).counts), 0
    try:
        for row in body.rows:
            number = row.line.number
            if not row.marks:
                continue
            if len(row.pegs) != board.pegs:
                raise layout.colours.miscounted(len(row.pegs), board.pegs)
            guess = row.pegs if isinstance(row.pegs, tuple) else layout.colours.code(row.pegs)
            number = row.replies[0] if row.replies else number
            yield Row(guess, *counts(row.marks))
    except InputError as error:
        raise InputError(f"line {number}: {error}") from None
