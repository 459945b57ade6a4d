"""Forest plots: a row for each solver, with its mean or its difference from the baseline."""

from collections.abc import Iterator
from statistics import fmean
from typing import Any

from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from common.game.loop import default_max_guesses
from runs.kinds.games.cells import Cell
from runs.kinds.games.figures.basics import (
    BOUND,
    by_setting,
    heading,
    leading,
    luck_label,
    mean_mark,
    with_luck,
)
from runs.kinds.games.references import ESTIMATED, Published, References, bound, credit
from runs.records import board_of
from runs.report.charts import Chart, row_names
from runs.report.panels import HEIGHT, Mark, Plot, share_of_page
from runs.report.style import GREY, Looks, Style

_MOST_ROWS = 45
_NOTE: Style = {"va": "center", "size": 6, "color": GREY}
_PLAIN: Style = {"linewidth": 5, "alpha": 0.25, "solid_capstyle": "butt", "zorder": 1.8}


def means(cells: list[Cell], looks: Looks, references: References | None = None) -> Iterator[Chart]:
    # A mean that a low limit on guesses cut short would pass for a better one than others found.
    capped = any(c.lost and c.penalty <= default_max_guesses(board_of(vars(c))) for c in cells)
    references, drawn = References(shown=False) if capped else references or References(), []
    forest = Forest(cells, looks, "not played", references)
    for panel, group in forest.groups.items():
        for cell in group:
            forest.draw(panel, cell, mean_mark(0, cell), "{:.3f}")
            if cell.adjusted and not cell.exact:
                forest.draw_plain(panel, cell, mean_mark(0, cell, plain=True))
        if not capped and (least := bound(group[0])) is not None:
            panel.axvline(least, **forest.plot.key("lower bound", **BOUND))
            panel.autoscale(axis="x")  # Or a bound within the margin hides behind the frame.
        for figure in references.beside(group):
            forest.draw_reference(panel, figure)
            drawn.append(figure)
    caption = "Mean guesses, with 95% intervals. Further left is better." + credit(drawn)
    if any(figure.ci for figure in drawn):
        caption += f" {ESTIMATED}"
    caption += forest.left_out
    label = luck_label("Mean guesses", cells)
    yield Chart("means", "Mean guesses", caption, forest.plot.finish(label))


def differences(cells: list[Cell], looks: Looks) -> Iterator[Chart]:
    bases = {(cell.setting, cell.difference.baseline) for cell in cells if cell.difference}
    if not bases:
        return
    paired = [cell for cell in cells if cell.difference or (cell.setting, cell.solver) in bases]
    forest = Forest(paired, looks, "not paired", References(shown=False))
    for panel, group in forest.groups.items():
        panel.axvline(0, color=GREY, linewidth=0.8, zorder=1)
        ends = [end for cell in group if (gap := cell.difference) for end in gap.ci or [gap.mean]]
        side = 1 if max(ends, default=0) >= -min(ends, default=0) else -1
        for cell in group:
            gap = cell.difference
            lost = bool(cell.lost)
            shown = gap and (gap.adjusted or gap)
            mark = Mark(0, shown.mean, shown.ci, lost) if shown else Mark(0, 0, None, lost)
            forest.draw(panel, cell, mark, "{:+z.3f}" if gap else "")
            if gap and gap.adjusted and gap.p is not None:
                forest.draw_plain(panel, cell, Mark(0, gap.mean, gap.ci))
            if not gap:
                note: Style = _NOTE | {"ha": "left" if side > 0 else "right"}
                at = 0, forest.rows[cell.solver]
                panel.annotate("baseline", at, (5 * side, 0), textcoords="offset points", **note)
    caption = (
        "Guesses less the baseline's on the same secrets, with 95% intervals, uncorrected. Left of"
        " zero is better. A lost game counts as one more than the guesses allowed."
    )
    gaps = [cell.difference for cell in paired if cell.difference]
    adjusted = [bool(gap.adjusted) for gap in gaps if gap.p is not None]
    figure = forest.plot.finish(with_luck("Guesses more than the baseline", adjusted))
    yield Chart("differences", "Paired differences", caption + forest.left_out, figure)


