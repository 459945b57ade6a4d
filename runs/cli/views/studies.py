"""The cells of a study as tables."""

from collections import Counter
from dataclasses import replace
from itertools import groupby

from rich.text import Text

from runs.analysis.checks import CheckCell
from runs.analysis.games import AdjustedDifference, Cell, Difference
from runs.analysis.inference import LEVEL, Interval, format_p, margin
from runs.analysis.results import Results
from runs.cli.output import out, say, table
from runs.cli.views.bench import show_bench
from runs.cli.views.labelled import Row, show_labelled
from runs.execute.tuning import Tuned
from runs.records import Record, board_of
from runs.report.text import shorten

_REASON_WIDTH = 300


def show_results(results: Results) -> None:
    for setting, cells in groupby(results.cells, lambda cell: cell.setting):
        _show_games(setting, list(cells))
    if results.check_cells:
        _show_checks(results.check_cells)
    _show_legend(results.cells)
    show_bench(results.bench_cells)
    say(f"Seed{'s' * (len(results.seeds) > 1)} {', '.join(map(str, results.seeds))}", style="dim")
    show_errors(results.cells)
    show_wrong(results.check_cells)


def _show_legend(cells: list[Cell]) -> None:
    gaps = [cell.difference for cell in cells if cell.difference]
    if any(cell.ci for cell in cells):
        p = "; p is from a paired test, Holm-corrected" * bool(gaps)
        say(f"+/- is a 95% interval{p}.", style="dim")
    if gaps and 2.0 ** (1 - max(gap.pairs for gap in gaps)) * len(gaps) >= LEVEL:
        say("With so few games, even a large difference may not get a small p.", style="dim")
    if any(cell.adjusted and not cell.exact for cell in cells):
        say("Adjusted: the same games, with the luck of the feedback taken out.", style="dim")
    if any((gap.adjusted or gap).more_games for gap in gaps):
        say("More games: would most likely settle a true difference of that size.", style="dim")


def show_errors(cells: list[Cell]) -> None:
    """The last word under any results in which a fault ended games."""
    if errors := sum(cell.errors for cell in cells):
        solvers = ", ".join(dict.fromkeys(cell.solver for cell in cells if cell.errors))
        ended = f"ERROR: a fault ended {_counted(errors, 'game')} of {solvers}."
        say(f"{ended} Mend it, and run the study again.", style="bold red")


def show_wrong(cells: list[CheckCell]) -> None:
    for cell in cells:
        if cell.wrong:
            where = f"{cell.source}, {cell.setting}, {cell.rows} rows"
            wrong = _counted(cell.wrong, "wrong verdict")
            say(f"ERROR: {cell.method} gave {wrong} on {where}", style="bold red")


def show_tuned(tuned: Tuned) -> None:
    rows: list[Row] = []
    for label in list(tuned.trials)[:5]:
        plain, ranked_by = tuned.plain_trials[label], tuned.trials[label]
        row: Row = {"Best trials": label, ">Training mean": f"{plain:.3f}"}
        row[">Adjusted"] = f"{ranked_by:.3f}" if ranked_by != plain else ""
        row[">Lost"] = f"{sum(tuned.lost[label].values()):,}" if label in tuned.lost else ""
        rows.append(row)
    show_labelled(rows)
    if lost := sum(map(Counter, tuned.lost.values()), Counter[str]()):
        how = ", ".join(f"{status}: {games:,}" for status, games in lost.items())
        trials = f"{len(tuned.lost)} of {_counted(len(tuned.trials), 'trial')}"
        say(f"{trials} lost training games ({how}). Fewer losses rank first.", style="red")
    say()
    winner = replace(tuned.winner, solver="winner")
    _show_games(f"{winner.setting}, on secrets not used in training", [tuned.default, winner])
    gap = winner.difference and (winner.difference.adjusted or winner.difference)
    if winner.errors or tuned.default.errors:
        show_errors([tuned.default, tuned.winner])
    elif "timeout" in winner.lost | tuned.default.lost:
        say("Games ran out of time, so this test does not show which needs fewer guesses.")
    elif winner.solved < tuned.default.solved:
        say(f"The winner lost more games than {tuned.default.solver}.")
    elif gap and gap.p_holm is not None and gap.p_holm < LEVEL:
        say(f"The winner is {'better' if gap.mean < 0 else 'worse'} than {tuned.default.solver}.")
    else:
        say(f"These games do not tell the winner from {tuned.default.solver}.")
    say(f"Seed {tuned.seed}", style="dim")
    say(f"--solver {tuned.solver}", style="bold")


def show_work(cells: list[Record]) -> None:
    task = "game" if "codemaker" in cells[0] else "check" if "method" in cells[0] else "run"
    names = [n for n in ("codemaker", "solver", "source", "rows", "method") if n in cells[0]]
    work = table("Board", *map(str.title, names), f">{task.title()}s", ">Done", "")
    for cell in cells:
        counts = (f"{cell[name]:,}" for name in ("tasks", "done"))
        skipped = f"skipped: {cell['skipped']}" if cell["skipped"] else ""
        work.add_row(str(board_of(cell)), *(str(cell[name]) for name in names), *counts, skipped)
    out.print(work)
    left = sum(cell["tasks"] - cell["done"] for cell in cells)
    say(f"{_counted(left, task)} to go, in {_counted(len(cells), 'cell')}.")


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def _show_games(setting: str, cells: list[Cell]) -> None:
    say(setting, style="bold")
    played = [cell for cell in cells if cell.games]
    baseline = next((cell.difference.baseline for cell in played if cell.difference), None)
    if played:
        _show_plain(played, baseline)
    for cell in cells:
        _show_notes(cell)
    if any(cell.lost for cell in played):
        penalty = f"* A lost game counts as {played[0].penalty} guesses"
        say(f"{penalty}, and leaves the cost of a game unknown.", style="dim")
    if baseline and any(cell.lost and not cell.errors for cell in played):
        _show_ranks(played)
    if any(cell.adjusted and not cell.exact for cell in played):
        _show_adjusted(played, baseline)
    for reason in dict.fromkeys(cell.unadjusted for cell in played if cell.unadjusted):
        solvers = [cell.solver for cell in played if cell.unadjusted == reason]
        whose = f" for {', '.join(solvers)}" * (len(solvers) < len(played))
        say(f"No adjusted mean{whose}: {reason}.", style="dim")
    say()


