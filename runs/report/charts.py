"""What a chart is, and how much of the results one can hold."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeVar

from runs.report.panels import ReportFigure, share_of_page
from runs.report.text import fold

T = TypeVar("T")

# What one figure can show legibly. The tables leave nothing out.
MOST_SOLVERS = 24
MOST_PANELS = 24
_NAME_WIDTH = 44  # Characters, at the width of a page. Longer names would crowd out the data.


class Chart(NamedTuple):
    name: str
    title: str
    caption: str
    figure: ReportFigure


def spread(items: Sequence[T], most: int, what: str = "panels") -> tuple[list[T], str]:
    """At most `most` of `items`, from the first to the last, and a caption's words if any went."""
    if len(items) <= most:
        return list(items), ""
    kept = [items[round(n * (len(items) - 1) / max(1, most - 1))] for n in range(most)]
    return kept, f" Only {most} of {len(items):,} {what} are drawn, evenly spread."


def row_names(names: Iterable[str]) -> tuple[list[str], float]:
    """`names` folded to suit the width of the figure, and the inches that a row then needs."""
    folded = [fold(name, int(_NAME_WIDTH * min(1, share_of_page()))) for name in names]
    return folded, 0.25 if any("\n" in name for name in folded) else 0.15
