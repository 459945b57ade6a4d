"""Tables whose rows start with a solver's label, which can be of any length."""

from rich.segment import Segments
from rich.table import Table
from rich.text import Text

from runs.cli.output import out, say, table

Row = dict[str, str | Text]
"""By the heading of each column, the label first."""

_UNBOUNDED = 10_000


def show_labelled(rows: list[Row]) -> None:
    """Empty columns are left out. If the rest do not fit the screen, they stand closer.

    A label that is still too long gets a line of its own, so that it can be read and copied whole.
    """
    columns = [name for name in rows[0] if any(row[name] for row in rows)]
    made = _filled(columns, rows)
    if _width(made) > out.width:
        made.padding = 0
    if (excess := _width(made) - out.width) <= 0:
        out.print(made)
        return
    labels = [Text.assemble(row[columns[0]]) for row in rows]
    room = max(Text(columns[0]).cell_len, *(label.cell_len for label in labels)) - excess
    within = [
        row | {columns[0]: label if label.cell_len <= room else ""}
        for row, label in zip(rows, labels, strict=True)
    ]
    made = _filled(columns, within)
    made.padding = 0
    whole = out.options.update_width(_UNBOUNDED)
    heading, rule, *lines = out.render_lines(made, whole, pad=False, new_lines=True)
    out.print(Segments(heading + rule), crop=False)
    for label, line in zip(labels, lines, strict=True):
        if label.cell_len > room:
            say(label)
        out.print(Segments(line), crop=False)


def _filled(columns: list[str], rows: list[Row]) -> Table:
    made = table(*columns)
    for row in rows:
        made.add_row(*(row[name] for name in columns))
    return made


def _width(made: Table) -> int:
    return out.measure(made, options=out.options.update_width(_UNBOUNDED)).maximum