class Forest:
    """A panel for each board, as many as fit a page. Under the solvers come `references`."""

    def __init__(
        self,
        cells: list[Cell],
        looks: Looks,
        absent: str,
        references: References,
    ) -> None:
        cells, few = leading(cells, _MOST_ROWS)
        solvers = sorted({cell.solver for cell in cells}, key=lambda solver: looks[solver].number)
        share = min(1, share_of_page())
        names, row_height = row_names(looks[solver].name for solver in solvers)
        columns = max(1, int((2 if max(map(len, names)) > 26 else 3) * share))
        boards, _ = by_setting(cells, len(cells))
        most = len(names) + max(len(references.beside(group)) for group in boards)
        groups, cut = by_setting(cells, columns * int(HEIGHT / (0.5 + row_height * most)))
        columns = min(columns, len(groups))
        # The panels that stand side by side share their rows.
        tiers = [groups[at : at + columns] for at in range(0, len(groups), columns)]
        extras = [
            sorted({r.label for group in tier for r in references.beside(group)}) for tier in tiers
        ]
        counts = [len(names) + len(extra) for extra in extras]
        self.plot = Plot(
            [heading(group[0]) for group in groups],
            columns=columns,
            height=0.5 + row_height * fmean(counts),
            height_ratios=counts,
            sharey="row",
        )
        self.groups = dict(zip(self.plot.panels, groups, strict=True))
        self.rows = {solver: row for row, solver in enumerate(solvers)}
        self.left_out = few + cut
        self._looks = looks
        self._extras = {panel: extras[at // columns] for at, panel in enumerate(self.groups)}
        for panel, group in self.groups.items():
            self._name_rows(panel, names + self._extras[panel])
            paper = {"facecolor": "white", "linewidth": 0, "pad": 0.8}
            for solver in sorted(self.rows.keys() - {cell.solver for cell in group}):
                _write(panel, 0.5, self.rows[solver], absent, ha="center", bbox=paper, **_NOTE)

    def draw(self, panel: Axes, cell: Cell, mark: Mark, form: str) -> None:
        row = self.rows[cell.solver]
        self.plot.marks(panel, self._looks[cell.solver], [mark._replace(at=row)], sideways=True)
        if mark.value is not None:
            self._write_value(panel, row, form.format(mark.value).replace("-", "−"))

    def draw_plain(self, panel: Axes, cell: Cell, mark: Mark) -> None:
        """What the same games give with their luck left in, as a pale bar behind the mark."""
        row, colour = self.rows[cell.solver], self._looks[cell.solver].colour
        self.plot.key("plain, with its luck", color=GREY, **_PLAIN)
        panel.plot(mark.ci or (), [row] * len(mark.ci or ()), color=colour, **_PLAIN)

    def draw_reference(self, panel: Axes, figure: Published) -> None:
        row = len(self.rows) + self._extras[panel].index(figure.label)
        panel.plot(figure.mean, row, **figure.style)
        if figure.ci:
            panel.hlines(row, *figure.ci, color="black", linewidth=0.7)
        self._write_value(panel, row, f"{figure.mean:g}")

    def _name_rows(self, panel: Axes, names: list[str]) -> None:
        panel.set_yticks(range(len(names)), names)
        panel.set_ylim(len(names) - 0.5, -0.6)
        panel.margins(x=0.08)
        panel.xaxis.set_major_locator(MaxNLocator(1 + 9 // self.plot.crowding, steps=[1, 2, 5, 10]))
        panel.axhspan(len(self.rows) - 0.5, len(names), color="#f4f4f4", zorder=0, lw=0)

    def _write_value(self, panel: Axes, row: int, text: str) -> None:
        if len(self.groups) == 1:  # Only a lone panel has the room.
            _write(panel, 1.01, row, text, va="center", size=7)


def _write(panel: Axes, across: float, row: int, text: str, **style: Any) -> None:
    panel.text(across, row, text, transform=panel.get_yaxis_transform(), **style)
