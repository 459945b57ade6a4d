"""How checks are stored."""

from typing import Literal

from runs.kinds.checks.cells import CheckTally
from runs.kinds.checks.findings import CheckFindings
from runs.kinds.checks.referee import instance_of
from runs.kinds.checks.study import CheckStudy
from runs.records import BOARD_NAMES
from runs.study.kind import Amount, Kind, Stored, TaskNumber
from runs.study.plan import HUNG, RAN_OUT


class StoredCheck(Stored, kw_only=True):
    source: str
    rows: int
    method: str
    instance: TaskNumber
    verdict: Literal["satisfiable", "unsatisfiable", "unknown"]
    status: Literal["decided", "timeout", "error", ""] = ""
    build_seconds: Amount | None = None
    misfit: str | None = None  # How its code failed the scorer.

    def __post_init__(self) -> None:
        if not self.status:  # Another program's record needs none.
            timed_out = self.reason in (None, RAN_OUT, HUNG)
            undecided: Literal["timeout", "error"] = "timeout" if timed_out else "error"
            self.status = undecided if self.verdict == "unknown" else "decided"


CHECKS = Kind(
    study=CheckStudy,
    findings=CheckFindings,
    record=StoredCheck,
    tally=CheckTally,
    file="checks.jsonl",
    names=("source", *BOARD_NAMES, "rows", "method"),
    number="instance",
    labelled={"source": "files", "method": "methods"},
    seeded_by=instance_of,
    repeatable=("verdict", "code"),
)
