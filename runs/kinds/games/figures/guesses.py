"""Solvers side by side on each board: the distribution of guesses, and what they cost."""

from collections.abc import Iterator
from itertools import accumulate

from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from runs.kinds.games.cells import Cell
from runs.kinds.games.figures.basics import (
    by_setting,
    heading,
    leading,
    luck_label,
    mean_mark,
    time_mark,
)
from runs.report.charts import Chart
from runs.report.panels import Mark, Plot, dodges, narrowed
from runs.report.style import COLOURS, GREY, Looks, Style
from runs.report.ticks import log_axis, whole_axis


def ecdf(cells: list[Cell], looks: Looks) -> Iterator[Chart]:
    cells, few = leading(cells)
    groups, cut = by_setting(cells)
    # With one board and more solvers than colours, each gets a panel, over the rest in grey.
    apart = len(groups) == 1 and len(cells) > len(COLOURS)
    if apart:
        plot = Plot(
            [looks[cell.solver].name for cell in cells],
            columns=narrowed(3),
            height=1.05,
            sharex=True,
            sharey=True,
        )
        groups *= len(cells)
    else:
        plot = Plot([heading(group[0]) for group in groups], sharey=True)
    for at, (panel, group) in enumerate(zip(plot.panels, groups, strict=True)):
        panel.set_ylim(-0.03, 1.03)
        panel.yaxis.set_major_formatter(PercentFormatter(1))
        if any(cell.solved for cell in group):
            _draw_steps(plot, panel, group, looks, group[at] if apart else None)
        else:
            panel.set_xticks([])
            panel.text(0.5, 0.5, "no game won", ha="center", color=GREY, transform=panel.transAxes)
    caption = "The share of all games won within so many guesses. Losses keep a curve below 100%."
    caption += " Grey curves are the other solvers." if apart else " Curves stand slightly apart."
    figure = plot.finish(f"Guesses on {cells[0].setting}" if apart else "Guesses", "Games won")
    yield Chart("ecdf", "Distribution of guesses", caption + few + cut, figure)


def guesses_against_time(cells: list[Cell], looks: Looks) -> Iterator[Chart]:
    cells, few = leading(cells)
    groups, _ = by_setting(cells, len(cells))
    rivals = [group for group in groups if len(group) > 1 and any(cell.won_all for cell in group)]
    if not rivals:
        return
    groups, cut = by_setting([cell for group in rivals for cell in group])
    plot = Plot([heading(group[0]) for group in groups])
    for panel, group in zip(plot.panels, groups, strict=True):
        panel.margins(0.1)
        for cell in group:
            look = looks[cell.solver]
            if seconds := time_mark(0, cell).value:
                plot.series(panel, look, [mean_mark(seconds, cell)], joined=False)
            else:
                plot.series(panel, look, [], joined=False)
                plot.marks(panel, look, [Mark(cell.estimate, None)], sideways=True)
        log_axis(panel.xaxis, seconds=True, ticks=(9, 5, 3, 2)[plot.crowding - 1])
    caption = (
        "Mean guesses, with 95% intervals, against the time of a game from cold."
        " Lower and further left is better. A solver that lost games has no time."
    )
    figure = plot.finish("Time per game", luck_label("Mean guesses", cells))
    yield Chart("guesses-against-time", "Guesses against time", caption + few + cut, figure)


def _draw_steps(
    plot: Plot, panel: Axes, cells: list[Cell], looks: Looks, only: Cell | None
) -> None:
    lengths = [guesses for cell in cells for guesses in cell.histogram]
    first, last = min(lengths) - 0.6, max(lengths) + 0.6
    gap = 0 if only else min(0.008 * plot.crowding * (last - first), 0.45 / len(cells))
    for cell, dodge in zip(cells, dodges(len(cells), gap), strict=True):
        look = looks[cell.solver]
        guesses = [first, *(length + dodge for length in cell.histogram), last]
        shares = [won / cell.games for won in accumulate(cell.histogram.values(), initial=0)]
        style: Style = look.line | {
            "markersize": 3.5 if plot.crowding < 3 else 2.5,
            "linewidth": 0.9,
        }
        if only is None:
            plot.key(look.name, look.number, **look.line)
        elif cell is not only:
            style = {"color": "#cccccc", "linewidth": 0.5, "zorder": 1}
        marked = slice(1, -1, 1 + len(shares) // 14)
        panel.step(guesses, [*shares, shares[-1]], where="post", markevery=marked, **style)
    panel.set_xlim(first, last)
    whole_axis(panel.xaxis, 12 // plot.crowding + 1)
