"""Whether today's code plays as the code that filled a folder did.

Tasks are seeded, so doing a few of them again shows a change wherever it lies: in the user's
source, a data file, an environment variable, a library or the lab.
"""

from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path

from runs.records import Key, Record, is_accident
from runs.store.folders import checked_records
from runs.study.kind import Kind, kind_named
from runs.study.plan import STALLED

_TASKS_A_CELL = 25
_SECONDS_A_CELL = 1.0
_LEAST_TIME_LIMIT = 2.0
_SHARE_OF_A_LONG_TASK = 0.25

Replayed = dict[int, Record]
"""Some records of one cell, by number."""


def sample(path: Path, manifest: Record, cells: Mapping[Key, Record]) -> dict[Key, Replayed]:
    """A second's worth of the first records of each of these `cells`.

    A cell's tasks below `vouched` are passed over, since the user has accepted that they differ.
    """
    kind, chosen = kind_named(manifest["kind"]), defaultdict[Key, Replayed](dict)
    for _, record in checked_records(path, manifest):
        key, number = kind.key(record), record[kind.number]
        if key in cells and number >= cells[key].get("vouched", 0) and _shows_play(kind, record):
            records = chosen[key]
            records[number] = record
            while len(records) > _TASKS_A_CELL or _is_ample(records):
                del records[max(records)]
    return chosen


def time_limit(records: Replayed, usual: float) -> float:
    """Enough for a short task to end, and for a long game's first moves."""
    longest = max(map(_seconds, records.values()))
    return min(usual, max(_LEAST_TIME_LIMIT, _SHARE_OF_A_LONG_TASK * longest))


def difference(kind: Kind, stored: Record, again: Record) -> str | None:
    """In words, how a task that was done `again` shows other code. None if it does not."""
    task = f"{kind.number} {stored[kind.number]} on {stored['board']}"
    fields = {name: (stored[name], again.get(name)) for name in kind.repeatable if name in stored}
    for name, (then, now) in fields.items():
        if isinstance(then, list) and isinstance(now, list):  # As far as both got.
            for place, (old, new) in enumerate(zip(then, now, strict=False), 1):
                if old != new:
                    return f"{task} now differs in its {name}, at number {place}"
    if "timeout" in (stored["status"], again["status"]) or STALLED in str(again["reason"]):
        return None
    if is_accident(again):
        return f"{task} now fails with {again['reason']}"
    changed = [name for name, (then, now) in fields.items() if then != now]
    return f"{task} now differs in its {changed[0]}" if changed else None


def _is_ample(records: Replayed) -> bool:
    """Whether they would take the cell's time even without the last."""
    return sum(_seconds(records[number]) for number in sorted(records)[:-1]) >= _SECONDS_A_CELL


def _shows_play(kind: Kind, record: Record) -> bool:
    """A timeout has something to compare only if it has the start of a list, such as its rows."""
    if record["status"] == "timeout":
        return any(isinstance(record.get(name), list) and record[name] for name in kind.repeatable)
    return not is_accident(record)


def _seconds(record: Record) -> float:
    return float(record.get("cold_seconds") or record["seconds"])
