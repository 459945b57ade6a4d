"""A grid of boards, in small multiples and as a heat map. On one axis of size it would zigzag."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import LogNorm

from common.rules.board import parse_size
from runs.kinds.games.cells import Cell
from runs.kinds.games.figures.basics import (
    BOUND,
    board_axes,
    by_rules,
    colours,
    evaluations_mark,
    growth_mark,
    leading,
    luck_label,
    pegs,
    time_mark,
    with_evaluations,
)
from runs.kinds.games.ladders import is_grid
from runs.kinds.games.references import References, bound, credit
from runs.kinds.games.scaling import GridFit, Scaling
from runs.records import grouped
from runs.report.charts import MOST_PANELS, Chart, spread
from runs.report.panels import Mark, Plot, narrowed
from runs.report.style import GREY, Looks
from runs.report.text import counted
from runs.report.ticks import log_axis, whole_axis

_MOST_MAPS = 12
_MOST_TICKS = 6
_SHADES = "YlGnBu"
_MEANS = {
    "guesses": "Mean guesses, with 95% intervals.",
    "seconds": "Mean time per game from cold, with 95% intervals.",
    "evaluations": "Mean fitness evaluations per game, with 95% intervals.",
}
_CURVES = (
    " A curve is the closest law in pegs and colours, over the boards that it was fitted on. Beside"
    " each solver is its law's typical error on a board left out of the fit. The form was picked by"
    " that error."
)


class _Measure(NamedTuple):
    """`key` is its name among the laws, and `name` in the names of files."""

    key: str
    name: str
    label: str
    mark: Callable[[float, Cell], Mark]


_GUESSES = _Measure("guesses", "guesses", "Mean guesses", growth_mark)
_TIME = _Measure("seconds", "time", "Time per game", time_mark)
_EVALUATIONS = _Measure("evaluations", "evaluations", "Evaluations per game", evaluations_mark)


class _Grid(NamedTuple):
    """The cells of one set of `rules`, and their laws by measure and solver."""

    cells: list[Cell]
    rules: str
    fits: dict[tuple[str, str], GridFit]
    looks: Looks
    references: References


def grids(
    cells: list[Cell], scaling: Scaling, looks: Looks, references: References
) -> Iterator[Chart]:
    for ending, rules, group in by_rules(cells):
        if not is_grid(group):
            continue
        fits = {(f.measure, f.solver): f for f in scaling.grids if f.rules == rules[2:]}
        group, few = leading(group)
        for chart in _charts(_Grid(group, rules[2:], fits, looks, references)):
            yield Chart(chart.name + ending, chart.title + rules, chart.caption + few, chart.figure)


def _charts(grid: _Grid) -> Iterator[Chart]:
    yield _multiples(grid, _GUESSES, "colours")
    yield _multiples(grid, _GUESSES, "pegs")
    if any(cell.won_all for cell in grid.cells):
        yield _heat_map(grid)
    yield _multiples(grid, _TIME, "colours")
    if counting := with_evaluations(grid.cells):
        yield _multiples(grid._replace(cells=counting), _EVALUATIONS, "colours")


def _multiples(grid: _Grid, measure: _Measure, axis: str) -> Chart:
    """The `measure` against pegs or colours, in a panel for each number of the other."""
    along, held, unit = (pegs, colours, "colour") if axis == "pegs" else (colours, pegs, "peg")
    rows, cut = spread(sorted(grouped(grid.cells, held).items()), MOST_PANELS)
    titles = [f"{counted(count, unit)}\n{grid.rules}".strip() for count, _ in rows]
    plot = Plot(titles, columns=narrowed(4) if len(rows) == 4 else None, sharex=True, sharey=True)
    plot.grow(0.4)
    for panel, (count, row) in zip(plot.panels, rows, strict=True):
        for solver, own in grouped(row, lambda cell: cell.solver).items():
            look, fit = grid.looks[solver], grid.fits.get((measure.key, solver))
            if fit:
                look = look._replace(name=f"{look.name} ({fit.law.error:.1%})")
                if fitted := [along(cell) for cell in own if cell.board in fit.boards]:
                    sizes = np.geomspace(min(fitted), max(fitted))
                    means = fit.law(sizes, count) if axis == "pegs" else fit.law(count, sizes)
                    curve = np.where(means > 0, means, np.nan)
                    panel.plot(sizes, curve, color=look.colour, linestyle=look.dashes, lw=0.9)
                    plot.key("closest law (its error)", color=GREY, linewidth=0.9)
            plot.series(panel, look, [measure.mark(along(c), c) for c in own], joined=not fit)
        if measure is _GUESSES:
            _draw_references(plot, panel, {along(cell): cell for cell in row}, grid.references)
    margin = max(panel.get_ymargin() for panel in plot.panels)  # A cross asks for room.
    for panel in plot.panels:
        panel.set_ymargin(margin)
    first, label, caption = plot.panels[0], measure.label, _MEANS[measure.key]
    if len(ticks := sorted(set(map(along, grid.cells)))) <= _MOST_TICKS:
        if ticks[-1] > 8 * ticks[0]:
            log_axis(first.xaxis)
        first.set_xticks(ticks, list(map(str, ticks)))
    else:
        whole_axis(first.xaxis, 12 // plot.crowding + 1)
    if any(key == measure.key for key, _ in grid.fits):
        caption += _CURVES
    if measure is _GUESSES:
        label = luck_label(label, (cell for cell in grid.cells if cell.won_all))
        caption += credit([f for cell in grid.cells for f in grid.references.on_board(cell)])
    else:
        log_axis(first.yaxis, seconds=measure is _TIME)
    title, figure = f"{measure.name.title()} against {axis}", plot.finish(axis.title(), label)
    return Chart(f"{measure.name}-by-{axis}", title, caption + cut, figure)


def _draw_references(
    plot: Plot, panel: Axes, boards: dict[int, Cell], references: References
) -> None:
    if floor := [(at, least) for at, cell in boards.items() if (least := bound(cell))]:
        panel.plot(*zip(*floor, strict=True), **plot.key("lower bound", **BOUND))
    for at, cell in boards.items():
        for figure in references.on_board(cell):
            panel.plot(at, figure.mean, **plot.key(figure.label, **figure.style))


def _heat_map(grid: _Grid) -> Chart:
    """A panel for each solver, all on one scale of colour."""
    cells, few = leading(grid.cells, _MOST_MAPS)
    solvers = grouped(cells, lambda cell: cell.solver)
    downs, acrosses = (sorted(set(map(size, cells))) for size in (pegs, colours))
    won = [cell.estimate for cell in grid.cells if cell.won_all]
    scale = LogNorm(min(won) / 1.01, max(won) * 1.01)
    columns = min(len(solvers), narrowed(2) if len(acrosses) <= 6 else 1)
    titles = [f"{grid.looks[solver].name}\n{grid.rules}".strip() for solver in solvers]
    plot = Plot(titles, columns=columns, height=min(0.7 + 0.4 * len(downs), 4.2))
    roomy = len(acrosses) <= 13 // plot.crowding and len(downs) <= 11
    for panel, (solver, own) in zip(plot.panels, solvers.items(), strict=True):
        fit = grid.fits.get(("guesses", solver))
        errors = dict(zip(fit.boards, fit.law.errors, strict=True)) if fit else {}
        means = np.full((len(downs), len(acrosses)), np.nan)
        for cell in own:
            down, across = parse_size(cell.board)
            x, y = acrosses.index(across), downs.index(down)
            if not cell.won_all:
                lost = plot.key("no figure: games lost", color=GREY, marker="x", linestyle="none")
                panel.plot(x, y, **lost)
                continue
            means[y, x] = cell.estimate
            if roomy:
                error = f"\n{errors[cell.board]:+z.1%}" if cell.board in errors else ""
                ink = "white" if scale(cell.estimate) > 0.55 else "black"
                text = f"{cell.estimate:.2f}{error}"
                panel.text(x, y, text, ha="center", va="center", size=6.5, color=ink)
        edges = (np.arange(len(sizes) + 1) - 0.5 for sizes in (acrosses, downs))
        panel.pcolormesh(*edges, means, norm=scale, cmap=_SHADES, ec="white", lw=0.5)
        board_axes(plot, panel, downs, acrosses)
    label = luck_label("Mean guesses", (cell for cell in cells if cell.won_all))
    bar = plot.figure.colorbar(
        ScalarMappable(scale, _SHADES), ax=plot.panels, label=label, aspect=30
    )
    ticks = np.geomspace(min(won), max(won), 5)
    bar.set_ticks(ticks.tolist(), labels=[f"{tick:,.1f}" for tick in ticks])
    bar.minorticks_off()
    caption = "Mean guesses on each board, with one scale of colour for all solvers."
    if roomy and any(key == "guesses" for key, _ in grid.fits):
        caption += " Under a mean is the error of the closest law, fitted to the other boards."
    return Chart("guesses-map", "Guesses by pegs and colours", caption + few, plot.finish())
