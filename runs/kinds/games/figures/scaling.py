"""Guesses, evaluations and time against the size of the board."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

import numpy as np
from matplotlib.axes import Axes

from runs.analysis.growth import LEAST_SIZES
from runs.kinds.games.cells import Cell
from runs.kinds.games.figures.basics import (
    BOUND,
    by_rules,
    evaluations_mark,
    growth_mark,
    ladders_of,
    leading,
    luck_label,
    pegs,
    time_mark,
    with_evaluations,
)
from runs.kinds.games.ladders import Ladder, is_grid
from runs.kinds.games.references import References, bound, credit
from runs.kinds.games.scaling import Fit, Scaling
from runs.records import grouped
from runs.report.charts import Chart
from runs.report.panels import Mark, Plot, ReportFigure, dodges, share_of_page
from runs.report.style import GREY, Looks, Style
from runs.report.text import shorten
from runs.report.ticks import log_axis, whole_axis

_LIMIT: Style = BOUND | {"linestyle": (0, (1, 1.5))}
_LAW: Style = {"linewidth": 4, "alpha": 0.22, "solid_capstyle": "butt", "zorder": 1}
_MOST_NAMES = 3  # At one tick.
_MEANS = "Mean guesses{}, with 95% intervals."
_TIMES = (
    "Mean time per game from cold, with 95% intervals. A line leaves out the boards that its solver"
    " skipped."
)


def by_size(
    cells: list[Cell], scaling: Scaling, limits: set[float], looks: Looks, references: References
) -> Iterator[Chart]:
    """The charts of each set of rules, and of each ladder if its boards form several."""
    for ending, rules, group in by_rules(cells):
        if is_grid(group):
            continue
        group, few = leading(group)
        ladders = ladders_of(group)
        rows = len(set(map(pegs, group)))
        # Or lines would zigzag.
        rising = rows == 1 or len({cell.board for cell in group}) < 2 * rows
        parts = [] if ladders else [(ending, Sizes(group, rules, rising, looks))]
        for ladder in ladders:
            fits = [fit for fit in scaling.fits if fit.series == ladder.name + ladder.rules]
            words = f", {ladder.name}{rules}" if len(ladders) > 1 else rules
            sizes = Sizes(ladder.cells, words, True, looks, ladder.sizes, fits)
            parts.append((ending + _slug(ladder) if parts else ending, sizes))
        for suffix, sizes in parts:
            for name, title, caption, figure in _charts(sizes, limits, references):
                yield Chart(name + suffix, title + sizes.words, caption + few, figure)


def _slug(ladder: Ladder) -> str:
    held_pegs, _, held_colours = ladder.name.split()
    return f"-{held_pegs}-pegs" if ladder.in_colours else f"-{held_colours}-colours"


@dataclass(frozen=True)
class Sizes:
    """Cells along an axis of size, smallest board first. `words` say what sets them apart.

    If they are a ladder, it has each board's `n`, and the `fits` of its laws.
    """

    cells: list[Cell]
    words: str
    joined: bool
    looks: Looks
    n: Mapping[str, int] = field(default_factory=dict)
    fits: Sequence[Fit] = ()

    @property
    def boards(self) -> list[Cell]:
        """One cell of each board."""
        return list({cell.board: cell for cell in self.cells}.values())

    @property
    def extent(self) -> tuple[float, float, bool]:
        """The bits of the first board and the last, and whether they need a logarithmic axis."""
        low, high = _bits(self.cells[0]), _bits(self.cells[-1])
        return low, high, high > 5 * low > 0

    def label(self, text: str) -> str:
        return luck_label(text, (cell for cell in self.cells if cell.won_all))

    def draw(self, plot: Plot, panel: Axes, mark: Callable[[float, Cell], Mark]) -> None:
        """A line for each solver, slightly apart, or their intervals would hide each other."""
        solvers = grouped(self.cells, lambda cell: cell.solver)
        low, high, logarithmic = self.extent
        apart = dodges(len(solvers), min(0.004, 0.02 / len(solvers)))
        for (solver, own), dodge in zip(solvers.items(), apart, strict=True):
            times, plus = ((high / low) ** dodge, 0) if logarithmic else (1, (high - low) * dodge)
            marks = [mark(_bits(cell) * times + plus, cell) for cell in own]
            plot.series(panel, self.looks[solver], marks, joined=self.joined)

    def draw_laws(
        self, plot: Plot, panel: Axes, measure: str, unit: Callable[[Cell], float] = lambda cell: 1
    ) -> None:
        """A band along each solver's closest law, over the boards of its fit, if any may fit."""
        for fit in self.fits:
            own = [c for c in self.cells if c.solver == fit.solver and c.board in fit.boards]
            if own and fit.measure == measure and (fit.growth.best or fit.growth.rivals):
                known = np.log([(self.n[cell.board], _bits(cell), unit(cell)) for cell in own]).T
                steps = np.union1d(known[0], np.linspace(known[0, 0], known[0, -1]))
                n, bits, units = (np.exp(np.interp(steps, known[0], each)) for each in known)
                # Rounded, or the last bits of a flat law would set the scale.
                means = (fit.growth.laws[fit.growth.closest](n) / units).round(9)
                panel.plot(bits, means, color=self.looks[fit.solver].colour, **_LAW)
                plot.key("closest law", color=GREY, **_LAW)

    def draw_bound(
        self, plot: Plot, panel: Axes, name: str, value: Callable[[Cell, float], float]
    ) -> None:
        """A line through each board's `value`, given the lower bound on its mean."""
        if line := [(_bits(c), value(c, least)) for c in self.boards if (least := bound(c))]:
            panel.plot(*zip(*line, strict=True), **plot.key(name, **BOUND))

    def finish(self, plot: Plot) -> ReportFigure:
        """Bits along the top, and along the bottom as many boards' names as have room."""
        low, high, logarithmic = self.extent
        place = math.log if logarithmic else float
        top, bottom = plot.panels[0], plot.panels[-1]
        if logarithmic:
            log_axis(bottom.xaxis)
        room = (place(high) - place(low)) / share_of_page()
        ticks: dict[float, list[str]] = {}
        for cell in self.boards:  # 4x8 and 6x4 have as many secrets, and so share a tick.
            if not ticks or place(_bits(cell)) - place(max(ticks)) > room / 45:
                ticks[_bits(cell)] = []
            ticks[max(ticks)].append(cell.board)
        named = {at: ", ".join(own) for at, own in ticks.items() if len(own) <= _MOST_NAMES}
        crowded = any(place(after) - place(before) < room / 13 for before, after in pairwise(named))
        bottom.set_xticks(list(named), list(named.values()), rotation=90 if crowded else 0)
        bottom.set_xlabel("Board")
        if crowded:
            plot.grow(0.05 * max(map(len, named.values())))
        bits_axis = top.secondary_xaxis("top")
        bits_axis.set_xlabel(f"Bits in a secret{shorten(self.words, 70 // plot.crowding)}")
        if logarithmic:
            steps = (1,) if high > 100 * low and plot.crowding > 1 else (1, 2, 5)
            bits_axis.set_ticks([m * 10**e for e in range(6) for m in steps])
            bits_axis.xaxis.set_major_formatter("{x:,.0f}")
            bits_axis.minorticks_off()
        else:
            whole_axis(bits_axis.xaxis, 10)
        plot.figure.align_ylabels()
        return plot.finish()


