"""The cells of a bench as tables."""

from itertools import groupby

from rich.text import Text

from runs.analysis.bench.cells import BenchCell
from runs.analysis.inference import Interval
from runs.cli.output import out, say, table
from runs.report.text import shorten

_REASON_WIDTH = 300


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
    first = [">To first"] * (cells[0].target != 1)
    made = table("Solver", ">Reached", *first, ">ERT", "", ">CPU ms")
    for cell in cells:
        made.add_row(
            Text(cell.solver, "bold red" if cell.errors else "cyan"),
            Text(f"{cell.reached}/{cell.runs}", "red" if cell.reached < cell.runs else ""),
            *[_number(cell.ert_first, ",.0f")][: len(first)],
            _number(cell.ert, ",.0f"),
            _between(cell.ert_ci, ",.0f"),
            _number(cell.ert_seconds and 1000 * cell.ert_seconds, ",.2f"),
        )
    out.print(made)


def _show_ratios(cells: list[BenchCell]) -> None:
    ratios = {cell.solver: cell.difference for cell in cells if cell.difference}
    made = table(f"Against {next(iter(ratios.values())).baseline}", ">Ratio", "", ">A12", ">p", "")
    for solver, gap in ratios.items():
        p = "<0.001" if gap.p_holm is not None and gap.p_holm < 0.001 else _number(gap.p_holm)
        figures = _number(gap.ratio), _between(gap.ci, ".3f"), _number(gap.a12, ".2f"), p
        made.add_row(Text(solver, "cyan"), *figures, "by time" * (gap.measure == "seconds"))
    say()
    out.print(made)
    if any(gap.censored for gap in ratios.values()):
        say("In a ratio, a miss counts as the whole budget, or as the time it took.", style="dim")


def _show_evenness(cells: list[BenchCell]) -> None:
    made = table("Solver", ">Evenness", "")
    for cell in cells:
        if even := cell.evenness:
            made.add_row(Text(cell.solver, "cyan"), f"{even.value:.2f}", _between(even.ci, ".2f"))
    say()
    out.print(made)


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
