"""A study of satisfiability: every method checks the same instances."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice, product, repeat
from typing import Any, NamedTuple

from common import Board, Deadline, History, InputError
from common.deadline import CpuDeadline, Stalled
from common.errors import require_count
from common.limits import DEFAULT_TIME_LIMIT, MAX_CELLS, MAX_GAMES
from common.notation import format_history
from common.seeds import derive_seed
from csp import Answer, check, generate, warm_up
from csp.instances.families import FAMILIES, require_instance
from runs.records import FORMAT, Record, board_fields, board_of, check_identity
from runs.study.plan import RAN_OUT, Failure, Series, Study, Task


class Method(NamedTuple):
    label: str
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

    boards: Sequence[Board] = ()
    rows: Sequence[int] = ()
    families: Sequence[str] = ("planted",)
    instances: int = 10
    files: Mapping[str, History] = field(default_factory=dict)
    backends: Sequence[str] = ("cpsat",)
    encodings: Sequence[str] = ()

    def __post_init__(self) -> None:
        if bool(self.boards) != bool(self.rows) or not (self.boards or self.files):
            raise InputError("a study of checks needs both boards and rows, or else a folder")
        if self.encodings and "cpsat" not in self.backends:
            raise InputError("encodings belong to cpsat, which is not among the backends")
        settings = len(self.families) * len(self.boards) * len(self.rows) + len(self.files)
        require_count("the number of cells", settings * len(self._methods()), MAX_CELLS)
        require_count("instances", self.instances, MAX_GAMES)
        super().__post_init__()
        for family, board, rows in self._settings():
            require_instance(family, board, rows)
        for method in self._methods():
            method.warm_up()

    def settings(self, stored: Record | None) -> Record:
        files = {name: derive_seed(format_history(each)) for name, each in self.files.items()}
        return {
            "kind": "checks",
            "title": self.title,
            "time_limit": self.time_limit,
            "files": files,
        }

    def series(self, seed: int) -> list[Series]:
        generated = [(*setting, self.instances, None) for setting in self._settings()]
        read = [(name, each.board, len(each), 1, each) for name, each in self.files.items()]
        series = []
        for (source, board, rows, count, given), method in product(
            [*generated, *read], self._methods()
        ):
            names = {"source": source, **board_fields(board), "rows": rows, "method": method.label}
            runner = _CheckRunner(names, board, method, seed, self.time_limit)
            tasks = enumerate(islice(repeat(given), count))
            series.append(Series(names | {"tasks": count, "skipped": None}, runner, tasks))
        return series

    def again(self, cell: Record, stored: Mapping[int, Record], seed: int, limit: float) -> Series:
        [method] = [each for each in self._methods() if each.label == cell["method"]]
        runner = _CheckRunner(cell, board_of(cell), method, seed, limit)
        known = cell["source"] in (*self.files, *FAMILIES)
        return Series(cell, runner, [(n, self.files.get(cell["source"])) for n in stored if known])

    def _settings(self) -> Iterator[tuple[str, Board, int]]:
        return product(*map(dict.fromkeys, (self.families, self.boards, self.rows)))  # type: ignore[return-value]

    def _methods(self) -> list[Method]:
        methods = []
        for backend in dict.fromkeys(self.backends):
            varied = [
                Method(f"{backend} {encoding}", {"backend": backend, "encoding": encoding})
                for encoding in dict.fromkeys(self.encodings if backend == "cpsat" else ())
            ]
            methods += varied or [Method(backend, {"backend": backend})]
        return methods


@dataclass(frozen=True)
class _CheckRunner:
    names: Record
    board: Board
    method: Method
    seed: int
    check_limit: float

    @property
    def time_limit(self) -> float:
        return self.check_limit + DEFAULT_TIME_LIMIT  # Making the instance may take a search.

    def warm_up(self) -> None:
        self.method.warm_up()
        if self.method.arguments["backend"] in ("auto", "cpsat"):
            warm_up()  # Or the first hard instance would pay for compiling the tabu search.

    def run(self, task: Task) -> Record:
        number, history = task
        seed = self._seed(number)
        if history is None:
            history = generate(self.names["source"], self.board, self.names["rows"], seed)
        deadline = CpuDeadline(self.check_limit)
        answer = self.method.check(history, deadline, seed)
        if answer.verdict == "unknown" and deadline.stalled:
            raise Stalled
        status, reason = ("timeout", RAN_OUT) if answer.verdict == "unknown" else ("decided", None)
        code = answer.code and list(answer.code)
        return self._record(number, answer.verdict, code, status, reason, deadline.spent)

    def failed(self, task: Task, failure: Failure) -> Record:
        return self._record(task[0], "unknown", None, *failure)

    def _seed(self, number: int) -> int:
        return derive_seed(self.seed, *check_identity(self.names), number)

    def _record(
        self,
        number: int,
        verdict: str,
        code: object,
        status: str,
        reason: str | None,
        seconds: float,
    ) -> Record:
        identity = {"format": FORMAT, **self.names, "instance": number, "seed": self._seed(number)}
        outcome = {"verdict": verdict, "code": code, "status": status, "reason": reason}
        return identity | outcome | {"seconds": round(seconds, 6)}
