"""How games are stored."""

from typing import Any

from common import InputError
from common.game.loop import Status
from common.rules.board import parse_size
from runs.kinds.games.findings import GameFindings
from runs.kinds.games.samples import GameTally
from runs.kinds.games.study import GameStudy
from runs.records import BOARD_NAMES, Record, board_of
from runs.study.kind import Amount, Kind, Stored, TaskNumber


class StoredGame(Stored, kw_only=True):
    codemaker: str = "honest"
    solver: str
    game: TaskNumber
    secret: Any = None
    rows: list[Any]
    status: Status
    cold_seconds: Amount | None = None
    evaluations: Amount | None = None
    scorings: Amount | None = None

    def __post_init__(self) -> None:
        self.cold_seconds = self.cold_seconds or self.seconds
        if self.status != "solved":
            return
        if not self.rows:
            raise InputError("a solved game needs its rows")
        last = self.rows[-1] if isinstance(self.rows[-1], dict) else {}
        pegs = len(self.secret) if isinstance(self.secret, list) else parse_size(self.board)[0]
        if (black := last.get("black", pegs)) != pegs:
            raise InputError(f"the game is solved, but its last row has {black} black of {pegs}")
        known = self.codemaker == "honest" and self.secret
        if known and last.get("guess", self.secret) != self.secret:
            raise InputError("the game is solved, but its last guess is not its secret")


def _difference(stored: Record, asked: Record) -> str | None:
    """Each has digests of any list of secrets by length. One list must start the other."""
    old, new = (each.get("secrets") or {} for each in (stored, asked))
    if (old or new) and not (old.keys() & new.keys() and old | new == new | old):
        return "other secrets"
    old, new = (" and ".join(sorted(each.get("codemakers", ()))) for each in (stored, asked))
    return f"the codemaker {old}, not {new}" if old != new else None


GAMES = Kind(
    study=GameStudy,
    findings=GameFindings,
    record=StoredGame,
    tally=GameTally,
    file="games.jsonl",
    names=(*BOARD_NAMES, "codemaker", "solver"),
    number="game",
    labelled={"codemaker": "codemakers", "solver": "solvers"},
    # Solvers share their seeds, so that a noisy codemaker errs alike for each.
    seeded_by=lambda cell: ("game", str(board_of(cell))),
    repeatable=("rows", "status", "evaluations"),
    difference=_difference,
)
