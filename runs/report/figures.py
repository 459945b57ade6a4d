"""The figures of a report, drawn one at a time: to be saved, or to be handed to a program."""

from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager
from pathlib import Path

from common.errors import unknown
from runs.analysis.results import Results, load_results
from runs.report.charts import (
    bench,
    best,
    checks,
    codemakers,
    forests,
    grids,
    guesses,
    scaling,
    searches,
    sweeps,
)
from runs.report.charts.basics import Chart
from runs.report.convergence import Convergence, convergence
from runs.report.panels import ReportFigure
from runs.report.references import References
from runs.report.style import Looks, house_style, inches, looks_of

Source = Results | str | Path | Iterable[str | Path]


def draw_figure(
    source: Source, name: str, *, width: float | str = "page", published: bool = True
) -> ReportFigure:
    """The report's figure of that `name`, such as "means", as a Matplotlib `Figure`.

    `width` is in inches, or "page", or "column" for one of two in an ACM paper. Without
    `published`, the means that others measured are left out.
    """
    return _drawn(source, width, published, name)[name]


def draw_figures(
    source: Source, *, width: float | str = "page", published: bool = True
) -> dict[str, ReportFigure]:
    """As `draw_figure`, for every figure that the results support, by name."""
    return _drawn(source, width, published, None)


def all_charts(
    results: Results, looks: Looks, traced: Convergence, published: bool = True
) -> Iterator[Chart]:
    """Every chart that the results support. Call it in their `style_for`."""
    if cells := [cell for cell in results.cells if cell.games > cell.errors]:
        studies = [study for study in results.manifests if study["kind"] == "games"]
        limits = {study["time_limit"] for study in studies if study.get("time_limit")}
        references = References(results.solvers, published)
        yield from scaling.by_size(cells, limits, looks, references)
        yield from grids.by_colours(cells, looks, references)
        yield from best.best_map(cells, looks)
        yield from codemakers.codemakers(cells, looks)
        yield from forests.means(cells, looks, references)
        yield from forests.differences(cells, looks)
        yield from guesses.ecdf(cells, looks)
        yield from guesses.guesses_against_time(cells, looks)
        yield from sweeps.sweeps(cells, results.solvers, looks)
        yield from searches.convergence_curves(cells, traced, looks)
    yield from checks.check_charts(results.check_cells, results.records("checks"), looks)
    yield from bench.bench_charts(results.bench_runs, looks)


def looks_for(results: Results) -> Looks:
    labels = [c.solver for c in results.cells] + [c.method for c in results.check_cells]
    return looks_of(labels + [cell.solver for cell in results.bench_cells])


def style_for(results: Results, looks: Looks, width: float) -> AbstractContextManager[None]:
    settings = [c.setting for c in results.cells] + [c.source for c in results.check_cells]
    return house_style("".join({*looks, *settings}), width)


def _drawn(
    source: Source, width: float | str, published: bool, only: str | None
) -> dict[str, ReportFigure]:
    width = inches(width)
    results = source if isinstance(source, Results) else load_results(source)
    looks, traced = looks_for(results), convergence(results.records("games"))
    figures, names = {}, []
    with style_for(results, looks, width):
        for name, _, caption, figure in all_charts(results, looks, traced, published):
            names.append(name)
            if only in (None, name):
                figure.caption, figures[name] = caption, figure
                figure.draw_without_rendering()  # Ticks take their style when first drawn.
            if only == name:
                break
    if only is not None and only not in figures:
        raise unknown("figure", only, names)
    return figures
