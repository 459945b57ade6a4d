"""Searches on the same positions: by target, by budget, by turn and against the baseline."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from runs.kinds.bench.cells import BenchCell
from runs.kinds.bench.runs import Runs
from runs.records import grouped
from runs.report.charts import MOST_SOLVERS, Chart, row_names, spread
from runs.report.panels import Mark, Plot, dodges, narrowed
from runs.report.style import GREY, Look, Looks
from runs.report.ticks import log_axis, whole_axis

_MOST_BOARDS = 6
_POINTS = 300  # More cannot be seen, and would only swell the files.
_MISSES = ("some runs missed", "every run missed")

Searches = list[tuple[BenchCell, Runs]]


def bench_charts(searches: Searches, looks: Looks) -> Iterator[Chart]:
    counted = [(cell, runs) for cell, runs in searches if runs.counts_evaluations]
    if counted:
        yield _ecdf(counted, looks, "evaluations")
        yield _fixed_budget(counted, looks)
        yield _by_turn(counted, looks)
    if searches:
        yield _ecdf(searches, looks, "seconds")
    if compared := [(cell, runs) for cell, runs in searches if cell.difference]:
        yield _ratios(compared, looks)


def _boards(searches: Searches) -> tuple[dict[str, Searches], str]:
    """As many searches and boards as a figure can show, and a caption's words if any went."""
    solvers, few = spread(
        [*grouped(searches, lambda each: each[0].solver)], MOST_SOLVERS, "searches"
    )
    kept = [each for each in searches if each[0].solver in solvers]
    boards, cut = spread([*grouped(kept, lambda each: each[0].setting).items()], _MOST_BOARDS)
    return dict(boards), few + cut


def _ecdf(searches: Searches, looks: Looks, measure: str) -> Chart:
    boards, cut = _boards(searches)
    plot = Plot(list(boards), sharey=True)
    for group, panel in zip(boards.values(), plot.panels, strict=True):
        end = max(runs.ceiling(measure) for _, runs in group)
        for cell, runs in group:
            costs = np.sort(runs.cost(measure)[runs["reached"]])
            ranks = np.unique(np.linspace(0, len(costs) - 1, min(len(costs), _POINTS)).astype(int))
            at = [*costs[:1], *costs[ranks], end]
            shares = [*np.zeros(len(costs[:1])), *(ranks + 1) / len(runs), len(costs) / len(runs)]
            _curve(plot, panel, looks[cell.solver], at, shares, drawstyle="steps-post")
        log_axis(panel.xaxis, seconds=measure == "seconds", ticks=9 // plot.crowding + 1)
        _share_axis(panel)
    caption = (
        f"The share of the runs that reached their goal within so many {measure}. Further up and"
        " left is better. A curve that ends below the top has missed runs."
    )
    figure = plot.finish("CPU time" if measure == "seconds" else "Evaluations", "Runs that reached")
    return Chart(f"ecdf-{measure}", f"Run-time distribution in {measure}", caption + cut, figure)


def _fixed_budget(searches: Searches, looks: Looks) -> Chart:
    boards, cut = _boards(searches)
    plot = Plot([title for board in boards for title in (board, "")], columns=narrowed(2))
    for group, left, right in zip(
        boards.values(), plot.panels[::2], plot.panels[1::2], strict=True
    ):
        for cell, _ in group:
            look, budgets = looks[cell.solver], [at.evaluations for at in cell.budgets]
            distances = [np.nan if at.distance is None else at.distance for at in cell.budgets]
            _curve(plot, left, look, budgets, distances)
            _curve(plot, right, look, budgets, [at.found for at in cell.budgets])
        left.set_ylabel("Least distance so far")
        right.set_ylabel("Share of the goal found")
        _share_axis(right)
        for panel in (left, right):
            log_axis(panel.xaxis, ticks=6)
    caption = (
        "Means over the runs after so many evaluations. A code at distance 0 fits every row. A"
        " distance is drawn from where every run has shown a code; a walk shows its own as it ends."
    )
    return Chart(
        "fixed-budget", "Results at fixed budgets", caption + cut, plot.finish("Evaluations")
    )


def _by_turn(searches: Searches, looks: Looks) -> Chart:
    boards, cut = _boards(searches)
    plot = Plot(list(boards), losses=_MISSES)
    for group, panel in zip(boards.values(), plot.panels, strict=True):
        for (cell, _), shift in zip(group, dodges(len(group), 0.4 / len(group)), strict=True):
            marks = [Mark(t.turn + shift, t.ert, t.ert_ci, t.reached < t.runs) for t in cell.turns]
            plot.series(panel, looks[cell.solver], marks)
        whole_axis(panel.xaxis, 12 // plot.crowding)
        log_axis(panel.yaxis)
    caption = (
        "Evaluations for each run that reached its goal, with 95% bootstrap intervals. Few games"
        " last to the latest turns."
    )
    return Chart("ert-by-turn", "ERT by turn", caption + cut, plot.finish("Turn", "ERT"))


def _ratios(searches: Searches, looks: Looks) -> Chart:
    boards, cut = _boards(searches)
    solvers = list(dict.fromkeys(cell.solver for group in boards.values() for cell, _ in group))
    ratios = {
        board: [(cell.solver, cell.difference) for cell, _ in group if cell.difference]
        for board, group in boards.items()
    }
    timed = {name for own in ratios.values() for name, gap in own if gap.measure == "seconds"}
    names, row_height = row_names(
        f"{looks[s].name} (by time)" if s in timed else looks[s].name for s in solvers
    )
    plot = Plot(
        [f"{board}\nagainst {looks[own[0][1].baseline].name}" for board, own in ratios.items()],
        columns=min(narrowed(2), len(boards)),
        height=0.8 + row_height * len(solvers),
        losses=("some pairs censored", ""),
        sharey=True,
    )
    for own, panel in zip(ratios.values(), plot.panels, strict=True):
        panel.axvline(1, color=GREY, linewidth=0.8, zorder=1)
        for solver, gap in own:
            mark = Mark(solvers.index(solver), gap.ratio, gap.ci, bool(gap.censored))
            plot.marks(panel, looks[solver], [mark], sideways=True)
        panel.set_yticks(range(len(solvers)), names)
        panel.set_ylim(len(solvers) - 0.5, -0.6)
        low, high = panel.get_xlim()
        if high > 2 * low:  # A narrower range holds too few round numbers, and looks the same.
            log_axis(panel.xaxis, ticks=10 // plot.crowding)
    caption = (
        "The geometric mean of a search's cost over the baseline's on the same positions, with 95%"
        " intervals, uncorrected. Left of 1 is better."
    )
    return Chart("ratios", "Paired ratios", caption + cut, plot.finish("Cost over the baseline's"))


def _curve(
    plot: Plot, panel: Axes, look: Look, x: list[float] | list[int], y: list[float], **more: Any
) -> None:
    style = plot.key(look.name, look.number, **look.line)
    panel.plot(x, y, markevery=(0.02 * (look.number % 8), 0.16), markersize=3, **style | more)


def _share_axis(panel: Axes) -> None:
    panel.set_ylim(-0.02, 1.02)
    panel.yaxis.set_major_formatter(PercentFormatter(1))
