"""The cells of a study as tables."""

from dataclasses import replace
from itertools import groupby

from rich.text import Text

from runs.analysis.checks import CheckCell
from runs.analysis.games import Cell
from runs.analysis.results import Results
from runs.cli.output import out, say, table
from runs.execute.tuning import Tuned
from runs.records import Record, board_of
from runs.report.text import shorten

_REASON_WIDTH = 300


def show_results(results: Results) -> None:
    for setting, cells in groupby(results.cells, lambda cell: cell.setting):
        _show_games(setting, list(cells))
    if results.check_cells:
        _show_checks(results.check_cells)
    if any(cell.ci for cell in results.cells):
        paired = any(cell.difference for cell in results.cells)
        p = "; p is from a paired test, Holm-corrected" * paired
        say(f"+/- is a 95% interval{p}.", style="dim")
    say(f"Seed{'s' * (len(results.seeds) > 1)} {', '.join(map(str, results.seeds))}", style="dim")
    show_errors(results.cells)


def show_errors(cells: list[Cell]) -> None:
    """The last word under any results in which a fault ended games."""
    if errors := sum(cell.errors for cell in cells):
        solvers = ", ".join(dict.fromkeys(cell.solver for cell in cells if cell.errors))
        ended = f"ERROR: a fault ended {_counted(errors, 'game')} of {solvers}."
        say(f"{ended} Mend it, and run the study again.", style="bold red")


def show_tuned(tuned: Tuned) -> None:
    best = table("Best trials", ">Training mean")
    for label in sorted(tuned.trials, key=tuned.trials.__getitem__)[:5]:
        best.add_row(label, f"{tuned.trials[label]:.3f}")
    out.print(best)
    say()
    winner = replace(tuned.winner, solver="winner")
    _show_games(f"{winner.setting}, on secrets not used in training", [tuned.default, winner])
    gap = winner.difference
    if winner.errors or tuned.default.errors:
        show_errors([tuned.default, tuned.winner])
    elif gap and gap.p_holm is not None and gap.p_holm < 0.05:
        say(f"The winner is {'better' if gap.mean < 0 else 'worse'} than {tuned.default.solver}.")
    else:
        say(f"These games do not tell the winner from {tuned.default.solver}.")
    say(f"Seed {tuned.seed}", style="dim")
    say(f"--solver {tuned.solver}", style="bold")


def show_work(cells: list[Record]) -> None:
    games = "solver" in cells[0]
    names = ("codemaker", "solver") if games else ("source", "rows", "method")
    work = table("Board", *map(str.title, names), ">Games" if games else ">Checks", ">Done", "")
    for cell in cells:
        counts = (f"{cell[name]:,}" for name in ("tasks", "done"))
        skipped = f"skipped: {cell['skipped']}" if cell["skipped"] else ""
        work.add_row(str(board_of(cell)), *(str(cell[name]) for name in names), *counts, skipped)
    out.print(work)
    left = sum(cell["tasks"] - cell["done"] for cell in cells)
    tasks = _counted(left, "game" if games else "check")
    say(f"{tasks} to go, in {_counted(len(cells), 'cell')}.")


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def _show_games(setting: str, cells: list[Cell]) -> None:
    say(setting, style="bold")
    played = [cell for cell in cells if cell.games]
    baseline = next((cell.difference.baseline for cell in played if cell.difference), None)
    versus = [">Difference", ">p"] * bool(baseline)
    made = table("Solver", ">Won", ">Mean", "", ">Worst", ">s/game", *versus)
    best = min((cell.penalised_mean or 0 for cell in played if not cell.errors), default=None)
    for cell in played:
        won = Text(f"{cell.solved}/{cell.games}", "red" if cell.lost else "")
        mean = "-" if cell.mean is None else f"{cell.mean:.3f}" + "*" * bool(cell.lost)
        leads = baseline and cell.solved and not cell.errors and cell.penalised_mean == best
        style = "bold green" if leads else ""
        figures = [_margin(cell), str(cell.worst or "-")]
        figures += [_seconds(cell.seconds_per_game), *_versus(cell, baseline)[: len(versus)]]
        made.add_row(
            Text(cell.solver, "bold red" if cell.errors else "cyan"),
            won,
            Text(mean, style),
            *figures,
        )
    if played:
        out.print(made)
    for cell in cells:
        _show_notes(cell)
    if any(cell.lost and cell.solved for cell in played):
        say("* Won games only.", style="dim")
    if baseline and any(cell.lost and not cell.errors for cell in played):
        _show_ranks(played)
    say()


