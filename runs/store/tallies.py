"""Records boiled down as they pass, so that a million games take a few megabytes."""

from array import array
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from common.seeds import derive_seed
from runs.records import Record, check_identity, field_of, game_identity, run_identity
from runs.store.fields import complete_check, complete_game, complete_run

MISSING, LOST = 0, -1

Key = tuple[Any, ...]


@dataclass
class Tally:
    """One cell. `values` has a number for each task, or MISSING, or LOST.

    `secrets` has a digest of each game's secret, or 0, where the seed does not give them.
    `short_limits` has, by number, the limit of each timeout that had less than the study's time.
    """

    values: "array[float]" = field(default_factory=lambda: array("f"))
    secrets: "array[int]" = field(default_factory=lambda: array("q"))
    outcomes: Counter[str] = field(default_factory=Counter)
    reasons: dict[str, str] = field(default_factory=dict)
    sums: Counter[str] = field(default_factory=Counter)
    squares: Counter[str] = field(default_factory=Counter)
    accidents: int = 0
    first_accident: str | None = None
    short_limits: dict[int, float] = field(default_factory=dict)

    def holds(self, number: int) -> bool:
        return number < len(self.values) and self.values[number] != MISSING

    def note_secret(self, game: Record) -> None:
        self.secrets.frombytes(bytes(8 * (len(self.values) - len(self.secrets))))
        if secret := game.get("secret"):
            self.secrets[game["game"]] = derive_seed(str(secret))


def is_accident(record: Record) -> bool:
    """Whether a fault ended this game, so that it says nothing of how well the solver plays.

    A solver that proves that it cannot go on, having been lied to or allowed too few guesses, also
    ends with the status `error`. That is an ordinary loss.
    """
    if record.get("status") != "error":
        return False
    reason, honest = str(record.get("reason")), record.get("codemaker", "honest") == "honest"
    return not reason.startswith("no strategy" if honest else ("no strategy", "no code fits"))


@dataclass(frozen=True)
class Kind:
    """How the records of one kind of study are filed.

    `names` are the fields that name a cell, and `number` the one that counts its tasks.
    A task's seed derives from the study's, what its cell is `seeded_by`, and its number.
    The same code gives the `repeatable` fields again.
    """

    file: str
    names: tuple[str, ...]
    number: str
    outcome: str
    summed: tuple[str, ...]
    repeatable: tuple[str, ...]
    value: Callable[[Record], float]
    complete: Callable[[Record], Record]
    seeded_by: Callable[[Record], Key]

    def key(self, fields: Record) -> Key:
        return tuple(field_of(fields, name) for name in self.names)

    def add(self, tally: Tally, record: Record) -> None:
        number, outcome = record[self.number], record[self.outcome]
        if tally.holds(number):
            raise ValueError(f"{self.number} {number} is stored twice")
        tally.values.frombytes(bytes(4 * max(0, number + 1 - len(tally.values))))
        tally.values[number] = self.value(record)
        tally.outcomes[outcome] += 1
        accident = is_accident(record)
        if record["reason"] and (outcome == "error" or not accident):
            tally.reasons.setdefault(outcome, record["reason"])
        if accident:
            tally.accidents += 1
            tally.first_accident = tally.first_accident or record["reason"]
        for name in self.summed:
            if record.get(name) is not None:
                tally.sums[name] += record[name]
                tally.squares[name] += record[name] * record[name]


KINDS = {
    "games": Kind(
        file="games.jsonl",
        names=("board", "repeats", "whites", "guess_repeats", "codemaker", "solver"),
        number="game",
        outcome="status",
        summed=("seconds", "cold_seconds", "evaluations", "scorings"),
        repeatable=("status", "evaluations"),
        value=lambda game: len(game["rows"]) if game["status"] == "solved" else LOST,
        complete=complete_game,
        seeded_by=game_identity,
    ),
    "checks": Kind(
        file="checks.jsonl",
        names=("source", "board", "repeats", "whites", "guess_repeats", "rows", "method"),
        number="instance",
        outcome="verdict",
        summed=("seconds",),
        repeatable=("verdict", "code"),
        value=lambda check: LOST if check["verdict"] == "unknown" else check["seconds"] + 1e-9,
        complete=complete_check,
        seeded_by=check_identity,
    ),
    "bench": Kind(
        file="runs.jsonl",
        names=("board", "repeats", "whites", "guess_repeats", "solver"),
        number="run",
        outcome="status",
        summed=(),
        repeatable=("status", "evaluations", "found_at"),
        value=lambda run: run["goal"] if run["status"] == "reached" else LOST,
        complete=complete_run,
        seeded_by=run_identity,
    ),
}
