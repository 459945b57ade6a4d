"""How solvers scale: their growth laws, where one overtakes another, and where each gives out."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import combinations, pairwise, product
from typing import NamedTuple

from common.rules.board import parse_size
from runs.analysis.grids import GridGrowth, GridLaw, fit_grid, spans_a_grid
from runs.analysis.growth import LEAST_SIZES, Growth, fit_growth
from runs.analysis.inference import Interval
from runs.kinds.games.cells import Cell
from runs.kinds.games.ladders import Ladder, is_grid, is_square, ladders
from runs.records import grouped


class Measured(NamedTuple):
    mean: float | None
    ci: Interval | None


MEASURES: dict[str, Callable[[Cell], Measured]] = {
    "guesses": lambda cell: Measured((cell.adjusted or cell).mean, (cell.adjusted or cell).ci),
    "evaluations": lambda cell: Measured(cell.evaluations_per_game, cell.evaluations_ci),
    "seconds": lambda cell: Measured(cell.cold_seconds_per_game, cell.cold_seconds_ci),
}


@dataclass(frozen=True)
class Fit:
    """How a solver's `measure` grows over `boards`, on which it won every game.

    It lost games on the boards in `lost_on`, where it may have grown far faster.
    """

    series: str
    solver: str
    measure: str
    boards: list[str]
    growth: Growth
    lost_on: list[str]


@dataclass(frozen=True)
class GridFit:
    """As a `Fit`, for one law in pegs and colours. `rules` are any unusual ones, or a codemaker."""

    rules: str
    solver: str
    measure: str
    boards: list[str]
    growth: GridGrowth
    lost_on: list[str]

    @property
    def law(self) -> GridLaw:
        """The one that best predicts the boards left out of its fit."""
        return self.growth.laws[self.growth.closest]


@dataclass(frozen=True)
class Crossing:
    """`solver` is clearly behind `rival` on `behind_on`, and clearly ahead on `ahead_on`.

    A lead is clear where the 95% intervals do not overlap. `size` is the n, interpolated in
    logarithms, at which the means first cross between those boards.
    """

    series: str
    measure: str
    solver: str
    rival: str
    behind_on: str
    ahead_on: str
    size: float


@dataclass(frozen=True)
class Limit:
    """The `last` board on which a solver won every game, and the next that it was given."""

    series: str
    solver: str
    last: str | None
    fails_on: str
    reason: str


@dataclass(frozen=True)
class Scaling:
    """Each entry names its `series` of boards, such as `n x n` or `n x 2 black-only`.

    Where the boards form a grid, `grids` has the laws that span it.
    """

    fits: list[Fit]
    crossings: list[Crossing]
    limits: list[Limit]
    grids: list[GridFit]


class _Point(NamedTuple):
    n: int
    mean: float
    ci: Interval | None


_Curve = dict[str, _Point]
"""By board, smallest first."""


def scaling_of(cells: list[Cell]) -> Scaling:
    found = Scaling([], [], [], list(_grid_fits(cells)))
    for ladder in ladders(cells):
        series, solvers = ladder.name + ladder.rules, grouped(ladder.cells, lambda c: c.solver)
        for measure in MEASURES:
            curves = {solver: _curve(own, measure, ladder) for solver, own in solvers.items()}
            found.fits.extend(_fits(ladder, measure, curves, solvers))
            found.crossings.extend(_crossings(series, measure, curves))
        found.limits.extend(filter(None, (_limit(series, own) for own in solvers.values())))
    return found


def _curve(cells: list[Cell], measure: str, ladder: Ladder) -> _Curve:
    measured = {cell.board: MEASURES[measure](cell) for cell in cells if cell.won_all}
    return {
        board: _Point(ladder.sizes[board], mean, ci)
        for board, (mean, ci) in measured.items()
        if mean and ladder.sizes[board] > 1
    }


def _fits(
    ladder: Ladder, measure: str, curves: dict[str, _Curve], cells: dict[str, list[Cell]]
) -> Iterator[Fit]:
    for solver, curve in curves.items():
        # Boards of another shape would bend the line, so they serve only where squares are few.
        squares = list(filter(is_square, curve))
        boards = squares if len(squares) > LEAST_SIZES else list(curve)
        if len(boards) >= LEAST_SIZES:
            sizes, means, intervals = zip(*(curve[board] for board in boards), strict=True)
            growth = fit_growth(sizes, means, intervals, logarithmic=ladder.in_colours)
            lost_on = [cell.board for cell in cells[solver] if cell.lost]
            yield Fit(ladder.name + ladder.rules, solver, measure, boards, growth, lost_on)


def _grid_fits(cells: list[Cell]) -> Iterator[GridFit]:
    ordered = sorted(cells, key=lambda cell: cell.size)
    for rules, group in grouped(ordered, lambda cell: cell.setting[len(cell.board) + 1 :]).items():
        solvers = grouped(group, lambda cell: cell.solver) if is_grid(group) else {}
        for (measure, of), (solver, own) in product(MEASURES.items(), solvers.items()):
            won = [c for c in own if c.won_all and of(c).mean and min(parse_size(c.board)) > 1]
            if spans_a_grid(sizes := [parse_size(cell.board) for cell in won]):
                means, intervals = zip(*map(of, won), strict=True)
                boards, lost_on = [c.board for c in won], [c.board for c in own if c.lost]
                growth = fit_grid(sizes, means, intervals)
                yield GridFit(rules, solver, measure, boards, growth, lost_on)


def _crossings(series: str, measure: str, curves: dict[str, _Curve]) -> Iterator[Crossing]:
    for pair in combinations(curves, 2):
        one, other = (curves[solver] for solver in pair)
        shared = [board for board in one if board in other]
        leads = [(at, lead) for at, b in enumerate(shared) if (lead := _lead(one[b], other[b]))]
        for (start, before), (end, after) in pairwise(leads):
            if before != after:
                solver, rival = pair[::after]
                size = _meeting([(one[b], other[b]) for b in shared[start : end + 1]])
                yield Crossing(series, measure, solver, rival, shared[start], shared[end], size)


def _lead(ours: _Point, theirs: _Point) -> int:
    """1 if ours is clearly the lower, -1 if theirs is, and otherwise 0."""
    if ours.ci is None or theirs.ci is None:
        return 0
    return int(ours.ci[1] < theirs.ci[0]) - int(theirs.ci[1] < ours.ci[0])


def _meeting(pairs: list[tuple[_Point, _Point]]) -> float:
    gaps = [(ours.n, math.log(ours.mean / theirs.mean)) for ours, theirs in pairs]
    (low, before), (high, after) = next((a, b) for a, b in pairwise(gaps) if a[1] * b[1] <= 0)
    return float(low * (high / low) ** (before / (before - after)))


def _limit(series: str, cells: list[Cell]) -> Limit | None:
    last = max((at for at, cell in enumerate(cells) if cell.won_all), default=-1)
    for cell in cells[last + 1 :]:
        if cell.skipped or cell.losses:  # Not a fault, nor a board that is still to be played.
            reason = cell.skipped or f"won {cell.solved:,} of {cell.games:,} games"
            board = cells[last].board if last >= 0 else None
            return Limit(series, cell.solver, board, cell.board, reason)
    return None
