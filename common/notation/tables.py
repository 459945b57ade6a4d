"""Raw rows from a table with a header: CSV, TSV, Markdown or aligned columns, in any order."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from common.errors import InputError
from common.limits import MAX_TITLES
from common.notation.columns import Columns, columns_named
from common.notation.grammar import Marks
from common.notation.lines import Body, Layout, RawRow
from common.notation.text import Line, at_line, fold, uncommented

_LONGEST_HEADER = 100_000


class Header(NamedTuple):
    """A line of column names. `delimiter` is empty where only spaces part them."""

    line: Line
    names: list[str]
    columns: Columns
    delimiter: str

    @property
    def is_plain(self) -> bool:
        """Whether each row is a line of the grammar too: a turn, the guess, the feedback."""
        used = [*self.columns.guess, *sorted(self.columns.feedback)]
        return used in ([*range(len(self.names))], [*range(1, len(self.names))])

    def cells(self, text: str) -> list[str] | None:
        """A cell for each column, or None if `text` has too few or too many."""
        guess, width, cells = self.columns.guess, len(self.names), _cells(text, self.delimiter)
        if self.delimiter:
            fits = max(guess + self.columns.feedback) < len(cells) and not any(cells[width:])
            return cells if fits else None
        spare = len(cells) - width  # These are more pegs of the guess.
        if self.is_plain or spare < 0 or (spare and len(guess) > 1):
            return None
        cells[guess[0] : guess[0] + 1 + spare] = [" ".join(cells[guess[0] : guess[0] + 1 + spare])]
        return cells

    def filled(self, cells: list[str] | None) -> int:
        """How many cells of the guess and the feedback hold something."""
        used = self.columns.guess + self.columns.feedback
        return sum(bool(cells[column].strip()) for column in used) if cells else 0

    def heads(self, text: str) -> bool:
        """Whether `text` has a count in each counted column."""
        with suppress(InputError):
            if cells := self.cells(text):
                return bool(self.columns.counts(cells))
        return False

    def uncommented(self, text: str) -> str:
        """`text` without its comment. A # inside a cell starts none."""
        cut = uncommented(text)
        if cut == text or not (self.delimiter and cut.strip()):
            return cut
        is_spoilt = cut.count('"') % 2 or self.filled(self.cells(cut)) < 2
        return text if is_spoilt and self.filled(self.cells(text)) > 1 else cut

    def label(self, rows: Iterable[RawRow]) -> None:
        """Give the bare counts of `rows` the names of their columns."""
        columns = sorted(zip(self.columns.feedback, self.columns.counted, strict=False))
        names = [name for _, name in columns]
        for row in rows:
            if row.marks and len(row.marks.bare) == len(names) == 2:
                row.marks = Marks(labelled=tuple(zip(names, row.marks.bare, strict=True)))


def find_header(lines: Sequence[Line], layout: Layout) -> Header | None:
    """The last header above the rows, even in a comment. A first one may span its columns."""
    found = None
    for line, below in zip(lines[: MAX_TITLES + 1], [*lines[1:], Line(0, "")], strict=False):
        text = fold(uncommented(line.text))
        header = header_in(Line(line.number, re.sub(r"^\s*#+ ?(?=\w)", "", line.text)))
        runs = ((each, len(run.pegs)) for each in layout.spellings for _, run in each.runs(text))
        rows = (layout._replace(colours=each, pegs=n).row(line, text) for each, n in runs if n > 1)
        marks = [row.marks for row in rows if row and row.marks]
        counted = header and text.strip() and header.columns.counted and header.heads(below.text)
        if counted or (header and header.columns.sure and all(each.keys for each in marks)):
            found = header
        elif marks or (found and text.strip()):
            break
    return found


