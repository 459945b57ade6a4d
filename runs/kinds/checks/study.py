"""A study of checks: a task is one instance, and a cell one method on one kind of instance."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product, repeat
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

from common import Board, Deadline, History, InputError
from common.deadline import CpuDeadline, Stalled
from common.errors import quote, require_count
from common.limits import DEFAULT_TIME_LIMIT, MAX_CELLS, MAX_GAMES, MAX_ROWS
from common.notation import format_history, read_history
from common.seeds import derive_seed
from common.validation import at
from csp import Answer, check, generate, warm_up
from csp.instances.families import require_instance
from runs.records import Record, board_fields, board_of
from runs.study.plan import RAN_OUT, Runner, Study
from runs.study.settings import setting
from runs.study.toml import Readers, boards, counts, text, texts


class Method(NamedTuple):
    """The `arguments` of `check` that say how it decides."""

    arguments: dict[str, Any]

    def check(self, history: History, deadline: Deadline, seed: int = 0) -> Answer:
        return check(history, **self.arguments, time_limit=deadline, jobs=1, seed=seed)

    def warm_up(self) -> None:
        """Load the back end. A name that `check` does not know is refused here."""
        self.check(History(Board(2, 2)).add((1, 2), 0, 2), Deadline())


@dataclass(frozen=True, kw_only=True)
class CheckStudy(Study):
    """`instances` generated histories for each family, board and number of rows, and `files`.

    `encodings` are those of the `cpsat` back end.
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
    backends: Sequence[str] = ("cpsat",)
    encodings: Sequence[str] = ()

    def __post_init__(self) -> None:
        super().__post_init__()
        if bool(self.boards) != bool(self.rows) or not (self.boards or self.files):
            raise InputError("a study of checks needs both boards and rows, or else a folder")
        if self.encodings and "cpsat" not in self.backends:
            raise InputError("encodings belong to cpsat, which is not among the backends")
        sources = len(self.families) * len(self.boards) * len(self.rows) + len(self.files)
        require_count("the number of cells", sources * len(self._methods()), MAX_CELLS)
        for family, board, rows in product(self.families, self.boards, self.rows):
            require_instance(family, board, rows)
        for method in self._methods().values():
            method.warm_up()

    def cells(self) -> list[Record]:
        made = [(*each, self.instances) for each in product(self.families, self.boards, self.rows)]
        read = [(name, each.board, len(each), 1) for name, each in self.files.items()]
        return [
            {"source": source, **board_fields(board), "rows": rows, "method": method}
            | {"tasks": count, "skipped": None}
            for (source, board, rows, count), method in product([*made, *read], self._methods())
        ]

    def tasks(self, cell: Record, seed: int) -> Iterator[History | None]:
        """None stands for an instance that the worker makes from the task's seed."""
        source = cell["source"]
        return iter([self.files[source]]) if source in self.files else repeat(None)

    def runner(self, cell: Record) -> Runner:
        method = self._methods()[cell["method"]]
        return _CheckRunner(method, cell["source"], board_of(cell), cell["rows"])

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

    def _methods(self) -> dict[str, Method]:
        methods: dict[str, Method] = {}
        for backend in self.backends:
            varied = {
                f"{backend} {encoding}": Method({"backend": backend, "encoding": encoding})
                for encoding in (self.encodings if backend == "cpsat" else ())
            }
            methods |= varied or {backend: Method({"backend": backend})}
        return methods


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
    method: Method
    source: str
    board: Board
    rows: int

    def warm_up(self) -> None:
        self.method.warm_up()
        if self.method.arguments["backend"] in ("auto", "cpsat"):
            warm_up()  # Or the first hard instance would pay for compiling the tabu search.

    def perform(self, task: History | None, seed: int, time_limit: float) -> Record:
        history = generate(self.source, self.board, self.rows, seed) if task is None else task
        deadline = CpuDeadline(time_limit)
        answer = self.method.check(history, deadline, seed)
        if answer.verdict == "unknown" and deadline.stalled:
            raise Stalled
        status, reason = ("timeout", RAN_OUT) if answer.verdict == "unknown" else ("decided", None)
        found = {"verdict": answer.verdict, "code": answer.code and list(answer.code)}
        return found | {"status": status, "reason": reason, "seconds": round(deadline.spent, 6)}

    def unfinished(self, task: History | None) -> Record:
        return {"verdict": "unknown", "code": None}

    def allowance(self, time_limit: float) -> float:
        return time_limit + DEFAULT_TIME_LIMIT  # Making the instance may take a search.
