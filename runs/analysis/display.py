"""The cells of a study as tables in a notebook."""

from collections.abc import Sequence

from common.notation.display import html_table
from runs.analysis.bench.cells import BenchCell
from runs.analysis.checks import CheckCell
from runs.analysis.games import Cell
from runs.analysis.inference import Interval, format_p, margin

_GAMES = ["Board", "Solver", "Won", "Mean", "Adjusted", "Difference", "p", "Evaluations", "s/game"]
_CHECKS = ["Source", "Board", "Rows", "Method", "Sat", "Unsat", "Unknown", "Median s"]
_CHECKS += ["Wrong", "Errors"]
_BENCH = ["Board", "Solver", "Reached", "ERT", "Baseline", "Ratio", "95%", "p", "Note"]
_BENCHED = "Searches on the same positions. A ratio below 1 is better; p has Holm's correction."


def cells_html(
    games: Sequence[Cell], checks: Sequence[CheckCell], benches: Sequence[BenchCell]
) -> str:
    tables = [html_table("Satisfiability checks", _CHECKS, checks, _check)] * bool(checks)
    tables += [html_table(_BENCHED, _BENCH, benches, _bench)] * bool(benches)
    if games or not tables:
        baselines = dict.fromkeys(cell.difference.baseline for cell in games if cell.difference)
        caption = "Guesses, with 95% intervals." + bool(baselines) * (
            f" Differences are from {' or '.join(baselines)}, adjusted where both means are;"
            " p has Holm's correction."
        )
        if any(cell.lost for cell in games):
            caption += " * A lost game counts as one more than the guesses allowed."
        tables.insert(0, html_table(caption, [*_GAMES, "Note"], games, _game))
    return "".join(tables)


def _game(cell: Cell) -> list[object]:
    adjusted, gap = cell.adjusted, cell.difference and (cell.difference.adjusted or cell.difference)
    spent, seconds = cell.evaluations_per_game, cell.seconds_per_game
    return [
        cell.setting,
        cell.solver,
        f"{cell.solved:,}/{cell.games:,}",
        cell.mean and _within(f"{cell.mean:.3f}" + "*" * bool(cell.lost), cell.ci),
        adjusted and _within(f"{adjusted.mean:.3f}", adjusted.ci),
        gap and _within(f"{gap.mean:+z.3f}", gap.ci),
        gap and format_p(gap.p_holm),
        f"{spent:,.0f}" if spent else None,
        None if seconds is None else f"{seconds:.3g}",
        f"Error: {cell.error}" if cell.errors else cell.skipped or _caveat(cell),
    ]


def _caveat(cell: Cell) -> str:
    return f"No adjusted mean: {cell.unadjusted}" if cell.unadjusted else "exact" * cell.exact


def _check(cell: CheckCell) -> list[object]:
    verdicts = cell.satisfiable, cell.unsatisfiable, cell.unknown
    names = cell.source, cell.setting, cell.rows, cell.method
    return [*names, *verdicts, cell.median_seconds, cell.wrong or None, cell.errors or None]


def _bench(cell: BenchCell) -> list[object]:
    gap = cell.difference
    return [
        cell.setting,
        cell.solver,
        f"{cell.reached:,}/{cell.runs:,}",
        cell.ert and f"{cell.ert:,.0f}",
        gap and gap.baseline,
        gap and f"{gap.ratio:.3f} in {gap.measure}",
        gap and gap.ci and "{:.3f} to {:.3f}".format(*gap.ci),
        gap and format_p(gap.p_holm),
        f"Error: {cell.error}" if cell.errors else cell.skipped,
    ]


def _within(value: str, ci: Interval | None) -> str:
    return f"{value} ± {reach:.3f}" if (reach := margin(ci)) else value
