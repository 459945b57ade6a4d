"""The generations of traced games, averaged as they stream past."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from runs.analysis.inference import LEVEL
from runs.kinds.games.records import setting_of
from runs.records import Record

Floats = NDArray[np.float64]

MEASURES = ("best", "mean", "diversity", "eligible")

# Curves are kept at these costs, 24 to a decade, so that a long search takes no more room.
_COSTS = np.unique(np.logspace(0, 15, 15 * 24 + 1).round())


@dataclass(frozen=True)
class TracedSearch:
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
        # Over games: the total of a game's searches, its square, and the total times their number.
        self._sums, self._squares, self._products = np.zeros((3, len(_COSTS), len(MEASURES)))
        self._sizes: Counter[int] = Counter()
        self._least = np.zeros(len(MEASURES))
        self._first = self._last = 0.0

    def add(self, game: Sequence[tuple[Floats, Floats]]) -> None:
        """The costs and the values of each search of one game."""
        total = np.zeros_like(self._sums)
        for costs, values in game:
            total += values[np.maximum(0, np.searchsorted(costs, _COSTS, "right") - 1)]
            self._first, self._last = max(self._first, costs[0]), max(self._last, costs[-1])
            self._least = np.fmin(self._least, values.min(axis=0))
        self._sums += total
        self._squares += total**2
        self._products += total * len(game)
        self._sizes.update([len(game)] if game else [])

    def mean(self, measure: str) -> tuple[Floats, Floats]:
        """Costs and means, from where every search has begun to where all have ended."""
        span, column = self._place(measure)
        return _COSTS[span], self._sums[span, column] / max(1, self._count(1))

    def band(self, measure: str) -> tuple[Floats, Floats]:
        """The 95% interval of `mean`, or NaN for one game, whose searches are not independent."""
        from scipy.special import stdtrit

        _, mean = self.mean(measure)
        if (games := self._count(0)) < 2:
            return mean * math.nan, mean * math.nan
        at = self._place(measure)
        squares = self._squares[at] - 2 * mean * self._products[at] + mean**2 * self._count(2)
        error = np.sqrt(squares.clip(0) * games / (games - 1)) / self._count(1)
        reach = stdtrit(games - 1, 1 - LEVEL / 2) * error
        return (mean - reach).clip(self._least[at[1]]), mean + reach

    def _count(self, power: int) -> int:
        """The sum over games of their number of searches, raised to `power`."""
        return int(sum(games * size**power for size, games in self._sizes.items()))

    def _place(self, measure: str) -> tuple[slice, int]:
        first, last = np.searchsorted(_COSTS, (self._first, self._last))
        return slice(first, last + bool(self._sizes)), MEASURES.index(measure)


@dataclass
class Curves:
    """One solver's searches on one board. Here `best` is the best so far."""

    searches: int = 0
    operators: Counter[str] = field(default_factory=Counter)
    by_generations: Curve = field(default_factory=Curve)
    by_evaluations: Curve = field(default_factory=Curve)

    def add(self, *game: TracedSearch) -> None:
        """The searches of one game."""
        by_generations, by_evaluations, best = [], [], MEASURES.index("best")
        for search in game:
            values, spent = search.values.copy(), search.evaluations
            values[:, best] = np.fmin.accumulate(values[:, best])
            by_generations.append((np.arange(1.0, len(values) + 1), values))
            if np.isfinite(spent).all() and spent[-1]:  # CP-SAT makes none.
                by_evaluations.append((spent, values))
            self.operators.update(search.operators)
        self.by_generations.add(by_generations)
        self.by_evaluations.add(by_evaluations)
        self.searches += len(game)


Convergence = dict[tuple[str, str], Curves]
"""By setting and solver."""


def convergence(games: Iterable[Record]) -> Convergence:
    found: Convergence = defaultdict(Curves)
    for game in games:
        if own := list(searches(game.get("details") or ())):
            found[setting_of(game), game["solver"]].add(*own)
    return dict(found)


def searches(details: Iterable[Mapping[str, Any]]) -> Iterator[TracedSearch]:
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
            yield TracedSearch(turn, rows[:, :-1], rows[:, -1], operators)
