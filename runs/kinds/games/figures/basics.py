"""How cells are picked for a chart, and marked in it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from statistics import fmean

from matplotlib.axes import Axes

from common.rules.board import parse_size
from runs.kinds.games.cells import Cell, by_size
from runs.kinds.games.ladders import Ladder, ladders
from runs.records import grouped
from runs.report.charts import MOST_PANELS, MOST_SOLVERS, spread
from runs.report.panels import Mark, Plot
from runs.report.style import GREY, Style

_MOST_LADDERS = 3

BOUND: Style = {"color": GREY, "linestyle": (0, (3, 2)), "linewidth": 0.9}


def leading(cells: Sequence[Cell], most: int = MOST_SOLVERS) -> tuple[list[Cell], str]:
    """The cells of the solvers that come closest to the best, and a caption's words if any went."""
    solvers = grouped(cells, lambda cell: cell.solver)
    if len(solvers) <= most:
        return list(cells), ""
    settings = grouped(cells, lambda cell: cell.setting)
    best = {setting: min(cell.estimate for cell in group) for setting, group in settings.items()}
    ranked = sorted(solvers, key=lambda s: fmean(c.estimate / best[c.setting] for c in solvers[s]))
    chosen = set(ranked[:most])
    kept = [cell for cell in cells if cell.solver in chosen]
    return kept, f" Only the best {most} of {len(solvers):,} solvers are drawn."


def by_setting(
    cells: Sequence[Cell], most: int = MOST_PANELS, what: str = "panels"
) -> tuple[list[list[Cell]], str]:
    """A panel's cells for each board and codemaker, smallest board first."""
    return spread(by_size(cells), most, what)


def by_rules(cells: list[Cell]) -> Iterator[tuple[str, str, list[Cell]]]:
    """The cells of each set of rules and codemaker that has several boards, smallest first.

    Each comes with an ending for its file's name, and one for its title.
    """
    ordered = sorted(cells, key=lambda cell: cell.size)
    groups = grouped(ordered, lambda cell: cell.setting[len(cell.board) :])
    for number, (rules, group) in enumerate(groups.items(), 1):
        if len({cell.board for cell in group}) > 1:
            slug = "-".join([str(number), *re.findall("[a-z0-9]+", rules.lower())])[:40]
            yield (f"-{slug}", f",{rules}", group) if rules else ("", "", group)


def ladders_of(cells: Sequence[Cell]) -> list[Ladder]:
    """The ladders of one set of rules, if a few of them hold all its boards."""
    found = list(ladders(cells))
    held = {board for ladder in found for board in ladder.sizes}
    return found if len(found) <= _MOST_LADDERS and held >= {c.board for c in cells} else []


def heading(cell: Cell) -> str:
    """A panel's title: the board, over any unusual rules or codemaker."""
    return cell.setting.replace(" ", "\n", 1)


def pegs(cell: Cell) -> int:
    return parse_size(cell.board)[0]


def colours(cell: Cell) -> int:
    return parse_size(cell.board)[1]


def mean_mark(at: float, cell: Cell, plain: bool = False) -> Mark:
    """The adjusted mean where there is one, unless the `plain` one is asked for."""
    shown = cell if plain else cell.adjusted or cell
    ci = shown.ci and (max(1, shown.ci[0]), shown.ci[1])  # Two games can give an interval below 0.
    return Mark(at, shown.mean if cell.solved else None, ci, bool(cell.lost))


def growth_mark(at: float, cell: Cell) -> Mark:
    """A mean to set beside other boards'. With losses, the limit on guesses would flatten it."""
    return mean_mark(at, cell) if cell.won_all else Mark(at, None)


def time_mark(at: float, cell: Cell) -> Mark:
    """From cold, since reused decisions make the time depend on how many games were played."""
    seconds = cell.cold_seconds_per_game
    return Mark(at, None if seconds is None else max(seconds, 1e-6), cell.cold_seconds_ci)


def evaluations_mark(at: float, cell: Cell) -> Mark:
    return Mark(at, cell.evaluations_per_game, cell.evaluations_ci)


def with_evaluations(cells: Sequence[Cell]) -> list[Cell]:
    """The cells that made evaluations, and those in which their solvers lost games."""
    solvers = {cell.solver for cell in cells if cell.evaluations_per_game}
    return [c for c in cells if c.evaluations_per_game or (c.lost and c.solver in solvers)]


def board_axes(plot: Plot, panel: Axes, pegs: list[int], colours: list[int]) -> None:
    """The axes of a map, which has a tile for each board at whole coordinates."""
    for axis, sizes in ((panel.xaxis, colours), (panel.yaxis, pegs)):
        step = 1 + len(sizes) // (26 // plot.crowding if axis is panel.xaxis else 26)
        axis.set_ticks(range(0, len(sizes), step), list(map(str, sizes[::step])))
    panel.set(xlim=(-0.5, len(colours) - 0.5), ylim=(-0.5, len(pegs) - 0.5))
    panel.set(xlabel="Colours", ylabel="Pegs")
    panel.grid(False)


def luck_label(label: str, cells: Iterable[Cell]) -> str:
    """An axis's `label`, saying whether the means that `mean_mark` gives are adjusted."""
    return with_luck(label, [bool(c.adjusted) for c in cells if c.solved and not c.exact])


def with_luck(label: str, adjusted: list[bool]) -> str:
    if not any(adjusted):
        return f"{label} (plain)"
    return f"{label} (adjusted)" if all(adjusted) else f"{label} (some adjusted)"
