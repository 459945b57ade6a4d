"""Tables and remarks in a terminal."""

from collections.abc import Iterable

import rich.table
from rich.segment import Segments
from rich.text import Text

from runs.cli.output import out, say
from runs.cli.output import table as grid
from runs.report.tables import Column, Remark, Table, Tone
from runs.report.text import printable

_UNBOUNDED = 10_000
_STYLES: dict[Tone, str] = {
    "plain": "",
    "note": "dim",
    "label": "cyan",
    "best": "bold green",
    "warning": "yellow",
    "loss": "red",
    "error": "bold red",
}


def show(parts: Iterable[Table | Remark]) -> None:
    for place, part in enumerate(parts):
        if isinstance(part, Remark):
            say(part.text, style=_STYLES[part.tone])
            continue
        if place:
            say()
        if part.title:
            say(part.title, style="bold")
        if part.rows:
            _show_rows(part)
        if part.note:
            say(part.note, style="dim")


def _show_rows(table: Table) -> None:
    """If the columns do not fit the screen, they stand closer.

    A label that is still too long gets a line of its own, so that it can be read and copied whole.
    """
    columns, _ = table.shown()
    rows = [[_text(column, row) for column in columns] for row in table.rows]
    made = _filled(columns, rows)
    if _width(made) > out.width:
        made.padding = 0
    if (excess := _width(made) - out.width) <= 0:
        out.print(made)
        return
    widths = [max(text.cell_len for text in texts) for texts in zip(*rows, strict=True)]
    at = max(range(len(columns)), key=lambda place: (not columns[place].show, widths[place]))
    room = max(Text(str(columns[at].heading)).cell_len, widths[at]) - excess
    apart = [row[at] if row[at].cell_len > room else None for row in rows]
    for row, label in zip(rows, apart, strict=True):
        row[at] = Text() if label else row[at]
    made = _filled(columns, rows)
    made.padding = 0
    whole = out.options.update_width(_UNBOUNDED)
    heading, rule, *lines = out.render_lines(made, whole, pad=False, new_lines=True)
    out.print(Segments(heading + rule), crop=False)
    for label, line in zip(apart, lines, strict=True):
        if label:
            say(label)
        out.print(Segments(line), crop=False)


def _text(column: Column, row: object) -> Text:
    text = column.text(row)
    plain = text.replace("±", "+/-") if column.show else printable(text)  # For any encoding.
    return Text(plain, _STYLES[column.tone(row)])


def _filled(columns: list[Column], rows: list[list[Text]]) -> rich.table.Table:
    # An interval has no heading, and stays close to the figure on its left.
    made = grid(*(f">{c.heading}" if c.show and c.heading else str(c.heading) for c in columns))
    for row in rows:
        made.add_row(*row)
    return made


def _width(made: rich.table.Table) -> int:
    return out.measure(made, options=out.options.update_width(_UNBOUNDED)).maximum
