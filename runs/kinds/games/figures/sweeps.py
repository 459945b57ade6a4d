"""Guesses as one of a solver's options varies."""

import math
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from matplotlib.axes import Axes

from runs.kinds.games.cells import Cell
from runs.kinds.games.figures.basics import heading, luck_label, mean_mark
from runs.records import Record, grouped
from runs.registry import SOLVERS, spell
from runs.report.charts import MOST_PANELS, Chart, spread
from runs.report.panels import Plot, dodges
from runs.report.style import DASHES, Looks, Style
from runs.report.text import shorten
from runs.report.ticks import log_axis, name_ticks, number


class Sweep(NamedTuple):
    """Solvers of one class that differ in `option`, or PART.NAME, alone. `values` is by label."""

    option: str
    values: dict[str, Any]
    held: str


class Line(NamedTuple):
    """A sweep on one board."""

    sweep: Sweep
    cells: list[Cell]


def find_sweeps(solvers: Mapping[str, Record]) -> Iterator[list[Sweep]]:
    """The sweeps of each class and option. `held` has the other options that tell them apart."""
    for labels in grouped(solvers, lambda label: solvers[label]["class"]).values():
        values = {s: solvers[s].get("parameters", {}) | solvers[s]["options"] for s in labels}
        for option in dict.fromkeys(key for label in labels for key in values[label]):
            spelt = {s: _spelt(solvers[s], option) for s in labels if option in values[s]}
            others = {
                s: tuple(v for k, v in own.items() if k != option) for s, own in spelt.items()
            }
            lines = grouped(spelt, others.__getitem__).items()
            swept = {k: line for k, line in lines if len({spelt[s][option] for s in line}) > 1}
            common = set.intersection(*map(set, swept)) if swept else set()
            yield [
                Sweep(
                    option,
                    {label: values[label][option] for label in line},
                    ", ".join(each for each in held if each not in common),
                )
                for held, line in swept.items()
            ]


def sweeps(cells: list[Cell], solvers: Mapping[str, Record], looks: Looks) -> Iterator[Chart]:
    panels = [lines for found in find_sweeps(solvers) for lines in _panels(found, cells)]
    if not panels:
        return
    keyed = max(sum(bool(line.sweep.held) for line in lines) for lines in panels)
    panels, cut = spread(panels, MOST_PANELS // 2 if keyed else MOST_PANELS)
    firsts = [lines[0].cells[0] for lines in panels]
    names = {path.rpartition(".")[2]: name for name, path in SOLVERS.items()}
    kinds = (solvers[cell.solver]["class"] for cell in firsts)
    plot = Plot([f"{names.get(k, k)} on {heading(c)}" for k, c in zip(kinds, firsts, strict=True)])
    plot.grow(0.1 * keyed * math.ceil(len(panels) / plot.columns))
    for panel, lines in zip(plot.panels, panels, strict=True):
        _draw(plot, panel, lines, looks)
    for alike in grouped(range(len(panels)), lambda at: firsts[at].setting).values():
        for at in alike[1:]:  # One scale for a board, so that effects can be compared.
            plot.panels[at].sharey(plot.panels[alike[0]])
        plot.panels[alike[0]].autoscale(axis="y")
    caption = (
        "Mean guesses, with 95% intervals, as one option varies. A line joins"
        " solvers whose other options agree; each point has its solver's colour. Up to six values"
        " stand evenly spaced, not to scale."
    )
    label = luck_label(
        "Mean guesses", (c for lines in panels for line in lines for c in line.cells)
    )
    figure = plot.finish(plot.panels[0].get_xlabel() if len(panels) == 1 else "", label)
    yield Chart("sweeps", "Parameter sweeps", caption + cut, figure)


def _spelt(solver: Record, option: str) -> dict[str, str]:
    """The options, with the part that `option` belongs to taken apart into its parameters."""
    part, parameters = option.partition(".")[0], solver.get("parameters", {})
    own = {key: parameters[key] for key in parameters if key.partition(".")[0] == part}
    if option in own and option == part:  # Its parameters go with it, and have their own sweeps.
        own = {part: own[part]}
    return {key: f"{key}={spell(value)}" for key, value in (solver["options"] | own).items()}


def _panels(found: list[Sweep], cells: list[Cell]) -> Iterator[list[Line]]:
    """For each board, its lines, as many to a panel as there are kinds of dashes."""
    sweep_of = {label: at for at, sweep in enumerate(found) for label in sweep.values}
    played = sorted((cell for cell in cells if cell.solver in sweep_of), key=lambda cell: cell.size)
    for board in grouped(played, lambda cell: cell.setting).values():
        parts = grouped(board, lambda cell: sweep_of[cell.solver]).items()
        lines = [Line(found[at], own) for at, own in parts if len(own) > 2]
        yield from (lines[at : at + len(DASHES)] for at in range(0, len(lines), len(DASHES)))


def _draw(plot: Plot, panel: Axes, lines: list[Line], looks: Looks) -> None:
    values = list(dict.fromkeys(line.sweep.values[c.solver] for line in lines for c in line.cells))
    numeric = all(type(value) in (int, float) for value in values)
    # A few values stand evenly, each with its label. Many get a true scale.
    scaled = numeric and len(values) > 6
    values = sorted(values) if numeric else values
    places = {value: value if scaled else at for at, value in enumerate(values)}
    apart = dodges(len(lines), 0 if scaled else 0.03 * len(values))
    for (sweep, cells), dashes, dodge in zip(lines, DASHES, apart, strict=False):
        marks = [mean_mark(places[sweep.values[cell.solver]] + dodge, cell) for cell in cells]
        for mark, cell in zip(marks, cells, strict=True):
            plot.marks(panel, looks[cell.solver], [mark])
        won = sorted((mark.at, mark.value) for mark in marks if mark.value is not None)
        style: Style = {"color": "#888888", "linestyle": dashes, "linewidth": 0.8, "zorder": 1}
        label = shorten(sweep.held, 90 // plot.crowding)
        panel.plot([at for at, _ in won], [mean for _, mean in won], label=label, **style)
    if any(line.sweep.held for line in lines):
        plot.own_legend(panel)
    panel.set_xlabel(shorten(lines[0].sweep.option, 24))
    panel.margins(0.08)
    if not scaled:
        name = number if numeric else spell
        name_ticks(panel, [name(value) for value in values], room=78 // plot.crowding)
    elif values[-1] >= 30 * values[0] > 0:
        log_axis(panel.xaxis, ticks=9 // plot.crowding + 1)
    else:
        panel.locator_params(axis="x", nbins=9 // plot.crowding + 1)