def _charts(sizes: Sizes, limits: set[float], references: References) -> Iterator[Chart]:
    yield _guesses(sizes, references)
    plot = Plot([""])
    _draw_times(plot, plot.panels[0], sizes, limits)
    yield Chart("time-by-size", "Time against board size", _TIMES, sizes.finish(plot))
    if sizes.joined and len(sizes.boards) >= LEAST_SIZES:
        yield _overview(sizes, limits)
        yield _information(sizes)
        counting = with_evaluations(sizes.cells)
        if len({cell.board for cell in counting}) > 1:
            yield _evaluations(replace(sizes, cells=counting))


def _guesses(sizes: Sizes, references: References) -> Chart:
    bounded = sizes.cells[0].codemaker == "honest"
    plot = Plot([""] * (1 + bounded), columns=1, height=2.7 * share_of_page() ** 0.5, sharex=True)
    published = [(cell, figure) for cell in sizes.boards for figure in references.on_board(cell)]

    def draw(panel: Axes, label: str, unit: Callable[[Cell], float]) -> None:
        sizes.draw(plot, panel, lambda at, cell: _over(growth_mark(at, cell), unit(cell)))
        sizes.draw_laws(plot, panel, "guesses", unit)
        sizes.draw_bound(plot, panel, "lower bound", lambda cell, least: least / unit(cell))
        for cell, figure in published:
            style = plot.key(figure.label, **figure.style)
            panel.plot(_bits(cell), figure.mean / unit(cell), **style)
        panel.set_ylabel(sizes.label(label))
        low, high = panel.yaxis.get_data_interval()
        if high > 5 * low > 0:
            log_axis(panel.yaxis, ticks=10)

    draw(plot.panels[0], "Mean guesses", lambda cell: 1)
    caption = _MEANS.format("")
    if bounded:
        draw(plot.panels[1], "Mean / lower bound", lambda cell: bound(cell) or 1)
        caption += " No strategy's mean over all secrets is below the bound."
        caption += " The second panel divides by it."
    caption += credit([figure for _, figure in published])
    return Chart("guesses-by-size", "Guesses against board size", caption, sizes.finish(plot))


