"""The same solvers against codemakers that err, move the secret or evade."""

from collections.abc import Iterator

from matplotlib.ticker import PercentFormatter

from runs.kinds.games.cells import Cell
from runs.kinds.games.figures.basics import leading, luck_label, mean_mark
from runs.records import board_of, grouped
from runs.report.charts import Chart, spread
from runs.report.panels import Mark, Plot, dodges, narrowed
from runs.report.style import Looks
from runs.report.ticks import name_ticks


def codemakers(cells: list[Cell], looks: Looks) -> Iterator[Chart]:
    cells, few = leading(cells)
    makers, some = spread(list(dict.fromkeys(c.codemaker for c in cells)), 12, "codemakers")
    cells = sorted((cell for cell in cells if cell.codemaker in makers), key=lambda cell: cell.size)
    boards = grouped(cells, lambda cell: str(board_of(vars(cell))))
    varied = [name for name, group in boards.items() if len({c.codemaker for c in group}) > 1]
    if not varied:
        return
    varied, cut = spread(varied, 4, "boards")
    titles = [title for name in varied for title in (name, "")]
    plot = Plot(titles, columns=narrowed(2), height=1.8 + 1 / len(varied), sharex=True)
    for name, left, right in zip(varied, plot.panels[::2], plot.panels[1::2], strict=True):
        solvers = grouped(boards[name], lambda cell: cell.solver)
        apart = dodges(len(solvers), min(0.14, 0.6 / len(solvers)))
        for (solver, own), dodge in zip(solvers.items(), apart, strict=True):
            # A line joins only the settings of one codemaker.
            for kind in grouped(own, lambda cell: cell.codemaker.partition(":")[0]).values():
                placed = sorted({makers.index(c.codemaker) + dodge: c for c in kind}.items())
                plot.series(left, looks[solver], [mean_mark(at, c) for at, c in placed])
                plot.series(right, looks[solver], [Mark(at, c.share_won) for at, c in placed])
        left.set_ylabel(luck_label("Mean guesses", boards[name]))
        right.set(ylabel="Games won", ylim=(-0.04, 1.04))
        right.yaxis.set_major_formatter(PercentFormatter(1))
    for panel in plot.panels[-plot.columns :]:
        name_ticks(panel, makers, room=36)
    caption = "Mean guesses, with 95% intervals, beside the share of games won."
    yield Chart("codemakers", "Against each codemaker", caption + few + some + cut, plot.finish())
