"""The cells of a bench as tables."""

from itertools import groupby

from rich.text import Text

from runs.analysis.bench.cells import BenchCell
from runs.analysis.inference import Interval, format_p
from runs.cli.output import say
from runs.cli.views.labelled import Row, show_labelled
from runs.report.text import shorten

_REASON_WIDTH, _BASELINE_WIDTH = 300, 30


def show_bench(cells: list[BenchCell]) -> None:
    for _, group in groupby(cells, lambda cell: (cell.setting, cell.budget)):
        _show_board(list(group))
    if any(cell.runs for cell in cells):
        say("ERT: evaluations for each run that reached its goal. Intervals: 95%.", style="dim")
    if any(cell.difference for cell in cells):
        say("Ratio: geometric mean over the baseline's; below 1 is better.", style="dim")
        say("A12: the chance of taking more. p: signed ranks by game, Holm-corrected.", style="dim")
    if any(cell.evenness for cell in cells):
        say("Evenness: 1 if every code that fits is as likely to be found.", style="dim")


def _show_board(cells: list[BenchCell]) -> None:
    ran = [cell for cell in cells if cell.runs]
    about = ""
    if most := max(ran, key=lambda cell: cell.positions, default=None):
        about = f": {most.positions:,} positions, {most.budget:,} evaluations allowed"
    say(Text(cells[0].setting, "bold"), about)
    if ran:
        _show_costs(ran)
    if any(cell.difference for cell in ran):
        _show_ratios(ran)
    if any(cell.evenness for cell in ran):
        _show_evenness(ran)
    for cell in cells:
        _show_notes(cell)
    say()


def _show_costs(cells: list[BenchCell]) -> None:
    rows: list[Row] = [
        {
            "Solver": Text(cell.solver, "bold red" if cell.errors else "cyan"),
            ">Reached": Text(f"{cell.reached}/{cell.runs}", "red" * (cell.reached < cell.runs)),
            ">To first": _number(cell.ert_first, ",.0f") * (cell.target != 1),
            ">ERT": _number(cell.ert, ",.0f"),
            "": _between(cell.ert_ci, ",.0f"),
            ">CPU ms": _number(cell.ert_seconds and 1000 * cell.ert_seconds, ",.2f"),
        }
        for cell in cells
    ]
    show_labelled(rows)


def _show_ratios(cells: list[BenchCell]) -> None:
    ratios = {cell.solver: cell.difference for cell in cells if cell.difference}
    rows: list[Row] = [
        {
            f"Against {shorten(gap.baseline, _BASELINE_WIDTH)}": Text(solver, "cyan"),
            ">Ratio": _number(gap.ratio),
            "": _between(gap.ci, ".3f"),
            ">A12": _number(gap.a12, ".2f"),
            ">p": format_p(gap.p_holm),
            " ": "by time" * (gap.measure == "seconds"),
        }
        for solver, gap in ratios.items()
    ]
    say()
    show_labelled(rows)
    if any(gap.censored for gap in ratios.values()):
        say("In a ratio, a miss counts as the whole budget, or as the longest run.", style="dim")


def _show_evenness(cells: list[BenchCell]) -> None:
    rows: list[Row] = [
        {
            "Solver": Text(cell.solver, "cyan"),
            ">Evenness": f"{even.value:.2f}",
            "": _between(even.ci, ".2f"),
        }
        for cell in cells
        if (even := cell.evenness)
    ]
    say()
    show_labelled(rows)


def _show_notes(cell: BenchCell) -> None:
    if cell.skipped:
        say(f"{cell.solver} skipped: {cell.skipped}", style="yellow")
    if cell.timeouts:
        say(f"{cell.solver} ran out of time in {cell.timeouts:,} of its runs", style="red")
    if cell.errors:
        fault = shorten(cell.error, _REASON_WIDTH)
        say(f"ERROR: {cell.solver} failed {cell.errors:,} of its runs: {fault}", style="bold red")


def _number(value: float | None, form: str = ".3f") -> str:
    return "-" if value is None else format(value, form)


def _between(ci: Interval | None, form: str) -> str:
    return f"{ci[0]:{form}} to {ci[1]:{form}}" if ci else ""
