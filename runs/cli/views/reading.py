"""How a history was read: the lines that were skipped, and other readings that would fit."""

from collections.abc import Iterator, Sequence

from common.errors import quote
from common.notation.text import Line
from runs.cli.output import err


def skipped_field(skipped: Sequence[Line]) -> dict[str, object]:
    return {"skipped": [{"line": number, "text": text} for number, text in skipped]}


def skipped_lines(skipped: Sequence[Line]) -> Iterator[str]:
    return (f"Skipped line {number}: {quote(text, 200)}" for number, text in skipped)


def warn_of_skipped(skipped: Sequence[Line]) -> None:
    for line in skipped_lines(skipped):
        err.print(f"Warning: {line[0].lower()}{line[1:]}", style="yellow", soft_wrap=True)


def would_fit(styles: Sequence[str]) -> str:
    flags = " or ".join(f"--feedback {style}" for style in styles)
    return f"Some code would fit if the feedback is meant as under {flags}."
