"""Maps of pegs by colours, each board in the colour of the solver that does best on it."""

from collections.abc import Callable, Iterator

from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from common.rules.board import parse_size
from runs.kinds.games.cells import Cell
from runs.kinds.games.figures.basics import board_axes, by_rules, luck_label, mean_mark, time_mark
from runs.records import grouped
from runs.report.charts import Chart
from runs.report.panels import Mark, Plot, narrowed
from runs.report.style import Looks
from runs.report.ticks import duration

_MEASURES = ((mean_mark, "{:.2f}".format), (time_mark, duration))


def best_map(cells: list[Cell], looks: Looks) -> Iterator[Chart]:
    for ending, rules, group in by_rules([cell for cell in cells if not cell.errors]):
        if len({cell.solver for cell in group}) < 2:
            continue
        boards = grouped(group, lambda cell: parse_size(cell.board))
        pegs, colours = (sorted(set(sizes)) for sizes in zip(*boards, strict=True))
        columns = narrowed(2) if len(colours) <= 6 else 1
        height = min(0.7 + 0.36 * len(pegs), 4.2)
        titles = [luck_label("Fewest guesses", group) + rules, f"Least time{rules}"]
        plot = Plot(titles, columns=columns, height=height)
        roomy = len(colours) <= 13 // plot.crowding and len(pegs) <= 13
        for panel, (mark, spell) in zip(plot.panels, _MEASURES, strict=True):
            for (down, across), rivals in boards.items():
                cell, text = _lowest(rivals, mark, spell)
                place = colours.index(across), pegs.index(down)
                _tile(plot, panel, looks, cell, place, text if roomy else "")
            board_axes(plot, panel, pegs, colours)
        caption = (
            "≈ marks a 95% interval that overlaps the runner-up's. For guesses, a lost game counts"
            " as one more than the guesses allowed. For time, only the solvers that won every game"
            " compete."
        )
        yield Chart(
            f"best{ending}", f"The best solver on each board{rules}", caption, plot.finish()
        )


def _lowest(
    rivals: list[Cell], mark: Callable[[float, Cell], Mark], spell: Callable[[float], str]
) -> tuple[Cell | None, str]:
    marks = [mark(at, cell) for at, cell in enumerate(rivals)]
    ranked = sorted((each.value, at) for at, each in enumerate(marks) if each.value)
    if not ranked:
        return None, ""
    (value, best), *others = ranked
    ours, theirs = marks[best].ci, others and marks[others[0][1]].ci
    clear = not others or (ours and theirs and ours[1] < theirs[0])
    return rivals[best], spell(value) if clear else f"≈{spell(value)}"


def _tile(
    plot: Plot, panel: Axes, looks: Looks, cell: Cell | None, place: tuple[int, int], text: str
) -> None:
    x, y = place
    colour = looks[cell.solver].colour if cell else "#bbbbbb"
    panel.add_patch(Rectangle((x - 0.47, y - 0.46), 0.94, 0.92, color=colour, alpha=0.28, lw=0))
    if cell is None:
        key = plot.key("no figure: games lost", color="#555555", marker="x", linestyle="none")
        panel.plot(x, y, **key)
        return
    mark = Mark(x, y + 0.2 if text else y, None, bool(cell.lost))
    plot.series(panel, looks[cell.solver], [mark], joined=False)
    panel.text(x, y - 0.2, text, ha="center", va="center", size=6.5)
