"""The HTML page. It loads nothing: styles and figures are inside it."""

from base64 import b64encode
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from runs.analysis.results import Results
from runs.records import board_of
from runs.report.style import Looks
from runs.report.tables import Table


class Shown(NamedTuple):
    """A drawn figure."""

    name: str
    title: str
    caption: str
    svg: bytes

    @property
    def address(self) -> str:
        # As an image and not inline, so that figures' ids and styles cannot clash.
        return "data:image/svg+xml;base64," + b64encode(self.svg).decode()


def render(
    results: Results,
    folders: list[str],
    looks: Looks,
    figures: list[Shown],
    tables: list[Table],
    png: bool,
    width: float,
) -> str:
    """`folders` has the name of each study's folder, where they are known."""
    cells, checks, studies = results.cells, results.check_cells, results.manifests
    games, checked = sum(cell.games for cell in cells), sum(cell.instances for cell in checks)
    searches = results.bench_cells
    runs, failed = (sum(getattr(cell, name) for cell in searches) for name in ("runs", "errors"))
    titles = dict.fromkeys(str(study["title"]) for study in studies if study.get("title"))
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["counted"] = lambda n, noun: f"{n:,} {noun}{'s' * (n != 1)}"
    return environment.get_template("page.html").render(
        title="; ".join(titles) or "Codebreaker Lab report",
        games=games,
        solvers=len({cell.solver for cell in cells}),
        boards=len({board_of(vars(cell)) for cell in cells}),
        errors=sum(cell.errors for cell in cells),
        lost=sum(sum(cell.losses.values()) for cell in cells),
        skipped=sum(bool(cell.skipped) for cell in cells),
        checks=checked,
        unknown=sum(cell.unknown for cell in checks),
        wrong=sum(cell.wrong for cell in checks),
        notices=results.notices,
        runs=runs,
        searches=len({cell.solver for cell in searches if cell.runs}),
        failed_runs=failed,
        studies=studies,
        folders=folders,
        png=png,
        width=width,
        looks=looks,
        figures=figures,
        tables=tables,
    )
