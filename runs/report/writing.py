"""`write_report`: the figures, the tables and the page, from one or more folders of results."""

from dataclasses import dataclass
from pathlib import Path

from common import InputError
from runs.analysis.results import Results, load_results
from runs.report.convergence import convergence
from runs.report.figures import Source, all_charts, looks_for, style_for
from runs.report.owning import CELLS, PAGE, replace_report
from runs.report.page import Shown, render
from runs.report.panels import rendered
from runs.report.style import inches
from runs.report.summaries import all_tables, cells_csv


@dataclass(frozen=True)
class Report:
    """What was written. `figures` are the SVG files and `tables` the CSV files."""

    results: Results
    page: Path
    figures: list[Path]
    tables: list[Path]


def write_report(
    source: Source,
    out: str | Path | None = None,
    *,
    baseline: str | None = None,
    png: bool = False,
    width: float | str = "page",
    published: bool = True,
    adjust: bool | None = None,
    jobs: int | None = None,
) -> Report:
    """Write report.html, cells.csv, figures/ and tables/ into `out`, or else the first folder.

    Figures are SVG and PDF, and with `png` also PNG. An earlier report there is removed, so that
    no file outlives its data. If any other file is in the way, or one of those was edited, nothing
    is written. `adjust` and `jobs` are as for `load_results`, and `width` and `published` as for
    `draw_figure`.
    """
    width = inches(width)
    if isinstance(source, Results):
        if out is None or (baseline, adjust) != (None, None):
            raise InputError("with Results, give out; the baseline is already theirs, as is adjust")
        results, folder, names = source, Path(out), []
    else:
        folders = [source] if isinstance(source, str | Path) else list(source)
        results = load_results(folders, baseline, adjust=adjust, jobs=jobs)
        folder = Path(out or folders[0])
        names = [path.name for path in dict.fromkeys(Path(each).resolve() for each in folders)]
    if folder.is_file():
        raise InputError(f"{folder} is a file, not a folder")

    looks, traced = looks_for(results), convergence(results.records("games"))
    shown, files = [], {}
    with style_for(results, looks, width):
        for chart in all_charts(results, looks, traced, published):
            for format in ("svg", "pdf", "png") if png else ("svg", "pdf"):
                files[f"figures/{chart.name}.{format}"] = rendered(chart.figure, format)
            svg = files[f"figures/{chart.name}.svg"]
            shown.append(Shown(chart.name, chart.title, chart.caption, svg))

    tables, texts = all_tables(results, looks, traced), {CELLS: cells_csv(results)}
    for table in tables:
        for format, spell in (("csv", table.csv), ("md", table.markdown), ("tex", table.latex)):
            texts[f"tables/{table.name}.{format}"] = spell()
    texts[PAGE] = render(results, names, looks, shown, tables, png, width)
    files |= {name: text.encode("utf-8", "replace") for name, text in texts.items()}
    replace_report(folder, files)
    figures = [folder / "figures" / f"{each.name}.svg" for each in shown]
    sheets = [folder / "tables" / f"{table.name}.csv" for table in tables]
    return Report(results, folder / PAGE, figures, sheets)
