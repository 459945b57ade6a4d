"""What results are held against: the counting bound, and means that others measured."""

import csv
import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from common.strategies.bounds import lower_bound
from runs.analysis.inference import Interval, Z
from runs.kinds.games.cells import Cell
from runs.records import Record, board_of

ESTIMATED = (
    "The paper gives no standard deviations, so its 95% interval is estimated from its number of"
    " games and the spread of ga's games here, with the same board and chooser."
)

_MARKERS = {"paper": "+", "Table 3": "+", "from logs": "1", "mikemag": "2"}
_GA = ("Genetic", "Genetic by board")


class Published(NamedTuple):
    """`standing` is short enough for a legend, so a figure carries its caveat wherever it goes.

    `choose` is set for the paper that `ga` follows, to the chooser that it used.
    """

    board: str
    method: str
    standing: str
    mean: float
    games: int | None
    evaluations: int | None
    choose: str
    source: str
    ci: Interval | None = None

    @property
    def label(self) -> str:
        return f"{self.method} ({self.standing})"

    @property
    def is_variant(self) -> bool:
        return self.standing == "Table 3"

    @property
    def style(self) -> dict[str, Any]:
        """It lies under the lines and the marks of the results."""
        ink = {"color": "black", "markersize": 6, "markeredgewidth": 0.7, "fillstyle": "none"}
        return ink | {"marker": _MARKERS[self.standing], "linestyle": "none", "zorder": 1.6}


@dataclass(frozen=True)
class References:
    """The published means for a report's cells. `solvers` describes the solver behind a label."""

    solvers: Mapping[str, Record] = field(default_factory=dict)
    shown: bool = True

    def beside(self, cells: Sequence[Cell]) -> list[Published]:
        """Those for the board of `cells`, under the usual rules and with an honest codemaker.

        The paper's other choosers appear only where one of `cells` has played them.
        """
        found = []
        for figure in _all_published() if self.shown else ():
            if figure.board == cells[0].setting:
                ours = self.reproducing(figure, cells)
                if ours or not figure.is_variant:
                    found.append(figure._replace(ci=_estimated_interval(figure, ours)))
        return found

    def on_board(self, cell: Cell) -> list[Published]:
        """One for each method, for a chart that has no room for variants."""
        return [figure for figure in self.beside([cell]) if not figure.is_variant]

    def reproducing(self, figure: Published, cells: Iterable[Cell]) -> list[Cell]:
        """The cells in which `ga` chose its guesses as it did for `figure`."""
        return [
            cell
            for cell in cells
            if cell.games and (solver := self.solvers.get(cell.solver, {})).get("class") in _GA
            if solver["options"].get("choose") == figure.choose
        ]


def bound(cell: Cell) -> float | None:
    """The lower bound on the cell's board. It assumes an honest codemaker."""
    return lower_bound(board_of(vars(cell))) if cell.codemaker == "honest" else None


def credit(figures: Sequence[Published]) -> str:
    """A caption's words on the sources of `figures`."""
    sources = dict.fromkeys(figure.source for figure in figures)
    return f" Black marks are published means: {'; '.join(sources)}." if sources else ""


def _estimated_interval(figure: Published, ours: list[Cell]) -> Interval | None:
    """From the pooled variance of our games. A cell with losses would understate it."""
    squares = freedom = 0.0
    for cell in ours:
        if cell.mean and not cell.lost:
            squares += sum(times * (n - cell.mean) ** 2 for n, times in cell.histogram.items())
            freedom += cell.games - 1
    if not (figure.games and squares):
        return None
    # As for our own means, a few games may not claim less spread than is likely to be unseen.
    reach = Z * math.sqrt((squares + Z**2) / freedom / figure.games)
    return figure.mean - reach, figure.mean + reach


@cache
def _all_published() -> list[Published]:
    _, *rows = csv.reader(Path(__file__).with_name("published.csv").read_text("utf-8").splitlines())
    return [
        Published(
            board, method, standing, float(mean), _whole(games), _whole(spent), choose, source
        )
        for board, method, standing, mean, games, spent, choose, source in rows
    ]


def _whole(text: str) -> int | None:
    return int(text) if text else None
