"""The satisfiable share of random instances, with the threshold and its prediction."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from runs.kinds.checks.threshold import Threshold
from runs.report.charts import MOST_PANELS, Chart, spread
from runs.report.panels import Plot
from runs.report.style import COLOURS, Style
from runs.report.ticks import whole_axis

_BLUE, _RED = COLOURS[:2]
_DOTS: Style = {"color": "black", "marker": "o", "linewidth": 0.6}


def threshold_chart(thresholds: Sequence[Threshold]) -> Chart:
    drawn, cut = spread(thresholds, MOST_PANELS)
    plot = Plot([f"random {each.setting}" for each in drawn], sharey=True)
    for found, panel in zip(drawn, plot.panels, strict=True):
        _draw(plot, panel, found)
    caption = (
        "The share of random instances that are satisfiable, and the rows at which it passes one"
        " half. A bar spans what the undecided instances leave open. Rows far past the threshold"
        " are left out."
    )
    figure = plot.finish("Rows", "Satisfiable")
    return Chart("threshold", "Threshold of satisfiability", caption + cut, figure)


def _draw(plot: Plot, panel: Axes, found: Threshold) -> None:
    shares = found.shares
    if found.ci:
        shares = [s for s in shares if s.rows <= 2 * max(found.ci[1], found.first_moment or 0)]
    rows, yes, no, unknown = np.array(shares, dtype=float).T
    total, decided = yes + no + unknown, yes + no > 0
    dots = plot.key("decided instances", 0, **_DOTS)
    panel.plot(rows[decided], yes[decided] / (yes + no)[decided], zorder=3, **dots)
    panel.vlines(rows, yes / total, (yes + unknown) / total, color="black", linewidth=0.9)
    if found.rows:
        panel.axvline(found.rows, **plot.key("threshold", 2, color=_BLUE, linestyle="dotted"))
    if found.ci:
        plot.key("95% interval", 2, color=_BLUE, alpha=0.15, linewidth=7)
        panel.axvspan(*found.ci, color=_BLUE, alpha=0.15, linewidth=0)
    if found.first_moment:
        panel.axvline(found.first_moment, **plot.key("first moment", 3, color=_RED, ls="dashed"))
    panel.set(ylim=(-0.03, 1.03), yticks=[0, 0.5, 1])
    panel.yaxis.set_major_formatter(PercentFormatter(1))
    whole_axis(panel.xaxis, 12 // plot.crowding)
