"""A table as LaTeX that fits the page."""

import math
from collections.abc import Sequence

from runs.report.text import for_latex, template

# What a page of 6.5 by 9 inches holds at \footnotesize.
_CHARACTERS, _LINES = 104, 55
_NEVER_WRAPPED = 20


def tabular(lines: Sequence[Sequence[str]], numeric: Sequence[bool], comment: str) -> str:
    """The heading and rows in `lines`: a tabular for a float or, past a page, a longtable."""
    wanted = [max(map(len, column)) for column in zip(*lines, strict=True)]
    widths = _widths(wanted, numeric)
    height = sum(
        max(math.ceil(len(text) / width) for text, width in zip(line, widths, strict=True))
        for line in lines
    )
    heading, *rows = (" & ".join(map(_cell, line, numeric)) for line in lines)
    return template("table.tex").render(
        comment=comment,
        long=height > _LINES,
        columns="".join(map(_column, wanted, widths, numeric)),
        heading=heading,
        rows=rows,
    )


def _widths(wanted: list[int], numeric: Sequence[bool]) -> list[float]:
    """In characters. Where the table is too wide, its longest texts share the room that is left."""
    wrapped = {at for at, n in enumerate(wanted) if n > _NEVER_WRAPPED and not numeric[at]}
    room = (
        _CHARACTERS - 2 * len(wanted) - sum(n for at, n in enumerate(wanted) if at not in wrapped)
    )
    if sum(wanted[at] for at in wrapped) <= room:
        return list(wanted)
    unit = room / sum(math.sqrt(wanted[at]) for at in wrapped) if wrapped else 0
    return [max(12, unit * math.sqrt(n)) if at in wrapped else n for at, n in enumerate(wanted)]


def _column(wanted: int, width: float, numeric: bool) -> str:
    if width >= wanted:
        return "r" if numeric else "l"
    return rf">{{\raggedright\arraybackslash}}p{{{width / _CHARACTERS:.2f}\linewidth}}"


def _cell(text: str, numeric: bool) -> str:
    return for_latex(text.replace("-", "−") if numeric else text)
