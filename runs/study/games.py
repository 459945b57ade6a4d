"""A study of games: every solver meets the same secrets on every board."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice
from typing import Literal, TypeVar, cast

from common import Board, Code, Codemaker, Game, History, Honest, InputError, Solver, play
from common.errors import require_count
from common.game.loop import Decisions, Status, briefed
from common.game.solver import refusal, warm_up
from common.limits import MAX_CELLS, MAX_GAMES, MAX_ROWS
from common.options import Options
from common.plugins import with_own_state
from common.rules.board import about
from common.seeds import derive_seed
from runs.records import Record, board_fields, board_of, game_identity, game_record
from runs.study.contest import Contest
from runs.study.plan import Failure, Series, Task
from runs.study.secrets import can_deal, secrets_of
from runs.study.toml import at

DEFAULT_GAMES = 100

Games = int | Literal["all"]
T = TypeVar("T")


@dataclass(frozen=True, kw_only=True)
class GameStudy(Contest):
    """`boards` gives the number of secrets for each board; `secrets` replaces them by a list.

    Of that list, only the `first` so many are played, if that is given. It is taken to be
    hand-picked unless it is `uniform`. `adjust` is as for `load_results`.
    Each secret is played `runs` times. With `trace`, records keep the details of each move.
    """

    boards: Mapping[Board, Games]
    codemakers: Mapping[str, Codemaker] = field(default_factory=lambda: {"honest": Honest()})
    secrets: Sequence[Code] | None = None
    first: int | None = None
    uniform: bool = False
    runs: int = 1
    max_guesses: int | None = None
    trace: bool = False
    adjust: bool | None = None

    def __post_init__(self) -> None:
        for name in ("boards", "codemakers"):
            if not getattr(self, name):
                raise InputError(f"there are no {name} to compare")
        cells = len(self.boards) * len(self.solvers) * len(self.codemakers)
        require_count("boards times solvers", cells, MAX_CELLS)
        require_count("runs", self.runs, MAX_GAMES)
        super().__post_init__()
        if self.max_guesses is not None:
            require_count("max-guesses", self.max_guesses, MAX_ROWS)
        for board in self.boards:
            require_count("games times runs", self._secrets_on(board) * self.runs, MAX_GAMES)
        self.require_openings(self.boards)

    def settings(self, stored: Record | None) -> Record:
        return {
            "kind": "games",
            "title": self.title,
            "time_limit": self.time_limit,
            "max_guesses": self.max_guesses,
            "runs": self.runs,
            "secrets": self._digests(stored),
            "uniform": self.secrets is None or self.uniform,
            "baseline": self.baseline,
        }

    def players(self) -> Mapping[str, Mapping[str, Options]]:
        return {"codemakers": self.codemakers, **super().players()}

    def series(self, seed: int) -> list[Series]:
        return [
            self._series(board, codemaker, label, solver, seed)
            for board in self.boards
            for codemaker in self.codemakers
            for label, solver in self.solvers_on(board).items()
        ]

    def again(self, cell: Record, stored: Mapping[int, Record], seed: int, limit: float) -> Series:
        board = replace(board_of(cell), palette=stored[min(stored)].get("palette"))
        maker = self.codemakers[cell["codemaker"]]
        solver = briefed(self.solver_on(board, cell["solver"]), maker)
        runner = _GameRunner(board, solver, maker, cell, seed, limit, self.max_guesses, False)
        tasks = self._tasks(board, seed, max(stored) + 1)
        return Series(cell, runner, (task for task in tasks if task[0] in stored))

    def _tasks(self, board: Board, seed: int, games: int) -> Iterator[Task]:
        secrets = secrets_of(board, seed) if self.secrets is None else self.secrets
        return enumerate(islice(_each(secrets, self.runs), games))

    def _series(
        self, board: Board, codemaker: str, label: str, solver: Solver, seed: int
    ) -> Series:
        maker = self.codemakers[codemaker]
        breaker = briefed(solver, maker)
        if self.trace and hasattr(breaker, "with_details"):
            breaker = breaker.with_details()
        skipped = refusal(breaker, board) or maker.why_not(board)
        games = 0 if skipped else self._secrets_on(board) * self.runs
        cell = board_fields(board) | {"codemaker": codemaker, "solver": label}
        cell |= {"tasks": games, "skipped": skipped, "deterministic": breaker.deterministic}
        runner = _GameRunner(
            board, breaker, maker, cell, seed, self.time_limit, self.max_guesses, self.trace
        )
        return Series(cell, runner, self._tasks(board, seed, games))

    def _secrets_on(self, board: Board) -> int:
        if self.secrets is not None:
            with at(f"the secrets do not suit {board}"):
                for secret in self.secrets:
                    board.as_code(secret)
            require_count("the number of secrets", len(self.secrets), MAX_GAMES)
            if self.first is None:
                return len(self.secrets)
            require_count("games, with this list of secrets,", self.first, len(self.secrets))
            return self.first
        games = self.boards[board]
        if games != "all":
            require_count("games", games, MAX_GAMES)
            return int(games)
        if not can_deal(board):
            raise InputError(
                f"{board} has {about(board.size)} secrets, too many to play them all; "
                "give a number of games"
            )
        return board.size

    def _digests(self, stored: Record | None) -> dict[str, int] | None:
        """Digests of the list of secrets by length, which show whether it only grew."""
        if self.secrets is None:
            return None
        lengths = [*map(int, (stored or {}).get("secrets") or ()), len(self.secrets)]
        if lengths.count(len(self.secrets)) > 1:  # The list as it once was can be asked for again.
            lengths = [length for length in lengths if length <= len(self.secrets)]
        codes = [",".join(map(str, secret)) for secret in self.secrets]
        return {str(length): derive_seed(*codes[:length]) for length in lengths}


@dataclass(frozen=True)
class _GameRunner:
    board: Board
    solver: Solver
    codemaker: Codemaker
    cell: Record
    seed: int
    time_limit: float
    max_guesses: int | None
    trace: bool
    decisions: Decisions = field(default_factory=dict)

    def warm_up(self) -> None:
        warm_up(self.solver, self.board)

    def run(self, task: Task) -> Record:
        number, secret = task
        game = play(
            with_own_state(self.solver),
            self.board,
            secret,
            seed=self._seed(number),
            codemaker=self.codemaker,
            time_limit=self.time_limit,
            max_guesses=self.max_guesses,
            decisions=self.decisions,
        )
        return self._record(game, number)

    def failed(self, task: Task, failure: Failure) -> Record:
        (number, secret), (status, reason, seconds) = task, failure
        rowless = History(self.board)
        game = Game(secret, rowless, (), (), cast(Status, status), reason, seconds, seconds)
        return self._record(game, number)

    def _seed(self, number: int) -> int:
        return derive_seed(self.seed, *self._identity, number)

    @cached_property
    def _identity(self) -> tuple[str, str]:
        return game_identity(self.cell)

    def _record(self, game: Game, number: int) -> Record:
        solver, codemaker, seed = self.cell["solver"], self.cell["codemaker"], self._seed(number)
        return game_record(
            game, solver=solver, codemaker=codemaker, seed=seed, number=number, details=self.trace
        )


def _each(items: Iterable[T], times: int) -> Iterator[T]:
    return (item for item in items for _ in range(times))
