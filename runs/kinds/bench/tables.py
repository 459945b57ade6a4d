"""The tables of a bench."""

from collections.abc import Iterator
from itertools import groupby
from types import SimpleNamespace

from runs.analysis.inference import format_p
from runs.kinds.bench.cells import BenchCell
from runs.report.tables import Column, Remark, Table, between, count, decimal, share
from runs.report.text import shorten

_BASELINE_WIDTH = 30
_two_places = "{:,.2f}".format

_BOARD = Column("board", "Board", of="setting")
_SOLVER = Column("solver", "Solver", tone=lambda cell: "error" if cell.errors else "label")
_REACHED = [
    Column("runs"),
    Column("reached"),
    Column(
        None,
        "Reached",
        str,
        lambda row: f"{row.reached}/{row.runs}",
        lambda row: "loss" if row.reached < row.runs else "plain",
    ),
]
_ERT = [
    Column("ert", "ERT", count),
    *between("ert", "ert_ci", count),
    Column("ert_seconds", "CPU ms", lambda seconds: _two_places(1000 * seconds)),
]
_COSTS = [
    *_REACHED,
    Column(None, "To first", count, lambda cell: cell.ert_first if cell.target != 1 else None),
    *_ERT,
]
_RATIO = [
    Column("ratio", "Ratio", decimal, "difference.ratio"),
    *between("ratio", "difference.ci", decimal),
    Column("a12", "A12", _two_places, "difference.a12"),
    Column("p", of="difference.p"),
    Column("p_holm", "p", format_p, "difference.p_holm"),
]
_EVENNESS = [
    Column("evenness", "Evenness", _two_places, "evenness.value"),
    *between("evenness", "evenness.ci", _two_places),
]

_ABOUT_ERT = "ERT: evaluations for each run that reached its goal. Intervals: 95%."
_ABOUT_RATIO = "Ratio: geometric mean over the baseline's; below 1 is better."
_ABOUT_TESTS = "A12: the chance of taking more. p: signed ranks by game, Holm-corrected."
_ABOUT_MISSES = "In a ratio, a miss counts as the whole budget, or as the longest run."
_ABOUT_EVENNESS = "Evenness: 1 if every code that fits is as likely to be found."


def overview(cells: list[BenchCell]) -> Iterator[Table | Remark]:
    for _, own in groupby(cells, lambda cell: (cell.setting, cell.budget)):
        yield from _one_board(list(own))
    yield Remark("")
    if any(cell.runs for cell in cells):
        yield Remark(_ABOUT_ERT)
    if any(cell.difference for cell in cells):
        yield from map(Remark, (_ABOUT_RATIO, _ABOUT_TESTS))
    if any(cell.evenness for cell in cells):
        yield Remark(_ABOUT_EVENNESS)


def _one_board(cells: list[BenchCell]) -> Iterator[Table | Remark]:
    ran, title = [cell for cell in cells if cell.runs], cells[0].setting
    if most := max(ran, key=lambda cell: cell.positions, default=None):
        title += f": {most.positions:,} positions, {most.budget:,} evaluations allowed"
    yield Table("run-times", title, [_SOLVER, *_COSTS], ran)
    if gaps := [cell.difference for cell in ran if cell.difference]:
        label = _SOLVER._replace(heading=f"Against {shorten(gaps[0].baseline, _BASELINE_WIDTH)}")
        timed = Column(
            None, "", {"seconds": "by time", "evaluations": ""}.__getitem__, "difference.measure"
        )
        note = _ABOUT_MISSES if any(gap.censored for gap in gaps) else ""
        compared = [cell for cell in ran if cell.difference]
        yield Table("ratios", "", [label, *_RATIO, timed], compared, note)
    if sampled := [cell for cell in ran if cell.evenness]:
        yield Table("evenness", "", [_SOLVER, *_EVENNESS], sampled)
    for cell in cells:
        if cell.skipped:
            yield Remark(f"{cell.solver} skipped: {cell.skipped}", "warning")
        if cell.timeouts:
            yield Remark(f"{cell.solver} ran out of time in {cell.timeouts:,} of its runs", "loss")
        if cell.errors:
            fault = shorten(cell.error)
            yield Remark(
                f"ERROR: {cell.solver} failed {cell.errors:,} of its runs: {fault}", "error"
            )


def run_times(cells: list[BenchCell]) -> Table:
    columns = [_BOARD, _SOLVER, *_COSTS, Column("median", "Median", count)]
    columns += [Column(key) for key in ("positions", "success_rate", "ert_first", "median_first")]
    columns += [each._replace(heading=None) for each in _RATIO]
    note = (
        "ERT is all the evaluations, those of missed runs too, for each run that reached its goal."
        " Its 95% interval is a bootstrap over games. There is no median where half missed."
    )
    return Table("run-times", "Run times", columns, cells, note)


def of_report(cells: list[BenchCell]) -> Iterator[Table]:
    reason = Column("reason", "Reason", of=lambda cell: cell.error or cell.skipped)
    yield Table(
        "left-out",
        "Searches that failed or were skipped",
        [_BOARD, _SOLVER, Column("errors", "Errors", count), reason],
        [cell for cell in cells if cell.errors or cell.skipped],
        "A run that a fault ended measures nothing, and its search is compared with no other.",
    )
    yield run_times([cell for cell in cells if cell.runs])
    pairs = [
        Column(key, key.title(), show, f"difference.{key}")
        for key, show in {
            "baseline": None,
            "measure": None,
            "pairs": count,
            "censored": count,
        }.items()
    ]
    yield Table(
        "ratios",
        "Paired ratios",
        [_BOARD, _SOLVER, *pairs, *_RATIO],
        [cell for cell in cells if cell.difference],
        f"{_ABOUT_RATIO} {_ABOUT_MISSES} Such a pair is censored. {_ABOUT_TESTS}",
    )
    yield Table(
        "evenness",
        "Evenness of the samples",
        [_BOARD, _SOLVER, Column("runs", "Runs", count, "evenness.runs"), *_EVENNESS],
        [cell for cell in cells if cell.evenness],
        "The codes that two uniform samples of a position would share, over those that two of the"
        " search's do. It is 1 if every code that fits is as likely, and 0.5 if half never come.",
    )
    ratio = [Column("ratio", "Ratio", decimal), *between("ratio", "ratio_ci", decimal)]
    yield Table(
        "turns",
        "Run times by turn",
        [_BOARD, _SOLVER, Column("turn", "Turn", str), *_REACHED, *_ERT, *ratio],
        [_within(cell, turn) for cell in cells for turn in cell.turns],
        "At turn 2 the history has one row. The 95% intervals are uncorrected.",
    )
    columns = [_BOARD, _SOLVER, Column("evaluations", "Evaluations", count)]
    columns += [Column("reached", "Reached", share), Column("found", "Of the goal", share)]
    yield Table(
        "fixed-budget",
        "Results at fixed budgets",
        [*columns, Column("distance", "Least distance", decimal)],
        [_within(cell, budget) for cell in cells for budget in cell.budgets],
        "Means over the runs after so many evaluations. A code at distance 0 fits every row.",
    )


def _within(cell: BenchCell, part: object) -> SimpleNamespace:
    """One turn or budget of a cell, as a row."""
    return SimpleNamespace(setting=cell.setting, solver=cell.solver, **vars(part))
