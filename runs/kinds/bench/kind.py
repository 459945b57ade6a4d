"""How the runs of a bench are stored."""

from typing import Annotated, Any, Literal

from msgspec import Meta

from common import InputError
from common.limits import MAX_EVALUATIONS, MAX_ROWS, MAX_SAMPLE, MAX_SEED
from runs.kinds.bench.findings import BenchFindings
from runs.kinds.bench.study import BenchStudy
from runs.records import BOARD_NAMES, board_of
from runs.study.kind import Amount, Kind, Seed, Stored, TaskNumber

_Codes = Annotated[int, Meta(ge=1, le=MAX_SAMPLE)]
_Evaluations = Annotated[int, Meta(ge=0, le=MAX_SEED)]


class StoredRun(Stored, kw_only=True):
    solver: str
    run: TaskNumber
    seed: Seed
    target: _Codes
    budget: Annotated[int, Meta(ge=1, le=MAX_EVALUATIONS)]
    game_seed: Seed
    turn: Annotated[int, Meta(ge=1, le=MAX_ROWS + 1)]
    rows: list[Any]
    goal: _Codes
    fitting: Annotated[int, Meta(ge=1)] | None
    status: Literal["reached", "missed", "timeout", "error"]
    evaluations: _Evaluations | None
    found_at: list[_Evaluations]
    descent: list[tuple[_Evaluations, int]]
    shared: Amount | None = None

    def __post_init__(self) -> None:
        if (self.status == "reached") != (len(self.found_at) == self.goal):
            raise InputError("a run has reached its goal if found_at is that long, and only then")
        if self.shared is not None and not self.fitting:
            raise InputError("shared needs fitting, the number of codes that fit")


BENCH = Kind(
    study=BenchStudy,
    findings=BenchFindings,
    record=StoredRun,
    names=(*BOARD_NAMES, "solver"),
    labelled={"solver": "solvers"},
    seeded_by=lambda cell: ("run", str(board_of(cell))),
    repeatable=("rows", "status", "evaluations", "found_at"),
)
