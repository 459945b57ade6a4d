"""Command: report."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from runs.cli import flags

commands = typer.Typer()


@commands.command()
def report(
    folders: Annotated[list[Path], typer.Argument(metavar="DIR", help="Folders of results.")],
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Where to write. [default: the first folder]")
    ] = None,
    baseline: Annotated[
        str | None, typer.Option(help="The solver to compare with. [default: the study's]")
    ] = None,
    png: Annotated[bool, typer.Option("--png", help="Write the figures as PNG too.")] = False,
    ioh: Annotated[
        Path | None, typer.Option(metavar="FILE.zip", help="Export a bench for IOHanalyzer too.")
    ] = None,
    width: Annotated[
        str, typer.Option(metavar="W", help="Of the figures: inches, page, or column (ACM's).")
    ] = "page",
    published: Annotated[bool, typer.Option(help="Draw the means that others published.")] = True,
    adjust: flags.Adjust = None,
    jobs: flags.Jobs = None,
    as_json: flags.Json = False,
) -> None:
    """Write a page of figures and tables from stored results."""
    from runs import export_ioh, write_report
    from runs.cli.output import busy, print_json, say
    from runs.cli.views.studies import show_errors, show_wrong

    with busy("Drawing"):
        written = write_report(
            folders,
            out,
            baseline=baseline,
            png=png,
            width=width,
            published=published,
            adjust=adjust,
            jobs=jobs,
        )
        if ioh:
            export_ioh(written.results, ioh)
    if as_json:
        files = {
            "figures": list(map(str, written.figures)),
            "tables": list(map(str, written.tables)),
        }
        found = written.results.as_json() | {"scaling": asdict(written.results.scaling)}
        return print_json(found | {"page": str(written.page)} | files)
    for kind, paths in (
        (f"Figures (SVG, PDF{', PNG' * png})", written.figures),
        ("Tables (CSV, Markdown, LaTeX)", written.tables),
    ):
        say(f"{kind}: {', '.join(path.stem for path in paths) or 'none'}")
    if ioh:
        say(f"For IOHanalyzer: {ioh}")
    say(f"Open {written.page}", style="bold")
    show_errors(written.results.cells)
    show_wrong(written.results.check_cells)
