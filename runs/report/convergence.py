"""The generations of traced games, averaged as they stream past."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from runs.records import Record, setting_of

Floats = NDArray[np.float64]

MEASURES = ("best", "mean", "diversity", "eligible")

# Curves are kept at these costs, 24 to a decade, so that a long search takes no more room.
_COSTS = np.unique(np.logspace(0, 15, 15 * 24 + 1).round())


@dataclass(frozen=True)
class Search:
    """One turn. For each generation, a row of `MEASURES` and the evaluations spent so far."""

    turn: int
    values: Floats
    evaluations: Floats
    operators: Counter[str]


class Curve:
    """The mean of searches against what they had cost. One that has ended keeps its last values.

    Dropping it would leave only the hard searches, and the curve would seem to get worse.
    """

    def __init__(self) -> None:
        self._sums = np.zeros((len(_COSTS), len(MEASURES)))
        self._count, self._first, self._last = 0, 0.0, 0.0

    def add(self, costs: Floats, values: Floats) -> None:
        self._sums += values[np.maximum(0, np.searchsorted(costs, _COSTS, "right") - 1)]
        self._count += 1
        self._first, self._last = max(self._first, costs[0]), max(self._last, costs[-1])

    def mean(self, measure: str) -> tuple[Floats, Floats]:
        """Costs and means, from where every search has begun to where all have ended."""
        first, last = np.searchsorted(_COSTS, (self._first, self._last))
        span = slice(first, last + bool(self._count))
        return _COSTS[span], self._sums[span, MEASURES.index(measure)] / max(1, self._count)


@dataclass
class Curves:
    """One solver's searches on one board. Here `best` is the best so far."""

    searches: int = 0
    operators: Counter[str] = field(default_factory=Counter)
    by_generations: Curve = field(default_factory=Curve)
    by_evaluations: Curve = field(default_factory=Curve)

    def add(self, search: Search) -> None:
        values, best = search.values.copy(), MEASURES.index("best")
        values[:, best] = np.fmin.accumulate(values[:, best])
        self.by_generations.add(np.arange(1.0, len(values) + 1), values)
        if np.isfinite(search.evaluations).all() and search.evaluations[-1]:  # CP-SAT makes none.
            self.by_evaluations.add(search.evaluations, values)
        self.searches += 1
        self.operators.update(search.operators)


Convergence = dict[tuple[str, str], Curves]
"""By setting and solver."""


def convergence(games: Iterable[Record]) -> Convergence:
    found: Convergence = defaultdict(Curves)
    for game in games:
        for search in searches(game.get("details") or ()):
            found[setting_of(game), game["solver"]].add(search)
    return dict(found)


def searches(details: Iterable[Mapping[str, Any]]) -> Iterator[Search]:
    """The searches in a game's details. A user's solver may log other things under `trace`."""
    names = (*MEASURES, "evaluations")
    for turn, move in enumerate(details, 1):
        try:
            trace = move.get("trace", ())
            rows = np.array([[each.get(name, math.nan) for name in names] for each in trace], float)
            operators: Counter[str] = Counter()
            for each in trace:
                for name, codes in each.get("operators", {}).items():
                    operators[str(name)] += int(codes)
        except (AttributeError, TypeError, ValueError, OverflowError):
            continue
        if rows.ndim == 2 and np.isfinite(rows[:, :-1]).any():
            yield Search(turn, rows[:, :-1], rows[:, -1], operators)
