"""Records boiled down as they pass, so that a million games take a few megabytes."""

from array import array
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from common.errors import require_count
from common.limits import MAX_GAMES
from runs.records import Record
from runs.store.fields import complete_check, complete_game
from runs.study.plan import Task

MISSING, LOST = 0, -1

Key = tuple[Any, ...]


@dataclass
class Tally:
    """One cell. `values` has a number for each task, or MISSING, or LOST.

    `secrets` has each game's hashed secret, where no study.json vouches for them.
    """

    values: "array[float]" = field(default_factory=lambda: array("f"))
    secrets: "array[int]" = field(default_factory=lambda: array("q"))
    outcomes: Counter[str] = field(default_factory=Counter)
    reasons: dict[str, str] = field(default_factory=dict)
    sums: Counter[str] = field(default_factory=Counter)

    def holds(self, task: Task) -> bool:
        return task[0] < len(self.values) and self.values[task[0]] != MISSING

    def note_secret(self, game: Record) -> None:
        self.secrets.frombytes(bytes(8 * (len(self.values) - len(self.secrets))))
        self.secrets[game["game"]] = hash(str(game.get("secret")))


@dataclass(frozen=True)
class Kind:
    """How the records of one kind of study are filed.

    `names` are the fields that name a cell, and `number` the one that counts its tasks.
    """

    file: str
    names: tuple[str, ...]
    number: str
    outcome: str
    summed: tuple[str, ...]
    value: Callable[[Record], float]
    complete: Callable[[Record], Record]

    def key(self, fields: Record) -> Key:
        return tuple(fields[name] for name in self.names)

    def add(self, tally: Tally, record: Record) -> None:
        number, outcome = record[self.number], record[self.outcome]
        require_count(self.number, number, MAX_GAMES, least=0)
        if tally.holds((number, None)):
            raise ValueError(f"{self.number} {number} is stored twice")
        tally.values.frombytes(bytes(4 * max(0, number + 1 - len(tally.values))))
        tally.values[number] = self.value(record)
        tally.outcomes[outcome] += 1
        if record["reason"]:
            tally.reasons.setdefault(outcome, record["reason"])
        for name in self.summed:
            if record.get(name) is not None:
                tally.sums[name] += record[name]


KINDS = {
    "games": Kind(
        file="games.jsonl",
        names=("board", "repeats", "whites", "codemaker", "solver"),
        number="game",
        outcome="status",
        summed=("seconds", "cold_seconds", "evaluations", "scorings"),
        value=lambda game: len(game["rows"]) if game["status"] == "solved" else LOST,
        complete=complete_game,
    ),
    "checks": Kind(
        file="checks.jsonl",
        names=("source", "board", "repeats", "whites", "rows", "method"),
        number="instance",
        outcome="verdict",
        summed=("seconds",),
        value=lambda check: LOST if check["verdict"] == "unknown" else check["seconds"] + 1e-9,
        complete=complete_check,
    ),
}
