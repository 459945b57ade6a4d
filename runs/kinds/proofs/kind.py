"""How the tasks of a proof are stored."""

from typing import Any, Literal

from runs.kinds.proofs.findings import ProofFindings
from runs.kinds.proofs.study import ProofStudy
from runs.records import BOARD_NAMES
from runs.study.kind import Kind, Stored, TaskNumber


class StoredShare(Stored, kw_only=True):
    solver: str
    round: str
    task: TaskNumber
    status: Literal["done", "timeout", "error"]
    part: list[Any]
    share: TaskNumber
    order: int
    bound: int = 0
    strategy: list[Any] | None = None


PROOFS = Kind(
    study=ProofStudy,
    findings=ProofFindings,
    record=StoredShare,
    file="proofs.jsonl",
    names=(*BOARD_NAMES, "round", "solver"),
    number="task",
    labelled={"solver": "solvers"},
    seeded_by=lambda cell: (cell["round"],),
    repeatable=("bound",),
)
