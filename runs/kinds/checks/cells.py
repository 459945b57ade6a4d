"""One method's checks on one kind of instance, summed up."""

from array import array
from collections import Counter
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from runs.kinds.checks.ranking import QUICKEST, CheckDifference, Trials, par2, time_spent
from runs.records import Record, board_fields, board_of
from runs.study.tally import Tally, put


class CheckTally(Tally):
    """By number, `seconds` has each check's time: infinite if it gave no verdict, 0 if missing."""

    def __init__(self, study: Record) -> None:
        super().__init__(study)
        self.seconds = array("f")
        self.verdicts: Counter[str] = Counter()

    @property
    def times(self) -> NDArray[np.float32]:
        """The `seconds` of the checks that have a record."""
        seconds = np.array(self.seconds)
        return seconds[seconds > 0]

    def add(self, number: int, record: Record) -> None:
        super().add(number, record)
        self.verdicts[verdict := record["verdict"]] += 1
        seconds = np.inf if verdict == "unknown" else max(record["seconds"], QUICKEST)
        put(self.seconds, number, seconds)


@dataclass(frozen=True, kw_only=True)
class CheckCell:
    """`source` is a family of instances or a file's name; `method` a back end and its encoding.

    An undecided check counts as slower than any other, so `median_seconds` is None where half are.
    So does one that a fault ended, which is counted in `errors` and not in `instances`. Either
    leaves `seconds_per_check` unknown. `wrong` counts the verdicts that are refuted; a cell with
    any has no times.

    `par2` is the mean seconds, with any such check as twice the limit, and `virtual_best` the same
    for the fastest method on each instance. `build_seconds` and `solve_seconds` are the means of
    what was spent, for a method that builds a model.
    """

    source: str
    board: str
    repeats: bool
    whites: bool
    guess_repeats: bool
    rows: int
    method: str
    skipped: str | None
    instances: int
    satisfiable: int
    unsatisfiable: int
    unknown: int
    wrong: int
    reason: str | None
    median_seconds: float | None
    seconds_per_check: float | None
    par2: float | None
    virtual_best: float | None
    build_seconds: float | None
    solve_seconds: float | None
    difference: CheckDifference | None
    errors: int
    error: str | None

    @property
    def setting(self) -> str:
        return str(board_of(vars(self)))


def check_cell(
    cell: Record,
    tally: CheckTally,
    trials: Trials,
    virtual_best: float | None,
    difference: CheckDifference | None,
) -> CheckCell:
    times, wrong = tally.times, sum(trial.wrong for trial in trials.values())
    build, solve = time_spent(trials.values())
    median, mean = (
        (np.median(times), times.mean(dtype=float)) if len(times) and not wrong else (np.inf,) * 2
    )
    return CheckCell(
        **board_fields(board_of(cell)),
        **{name: cell[name] for name in ("source", "rows", "method")},
        skipped=cell.get("skipped"),
        instances=len(times) - tally.accidents,
        satisfiable=tally.verdicts["satisfiable"],
        unsatisfiable=tally.verdicts["unsatisfiable"],
        unknown=tally.verdicts["unknown"] - tally.accidents,
        wrong=wrong,
        reason=tally.reasons.get("timeout"),
        errors=tally.accidents,
        error=tally.first_accident,
        median_seconds=round(float(median) + 1e-9, 6) if median < np.inf else None,  # Half up.
        seconds_per_check=float(mean) if mean < np.inf else None,
        par2=par2(trials.values()),
        virtual_best=virtual_best,
        build_seconds=build,
        solve_seconds=solve,
        difference=difference,
    )
