"""The one table, and its spellings as HTML, CSV, Markdown and LaTeX.

`cli/views/tables.py` draws it in a terminal.
"""

import csv
import io
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from html import escape
from typing import Any, Literal, NamedTuple

from common.notation.display import html_table
from runs.analysis.inference import Interval, margin
from runs.records import Record
from runs.report.latex import tabular
from runs.report.text import for_markdown, for_spreadsheet

Tone = Literal["plain", "note", "label", "best", "warning", "loss", "error"]
Show = Callable[[Any], str]

count: Show = "{:,.0f}".format
decimal: Show = "{:.3f}".format
signed: Show = "{:+z.3f}".format
share: Show = "{:.1%}".format


def seconds(value: float) -> str:
    return f"{value:,.{2 if value >= 1 else 3 if value >= 0.01 else 5}f}"


class Column(NamedTuple):
    """`key` names it for programs and `heading` for people. Either may be None, to hide it.

    `show` formats a number, and is None for text. The value is the row's `key`, unless `of` is a
    function of the row or a path such as `difference.mean`.
    """

    key: str | None
    heading: str | None = None
    show: Show | None = None
    of: str | Callable[[Any], Any] | None = None
    tone: Callable[[Any], Tone] = lambda row: "plain"

    def value(self, row: Any) -> Any:
        return self.of(row) if callable(self.of) else _at(row, self.of or str(self.key))

    def text(self, row: Any) -> str:
        value = self.value(row)
        return "" if value is None else (self.show or str)(value)


def _at(row: Any, path: str) -> Any:
    for name in path.split("."):
        if row is not None:
            row = row[name] if isinstance(row, Mapping) else getattr(row, name)
    return row


def within(key: str, interval: str, exact: str | None = None) -> list[Column]:
    """Half the width of the interval at a path. People read `exact` where that path is true."""

    def half(row: Any) -> float | None:
        return margin(_at(row, interval))

    def in_words(row: Any) -> str | None:
        if (reach := half(row)) is None:
            return None
        return "exact" if exact and _at(row, exact) else f"±{reach:.3f}"

    return [Column(key, of=half), Column(None, "", str, in_words)]


def between(key: str, interval: str, show: Show) -> list[Column]:
    """The two ends of the interval at a path."""

    def ends(row: Any) -> Interval | tuple[None, None]:
        return _at(row, interval) or (None, None)

    return [
        Column(f"{key}_low", of=lambda row: ends(row)[0]),
        Column(f"{key}_high", of=lambda row: ends(row)[1]),
        Column(None, "", lambda ci: " to ".join(map(show, ci)), interval),
    ]


@dataclass(frozen=True)
class Table:
    """A row is a cell of a study, or any other object or mapping. `name` is that of its files."""

    name: str
    title: str
    columns: Sequence[Column]
    rows: Sequence[Any]
    note: str = ""

    def shown(self) -> tuple[list[Column], list[list[str]]]:
        """The columns that people see, which leaves out empty ones, and each row's texts."""
        columns = [
            column
            for column in self.columns
            if column.heading is not None and any(map(column.text, self.rows))
        ]
        return columns, [[column.text(row) for column in columns] for row in self.rows]

    def values(self) -> list[Record]:
        """The rows as programs see them."""
        return [{c.key: c.value(row) for c in self.columns if c.key} for row in self.rows]

    def csv(self) -> str:
        return as_csv([column.key for column in self.columns if column.key], self.values())

    def markdown(self) -> str:
        columns, texts = self.shown()
        lines = [[str(column.heading) for column in columns], *texts]
        heading, *rows = ("| " + " | ".join(map(for_markdown, line)) + " |" for line in lines)
        rule = "|" + "".join("--:|" if column.show else "---|" for column in columns)
        return "\n".join([heading, rule, *rows, "", for_markdown(self.note), ""])

    def latex(self) -> str:
        columns, texts = self.shown()
        lines = [[str(column.heading) for column in columns], *texts]
        return tabular(lines, [bool(each.show) for each in columns], f"{self.title}. {self.note}")

    def _repr_html_(self) -> str:
        columns, texts = self.shown()
        headings = [str(column.heading) for column in columns]
        note = Remark(self.note)._repr_html_() if self.note else ""
        return html_table(self.title, headings, texts, tuple) + note


class Remark(NamedTuple):
    """A sentence beside the tables. It may be about the `table` of that name."""

    text: str
    tone: Tone = "note"
    table: str | None = None

    def _repr_html_(self) -> str:
        return f'<p class="tex2jax_ignore mathjax_ignore"><small>{escape(self.text)}</small></p>'


def as_csv(keys: Sequence[str], rows: Iterable[Mapping[str, Any]]) -> str:
    """Numbers unrounded, and text guarded."""
    sheet = io.StringIO()
    writer = csv.writer(sheet)
    writer.writerow(keys)
    for row in rows:
        values = map(row.get, keys)
        writer.writerow(for_spreadsheet(v) if isinstance(v, str) else v for v in values)
    text = sheet.getvalue()
    return text if text.isascii() else "\ufeff" + text  # Excel reads UTF-8 only after this mark.
