"""`write_report`: the figures, the tables and the page, from one or more folders of results."""

from dataclasses import dataclass
from pathlib import Path

from common import InputError
from common.writing import write_text
from runs.analysis.results import Results, load_results
from runs.report.convergence import convergence
from runs.report.figures import Source, all_charts, looks_for, style_for
from runs.report.page import Shown, linked_files, render
from runs.report.panels import save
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

    Figures are SVG and PDF, and with `png` also PNG. Those that an earlier report wrote there
    and this one lacks are removed, so that none outlives its data. `adjust` and `jobs` are as for
    `load_results`, and `width` and `published` as for `draw_figure`.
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
    for part in ("figures", "tables"):
        (folder / part).mkdir(parents=True, exist_ok=True)

    looks, traced = looks_for(results), convergence(results.records("games"))
    shown, suffixes = [], [".svg", ".pdf"] + [".png"] * png
    with style_for(results, looks, width):
        for chart in all_charts(results, looks, traced, published):
            path = folder / "figures" / f"{chart.name}.svg"
            for suffix in suffixes:
                save(chart.figure, path.with_suffix(suffix))
            shown.append(Shown(chart.name, chart.title, chart.caption, path))

    tables = all_tables(results, looks, traced)
    for table in tables:
        for suffix, spell in ((".csv", table.csv), (".md", table.markdown), (".tex", table.latex)):
            write_text(folder / "tables" / (table.name + suffix), spell())
    write_text(folder / "cells.csv", cells_csv(results))
    page = render(results, names, looks, shown, tables, png, width)
    _remove_outdated(folder, page)
    write_text(folder / "report.html", page)
    sheets = [folder / "tables" / f"{table.name}.csv" for table in tables]
    return Report(results, folder / "report.html", [each.svg for each in shown], sheets)


def _remove_outdated(folder: Path, page: str) -> None:
    if (earlier := folder / "report.html").is_file():
        for name in linked_files(earlier.read_text("utf-8", "replace")) - linked_files(page):
            (folder / name).unlink(missing_ok=True)