def _show_plain(cells: list[Cell], baseline: str | None) -> None:
    sound = [cell for cell in cells if baseline and cell.solved and not cell.errors]
    best = min((cell.estimate for cell in sound), default=None)
    rows = []
    for cell in cells:
        mean = "-" if cell.mean is None else f"{cell.mean:.3f}" + "*" * bool(cell.lost)
        gap, evaluations = cell.difference, cell.evaluations_per_game
        row: Row = {
            "Solver": Text(cell.solver, "bold red" if cell.errors else "cyan"),
            ">Won": Text(f"{cell.solved}/{cell.games}", "red" if cell.lost else ""),
            ">Mean": Text(mean, "bold green" * (cell in sound and cell.estimate == best)),
            "": "ERROR" if cell.errors else _margin(cell.ci, cell.exact),
            ">Worst": str(cell.worst or "-"),
            ">s/game": _seconds(cell.seconds_per_game),
            ">Evals": f"{evaluations:,.0f}" if evaluations else "",
        }
        if gap and gap.adjusted:  # The adjusted difference needs fewer games, and says how many.
            gap = replace(gap, more_games=None)
        rows.append(row | _versus(gap, cell.solver == baseline))
    show_labelled(rows)


def _show_adjusted(cells: list[Cell], baseline: str | None) -> None:
    compared = any(cell.difference and cell.difference.adjusted for cell in cells)
    rows = []
    for cell in cells:
        if found := cell.adjusted:
            row: Row = {"Adjusted": Text(cell.solver, "cyan"), ">Mean": f"{found.mean:.3f}"}
            row[""] = _margin(found.ci, cell.exact)
            gap = cell.difference.adjusted if cell.difference else None
            rows.append(row | _versus(gap, compared and cell.solver == baseline))
    say()
    show_labelled(rows)


def _show_ranks(cells: list[Cell]) -> None:
    say("By rank, it is simply worst:", style="dim")
    rows: list[Row] = []
    for cell in cells:
        if cell.difference and (rank := cell.difference.rank):
            pairs = {">Better": rank.better, ">Tied": rank.tied, ">Worse": rank.worse}
            counts = {heading: f"{count:,}" for heading, count in pairs.items()}
            label = Text(cell.solver, "cyan")
            rows.append({"By rank": label, **counts, ">p": format_p(rank.p_holm)})
    if rows:
        show_labelled(rows)


def _show_notes(cell: Cell) -> None:
    if cell.skipped:
        say(f"{cell.solver} skipped: {cell.skipped}", style="yellow")
    if cell.errors:
        fault = shorten(cell.error, _REASON_WIDTH)
        say(f"{cell.solver} lost {cell.errors:,} (error): {fault}", style="bold red")
    for status, games in cell.losses.items():
        reason = shorten(cell.reasons.get(status), _REASON_WIDTH)
        say(f"{cell.solver} lost {games:,} ({status}): {reason}", style="red")
    if (cell.cold_seconds_per_game or 0) > 1.05 * (cell.seconds_per_game or 0):
        cold = _seconds(cell.cold_seconds_per_game)
        say(f"{cell.solver} reuses decisions; a game from cold takes {cold} s.", style="dim")


def _margin(ci: Interval | None, exact: bool) -> str:
    return "exact" if exact else f"+/-{margin(ci):.3f}" if ci else ""


def _versus(gap: Difference | AdjustedDifference | None, is_baseline: bool) -> Row:
    return {
        ">Difference": f"{gap.mean:+z.3f}" if gap else "baseline" * is_baseline,
        ">p": format_p(gap.p_holm if gap else None),
        ">More games": f"{gap.more_games:,}" if gap and gap.more_games else "",
    }


def _seconds(seconds: float | None) -> str:
    if seconds is None:
        return "-"
    return f"{seconds:.{2 if seconds >= 1 else 3 if seconds >= 0.01 else 5}f}"


def _show_checks(cells: list[CheckCell]) -> None:
    made = table("Source", "Board", ">Rows", "Method", ">Sat", ">Unsat", ">Unknown", ">Median s")
    for cell in cells:
        counts = map(str, (cell.satisfiable, cell.unsatisfiable, cell.unknown))
        names = (cell.source, cell.setting, str(cell.rows), cell.method)
        made.add_row(*names, *counts, "wrong" if cell.wrong else _seconds(cell.median_seconds))
    out.print(made)
    for method, reason in dict.fromkeys((c.method, c.reason) for c in cells if c.reason):
        say(f"{method}, unknown: {reason}", style="yellow")
    for cell in cells:
        if cell.errors or cell.skipped:
            fault = shorten(cell.error or cell.skipped, _REASON_WIDTH)
            failed = f"{cell.method} failed" + f" {cell.errors:,} of its checks" * bool(cell.errors)
            say(f"ERROR: {failed} on {cell.source}, {cell.setting}: {fault}", style="bold red")
