"""What results are held against: the counting bound, and means that others measured."""

import csv
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from common.strategies.bounds import lower_bound
from runs.analysis.games import Cell
from runs.records import board_of

_MARKERS = {"as quoted": "+", "unchecked": "*", "from logs": "1", "mikemag": "2"}


class Published(NamedTuple):
    """`standing` is short enough for a legend, so a figure carries its caveat wherever it goes."""

    board: str
    method: str
    standing: str
    mean: float
    evaluations: int | None
    source: str

    @property
    def label(self) -> str:
        return f"{self.method} ({self.standing})"

    @property
    def style(self) -> dict[str, Any]:
        ink = {"color": "black", "markersize": 6, "markeredgewidth": 0.7, "fillstyle": "none"}
        return ink | {"marker": _MARKERS[self.standing], "linestyle": "none", "zorder": 4}


def bound(cell: Cell) -> float | None:
    """The lower bound on the cell's board. It assumes an honest codemaker."""
    return lower_bound(board_of(vars(cell))) if cell.codemaker == "honest" else None


def published(cell: Cell) -> list[Published]:
    """The figures for the cell's board. All are for the usual rules and an honest codemaker."""
    setting = cell.setting
    return [figure for figure in _all_published() if figure.board == setting]


def credit(cells: Iterable[Cell]) -> str:
    """A caption's words on the sources of the figures that are drawn beside `cells`."""
    sources = dict.fromkeys(figure.source for cell in cells for figure in published(cell))
    return f" Black marks are published means: {'; '.join(sources)}." if sources else ""


@cache
def _all_published() -> list[Published]:
    _, *rows = csv.reader(Path(__file__).with_name("published.csv").read_text("utf-8").splitlines())
    return [
        Published(board, method, standing, float(mean), int(spent) if spent else None, source)
        for board, method, standing, mean, spent, source in rows
    ]
