"""A study of checks: a task is one instance, and a cell one method on one kind of instance."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product, repeat
from pathlib import Path
from typing import ClassVar

from common import Board, History, InputError
from common.deadline import CpuDeadline, Stalled
from common.errors import quote, require_count, unknown
from common.limits import DEFAULT_TIME_LIMIT, MAX_CELLS, MAX_GAMES, MAX_ROWS
from common.notation import format_history, read_history
from common.options import Options
from common.seeds import derive_seed
from common.validation import at
from csp import WrongAnswer, generate
from csp.instances.families import require_instance
from csp.model.building import build_seconds
from runs.kinds.checks.methods import Decider, Methods, deciders
from runs.records import Record, board_fields, board_of
from runs.study.plan import RAN_OUT, Runner, Study
from runs.study.settings import setting
from runs.study.toml import Readers, boards, counts, text, texts


@dataclass(frozen=True, kw_only=True)
class CheckStudy(Study):
    """`instances` generated histories for each family, board and number of rows, and `files`.

    `encodings` are those of the `cpsat` back end. Both are names or functions, as for `check`,
    and a mapping gives them labels.
    """

    kind = "checks"
    readers: ClassVar[Readers] = {
        "boards": boards,
        "rows": counts(MAX_ROWS, least=0),
        **dict.fromkeys(("families", "backends", "encodings"), texts),
        **dict.fromkeys(("folder", "pattern"), text),
    }

    boards: Sequence[Board] = ()
    rows: Sequence[int] = ()
    families: Sequence[str] = ("planted",)
    instances: int = setting(10, "Instances in each cell.", free=True, least=1, most=MAX_GAMES)
    files: Mapping[str, History] = field(default_factory=dict)
    backends: Methods = ("cpsat",)
    encodings: Methods = ()

    def __post_init__(self) -> None:
        super().__post_init__()
        if bool(self.boards) != bool(self.rows) or not (self.boards or self.files):
            raise InputError("a study of checks needs both boards and rows, or else a folder")
        if self.baseline is not None and self.baseline not in self._methods:
            raise unknown("baseline", self.baseline, self._methods)
        sources = len(self.families) * len(self.boards) * len(self.rows) + len(self.files)
        require_count("the number of cells", sources * len(self._methods), MAX_CELLS)
        for family, board, rows in product(self.families, self.boards, self.rows):
            require_instance(family, board, rows)

    def cells(self) -> list[Record]:
        made = [(*each, self.instances) for each in product(self.families, self.boards, self.rows)]
        read = [(name, each.board, len(each), 1) for name, each in self.files.items()]
        return [
            {"source": source, **board_fields(board), "rows": rows, "method": method}
            | {"tasks": count, "skipped": None}
            for (source, board, rows, count), method in product([*made, *read], self._methods)
        ]

    def tasks(self, cell: Record, seed: int) -> Iterator[History | None]:
        """None stands for an instance that the worker makes from the task's seed."""
        source = cell["source"]
        return iter([self.files[source]]) if source in self.files else repeat(None)

    def runner(self, cell: Record) -> Runner:
        method = self._methods[cell["method"]]
        return _CheckRunner(method, cell["source"], board_of(cell), cell["rows"])

    def players(self) -> Mapping[str, Mapping[str, Options]]:
        return {"methods": self._methods}

    def inputs(self, stored: Record) -> Record:
        return {"files": {name: derive_seed(format_history(h)) for name, h in self.files.items()}}

    @classmethod
    def arguments(cls, found: Record) -> Record:
        if "folder" in found:
            with at("folder"):
                found["files"] = _histories(
                    Path(found.pop("folder")), found.pop("pattern", "*.txt")
                )
        elif "pattern" in found:
            raise InputError("pattern: it picks files from a folder, and no folder is given")
        return found

    @cached_property
    def _methods(self) -> dict[str, Decider]:
        return deciders(self.backends, self.encodings)


def _histories(folder: Path, pattern: str) -> dict[str, History]:
    if not folder.is_dir():
        raise InputError(f"{folder.resolve()} is not a folder")
    histories = {}
    for path in sorted(folder.iterdir()):
        if pattern and path.match(pattern):
            with at(path.name):
                histories[path.name] = read_history(path)
    if not histories:
        raise InputError(f"no file in {folder.resolve()} matches {quote(pattern)}")
    return histories


@dataclass(frozen=True)
class _CheckRunner(Runner):
    method: Decider
    source: str
    board: Board
    rows: int

    def warm_up(self) -> None:
        self.method.warm_up()

    def perform(self, task: History | None, seed: int, time_limit: float) -> Record:
        history = generate(self.source, self.board, self.rows, seed) if task is None else task
        built, deadline = build_seconds(), CpuDeadline(time_limit)
        try:
            answer = self.method.check(history, deadline, seed)
            found: Record = {"verdict": answer.verdict, "code": answer.code and list(answer.code)}
        except WrongAnswer as wrong:  # It is a result, for the referee, and no accident.
            found = {"verdict": "satisfiable", "code": list(wrong.code), "misfit": str(wrong)}
        seconds = deadline.spent
        if found["verdict"] == "unknown" and deadline.stalled:
            raise Stalled
        if seconds > time_limit and "misfit" not in found:  # Ignoring the limit must not pay.
            found = self.unfinished(task)
        status, reason = (
            ("timeout", RAN_OUT) if found["verdict"] == "unknown" else ("decided", None)
        )
        times = {"seconds": round(seconds, 6), "build_seconds": round(build_seconds() - built, 6)}
        return found | {"status": status, "reason": reason} | times

    def unfinished(self, task: History | None) -> Record:
        return {"verdict": "unknown", "code": None}

    def allowance(self, time_limit: float) -> float:
        return time_limit + DEFAULT_TIME_LIMIT  # Making the instance may take a search.
