"""Maps of pegs by colours, each board in the colour of the solver that does best on it."""

from collections.abc import Iterator

from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from common.rules.board import parse_size
from runs.analysis.games import Cell
from runs.report.charts.basics import Chart, by_rules, grouped, luck_note, mean_mark, score, seconds
from runs.report.panels import Mark, Plot, narrowed
from runs.report.style import Looks
from runs.report.ticks import duration


def best_map(cells: list[Cell], looks: Looks) -> Iterator[Chart]:
    for ending, rules, group in by_rules([cell for cell in cells if not cell.errors]):
        if len({cell.solver for cell in group}) < 2:
            continue
        boards = grouped(group, lambda cell: parse_size(cell.board))
        pegs, colours = (sorted(set(sizes)) for sizes in zip(*boards, strict=True))
        columns = narrowed(2) if len(colours) <= 6 else 1
        height = min(0.7 + 0.36 * len(pegs), 4.2)
        titles = [f"Fewest guesses{rules}", f"Least time{rules}"]
        plot = Plot(titles, columns=columns, height=height)
        roomy = len(colours) <= 13 // plot.crowding and len(pegs) <= 13
        for panel, pick in zip(plot.panels, (fewest_guesses, least_time), strict=True):
            for (down, across), rivals in boards.items():
                cell, text = pick(rivals)
                place = colours.index(across), pegs.index(down)
                _tile(plot, panel, looks, cell, place, text * roomy)
            for axis, sizes in ((panel.xaxis, colours), (panel.yaxis, pegs)):
                step = 1 + len(sizes) // (26 // plot.crowding if axis is panel.xaxis else 26)
                axis.set_ticks(range(0, len(sizes), step), list(map(str, sizes[::step])))
            panel.set(xlim=(-0.5, len(colours) - 0.5), ylim=(-0.5, len(pegs) - 0.5))
            panel.set(xlabel="Colours", ylabel="Pegs")
            panel.grid(False)
        caption = (
            "For guesses, a lost game counts as one more than the guesses allowed, and ≈ marks a"
            " 95% interval that overlaps the runner-up's. For time, only the solvers that won the"
            " largest share of their games compete."
        ) + luck_note(group)
        yield Chart(
            f"best{ending}", f"The best solver on each board{rules}", caption, plot.finish()
        )


def fewest_guesses(rivals: list[Cell]) -> tuple[Cell, str]:
    best, *others = sorted(rivals, key=score)
    if not others:
        return best, f"{score(best):.2f}"
    ours, theirs = (mean_mark(0, cell).ci for cell in (best, others[0]))
    close = not (ours and theirs and ours[1] < theirs[0])
    # The intervals leave losses out, so they cannot speak for a lead that losses made.
    return best, "≈" * (close and not others[0].lost) + f"{score(best):.2f}"


def least_time(rivals: list[Cell]) -> tuple[Cell, str]:
    best = min(rivals, key=lambda cell: (-(cell.share_won or 0), seconds(cell)))
    return best, duration(seconds(best))


def _tile(
    plot: Plot, panel: Axes, looks: Looks, cell: Cell, place: tuple[int, int], text: str
) -> None:
    (x, y), look = place, looks[cell.solver]
    colour = look.colour if cell.solved else "#bbbbbb"
    panel.add_patch(Rectangle((x - 0.47, y - 0.46), 0.94, 0.92, color=colour, alpha=0.28, lw=0))
    if not cell.solved:
        panel.plot(x, y, **plot.key("no game won", color="#555555", marker="x", linestyle="none"))
        return
    plot.series(panel, look, [Mark(x, y + 0.2 * bool(text), None, bool(cell.lost))], joined=False)
    panel.text(x, y - 0.2, text, ha="center", va="center", size=6.5)
