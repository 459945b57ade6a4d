"""One game's searches, turn by turn."""

import logging
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from common import InputError
from common.errors import quote
from runs.kinds.games.convergence import MEASURES, TracedSearch, searches
from runs.kinds.games.traces import NO_GENERATIONS
from runs.report.panels import Plot, ReportFigure, save
from runs.report.style import COLOURS, GREY, house_style, inches
from runs.report.text import shorten
from runs.report.ticks import wide_axis

_SUFFIXES = (".svg", ".pdf", ".png")


def plot_trace(
    details: Iterable[Mapping[str, Any]],
    path: str | Path | None = None,
    *,
    width: float | str = "page",
) -> ReportFigure:
    """Draw the generations in a game's `Move.details`. `width` is as for `draw_figure`.

    With a `path`, the figure is also saved, as SVG, PDF or PNG by the suffix.
    """
    if path is not None:
        require_plot_path(path)
    found = list(searches(details))
    with house_style("".join(name for search in found for name in search.operators), inches(width)):
        figure = (_draw(found) if found else _blank()).finish()
        if path is None:
            figure.draw_without_rendering()  # Ticks take their style when first drawn.
        else:
            save(figure, Path(path))
    return figure


def require_plot_path(path: str | Path) -> None:
    """Refuse a place where `plot_trace` could not write."""
    if not Path(path).parent.is_dir():
        raise InputError(f"the folder of the plot {quote(str(path))} does not exist")
    if Path(path).suffix.lower() not in _SUFFIXES:
        raise InputError(f"a plot's name must end in .svg, .pdf or .png, not {quote(str(path))}")


def _blank() -> Plot:
    logging.getLogger("codebreaker").warning(NO_GENERATIONS)
    plot = Plot([NO_GENERATIONS], height=0.2)
    plot.panels[0].set_axis_off()
    return plot


def _draw(found: list[TracedSearch]) -> Plot:
    credited = any(search.operators for search in found)
    labels = ["Fitness", "Diversity", "Eligible codes", "Codes credited"][: 4 if credited else 3]
    plot = Plot([""] * len(labels), columns=1, height=1.45)
    fitness, diversity, eligible, lowest = *plot.panels[:3], plot.panels[-1]
    lines = {
        "best": (fitness, plot.key("best fitness", color="black")),
        "mean": (fitness, plot.key("mean fitness", color=GREY, linestyle=(0, (3, 1.5)))),
        "diversity": (diversity, {"color": "black"}),
        "eligible": (eligible, {"color": "black"}),
    }
    # Every turn gets the same width, or the long last search would squeeze out the others.
    for search in found:
        count = len(search.values)
        across = search.turn + (np.linspace(-0.42, 0.42, count) if count > 1 else np.zeros(1))
        for measure, (panel, style) in lines.items():
            values = search.values[:, MEASURES.index(measure)]
            panel.plot(across, values, marker="o" if count == 1 else "", markersize=2.5, **style)
    if credited:
        _draw_credit(plot, lowest, found)
    named = found[:: 1 + len(found) * plot.crowding // 16]
    for panel, label in zip(plot.panels, labels, strict=True):
        panel.set(ylabel=label, xlim=(found[0].turn - 0.5, found[-1].turn + 0.5), xticks=[])
        panel.set_ylim(bottom=-0.03 * panel.get_ylim()[1])
        for search in found[::2]:
            panel.axvspan(search.turn - 0.5, search.turn + 0.5, color="#f4f4f4", zorder=0, lw=0)
    diversity.set_ylim(top=max(1, diversity.get_ylim()[1]))
    for panel in plot.panels[2:]:
        wide_axis(panel.yaxis)
    ticks = [f"{search.turn}\n({len(search.values):,})" for search in named]
    lowest.set_xticks([search.turn for search in named], ticks)
    lowest.set_xlabel("Turn (its generations, from left to right)")
    plot.figure.align_ylabels()
    return plot


def _draw_credit(plot: Plot, panel: Axes, found: list[TracedSearch]) -> None:
    """Side by side, not stacked: several operators can share one code."""
    names = list(dict.fromkeys(name for search in found for name in search.operators))
    turns, width = np.array([search.turn for search in found]), 0.84 / max(1, len(names))
    for at, name in enumerate(names):
        colour = COLOURS[at % len(COLOURS)]
        plot.key(shorten(name, 24), color=colour, marker="s", markersize=6, linestyle="none")
        heights = [search.operators[name] for search in found]
        panel.bar(turns - 0.42 + at * width, heights, width, align="edge", color=colour)
