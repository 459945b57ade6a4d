"""Whether today's code plays as the code that filled a folder did.

Tasks are seeded, so doing a few of them again shows a change wherever it lies: in the user's
source, a data file, an environment variable, a library or the lab.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable
from pathlib import Path

from runs.records import Record
from runs.store.storage import read_records
from runs.store.tallies import Key, Kind, is_accident
from runs.store.upgrade import upgrade
from runs.study.plan import STALLED

_TASKS_A_CELL = 25
_SECONDS_A_CELL = 1.0
_LEAST_TIME_LIMIT = 2.0
_SHARE_OF_A_LONG_TASK = 0.25


def sample(path: Path, kind: Kind, cells: Iterable[Record]) -> dict[Key, dict[int, Record]]:
    """By cell and number, a second's worth of the first records of each of these `cells`.

    A cell's tasks below `vouched` are passed over, since the user has accepted that they differ.
    """
    wanted = {kind.key(cell): cell for cell in cells}
    chosen: dict[Key, dict[int, Record]] = defaultdict(dict)
    for _, stored in read_records(path / kind.file):
        if not (cell := wanted.get(kind.key(record := kind.complete(stored)))):
            continue
        key, number = kind.key(upgrade(record, cell, kind.names[-1])), record[kind.number]
        if key in wanted and number >= cell.get("vouched", 0) and _shows_play(record):
            records = chosen[key]
            records[number] = record
            while len(records) > _TASKS_A_CELL or _is_ample(records):
                del records[max(records)]
    return chosen


def _is_ample(records: dict[int, Record]) -> bool:
    """Whether they would take the cell's time even without the last."""
    return sum(_seconds(records[number]) for number in sorted(records)[:-1]) >= _SECONDS_A_CELL


def time_limit(records: Collection[Record]) -> float:
    """Enough for a short task to end, and for a long game's first moves."""
    return max(_LEAST_TIME_LIMIT, _SHARE_OF_A_LONG_TASK * max(map(_seconds, records)))


def difference(kind: Kind, stored: Record, again: Record) -> str | None:
    """In words, how a task that was done `again` shows other code. None if it does not."""
    task = f"{kind.number} {stored[kind.number]} on {stored['board']}"
    if isinstance(stored["rows"], list):
        for row, (then, now) in enumerate(zip(stored["rows"], again["rows"], strict=False), 1):
            if then != now:
                return f"{task} now differs in row {row}"
    if "timeout" in (stored["status"], again["status"]) or STALLED in str(again["reason"]):
        return None
    if is_accident(again):
        return f"{task} now fails with {again['reason']}"
    for name in kind.repeatable:
        if stored.get(name, again[name]) != again[name]:
            return f"{task} now differs in its {name}"
    return None


def _shows_play(record: Record) -> bool:
    """A game that timed out has its first rows. Any other timeout has nothing to compare."""
    if record["status"] == "timeout":
        return "game" in record and bool(record["rows"])
    return not is_accident(record)


def _seconds(record: Record) -> float:
    return float(record.get("cold_seconds") or record["seconds"])