def _overview(sizes: Sizes, limits: set[float]) -> Chart:
    plot = Plot(["", ""], columns=1, height=2.5 * share_of_page() ** 0.5, sharex=True)
    guesses, times = plot.panels
    sizes.draw(plot, guesses, lambda at, cell: _over(growth_mark(at, cell), pegs(cell)))
    sizes.draw_laws(plot, guesses, "guesses", pegs)
    sizes.draw_bound(plot, guesses, "lower bound", lambda cell, least: least / pegs(cell))
    _log_scale(guesses, sizes.label("Guesses a peg"))
    _draw_times(plot, times, sizes, limits)
    caption = f"{_MEANS.format(', for each peg')} {_TIMES}"
    return Chart("scaling", "Guesses a peg and time", caption, sizes.finish(plot))


def _information(sizes: Sizes) -> Chart:
    def mark(at: float, cell: Cell) -> Mark:
        mean, bits = growth_mark(at, cell), _bits(cell)
        ci = mean.ci and (bits / mean.ci[1], bits / mean.ci[0])
        return mean._replace(value=mean.value and bits / mean.value, ci=ci)

    plot = Plot([""], higher_is_better=True)
    sizes.draw(plot, plot.panels[0], mark)
    sizes.draw_bound(plot, plot.panels[0], "upper bound", lambda cell, least: _bits(cell) / least)
    _log_scale(plot.panels[0], sizes.label("Bits a guess"))
    caption = (
        "The bits in a secret, divided by the mean guesses, with 95% intervals. Higher is better."
    )
    return Chart("bits-by-size", "Bits a guess against board size", caption, sizes.finish(plot))


def _evaluations(sizes: Sizes) -> Chart:
    plot = Plot([""])
    sizes.draw(plot, plot.panels[0], evaluations_mark)
    sizes.draw_laws(plot, plot.panels[0], "evaluations")
    _log_scale(plot.panels[0], "Evaluations per game")
    caption = (
        "Mean fitness evaluations per game, with 95% intervals. Solvers that make none are"
        " left out."
    )
    title = "Evaluations against board size"
    return Chart("evaluations-by-size", title, caption, sizes.finish(plot))


def _draw_times(plot: Plot, panel: Axes, sizes: Sizes, limits: set[float]) -> None:
    sizes.draw(plot, panel, time_mark)
    sizes.draw_laws(plot, panel, "seconds")
    if any("timeout" in cell.lost for cell in sizes.cells):
        for limit in sorted(limits):
            panel.axhline(limit, **plot.key("time limit", **_LIMIT))
    _log_scale(panel, "Time per game", seconds=True)


def _log_scale(panel: Axes, label: str, seconds: bool = False) -> None:
    panel.set_ylabel(label)
    log_axis(panel.yaxis, seconds, ticks=10)


def _over(mark: Mark, unit: float) -> Mark:
    ci = mark.ci and (mark.ci[0] / unit, mark.ci[1] / unit)
    return mark._replace(value=mark.value and mark.value / unit, ci=ci)


def _bits(cell: Cell) -> float:
    return math.log2(cell.size)
