"""The figures of a report, drawn one at a time: to be saved, or to be handed to a program."""

from collections.abc import Generator
from contextlib import closing

from common.errors import unknown
from runs.report.charts import Chart
from runs.report.panels import ReportFigure
from runs.report.results import Folders, Results, load_results
from runs.report.style import house_style, inches, looks_of

Source = Results | Folders


def draw_figure(
    source: Source, name: str, *, width: float | str = "page", published: bool = True
) -> ReportFigure:
    """The report's figure of that `name`, such as "means", as a Matplotlib `Figure`.

    `width` is in inches, or "page", or "column" for one of two in an ACM paper. Without
    `published`, the means that others measured are left out.
    """
    names = []
    with closing(all_charts(source, width, published)) as charts:
        for chart in charts:
            if chart.name == name:
                return _finished(chart)
            names.append(chart.name)
    raise unknown("figure", name, names)


def draw_figures(
    source: Source, *, width: float | str = "page", published: bool = True
) -> dict[str, ReportFigure]:
    """As `draw_figure`, for every figure that the results support, by name."""
    return {chart.name: _finished(chart) for chart in all_charts(source, width, published)}


def all_charts(
    source: Source, width: float | str = "page", published: bool = True
) -> Generator[Chart]:
    """Every chart that the results support. The house style holds until the last is taken."""
    width = inches(width)
    results = source if isinstance(source, Results) else load_results(source)
    names = {str(name) for folder in results.folders for key in folder.cells for name in key}
    with house_style("".join({*names, *results.labels}), width):
        for kind in results.kinds:
            yield from results.findings(kind).charts(looks_of(results.labels), published)


def _finished(chart: Chart) -> ReportFigure:
    chart.figure.caption = chart.caption
    chart.figure.draw_without_rendering()  # Ticks take their style when first drawn.
    return chart.figure
