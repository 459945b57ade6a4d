"""Guesses and time against the size of the board."""

import math
from collections.abc import Iterator
from itertools import pairwise

from matplotlib.axes import Axes

from runs.analysis.games import Cell
from runs.report.charts.basics import (
    BOUND,
    Chart,
    by_rules,
    grouped,
    is_grid,
    leading,
    luck_note,
    mean_mark,
    secrets,
    time_mark,
)
from runs.report.panels import Mark, Plot, dodges
from runs.report.references import bound, credit, published
from runs.report.style import Looks
from runs.report.text import shorten
from runs.report.ticks import log_axis, whole_axis


def guesses_by_size(cells: list[Cell], looks: Looks) -> Iterator[Chart]:
    for ending, rules, group in by_rules(cells):
        group, few = leading(group)
        bounded = group[0].codemaker == "honest"
        plot = Plot([""] * (1 + bounded), columns=1, height=2.7, sharex=True)
        for panel, relative in zip(plot.panels, (False, True), strict=False):
            _draw_guesses(plot, panel, group, looks, relative)
        _size_axis(plot, group, rules)
        low, high = plot.panels[0].yaxis.get_data_interval()
        if high > 5 * low > 0:
            log_axis(plot.panels[0].yaxis, ticks=10)
        caption = "Mean guesses in the games won, with 95% intervals." + bounded * (
            " No strategy's mean over all secrets is below the bound."
            " The second panel divides by it."
        )
        figure = plot.finish(*(() if bounded else ("Board", "Mean guesses")))
        title = f"Guesses against board size{rules}"
        caption += luck_note(group) + credit(group)
        yield Chart(f"guesses-by-size{ending}", title, caption + few, figure)


def time_by_size(cells: list[Cell], limits: set[float], looks: Looks) -> Iterator[Chart]:
    for ending, rules, group in by_rules(cells):
        group, few = leading(group)
        plot = Plot([""])
        for solver, own in grouped(group, lambda cell: cell.solver).items():
            marks = [time_mark(_bits(cell), cell) for cell in own]
            plot.series(plot.panels[0], looks[solver], marks, joined=not is_grid(group))
        if any("timeout" in cell.lost for cell in group):
            for limit in sorted(limits):
                plot.panels[0].axhline(limit, **plot.key("time limit", **BOUND))
        _size_axis(plot, group, rules)
        log_axis(plot.panels[0].yaxis, seconds=True, ticks=10)
        caption = (
            "Mean time per game from cold, lost games included, so a time limit flattens a line."
            " A line leaves out the boards that its solver skipped."
        )
        title, figure = f"Time against board size{rules}", plot.finish("Board", "Time per game")
        yield Chart(f"time-by-size{ending}", title, caption + few, figure)


def _draw_guesses(plot: Plot, panel: Axes, cells: list[Cell], looks: Looks, relative: bool) -> None:
    boards = {cell.board: cell for cell in cells}
    bounds = {board: bound(cell) for board, cell in boards.items()}
    unit = {board: least if relative and least else 1.0 for board, least in bounds.items()}
    solvers = grouped(cells, lambda cell: cell.solver)
    low, high, logarithmic = _extent(cells)
    apart = dodges(len(solvers), min(0.005, 0.03 / len(solvers)))  # Or intervals hide each other.
    for (solver, own), dodge in zip(solvers.items(), apart, strict=True):
        times, plus = ((high / low) ** dodge, 0) if logarithmic else (1, (high - low) * dodge)
        marks = [_over(mean_mark(_bits(c) * times + plus, c), unit[c.board]) for c in own]
        plot.series(panel, looks[solver], marks, joined=not is_grid(cells))
    if floor := [(_bits(boards[b]), least / unit[b]) for b, least in bounds.items() if least]:
        panel.plot(*zip(*floor, strict=True), **plot.key("lower bound", **BOUND))
    for board, cell in boards.items():
        for figure in published(cell):
            style = plot.key(figure.label, **figure.style)
            panel.plot(_bits(cell), figure.mean / unit[board], **style)
    panel.set_ylabel("Mean guesses / lower bound" if relative else "Mean guesses")


def _over(mark: Mark, unit: float) -> Mark:
    ci = mark.ci and (mark.ci[0] / unit, mark.ci[1] / unit)
    return mark._replace(value=mark.value and mark.value / unit, ci=ci)


def _bits(cell: Cell) -> float:
    return math.log2(secrets(cell))


def _extent(cells: list[Cell]) -> tuple[float, float, bool]:
    """The bits of the first board and the last, and whether they need a logarithmic axis."""
    low, high = _bits(cells[0]), _bits(cells[-1])
    return low, high, high > 5 * low > 0


def _size_axis(plot: Plot, cells: list[Cell], rules: str) -> None:
    """Bits along the top, and along the bottom as many boards' names as have room."""
    boards = {cell.board: _bits(cell) for cell in cells}
    low, high, logarithmic = _extent(cells)
    place = math.log if logarithmic else float
    top, bottom = plot.panels[0], plot.panels[-1]
    if logarithmic:
        log_axis(bottom.xaxis)
    named: dict[float, str] = {}
    for board, bits in boards.items():
        if not named or place(bits) - place(max(named)) > (place(high) - place(low)) / 55:
            named[bits] = board
    gaps = (place(after) - place(before) for before, after in pairwise(named))
    crowded = any(gap < (place(high) - place(low)) / 13 for gap in gaps)
    bottom.set_xticks(list(named), list(named.values()), rotation=90 * crowded)
    bottom.set_xlabel("Board")
    bits_axis = top.secondary_xaxis("top")
    bits_axis.set_xlabel(f"Bits in a secret{shorten(rules, 70)}")
    if logarithmic:
        bits_axis.set_ticks([m * 10**e for e in range(6) for m in (1, 2, 5)])
        bits_axis.xaxis.set_major_formatter("{x:,.0f}")
        bits_axis.minorticks_off()
    else:
        whole_axis(bits_axis.xaxis, 10)