def _show_ranks(cells: list[Cell]) -> None:
    penalty = f"In a difference, a lost game counts as {cells[0].penalty} guesses."
    say(f"{penalty} By rank, it is simply worst:", style="dim")
    made = table("By rank", ">Better", ">Tied", ">Worse", ">p")
    for cell in cells:
        if cell.difference and (rank := cell.difference.rank):
            counts = (f"{pairs:,}" for pairs in (rank.better, rank.tied, rank.worse))
            made.add_row(Text(cell.solver, "cyan"), *counts, _p(rank.p_holm))
    out.print(made)


def _show_notes(cell: Cell) -> None:
    if cell.skipped:
        say(f"{cell.solver} skipped: {cell.skipped}", style="yellow")
    if cell.errors:
        fault = shorten(cell.error, _REASON_WIDTH)
        say(
            f"{cell.solver} failed in {_counted(cell.errors, 'game')} (error): {fault}",
            style="bold red",
        )
    for status, games in cell.losses.items():
        reason = shorten(cell.reasons.get(status), _REASON_WIDTH)
        say(f"{cell.solver} lost {games:,} ({status}): {reason}", style="red")
    if (cell.cold_seconds_per_game or 0) > 1.05 * (cell.seconds_per_game or 0):
        cold = _seconds(cell.cold_seconds_per_game)
        say(f"{cell.solver} reuses decisions; a game from cold takes {cold} s.", style="dim")


def _margin(cell: Cell) -> str:
    if cell.errors:
        return "ERROR"
    if cell.exact:
        return "exact"
    return f"+/-{(cell.ci[1] - cell.ci[0]) / 2:.3f}" if cell.ci else ""


def _versus(cell: Cell, baseline: str | None) -> list[str]:
    if (gap := cell.difference) is None:
        return ["baseline" if cell.solver == baseline else "", ""]
    return [f"{gap.mean:+.3f}", _p(gap.p_holm)]


def _p(p: float | None) -> str:
    return "" if p is None else "<0.001" if p < 0.001 else f"{p:.3f}"


def _seconds(seconds: float | None) -> str:
    if seconds is None:
        return "-"
    return f"{seconds:.{2 if seconds >= 1 else 3 if seconds >= 0.01 else 5}f}"


def _show_checks(cells: list[CheckCell]) -> None:
    made = table("Source", "Board", ">Rows", "Method", ">Sat", ">Unsat", ">Unknown", ">Median s")
    for cell in cells:
        counts = map(str, (cell.satisfiable, cell.unsatisfiable, cell.unknown))
        names = (cell.source, cell.setting, str(cell.rows), cell.method)
        made.add_row(*names, *counts, _seconds(cell.median_seconds))
    out.print(made)
    for method, reason in dict.fromkeys((c.method, c.reason) for c in cells if c.reason):
        say(f"{method}, unknown: {reason}", style="yellow")
    for cell in cells:
        if cell.errors or cell.skipped:
            fault = shorten(cell.error or cell.skipped, _REASON_WIDTH)
            failed = f"{cell.method} failed" + f" {cell.errors:,} of its checks" * bool(cell.errors)
            say(f"ERROR: {failed} on {cell.source}, {cell.setting}: {fault}", style="bold red")
