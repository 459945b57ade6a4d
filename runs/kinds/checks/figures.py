"""Satisfiability: how many instances each method decides, and where they get hard."""

from collections.abc import Iterator, Mapping

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter
from numpy.typing import NDArray

from runs.kinds.checks.cells import CheckCell
from runs.records import grouped
from runs.report.charts import MOST_PANELS, MOST_SOLVERS, Chart, spread
from runs.report.panels import Mark, Plot
from runs.report.style import Looks, Style
from runs.report.ticks import log_axis, whole_axis

_POINTS = 500  # More cannot be seen, and would only swell the files.

Times = Mapping[CheckCell, NDArray[np.float32]]
"""The seconds of each check by its cell, infinite where it gave no verdict."""


def check_charts(times: Times, looks: Looks) -> Iterator[Chart]:
    """As in a competition, one wrong verdict costs a method its place."""
    wrong = dict.fromkeys(cell.method for cell in times if cell.wrong)
    if sound := [cell for cell in times if cell.instances and cell.method not in wrong]:
        names = ", ".join(looks[method].name for method in wrong)
        note = f" Left out for wrong verdicts: {names}." if wrong else ""
        yield from _cactus(sound, times, looks, note)
        yield from _hardness(sound, times, looks, note)


def _cactus(cells: list[CheckCell], times: Times, looks: Looks, note: str) -> Iterator[Chart]:
    methods, cut = spread([*grouped(cells, lambda c: c.method).values()], MOST_SOLVERS, "methods")
    plot, most = Plot([""]), 0
    [panel] = plot.panels
    for own in methods:
        tried = np.sort(np.concatenate([times[cell] for cell in own]))
        look, count, most = looks[own[0].method], np.isfinite(tried).sum(), max(most, len(tried))
        ranks = np.linspace(count - 1, 0, min(count, _POINTS)).round().astype(int)[::-1]
        style = plot.key(f"{look.name}: {count:,} of {len(tried):,}", look.number, **look.line)
        marked = slice(None, None, -1 - len(ranks) // 25)
        panel.plot(ranks + 1, tried[ranks], markevery=marked, markersize=3, **style)
    panel.set_xlim(0, 1.03 * most)
    whole_axis(panel.xaxis, 10)
    log_axis(panel.yaxis, seconds=True, ticks=10)
    caption = (
        "How many instances a method decides, given so long for each. Further right is better."
        " The legend counts those decided among those tried."
    )
    figure = plot.finish("Instances decided", "Time allowed for each")
    yield Chart("cactus", "Cactus plot", caption + cut + note, figure)


def _hardness(cells: list[CheckCell], times: Times, looks: Looks, note: str) -> Iterator[Chart]:
    sources = grouped(cells, lambda cell: f"{cell.source} {cell.setting}")
    varied = [name for name, group in sources.items() if len({cell.rows for cell in group}) > 1]
    if not varied:
        return
    varied, cut = spread(varied, MOST_PANELS)
    plot = Plot(varied, losses=("some undecided", "half or more undecided"), sharey=True)
    shaded = []
    for name, panel in zip(varied, plot.panels, strict=True):
        group = sorted(sources[name], key=lambda cell: cell.rows)
        for method, own in grouped(group, lambda cell: cell.method).items():
            marks = [Mark(c.rows, c.median_seconds, None, bool(c.unknown or c.errors)) for c in own]
            plot.series(panel, looks[method], marks)
            low, high = zip(*(_quartiles(times[cell]) for cell in own), strict=True)
            rows = [cell.rows for cell in own]
            panel.fill_between(rows, low, high, color=looks[method].colour, alpha=0.15, lw=0)
        panel.margins(y=0.12)
        whole_axis(panel.xaxis, 12 // plot.crowding)
        if any(cell.unsatisfiable for cell in group):
            shaded.append((panel, group))
    log_axis(plot.panels[0].yaxis, seconds=True, ticks=7)
    for panel, group in shaded:
        _draw_satisfiable(plot, panel, group)
    caption = (
        "Median time to a verdict, in a band from the first to the third quartile. An undecided"
        " instance counts as the slowest, and the band stops where a quarter are undecided."
    )
    if shaded:
        caption += " The dotted line is the satisfiable share of the decided instances."
    figure = plot.finish("Rows", "Time to a verdict")
    yield Chart("hardness", "Hardness against the number of rows", caption + cut + note, figure)


def _quartiles(seconds: NDArray[np.float32]) -> tuple[float, float]:
    low, high = (
        np.quantile(seconds, 0.25, method="lower"),
        np.quantile(seconds, 0.75, method="higher"),
    )
    return (float(low), float(high)) if high < np.inf else (np.nan, np.nan)


def _draw_satisfiable(plot: Plot, panel: Axes, cells: list[CheckCell]) -> None:
    """By the method that decided the most, at each number of rows."""
    shares = {}
    for rows, group in grouped(cells, lambda cell: cell.rows).items():
        cell = max(group, key=lambda cell: cell.instances - cell.unknown)
        decided = cell.instances - cell.unknown
        shares[rows] = cell.satisfiable / decided if decided else np.nan
    right = panel.twinx()
    style: Style = {"color": "black", "linestyle": (0, (1, 1.5)), "linewidth": 0.9}
    right.plot(list(shares), list(shares.values()), **plot.key("satisfiable (right axis)", **style))
    right.set(ylim=(-0.03, 1.03), yticks=[0, 0.5, 1])
    right.yaxis.set_major_formatter(PercentFormatter(1))
    right.spines.right.set_visible(True)
    right.grid(False)
