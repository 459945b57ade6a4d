"""Each method against the baseline, with a point for each instance."""

from collections.abc import Iterator, Mapping

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from runs.kinds.checks.ranking import Trial, Trials, lowest_limit, shared
from runs.report.charts import MOST_PANELS, Chart, spread
from runs.report.panels import Plot, narrowed
from runs.report.style import COLOURS, GREY, Looks, Style
from runs.report.ticks import log_axis

_POINTS = 2000
_MARKS: dict[str, Style] = {
    "satisfiable": {"color": COLOURS[0], "marker": "o", "markerfacecolor": "none"},
    "unsatisfiable": {"color": COLOURS[1], "marker": "x"},
    "undecided by both": {"color": GREY, "marker": "s"},
}

Pair = tuple[Trial, Trial]


def scatter(methods: Mapping[str, Trials], baseline: str, looks: Looks) -> Iterator[Chart]:
    base = methods[baseline]
    paired = {label: _pairs(base, own) for label, own in methods.items() if label != baseline}
    if not (labels := [label for label, pairs in paired.items() if pairs]):
        return
    labels, cut = spread(labels, MOST_PANELS)
    columns = narrowed(2 if len(labels) == 4 else min(len(labels), 3))
    plot = Plot([""] * len(labels), columns=columns, height=(3.4, 2.9, 2.05)[columns - 1])
    thinned = ""
    for label, panel in zip(labels, plot.panels, strict=True):
        pairs, fewer = spread(paired[label], _POINTS, "instances")
        thinned = thinned or fewer
        _draw(plot, panel, pairs)
        panel.set(xlabel=looks[baseline].name, ylabel=looks[label].name)
    caption = (
        "CPU time on each instance. Below the diagonal, a method is faster than the baseline;"
        " the dotted lines are a factor of ten. An undecided check lies on a dashed line, at"
        " twice the limit."
    )
    yield Chart("scatter", "Methods against the baseline", caption + cut + thinned, plot.finish())


def _pairs(base: Trials, own: Trials) -> list[Pair]:
    """Without those that a fault ended, or that ran out of a time which is not known."""
    pairs = [(base[instance], own[instance]) for instance in shared([base, own])]
    return [
        pair
        for pair in pairs
        if not any(trial.error or np.isinf(trial.cost(lowest_limit(pair))) for trial in pair)
    ]


def _draw(plot: Plot, panel: Axes, pairs: list[Pair]) -> None:
    limit = lowest_limit(trial for pair in pairs for trial in pair)
    points = np.array([[trial.cost(limit) for trial in pair] for pair in pairs])
    kinds = [next((t.verdict for t in pair if t.decided), "undecided by both") for pair in pairs]
    for order, (kind, mark) in enumerate(_MARKS.items()):
        if kind in kinds:
            style = plot.key(kind, order, linestyle="none", markeredgewidth=0.7, **mark)
            panel.plot(*points[np.array(kinds) == kind].T, zorder=3, **style)
    panel.update_datalim([[points.min() / 1.5] * 2, [points.max() * 1.5] * 2])  # Equal axes.
    for axis in (panel.xaxis, panel.yaxis):
        log_axis(axis, seconds=True, ticks=4)
    ends = np.array(panel.get_xlim())
    panel.set(xlim=ends, ylim=ends, aspect="equal")
    for factor, dashes in ((1, "solid"), (10, "dotted"), (0.1, "dotted")):
        panel.add_artist(Line2D(ends, factor * ends, color=GREY, lw=0.6, ls=dashes))
    if points.max() >= 2 * limit:
        for line in (panel.axhline, panel.axvline):
            line(2 * limit, color=GREY, linewidth=0.6, linestyle="dashed")
