"""A grid of boards, a panel for each number of pegs. On one axis of size it would zigzag."""

from collections.abc import Iterator

from matplotlib.axes import Axes

from runs.kinds.games.cells import Cell
from runs.kinds.games.figures.basics import (
    BOUND,
    by_rules,
    colours,
    growth_mark,
    is_grid,
    ladders_of,
    leading,
    luck_label,
    pegs,
    time_mark,
)
from runs.kinds.games.references import References, bound, credit
from runs.records import grouped
from runs.report.charts import MOST_PANELS, Chart, spread
from runs.report.panels import Plot
from runs.report.style import Looks
from runs.report.text import counted
from runs.report.ticks import log_axis, whole_axis


def by_colours(cells: list[Cell], looks: Looks, references: References) -> Iterator[Chart]:
    for ending, rules, group in by_rules(cells):
        if not is_grid(group) or any(each.name == "n x n" for each in ladders_of(group)):
            continue
        group, few = leading(group)
        panels, cut = spread(sorted(grouped(group, pegs).items()), MOST_PANELS)
        titles = [f"{counted(count, 'peg')}\n{rules[2:]}".strip() for count, _ in panels]
        guesses, times = Plot(titles), Plot(titles, sharey=True)
        for plot, mark in ((guesses, growth_mark), (times, time_mark)):
            for panel, (_, row) in zip(plot.panels, panels, strict=True):
                for solver, own in grouped(row, lambda cell: cell.solver).items():
                    plot.series(panel, looks[solver], [mark(colours(c), c) for c in own])
                whole_axis(panel.xaxis, 12 // plot.crowding + 1)
        for panel, (_, row) in zip(guesses.panels, panels, strict=True):
            _draw_references(guesses, panel, row, references)
        log_axis(times.panels[0].yaxis, seconds=True)
        caption = "Mean guesses, with 95% intervals."
        caption += credit([f for cell in group for f in references.on_board(cell)]) + few + cut
        title = f"Guesses against colours{rules}"
        figure = guesses.finish(
            "Colours", luck_label("Mean guesses", (c for c in group if c.won_all))
        )
        yield Chart(f"guesses-by-colours{ending}", title, caption, figure)
        caption = "Mean time per game from cold, with 95% intervals." + few + cut
        title, figure = f"Time against colours{rules}", times.finish("Colours", "Time per game")
        yield Chart(f"time-by-colours{ending}", title, caption, figure)


def _draw_references(plot: Plot, panel: Axes, cells: list[Cell], references: References) -> None:
    boards = {colours(cell): cell for cell in cells}
    if floor := [(at, least) for at, cell in boards.items() if (least := bound(cell))]:
        panel.plot(*zip(*floor, strict=True), **plot.key("lower bound", **BOUND))
    for at, cell in boards.items():
        for figure in references.on_board(cell):
            panel.plot(at, figure.mean, **plot.key(figure.label, **figure.style))
