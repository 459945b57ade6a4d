"""How the searches converge."""

from collections.abc import Iterator

from runs.kinds.games.cells import Cell
from runs.kinds.games.convergence import Convergence, Curve
from runs.kinds.games.figures.basics import by_setting, heading, leading
from runs.report.charts import Chart
from runs.report.panels import Plot, narrowed
from runs.report.style import Looks
from runs.report.ticks import log_axis, whole_axis, wide_axis

_SHOWN = {"best": "Best fitness so far", "diversity": "Diversity", "eligible": "Eligible codes"}
_CAPTION = (
    "Means over every turn's search, with 95% bands that take a game as one observation. A search"
    " that has ended keeps its last values. A fitness of 0 fits every row. A solver that lost games"
    " has no curve, since it never made their last searches."
)


def convergence_curves(cells: list[Cell], traced: Convergence, looks: Looks) -> Iterator[Chart]:
    """By generations, and by evaluations, which is fair to populations of different sizes."""
    for name, cost, curves in (
        ("convergence", "generations", {k: c.by_generations for k, c in traced.items()}),
        ("convergence-cost", "evaluations", {k: c.by_evaluations for k, c in traced.items()}),
    ):
        drawn = {key for key, curve in curves.items() if len(curve.mean("best")[0])}
        kept, few = leading([c for c in cells if c.won_all and (c.setting, c.solver) in drawn])
        if kept:
            groups, cut = by_setting(kept, 4 if narrowed(3) == 3 else 2, "boards")
            figure = _draw(groups, curves, looks).finish(f"{cost.title()} in the turn")
            yield Chart(name, f"Convergence by {cost}", _CAPTION + few + cut, figure)


def _draw(groups: list[list[Cell]], curves: dict[tuple[str, str], Curve], looks: Looks) -> Plot:
    titles = [title for group in groups for title in (heading(group[0]), "", "")]
    plot = Plot(titles, columns=3) if narrowed(3) == 3 else Plot(titles, columns=1, height=1.35)
    panels = iter(plot.panels)
    for group in groups:
        for (measure, label), panel in zip(_SHOWN.items(), panels, strict=False):
            for cell in group:
                look = looks[cell.solver]
                style = plot.key(look.name, look.number, **look.line)
                curve = curves[cell.setting, cell.solver]
                costs, means = curve.mean(measure)
                panel.plot(costs, means, markevery=[0, -1], markersize=3, **style)
                panel.fill_between(costs, *curve.band(measure), color=look.colour, alpha=0.18, lw=0)
            panel.set_ylabel(label)
            scale = log_axis if panel.xaxis.get_data_interval()[1] > 10 else whole_axis
            scale(panel.xaxis, ticks=4)
            if measure == "eligible":
                wide_axis(panel.yaxis)
    return plot
