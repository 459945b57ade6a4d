"""One method's checks on one kind of instance, summed up."""

from dataclasses import dataclass

import numpy as np

from runs.records import Record, board_fields, board_of
from runs.store.tallies import LOST, MISSING, Tally


@dataclass(frozen=True, kw_only=True)
class CheckCell:
    """`source` is a family of instances or a file's name; `method` a back end and its encoding.

    An undecided check counts as slower than any other, so `median_seconds` is None where half are.
    So does one that a fault ended, which is counted in `errors` and not in `instances`. Either
    leaves `seconds_per_check` unknown. `wrong` counts the verdicts that are refuted; a cell with
    any has no times.
    """

    source: str
    board: str
    repeats: bool
    whites: bool
    guess_repeats: bool = False
    rows: int
    method: str
    skipped: str | None
    instances: int
    satisfiable: int
    unsatisfiable: int
    unknown: int
    wrong: int = 0
    reason: str | None
    median_seconds: float | None
    seconds_per_check: float | None
    errors: int = 0
    error: str | None = None

    @property
    def setting(self) -> str:
        return str(board_of(vars(self)))

    def brief(self) -> Record:
        verdicts = ("satisfiable", "unsatisfiable", "unknown", "wrong")
        names = ("rows", "method", *verdicts, "median_seconds")
        return {"source": self.source, "board": self.setting} | {n: vars(self)[n] for n in names}


def check_cell(cell: Record, tally: Tally, wrong: int) -> CheckCell:
    seconds = np.frombuffer(tally.values, np.float32)
    seconds = np.where(seconds == LOST, np.inf, seconds)[seconds != MISSING]
    timed = len(seconds) > 0 and not wrong
    median = float(np.median(seconds)) if timed else np.inf
    decided = timed and not tally.outcomes["unknown"]
    return CheckCell(
        **board_fields(board_of(cell)),
        **{name: cell[name] for name in ("source", "rows", "method")},
        skipped=cell.get("skipped"),
        instances=len(seconds) - tally.accidents,
        satisfiable=tally.outcomes["satisfiable"],
        unsatisfiable=tally.outcomes["unsatisfiable"],
        unknown=tally.outcomes["unknown"] - tally.accidents,
        wrong=wrong,
        reason=tally.reasons.get("unknown"),
        errors=tally.accidents,
        error=tally.first_accident,
        median_seconds=round(median, 6) if median < np.inf else None,
        seconds_per_check=tally.sums["seconds"] / len(seconds) if decided else None,
    )
