"""A bench: a task is one position, and a cell one solver's search on one board."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, tee
from typing import TYPE_CHECKING, ClassVar

import numpy as np

from common import Board, Solver
from common.deadline import CpuDeadline, Stalled
from common.errors import require_count
from common.limits import MAX_EVALUATIONS, MAX_GAMES
from common.plugins import with_own_state
from common.rules.codes import keys
from common.search.solver import SearchSolver
from common.seeds import derive_seed
from runs.kinds.bench.positions import Position, positions_of, why_no_positions
from runs.kinds.bench.settings import BenchSettings
from runs.kinds.contest import Contest, read_solvers
from runs.records import Record, board_fields, board_of
from runs.study.plan import RAN_OUT, Runner
from runs.study.toml import Readers, boards

if TYPE_CHECKING:
    from common.search.alone import Searched

_SAMPLES = 4  # Of one position, to see how often they hold the same codes.


@dataclass(frozen=True, kw_only=True)
class BenchStudy(BenchSettings, Contest):
    """Each search runs `runs` times on each of a board's `positions`, until `target` codes fit.

    It may make `budget` evaluations. Each label draws random numbers of its own, unless
    `common_streams` gives all the same ones.
    """

    kind = "bench"
    readers: ClassVar[Readers] = {"boards": boards, "solvers": read_solvers}

    def __post_init__(self) -> None:
        super().__post_init__()
        require_count("positions times runs", self.positions * self.runs, MAX_GAMES)
        if self.budget is not None:
            require_count("the budget", self.budget, MAX_EVALUATIONS, least=self.target)

    def cells(self) -> list[Record]:
        cells = []
        for board in self.boards:
            for label in self.labels_on(board):
                skipped = self._why_not(board, self.solver_on(board, label))
                cell = board_fields(board) | {"solver": label, "skipped": skipped}
                cell |= {"target": self.target, "budget": self._budget_on(board)}
                cells.append(cell | {"tasks": 0 if skipped else self.positions * self.runs})
        return cells

    def tasks(self, cell: Record, seed: int) -> Iterator[Position]:
        """The games behind the positions are played once for all solvers, as they are needed."""
        board, dealt = board_of(cell), self._positions
        fresh = positions_of(board, seed, self.target, self._budget_on(board))
        dealt[board, seed], own = tee(dealt.get((board, seed), fresh))
        return (position for position in own for _ in range(self.runs))

    def runner(self, cell: Record) -> Runner:
        board, label = board_of(cell), cell["solver"]
        stream = "" if self.common_streams else label
        solver = self.solver_on(board, label)
        assert isinstance(solver, SearchSolver)
        return _SearchRunner(board, solver, self.target, self._budget_on(board), stream)

    @cached_property
    def _positions(self) -> dict[tuple[Board, int], Iterator[Position]]:
        return {}

    def _budget_on(self, board: Board) -> int:
        """By default, about a hundred times what the published GA needs on a typical position."""
        return self.budget or max(100_000, 20 * (board.pegs * board.colours) ** 2)

    def _why_not(self, board: Board, solver: Solver) -> str | None:
        if not isinstance(solver, SearchSolver):
            return "it has no search for codes that fit; compare its games instead"
        search = solver.until(self.target, self._budget_on(board))
        return why_no_positions(board) or search.why_not(board)


@dataclass(frozen=True)
class _SearchRunner(Runner):
    board: Board
    solver: SearchSolver
    target: int
    budget: int
    stream: str

    def warm_up(self) -> None:
        self.solver.warm_up_for(self.board)

    def perform(self, task: Position, seed: int, time_limit: float) -> Record:
        searched = self._search(task, seed, 0, time_limit)
        status, reason = "reached", None
        if len(searched.codes) < task.goal:
            spent = f"{len(searched.codes):,} of {task.goal:,} codes were found"
            status, reason = ("timeout", RAN_OUT) if searched.timed_out else ("missed", spent)
        record = self.unfinished(task) | {"status": status, "reason": reason}
        record |= {name: getattr(searched, name) for name in ("evaluations", "found_at", "descent")}
        if status == "reached" and task.goal < (task.fitting or 0):
            size = len(searched.codes)
            more = (self._search(task, seed, n, time_limit) for n in range(1, _SAMPLES))
            whole = [set(keys(s.codes)) for s in (searched, *more) if len(s.codes) == size]
            shared = [len(one & other) for one, other in combinations(whole, 2)]
            record["shared"] = sum(shared) / len(shared) if shared else None
        return record | {"seconds": round(searched.seconds, 6)}

    def unfinished(self, task: Position) -> Record:
        rows = [row._asdict() for row in task.history.rows]
        asked = {"target": self.target, "budget": self.budget, "goal": task.goal}
        position = {"game_seed": task.game, "turn": len(rows) + 1, "rows": rows}
        nothing: Record = {"evaluations": None, "found_at": [], "descent": []}
        return asked | position | {"fitting": task.fitting} | nothing

    def allowance(self, time_limit: float) -> float:
        return time_limit * _SAMPLES

    def _search(self, position: Position, seed: int, sample: int, time_limit: float) -> "Searched":
        solver = with_own_state(self.solver).until(position.goal, self.budget)
        rng = np.random.default_rng(derive_seed(seed, self.stream, sample))
        deadline = CpuDeadline(time_limit)
        searched = solver.search_alone(position.history, rng, deadline)
        if searched.timed_out and deadline.stalled:
            raise Stalled
        return searched
