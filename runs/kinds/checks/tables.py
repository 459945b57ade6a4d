"""The tables of a study of checks."""

from collections.abc import Sequence
from typing import Any

from runs.analysis.inference import format_p
from runs.kinds.checks.cells import CheckCell
from runs.kinds.checks.ranking import Standing
from runs.kinds.checks.threshold import Threshold
from runs.report.tables import Column, Table, between, count, seconds

_one_place = "{:,.1f}".format


def _if_any(number: int) -> str:
    return count(number) if number else ""


def _ratio(value: float) -> str:
    return f"{value:#.3g}".rstrip(".") if value < 100 else count(value)


_METHOD = Column("method", "Method", tone=lambda r: "error" if r.wrong or r.errors else "label")
_FAULTS = [Column("wrong", "Wrong", _if_any), Column("errors", "Errors", _if_any)]
_PAR2 = Column("par2", "PAR-2", seconds)
_SPENT = [Column("build_seconds", "Build s", seconds), Column("solve_seconds", "Solve s", seconds)]
_RATIO = [
    Column("ratio", "Ratio", _ratio, "difference.ratio"),
    *between("ratio", "difference.ratio_ci", _ratio),
    Column("p", of="difference.p"),
    Column("p_holm", "p", format_p, "difference.p_holm"),
]
_VERDICTS = [
    Column("source", "Source"),
    Column("board", "Board", of="setting"),
    Column("rows", "Rows", count),
    _METHOD,
    Column("satisfiable", "Sat", count),
    Column("unsatisfiable", "Unsat", count),
    Column("unknown", "Unknown", count),
    Column("median_seconds", "Median s", seconds),
    _PAR2,
]


def verdicts(cells: Sequence[CheckCell], *, brief: bool = False) -> Table:
    """A `brief` one fits a terminal, and leaves the comparison to the table of methods."""
    note = (
        "An undecided check counts as the slowest, so there is no median where half are."
        " PAR-2: mean seconds, with an undecided check as twice the limit."
    )
    if any(cell.wrong for cell in cells):
        note += " A cell with an answer that the referee refuted has no times."
    more = [Column("virtual_best", "Virtual best", seconds), *_SPENT, *_RATIO]
    columns = [*_VERDICTS, *(() if brief else more), *_FAULTS, Column("reason")]
    note += "" if brief else _about_comparison(cells)
    return Table("checks", "Satisfiability checks", columns, cells, note)


def methods(standings: Sequence[Standing]) -> Table:
    decided = Column(None, "Decided", str, lambda row: f"{row.decided:,}/{row.instances:,}")
    counts = [Column("instances"), Column("decided"), decided, Column("fastest", "Best", count)]
    columns = [_METHOD, *counts, _PAR2, *_SPENT, *_RATIO, *_FAULTS]
    note = "Best: the instances on which it is the fastest." + _about_comparison(standings)
    if any(row.wrong or row.errors for row in standings):
        note += " A method with a wrong answer or an error is not ranked."
    return Table("methods", "Methods, on all the instances they share", columns, standings, note)


def thresholds(found: Sequence[Threshold]) -> Table:
    columns = [
        Column("board", "Board", of="setting"),
        Column("instances", "Instances", count),
        Column("unknown", "Unknown", count),
        Column("rows", "Threshold", _one_place),
        *between("rows", "ci", _one_place),
        Column("first_moment", "First moment", _one_place),
    ]
    note = (
        "Threshold: the rows at which half of the instances are satisfiable. Its 95% interval"
        " holds however the undecided ones would fall. First moment: the rows at which one code"
        " is expected to fit; past it, satisfiable instances die out."
    )
    if not all(each.ci for each in found):
        note += " Where a figure is missing, try more instances, or fewer and more rows."
    return Table("thresholds", "Threshold of satisfiability, random feedback", columns, found, note)


def _about_comparison(rows: Sequence[Any]) -> str:
    note = " The virtual best takes the fastest method on each instance."
    if any(row.build_seconds for row in rows):
        note += " Build and Solve: mean seconds spent on the model, and on the rest."
    if gaps := [row.difference for row in rows if row.difference]:
        note += (
            f" Ratio: geometric mean of PAR-2 times over those of {gaps[0].baseline}, with its"
            " 95% interval; below 1 is faster. p: paired, Holm-corrected."
        )
    return note
