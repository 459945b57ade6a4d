"""Records boiled down as they pass, so that a million take a few megabytes."""

from array import array
from collections import Counter
from typing import Any

from runs.records import Record, is_accident


class Tally:
    """One cell's records. A kind that needs more of them in memory extends `add`.

    `held` marks the tasks that have a record, by number. `statuses` counts them, and `reasons` has
    the first reason for each status. `short_limits` counts, by their limit, the timeouts that had
    less than the study's time.
    """

    def __init__(self, study: Record) -> None:
        self.study = study
        self.held = array("b")
        self.statuses: Counter[str] = Counter()
        self.reasons: dict[str, str] = {}
        self.short_limits: Counter[float] = Counter()
        self.accidents = 0
        self.first_accident: str | None = None

    def holds(self, number: int) -> bool:
        return number < len(self.held) and bool(self.held[number])

    def add(self, number: int, record: Record) -> None:
        put(self.held, number, True)
        status, reason, limit = record["status"], record["reason"], record.get("time_limit")
        self.statuses[status] += 1
        if status == "timeout" and limit and limit < self.study.get("time_limit", 0):
            self.short_limits[limit] += 1
            self.reasons[status] = f"the time limit ran out when it was only {limit:g} s"
        elif reason:
            self.reasons.setdefault(status, reason)
        if is_accident(record):
            self.accidents += 1
            self.first_accident = self.first_accident or reason


def put(column: "array[Any]", number: int, value: float) -> None:
    """Set a task's entry in a `column`, which grows by zeros as needed."""
    column.frombytes(bytes(column.itemsize * max(0, number + 1 - len(column))))
    column[number] = value
