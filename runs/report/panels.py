"""A figure of panels under one legend, with the marks that all charts share."""

import math
from collections import Counter
from collections.abc import Sequence
from io import BytesIO
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

from matplotlib import rc_context, rcParams
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from common.writing import replacing
from runs.report.style import FILE_STYLE, GREY, WIDTHS, Look, Style
from runs.report.text import fold

HEIGHT = 8.6  # Inches: what a page leaves for the panels.
_LOWEST_PANEL = 1.2
_LINE_CHARACTERS = 104
_UNJOINED: Style = {"linestyle": "none"}
_UNMARKED: Style = {"marker": ""}
_UNDATED = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}


class Mark(NamedTuple):
    """A value at a position. It is `partial` if losses count in it, and None if they hide it."""

    at: float
    value: float | None
    ci: tuple[float, float] | None = None
    partial: bool = False


class ReportFigure(Figure):
    """A `Figure` that shows in a notebook without pyplot, and is saved with real text."""

    caption = ""

    def savefig(self, *arguments: Any, **keywords: Any) -> None:
        with rc_context(FILE_STYLE):
            super().savefig(*arguments, **keywords)

    def _repr_png_(self) -> tuple[bytes, dict[str, int]]:
        image = BytesIO()
        self.savefig(image, format="png", dpi=220)
        return image.getvalue(), {"width": round(110 * self.get_figwidth())}


def share_of_page() -> float:
    """The width that figures are now drawn at, as a share of a page's. Text keeps its size."""
    return float(rcParams["figure.figsize"][0] / WIDTHS["page"])


def narrowed(columns: int) -> int:
    """How many of a page's `columns` the figure has room for."""
    return min(columns, max(1, round(columns * share_of_page())))


