"""The runs of one search on one board, as columns."""

from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from common.seeds import derive_seed
from runs.records import Key, Record, is_accident
from runs.store.folders import Folder

_QUICKEST = 1e-6
_COLUMNS = [
    ("pair", np.int64),  # Equal for two searches' runs on one position.
    ("game", np.int64),
    ("turn", np.int64),
    ("reached", np.bool_),
    ("evaluations", np.float64),  # To the goal, or all that were made if it was missed.
    ("first", np.float64),  # To the first code that fits, or infinity.
    ("seconds", np.float64),
    ("shared", np.float64),  # Codes in common between two samples, or NaN.
    ("by_chance", np.float64),  # What two uniform samples would have in common.
]


@dataclass(frozen=True)
class Runs:
    """`table` has a row for each run that no fault ended. It has the `_COLUMNS`, and for each
    of the `budgets_to` the study's the least `distance` and the share of the goal `found`.
    """

    table: NDArray[Any]
    target: int
    budget: int

    def __len__(self) -> int:
        return len(self.table)

    def __getitem__(self, column: str) -> NDArray[Any]:
        return self.table[column]

    def where(self, rows: NDArray[Any]) -> Self:
        return replace(self, table=self.table[rows])

    @cached_property
    def counts_evaluations(self) -> bool:
        """A search such as CP-SAT makes none."""
        return bool((self["evaluations"] > 0).any())

    def cost(self, measure: str) -> NDArray[np.float64]:
        """The `evaluations` or the `seconds` to the goal, and infinity where it was missed."""
        least = _QUICKEST if measure == "seconds" else 1
        return np.where(self["reached"], np.maximum(self[measure], least), np.inf)

    def ceiling(self, measure: str) -> float:
        """What no run has spent more than: the budget, or the seconds of the longest."""
        return (
            float(self["seconds"].max(initial=_QUICKEST)) if measure == "seconds" else self.budget
        )


def budgets_to(budget: int) -> list[int]:
    """1, 2, 5, 10 and so on, and last `budget` itself."""
    steps = (step * 10**power for power in range(len(str(budget))) for step in (1, 2, 5))
    return [*(step for step in steps if step < budget), budget]


def runs_in(folder: Folder) -> dict[Key, Runs]:
    rows: dict[Key, list[tuple[Any, ...]]] = defaultdict(list)
    budgets: dict[Key, list[int]] = {}
    targets: dict[Key, int] = {}
    for record in folder.records():
        if not is_accident(record):
            if (key := folder.kind.key(record)) not in budgets:
                budgets[key], targets[key] = budgets_to(record["budget"]), record["target"]
            rows[key].append((record["run"], *_row(record, budgets[key])))
    return {
        key: Runs(_table(rows[key], budgets[key]), targets[key], budgets[key][-1]) for key in rows
    }


def _table(rows: list[tuple[Any, ...]], budgets: list[int]) -> NDArray[Any]:
    """In the order of the runs' numbers, so that no figure depends on which worker was first."""
    by_budget = [(name, np.float32, (len(budgets),)) for name in ("distance", "found")]
    table = np.array(rows, [("run", np.int64), *_COLUMNS, *by_budget])
    return table[table["run"].argsort()]


def _row(run: Record, budgets: list[int]) -> tuple[Any, ...]:
    found_at, goal, reached = run["found_at"], run["goal"], run["status"] == "reached"
    spent = found_at[-1] if reached else run["evaluations"]
    shared = run.get("shared")
    at, distances = zip((0, np.nan), *run["descent"], strict=True)
    return (
        derive_seed(run["seed"], str(run["rows"]), goal),
        run["game_seed"],
        run["turn"],
        reached,
        np.nan if spent is None else spent,
        found_at[0] if found_at else np.inf,
        run["seconds"],
        np.nan if shared is None else shared,
        np.nan if shared is None else goal**2 / run["fitting"],
        np.take(distances, np.searchsorted(at, budgets, side="right") - 1),
        np.searchsorted(found_at, budgets, side="right") / goal,
    )
