"""A bench: every solver's search runs alone on the same positions."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, islice, tee
from typing import TYPE_CHECKING

import numpy as np

from common import Board, History, InputError, Row, Solver
from common.deadline import CpuDeadline, Stalled
from common.errors import require_count
from common.limits import DEFAULT_POSITIONS, MAX_CELLS, MAX_EVALUATIONS, MAX_GAMES, MAX_SAMPLE
from common.plugins import with_own_state
from common.rules.codes import keys
from common.search.solver import SearchSolver
from common.seeds import derive_seed
from runs.records import FORMAT, Record, board_fields, board_of, run_identity
from runs.study.contest import Contest
from runs.study.plan import RAN_OUT, Failure, Series, Task
from runs.study.positions import Position, positions_of, why_no_positions

if TYPE_CHECKING:
    from common.search.alone import Searched

_SAMPLES = 4  # Of one position, to see how often they hold the same codes.


def usual_budget(board: Board) -> int:
    """About a hundred times what the published GA needs on a typical position."""
    return max(100_000, 20 * (board.pegs * board.colours) ** 2)


@dataclass(frozen=True, kw_only=True)
class BenchStudy(Contest):
    """Each search runs `runs` times on each of a board's `positions`, until `target` codes fit.

    It may make `budget` evaluations. Each label draws random numbers of its own, unless
    `common_streams` gives all the same ones.
    """

    boards: Sequence[Board]
    positions: int = DEFAULT_POSITIONS
    target: int = 1
    budget: int | None = None
    runs: int = 1
    common_streams: bool = False

    def __post_init__(self) -> None:
        if not self.boards:
            raise InputError("there are no boards to compare")
        require_count("boards times solvers", len(self.boards) * len(self.solvers), MAX_CELLS)
        require_count("positions", self.positions, MAX_GAMES)
        require_count("runs", self.runs, MAX_GAMES)
        require_count("positions times runs", self.positions * self.runs, MAX_GAMES)
        require_count("the target", self.target, MAX_SAMPLE)
        if self.budget is not None:
            require_count("the budget", self.budget, MAX_EVALUATIONS, least=self.target)
        super().__post_init__()
        self.require_openings(self.boards)

    def settings(self, stored: Record | None) -> Record:
        names = ("title", "time_limit", "target", "budget", "runs", "common_streams", "baseline")
        return {"kind": "bench"} | {name: getattr(self, name) for name in names}

    def series(self, seed: int) -> list[Series]:
        series = []
        for board in dict.fromkeys(self.boards):
            solvers, budget = self.solvers_on(board), self.budget or usual_budget(board)
            positions = islice(positions_of(board, seed, self.target, budget), self.positions)
            # The neutral games are played once for all solvers, and only as they are needed.
            for label, own in zip(solvers, tee(positions, len(solvers)), strict=True):
                series.append(self._series(board, label, seed, budget, own))
        return series

    def again(self, cell: Record, stored: Mapping[int, Record], seed: int, limit: float) -> Series:
        board, label = board_of(cell), cell["solver"]
        names = board_fields(board) | {name: cell[name] for name in ("solver", "target", "budget")}
        stream = "" if self.common_streams else label
        runner = _SearchRunner(names, self.solver_on(board, label), seed, stream, limit)
        return Series(cell, runner, ((n, _position(run, board)) for n, run in stored.items()))

    def _series(
        self, board: Board, label: str, seed: int, budget: int, positions: Iterable[Position]
    ) -> Series:
        solver, skipped = self.solvers_on(board)[label], why_no_positions(board)
        if isinstance(solver, SearchSolver):
            skipped = skipped or solver.until(self.target, budget).why_not(board)
        else:
            skipped = "it has no search for codes that fit; compare its games instead"
        names = board_fields(board) | {"solver": label, "target": self.target, "budget": budget}
        count = 0 if skipped else self.positions * self.runs
        cell = names | {"tasks": count, "skipped": skipped}
        stream = "" if self.common_streams else label
        runner = _SearchRunner(names, solver, seed, stream, self.time_limit)
        tasks = (position for position in positions for _ in range(self.runs))
        return Series(cell, runner, enumerate(islice(tasks, count)))


def _position(run: Record, board: Board) -> Position:
    rows = tuple(Row(tuple(row["guess"]), row["black"], row["white"]) for row in run["rows"])
    return Position(run["game_seed"], History(board, rows), run["goal"], run["fitting"])


@dataclass(frozen=True)
class _SearchRunner:
    names: Record
    solver: Solver
    seed: int
    stream: str
    search_limit: float

    @property
    def time_limit(self) -> float:
        return self.search_limit * _SAMPLES

    def warm_up(self) -> None:
        self.solver.warm_up()

    def run(self, task: Task) -> Record:
        position: Position = task[1]
        searched = self._search(task, 0)
        status, reason = "reached", None
        if len(searched.codes) < position.goal:
            spent = f"{len(searched.codes):,} of {position.goal:,} codes were found"
            status, reason = ("timeout", RAN_OUT) if searched.timed_out else ("missed", spent)
        record = self._record(task, status, reason, searched.seconds)
        record |= {name: getattr(searched, name) for name in ("evaluations", "found_at", "descent")}
        if status == "reached" and position.goal < (position.fitting or 0):
            record["shared"] = self._shared(task, searched)
        return record

    def failed(self, task: Task, failure: Failure) -> Record:
        return self._record(task, *failure) | {"evaluations": None, "found_at": [], "descent": []}

    def _search(self, task: Task, sample: int) -> "Searched":
        number, position = task
        assert isinstance(self.solver, SearchSolver)
        solver = with_own_state(self.solver).until(position.goal, self.names["budget"])
        rng = np.random.default_rng(derive_seed(self._seed(number), self.stream, sample))
        deadline = CpuDeadline(self.search_limit)
        searched = solver.search_alone(position.history, rng, deadline)
        if searched.timed_out and deadline.stalled:
            raise Stalled
        return searched

    def _shared(self, task: Task, first: "Searched") -> float | None:
        """The codes that two samples of this position have in common, on average."""
        samples = [first, *(self._search(task, sample) for sample in range(1, _SAMPLES))]
        whole = [set(keys(each.codes)) for each in samples if len(each.codes) == len(first.codes)]
        shared = [len(one & other) for one, other in combinations(whole, 2)]
        return sum(shared) / len(shared) if shared else None

    def _seed(self, number: int) -> int:
        return derive_seed(self.seed, *run_identity(self.names), number)

    def _record(self, task: Task, status: str, reason: str | None, seconds: float) -> Record:
        number, (game, history, goal, fitting) = task
        identity = {"format": FORMAT, **self.names, "run": number, "seed": self._seed(number)}
        rows = [row._asdict() for row in history.rows]
        position = {"game_seed": game, "turn": len(rows) + 1, "rows": rows, "goal": goal}
        outcome = {"status": status, "reason": reason, "seconds": round(seconds, 6)}
        return identity | position | {"fitting": fitting} | outcome
