"""What MkDocs adds to the pages: the README, the changelog, and references made from the code."""

import re
from collections.abc import Iterator
from inspect import cleandoc
from pathlib import Path

import typer
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page

from runs import list_solvers, parse_solver
from runs.cli.app import program
from runs.registry import spell

DOCS = Path(__file__).resolve().parent


def on_files(files: Files, config: MkDocsConfig) -> None:
    for page, source in {"index.md": "README.md", "changelog.md": "CHANGELOG.md"}.items():
        text = (DOCS.parent / source).read_text(encoding="utf-8")
        text = text.replace("](docs/", "](").replace("](CHANGELOG.md", "](changelog.md")
        files.append(File.generated(config, page, content=text))


def on_page_markdown(markdown: str, page: Page, **_: object) -> str:
    folder = (DOCS / page.file.src_uri).parent

    def unless_outside(link: re.Match[str]) -> str:
        """The site holds no source files, so a link to one becomes its text."""
        return link[0] if (folder / link[2]).resolve().is_relative_to(DOCS) else link[1]

    markdown = re.sub(r"\[([^]]+)\]\((\.\./[^)]+)\)", unless_outside, markdown)
    markdown = re.sub(r"^(```\w+) file=(\S+)$", r'\1 title="\2"', markdown, flags=re.MULTILINE)
    for mark, lines in {"<!-- commands -->": commands, "<!-- solvers -->": solvers}.items():
        if mark in markdown:
            markdown = markdown.replace(mark, "\n".join(lines()))
    return markdown


def commands() -> Iterator[str]:
    for name, command in program().commands.items():
        context = typer.Context(command, info_name=f"codebreaker {name}", terminal_width=88)
        yield f"## {name}\n\n```text\n{command.get_help(context)}\n```\n"


def solvers() -> Iterator[str]:
    for listing in list_solvers():
        solver = type(parse_solver(listing.name))
        package = solver.__module__.partition(".")[0]
        yield f"## {listing.name}\n\n{cleandoc(solver.__doc__)}\n"
        yield f"In Python it is `{package}.{solver.__name__}`.\n"
        yield "| Option | Default | Meaning | Takes |\n|---|---|---|---|"
        for key, option in listing.options.items():
            default = spell(option["default"])
            yield f"| `{key}` | `{default}` | {option['help']} | {option['accepts']} |"
        yield ""