class Plot:
    """A panel for each title. `losses` names the partial marks and the missing ones.

    Those stand at the worse edge, which is the far one unless `higher_is_better`.
    `crowding`, from 1 to 4, is about how many panels of this width would fill a page's.
    """

    def __init__(
        self,
        titles: Sequence[str],
        *,
        columns: int | None = None,
        height: float | None = None,
        losses: tuple[str, str] = ("lost games count as the limit + 1", "no figure: games lost"),
        higher_is_better: bool = False,
        **layout: Any,
    ) -> None:
        count, share = len(titles), share_of_page()
        self.columns = columns or narrowed(2 if count == 4 else 4 if count > 12 else min(count, 3))
        self.crowding = min(4, max(1, round(self.columns / share)))
        rows = math.ceil(count / self.columns)
        usual = (3.2, 2.3, 1.8, 1.7)[self.crowding - 1]
        height = height or min(usual, max(HEIGHT / rows, _LOWEST_PANEL))
        size = share * WIDTHS["page"], rows * height + 0.3
        self.figure = ReportFigure(size, layout="constrained")
        grid = self.figure.subplots(rows, self.columns, squeeze=False, **layout).ravel()
        self.panels: list[Axes] = list(grid[:count])
        for spare in grid[count:]:
            spare.remove()
        for lowest in self.panels[-self.columns :]:  # Some stood above a spare.
            lowest.tick_params(labelbottom=True)
        for panel, title in zip(self.panels, titles, strict=True):
            lines = (fold(line, int(88 * share / self.columns)) for line in title.split("\n"))
            panel.set_title("\n".join(lines), loc="left", y=1)  # A given y saves measuring.
        self._losses, self._higher_is_better = losses, higher_is_better
        self._keys: dict[tuple[float, str], Style] = {}
        self._crosses: Counter[tuple[Axes, float]] = Counter()

    def key(self, name: str, order: float = math.inf, **style: Any) -> Style:
        """Enter `style` in the legend, and hand it back for drawing."""
        self._keys.setdefault((order, name), style)
        return style

    def series(self, panel: Axes, look: Look, marks: Sequence[Mark], joined: bool = True) -> None:
        """A solver's marks, and its entry in the legend."""
        style = look.line if joined else look.line | _UNJOINED
        self.key(look.name, look.number, **style)
        if joined:
            values = [math.nan if mark.value is None else mark.value for mark in marks]
            panel.plot([mark.at for mark in marks], values, **style | _UNMARKED)
        self.marks(panel, look, marks)

    def marks(self, panel: Axes, look: Look, marks: Sequence[Mark], sideways: bool = False) -> None:
        """Points with their intervals: hollow if partial, and a cross at the edge if missing."""
        turn = slice(None, None, -1 if sideways else 1)
        if bars := [(mark.at, *mark.ci) for mark in marks if mark.ci and mark.value is not None]:
            draw = panel.hlines if sideways else panel.vlines
            draw(*zip(*bars, strict=True), color=look.colour, linewidth=0.9)
        for partial, face in ((False, look.colour), (True, "white")):
            if points := [
                m[:2][turn] for m in marks if m.value is not None and m.partial == partial
            ]:
                style = look.line | _UNJOINED
                panel.plot(*zip(*points, strict=True), markerfacecolor=face, zorder=3, **style)
                if partial:
                    self.key(self._losses[0], color=GREY, marker="o", mfc=face, **_UNJOINED)
        edge = panel.get_yaxis_transform() if sideways else panel.get_xaxis_transform()
        for at in (mark.at for mark in marks if mark.value is None):
            inset = 0.96 - 0.04 * (self._crosses[panel, at] % 8)
            inset = 1 - inset if self._higher_is_better else inset
            self._crosses[panel, at] += 1
            self.key(self._losses[1], color=GREY, marker="x", **_UNJOINED)
            x, y = (inset, at) if sideways else (at, inset)
            panel.plot(x, y, transform=edge, color=look.colour, marker="x", **_UNJOINED)
            (panel.set_xmargin if sideways else panel.set_ymargin)(0.14)  # Clear of the data.
            panel.update_datalim([(at, at)], updatex=not sideways, updatey=sideways)

    def own_legend(self, panel: Axes) -> None:
        """Name the labelled lines of `panel` between it and its title."""
        legend = panel.legend(
            loc="lower left", bbox_to_anchor=(0, 1), fontsize=6, labelspacing=0.1, borderaxespad=0
        )
        pad = 6 + 7.2 * len(legend.get_texts())
        panel.set_title(panel.get_title("left"), loc="left", y=1, pad=pad)

    def grow(self, inches: float) -> None:
        self.figure.set_figheight(self.figure.get_figheight() + inches)

    def finish(self, xlabel: str = "", ylabel: str = "") -> ReportFigure:
        """The figure, with its axis labels and its legend."""
        for panel in self.figure.axes:
            for artist in (*panel.lines, *panel.collections, *panel.patches):
                artist.set_in_layout(False)  # They are inside the panel, and slow to measure.
        if len(self.panels) == 1:
            [panel] = self.panels
            panel.set(xlabel=xlabel or panel.get_xlabel(), ylabel=ylabel or panel.get_ylabel())
        else:
            for label, place in ((xlabel, self.figure.supxlabel), (ylabel, self.figure.supylabel)):
                if label:
                    place(label)
        if keys := sorted(self._keys, key=lambda key: key[0]):
            names = [name for _, name in keys]
            rows = next(n for n in range(1, len(names) + 1) if _fits(names, n))
            handles = [Line2D([], [], **self._keys[key]) for key in keys]
            columns = math.ceil(len(names) / rows)
            legend = self.figure.legend(
                handles, ["-"] * len(names), loc="outside upper center", ncols=columns
            )
            for text, name in zip(legend.get_texts(), names, strict=True):
                text.set_text(name)  # Given as a label, one that starts with _ may be dropped.
            self.grow(0.16 * rows)
        return self.figure


def _fits(names: list[str], rows: int) -> bool:
    """Whether a legend of so many rows is narrow enough. Matplotlib fills columns evenly."""
    columns = math.ceil(len(names) / rows)
    size, longer = divmod(len(names), columns)
    starts = [column * size + min(column, longer) for column in range(columns + 1)]
    widths = [max(map(len, names[a:b])) + 10 for a, b in pairwise(starts)]
    return columns == 1 or sum(widths) <= _LINE_CHARACTERS * share_of_page()


def dodges(count: int, gap: float) -> list[float]:
    """Small shifts about 0 that keep `count` series from hiding each other."""
    return [gap * (at - (count - 1) / 2) for at in range(count)]


def rendered(figure: Figure, format: str) -> bytes:
    if layout := figure.get_layout_engine():  # With one, each save lays out and draws twice.
        layout.execute(figure)
        figure.set_layout_engine(None)
    image = BytesIO()
    figure.savefig(image, format=format, metadata=_UNDATED.get(format))
    return image.getvalue()


def save(figure: Figure, path: Path) -> None:
    """Write the format that the suffix names."""
    with replacing(path, "wb") as file:
        file.write(rendered(figure, path.suffix[1:].lower()))
