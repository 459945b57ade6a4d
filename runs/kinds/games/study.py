"""A study of games: a task is one secret, and a cell one solver on one board."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from importlib import import_module
from typing import Any, ClassVar

from common import Board, Code, Codemaker, Game, History, Honest, InputError, Solver, play
from common.errors import require_count
from common.game.loop import Decisions, briefed
from common.game.solver import refusal, warm_up
from common.limits import MAX_CELLS, MAX_GAMES
from common.notation import read_codes
from common.notation.palettes import parse_palette
from common.options import Options
from common.plugins import with_own_state
from common.rules.board import about
from common.seeds import derive_seed
from common.validation import at
from runs.kinds.contest import Contest, read_solvers
from runs.kinds.games.adjusting import can_sample
from runs.kinds.games.records import game_fields
from runs.kinds.games.settings import DEFAULT_GAMES, Games, GameSettings
from runs.records import Record, board_fields, board_of
from runs.registry import parse_codemaker
from runs.study.plan import Runner
from runs.study.secrets import can_deal, secrets_of
from runs.study.settings import settings_of
from runs.study.toml import Readers, each, grid, text, texts


def _games(value: Any) -> object:
    return settings_of(GameSettings)["games"].option.check(value, literally=True)


_codemakers = each(lambda entry: [(text(entry), parse_codemaker(entry))])


@dataclass(frozen=True, kw_only=True)
class GameStudy(GameSettings, Contest):
    """`boards` gives each board its own number of secrets, or None for the study's `games`.

    `secrets` replaces them by a list, which is taken to be hand-picked unless it is `uniform`.
    """

    kind = "games"
    readers: ClassVar[Readers] = {
        "boards": each(lambda entry: grid(entry, games=_games)),
        "solvers": read_solvers,
        "codemaker": _codemakers,
        "codemakers": _codemakers,
        "secrets": text,
        "palette": lambda value: parse_palette(",".join(texts(value))),
    }

    boards: Mapping[Board, Games | None]
    codemakers: Mapping[str, Codemaker] = field(default_factory=lambda: {"honest": Honest()})
    secrets: Sequence[Code] | None = None
    uniform: bool = False

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.codemakers:
            raise InputError("there are no codemakers to compare")
        cells = len(self.boards) * len(self.solvers) * len(self.codemakers)
        require_count("boards times solvers times codemakers", cells, MAX_CELLS)
        for board in self.boards:
            require_count("games times runs", self._secrets_on(board) * self.runs, MAX_GAMES)

    def cells(self) -> list[Record]:
        cells = []
        for board in self.boards:
            games = self._secrets_on(board) * self.runs
            for codemaker, maker in self.codemakers.items():
                for label in self.labels_on(board):
                    solver = self._briefed(board, label, maker)
                    skipped = refusal(solver, board) or maker.why_not(board)
                    cell = board_fields(board) | {"palette": board.palette}
                    cell |= {"codemaker": codemaker, "solver": label, "skipped": skipped}
                    cell |= {"tasks": 0 if skipped else games}
                    cells.append(cell | {"deterministic": solver.deterministic})
        return cells

    def tasks(self, cell: Record, seed: int) -> Iterator[Code]:
        secrets = secrets_of(board_of(cell), seed) if self.secrets is None else self.secrets
        return (secret for secret in secrets for _ in range(self.runs))

    def runner(self, cell: Record) -> Runner:
        board = replace(board_of(cell), palette=cell.get("palette"))
        maker = self.codemakers[cell["codemaker"]]
        solver = self._briefed(board, cell["solver"], maker)
        return _GameRunner(board, solver, maker, self.max_guesses, self.trace)

    def warm_up(self) -> None:
        honest = any(isinstance(maker, Honest) for maker in self.codemakers.values())
        if self.adjust is not False and honest and any(map(can_sample, self.boards)):
            import_module("runs.analysis.luck.game").warm_up()
            import_module("scipy.special")

    def players(self) -> Mapping[str, Mapping[str, Options]]:
        return {"codemakers": self.codemakers, **super().players()}

    def inputs(self, stored: Record) -> Record:
        """Digests of the list of secrets by length, which show whether it only grew."""
        if self.secrets is None:
            return {"secrets": None, "uniform": True}
        lengths = [*map(int, stored.get("secrets") or ()), len(self.secrets)]
        if lengths.count(len(self.secrets)) > 1:  # The list as it once was can be asked for again.
            lengths = [length for length in lengths if length <= len(self.secrets)]
        codes = [",".join(map(str, secret)) for secret in self.secrets]
        digests = {str(length): derive_seed(*codes[:length]) for length in lengths}
        return {"secrets": digests, "uniform": self.uniform}

    @classmethod
    def arguments(cls, found: Record) -> Record:
        found = super().arguments(found)
        if "codemaker" in found and "codemakers" in found:
            raise InputError("give either codemaker or codemakers, not both")
        if codemakers := found.pop("codemaker", None) or found.pop("codemakers", None):
            found["codemakers"] = dict(codemakers)
        palette, boards = found.pop("palette", None), dict[Board, Games | None]()
        for plain, keys in found["boards"]:
            with at("palette"):
                board = replace(plain, palette=palette)
            boards[board] = keys.get("games") or boards.get(board)
        if "secrets" in found:
            if any(boards.values()):
                raise InputError("give either a board's own games or secrets, not both")
            with at("secrets"):
                found["secrets"] = read_codes(found["secrets"], next(iter(boards)))
        return found | {"boards": boards}

    @staticmethod
    def overlaid(keys: Record, layer: Record) -> Record:
        """Keys that say the same as one of the `layer` in another way give way to it too."""

        def without(table: Any, unwanted: set[str]) -> Any:
            return (
                {k: table[k] for k in table if k not in unwanted} if type(table) is dict else table
            )

        for rivals in ({"codemaker", "codemakers"}, {"games", "secrets"}):
            if rivals & layer.keys():
                keys = without(keys, rivals)
        if {"games", "secrets"} & layer.keys() and "boards" in keys:
            boards = keys["boards"] if isinstance(keys["boards"], list) else [keys["boards"]]
            keys = keys | {"boards": [without(board, {"games"}) for board in boards]}
        return keys | layer

    def _briefed(self, board: Board, label: str, maker: Codemaker) -> Solver:
        solver = briefed(self.solver_on(board, label), maker)
        return solver.with_details() if self.trace and hasattr(solver, "with_details") else solver

    def _secrets_on(self, board: Board) -> int:
        if self.secrets is not None:
            with at(f"the secrets do not suit {board}"):
                for secret in self.secrets:
                    board.as_code(secret)
            require_count("the number of secrets", len(self.secrets), MAX_GAMES)
            first = self.games if isinstance(self.games, int) else len(self.secrets)
            require_count("games, with this list of secrets,", first, len(self.secrets))
            return first
        if isinstance(games := _games(self.boards[board]) or self.games or DEFAULT_GAMES, int):
            return games
        if not can_deal(board):
            raise InputError(
                f"{board} has {about(board.size)} secrets, too many to play them all; "
                "give a number of games"
            )
        return board.size


@dataclass(frozen=True)
class _GameRunner(Runner):
    board: Board
    solver: Solver
    codemaker: Codemaker
    max_guesses: int | None
    trace: bool
    decisions: Decisions = field(default_factory=dict)

    def warm_up(self) -> None:
        warm_up(self.solver, self.board)

    def perform(self, task: Code, seed: int, time_limit: float) -> Record:
        game = play(
            with_own_state(self.solver),
            self.board,
            task,
            seed=seed,
            codemaker=self.codemaker,
            time_limit=time_limit,
            max_guesses=self.max_guesses,
            decisions=self.decisions,
        )
        return game_fields(game, isinstance(self.codemaker, Honest), self.trace)

    def unfinished(self, task: Code) -> Record:
        rowless = Game(task, History(self.board), (), (), "error", None, 0, 0)
        return game_fields(rowless, True, self.trace) | {"cold_seconds": None}