def read_table(header: Header, lines: Iterable[Line], layout: Layout) -> Body:
    """The rows under `header`. The lines that do not fill its cells are left as prose."""
    columns, body, games = header.columns, Body(ordered=True), set()
    for line in _records(header, lines):
        with at_line(line.number):
            text = header.uncommented(line.text)
            cells = header.cells(text)
            is_full = header.filled(cells) > 1
            if (
                cells
                and is_full
                and (header.delimiter or not columns.counted or header.heads(text))
            ):
                body.rows.append(_row(line, cells, columns, layout))
                games |= {cells[column] for column in columns.game if cells[column:]} - {""}
                if len(games) > 1:
                    raise InputError("a second game; give one game at a time")
            elif not (cells or header.is_plain) and re.match(r"\W*+\d++\W*[,;|\t]", text):
                found, width = len(_cells(text, header.delimiter)), len(header.names)
                raise InputError(f"the row has {found} cells but the header has {width}")
            elif not cells or header.filled(cells) or re.search(r"[^\W\d]", text):
                if columns.guess[0] == 1:  # A dot keeps the turn apart from the pegs.
                    text = re.sub(r"^\s*\d+(?=\s)", r"\g<0>.", text)
                body.prose.append(Line(line.number, text))
    if unread := [header.names[column].strip() for column in columns.unknown]:
        body.unread.append(Line(header.line.number, f"column {', '.join(unread)}"))
    return body


def _row(line: Line, cells: list[str], columns: Columns, layout: Layout) -> RawRow:
    guess = [_unformatted(cells[column]) for column in columns.guess]
    if not columns.sure and guess[-1] and len(layout.guess(guess[-1])) > 1:
        del guess[:-1]  # Under unknown names, the turn stands before the whole guess.
    if not all(guess):
        raise InputError("a cell of the guess is empty")
    pegs = layout.guess(" ".join(guess + [cells[column] for column in columns.spill]))
    if columns.counted:
        return RawRow(line, pegs, columns.counts(cells))
    return RawRow(line, pegs, layout.feedback(" ".join(cells[at] for at in columns.feedback)))


def header_in(line: Line) -> Header | None:
    """`line` as a header, if its names are those of a guess and its feedback."""
    text = line.text
    if len(text) > _LONGEST_HEADER:
        return None
    delimiter = next((mark for mark in "|│┃\t;," if mark in text), "")
    with at_line(line.number):
        if not delimiter and len(names := re.split(r"\s{2,}", text.strip())) > 2:
            columns = columns_named(tuple(names))
            return columns and Header(line, names, columns, "")
        if not delimiter or (delimiter == "," and re.fullmatch(r"[^,#]+ [^,#]+,[^,]*", text)):
            # A caption such as `guess -> (white, black)`, in which every word must be known.
            names = re.sub(r"(?i)(?<=\w) pegs\b|[-:=>/(),→]", " ", text).split()
            columns = columns_named(tuple(names))
            if columns and columns.sure and not columns.unknown:
                return Header(line, names, columns, "")
        names = _cells(text, delimiter) if delimiter else []
        columns = columns_named(tuple(names))
        return columns and Header(line, names, columns, delimiter)


def _records(header: Header, lines: Iterable[Line]) -> Iterator[Line]:
    """`lines`, joined where a quoted cell runs over several."""
    delimiter, quoted = header.delimiter or ",", '(?:[^"]|"")*+'
    cell = rf'(?: *+"{quoted}"|(?! *"))[^{delimiter}]*+'
    unclosed = re.compile(rf'(?:{cell}[{delimiter}])*+ *+"{quoted}')
    rest = iter(lines)
    for number, text in rest:
        if '"' in text and header.delimiter and unclosed.fullmatch(text):
            end = next((more for _, more in rest if '"' in more or header.heads(more)), "")
            if not end.count('"') % 2 or (header.heads(text) and header.heads(end)):
                raise InputError(f"line {number}: a quote is not closed")
            text += " " + end
        yield Line(number, text)


def _cells(text: str, delimiter: str) -> list[str]:
    if not delimiter:
        return text.split()
    if delimiter in "|│┃":
        return re.split("[|│┃]", text.strip().removeprefix("|").removesuffix("|").strip("│┃"))
    try:
        return next(csv.reader([text], delimiter=delimiter, skipinitialspace=True), [])
    except csv.Error as error:
        raise InputError(f"cannot read the row as CSV: {error}") from None


def _unformatted(cell: str) -> str:
    """A guess that a spreadsheet took for a number: `1,122` or `1122.00`."""
    match = re.fullmatch(r"\s*(?:(\d{1,3})[,.\s'’](?=\d{3}))?(\d{3,})(?:[.,]0+)?\s*", cell)
    return (match[1] or "") + match[2] if match else re.sub(r"^(\d+)\.0+$", r"\1", cell.strip())
