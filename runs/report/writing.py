"""`write_report`: the figures, the tables and the page, from one or more folders of results."""

from base64 import b64encode
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from common import InputError
from runs.records import Record, board_of
from runs.registry import spell
from runs.report.figures import Source, all_charts
from runs.report.owning import CELLS, PAGE, replace_report
from runs.report.panels import rendered
from runs.report.results import Results, load_results
from runs.report.style import inches, looks_of
from runs.report.tables import Column, Table, as_csv
from runs.report.text import counted, template
from runs.study.settings import fixed_settings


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
    if not isinstance(source, Results):
        results = load_results(source, baseline, adjust=adjust, jobs=jobs)
    elif out is None or (baseline, adjust) != (None, None):
        raise InputError("with Results, give out; the baseline is already theirs, as is adjust")
    else:
        results = source
    if (folder := Path(out or results.folders[0].path)).is_file():
        raise InputError(f"{folder} is a file, not a folder")

    results.keep_evidence(folder)
    files, figures, images = {}, [], {}
    for name, title, caption, figure in all_charts(results, width, published):
        for format in ("svg", "pdf", "png") if png else ("svg", "pdf"):
            files[f"figures/{name}.{format}"] = rendered(figure, format)
        figures.append({"name": name, "title": title, "caption": caption})
        images[name] = b64encode(files[f"figures/{name}.svg"]).decode()

    tables = [table for kind in results.kinds for table in results.findings(kind).tables()]
    tables = [table for table in (*tables, _solvers(results)) if table.rows]
    texts = {CELLS: _cells_csv(results)}
    for table in tables:
        for format, write in (("csv", table.csv), ("md", table.markdown), ("tex", table.latex)):
            texts[f"tables/{table.name}.{format}"] = write()
    texts[PAGE] = template("page.html").render(
        _about(results), figures=figures, images=images, tables=tables, png=png, width=width
    )
    files |= {name: text.encode("utf-8", "replace") for name, text in texts.items()}
    replace_report(folder, files)
    drawn = [folder / "figures" / f"{name}.svg" for name in images]
    sheets = [folder / "tables" / f"{table.name}.csv" for table in tables]
    return Report(results, folder / PAGE, drawn, sheets)


def _about(results: Results) -> Record:
    """What the page says beside its figures and tables."""
    studies, folders = results.manifests, results.folders
    titles = dict.fromkeys(study["title"] for study in studies if study.get("title"))
    settings = (name for folder in folders for name in fixed_settings(folder.kind.study))
    return {
        "title": "; ".join(titles) or "Codebreaker Lab report",
        "headlines": [_headline(results, kind) for kind in results.kinds],
        "alerts": results.alerts(),
        "looks": looks_of(results.labels),
        "studies": studies,
        "folders": [folder.path.resolve().name for folder in folders],
        "settings": list(dict.fromkeys(settings)),
    }


def _headline(results: Results, name: str) -> str:
    entries = results.findings(name).entries
    kind, done = entries[0].folder.kind, sum(each.tally.statuses.total() for each in entries)
    labels = counted(len({each.cell[kind.names[-1]] for each in entries}), kind.names[-1])
    boards = counted(len({board_of(each.cell) for each in entries}), "board")
    return f"{counted(done, kind.number)} by {labels} on {boards}."


def _solvers(results: Results) -> Table:
    rows = []
    for label, look in looks_of(results.labels).items():
        described = results.solvers.get(label, {})
        options = ", ".join(f"{k}={spell(v)}" for k, v in described.get("options", {}).items())
        row = {"number": look.number, "solver": label, "class": described.get("class")}
        rows.append(row | {"options": options})
    columns = [Column("number", "No.", str)]
    columns += [Column(key, key.title()) for key in ("solver", "class", "options")]
    note = "A figure adds the number to a label that it shortens or cannot draw."
    return Table("solvers", "Solvers", columns, rows, note)


def _cells_csv(results: Results) -> str:
    """Every field of every cell, with nested ones spread over columns."""
    cells = results.as_json()["cells"]
    nested = {key for cell in cells for key, value in cell.items() if isinstance(value, dict)}
    rows = [dict(_flat(cell)) for cell in cells]
    keys = dict.fromkeys(key for row in rows for key in row if key not in nested)
    return as_csv(list(keys), rows)


def _flat(fields: Mapping[Any, Any], prefix: str = "") -> Iterator[tuple[str, object]]:
    """Lists and histograms are left out. They are too long, and have tables of their own."""
    for key, value in fields.items():
        if isinstance(key, int) or isinstance(value, list):
            continue
        if key == "ci" or key.endswith("_ci"):
            value = dict(zip(("low", "high"), value or (None, None), strict=True))
        if isinstance(value, dict):
            yield from _flat(value, f"{prefix}{key}_")
        else:
            yield prefix + key, value
