"""The tables of a bench's report."""

from runs.analysis.bench.cells import BenchCell
from runs.analysis.inference import Interval, format_p
from runs.records import Record
from runs.report.tables import Column, Table

_count, _share, _ratio = "{:,.0f}".format, "{:.1%}".format, "{:.3f}".format
_NAMES = [Column("board", "Board"), Column("solver", "Solver")]
_RUNS = [Column("runs", "Runs", _count), Column("reached", "Reached", _count)]
_ERT = [Column(key, name, _count) for key, name in [("ert", "ERT"), ("ert_low", "From")]]
_ERT += [Column("ert_high", "To", _count)]
_SECONDS = Column("ert_seconds", "ERT, CPU s", "{:.5f}".format)
_RATIO = [Column("ratio", "Ratio", _ratio), Column("ratio_low", "From", _ratio)]
_RATIO += [Column("ratio_high", "To", _ratio)]


def bench_tables(cells: list[BenchCell]) -> list[Table]:
    tables = (_left_out, _run_times, _ratios, _evenness, _turns, _budgets)
    return [table(cells) for table in tables]


def _row(cell: BenchCell, *more: Record) -> Record:
    row = vars(cell) | {"board": cell.setting}
    for fields in more:
        row |= fields
    return row


def _ends(name: str, ci: Interval | None) -> Record:
    low, high = ci or (None, None)
    return {f"{name}_low": low, f"{name}_high": high}


def _left_out(cells: list[BenchCell]) -> Table:
    rows = [
        _row(cell, {"reason": cell.error or cell.skipped})
        for cell in cells
        if cell.errors or cell.skipped
    ]
    columns = [*_NAMES, Column("errors", "Errors", _count), Column("reason", "Reason")]
    note = "A run that a fault ended measures nothing, and its search is compared with no other."
    return Table("left-out", "Searches that failed or were skipped", note, columns, rows)


def _run_times(cells: list[BenchCell]) -> Table:
    columns = [*_NAMES, *_RUNS, Column("success_rate", "Success", _share), *_ERT]
    columns += [Column("median", "Median", _count), _SECONDS]
    if any(cell.target != 1 for cell in cells):
        columns += [Column("ert_first", "ERT to first", _count)]
        columns += [Column("median_first", "Median to first", _count)]
    note = (
        "ERT is all the evaluations, those of missed runs too, for each run that reached its goal."
        " Its 95% interval is a bootstrap over games. There is no median where half missed."
    )
    rows = [_row(cell, _ends("ert", cell.ert_ci)) for cell in cells if cell.runs]
    return Table("run-times", "Run times", note, columns, rows)


def _ratios(cells: list[BenchCell]) -> Table:
    rows = [_row(c, vars(gap), _ends("ratio", gap.ci)) for c in cells if (gap := c.difference)]
    columns = [*_NAMES, Column("baseline", "Baseline"), Column("measure", "Measure")]
    columns += [Column("pairs", "Pairs", _count), Column("censored", "Censored", _count), *_RATIO]
    columns += [Column("a12", "A12", _ratio), Column("p", "p", format_p)]
    columns += [Column("p_holm", "Holm p", format_p)]
    note = (
        "The geometric mean of a search's cost over the baseline's on the same positions: below 1"
        " is better. In a censored pair, a miss counts as the whole budget, or as the longest run."
        " A12 is Vargha and Delaney's chance of costing more. p is from Wilcoxon's signed-rank test"
        " of each game's mean log ratio."
    )
    return Table("ratios", "Paired ratios", note, columns, rows)


def _evenness(cells: list[BenchCell]) -> Table:
    rows = [
        _row(cell, _ends("evenness", even.ci), {"evenness": even.value, "runs": even.runs})
        for cell in cells
        if (even := cell.evenness)
    ]
    columns = [*_NAMES, _RUNS[0], Column("evenness", "Evenness", _ratio)]
    columns += [Column("evenness_low", "From", _ratio), Column("evenness_high", "To", _ratio)]
    note = (
        "The codes that two uniform samples of a position would share, over those that two of the"
        " search's do. It is 1 if every code that fits is as likely, and 0.5 if half never come."
    )
    return Table("evenness", "Evenness of the samples", note, columns, rows)


def _turns(cells: list[BenchCell]) -> Table:
    rows = [
        _row(cell, vars(turn), _ends("ert", turn.ert_ci), _ends("ratio", turn.ratio_ci))
        for cell in cells
        for turn in cell.turns
    ]
    columns = [*_NAMES, Column("turn", "Turn", str), *_RUNS, *_ERT, _SECONDS, *_RATIO]
    note = "At turn 2 the history has one row. The 95% intervals are uncorrected."
    return Table("turns", "Run times by turn", note, columns, rows)


def _budgets(cells: list[BenchCell]) -> Table:
    rows = [_row(cell, vars(at)) for cell in cells for at in cell.budgets]
    columns = [*_NAMES, Column("evaluations", "Evaluations", _count)]
    columns += [Column("reached", "Reached", _share), Column("found", "Of the goal", _share)]
    columns += [Column("distance", "Least distance", _ratio)]
    note = "Means over the runs after so many evaluations. A code at distance 0 fits every row."
    return Table("fixed-budget", "Results at fixed budgets", note, columns, rows)
