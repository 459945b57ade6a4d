"""One search's runs on one board, summed up and held against a baseline."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from runs.analysis.inference import Interval, Values, holm
from runs.kinds.bench.inference import Measure, Ratio, quotient, ratio_of
from runs.kinds.bench.runs import Runs, budgets_to
from runs.records import Record, board_fields, board_of
from runs.study.tally import Tally


@dataclass(frozen=True)
class Evenness:
    """1 if every code that fits is as likely to be found, and 0.5 if as if only half were."""

    value: float
    ci: Interval | None
    runs: int


@dataclass(frozen=True)
class AtTurn:
    """The positions of one turn. `ratio` is to the baseline, in the cell's measure."""

    turn: int
    runs: int
    reached: int
    ert: float | None
    ert_ci: Interval | None
    ert_seconds: float | None
    ratio: float | None
    ratio_ci: Interval | None


@dataclass(frozen=True)
class AtBudget:
    """Means after so many evaluations: of the runs `reached`, the goal `found`, the `distance`."""

    evaluations: int
    reached: float
    found: float
    distance: float | None


@dataclass(frozen=True, kw_only=True)
class BenchCell:
    """Of the `runs` on the `positions`, so many `reached` their goal.

    `ert` is all the evaluations, missed runs' too, for each run that did, and `ert_first` the same
    for the first code that fits. Medians count a miss as the most, so there is none where half
    missed. Figures in evaluations are None for a search that makes none. Runs that a fault ended
    are in `errors` alone, and their cell has no `difference`.
    """

    board: str
    repeats: bool
    whites: bool
    guess_repeats: bool
    solver: str
    skipped: str | None
    target: int
    budget: int | None
    errors: int
    error: str | None
    timeouts: int
    games: int = 0
    positions: int = 0
    runs: int = 0
    reached: int = 0
    success_rate: float | None = None
    ert: float | None = None
    ert_ci: Interval | None = None
    ert_first: float | None = None
    median: float | None = None
    median_first: float | None = None
    ert_seconds: float | None = None
    ert_seconds_ci: Interval | None = None
    evenness: Evenness | None = None
    difference: Ratio | None = None
    turns: list[AtTurn] = field(default_factory=list)
    budgets: list[AtBudget] = field(default_factory=list)

    @property
    def setting(self) -> str:
        """The board with any unusual rules or target, such as `6x9 to 60 codes`."""
        board = board_of(vars(self))
        return str(board) if self.target == 1 else f"{board} to {self.target} codes"


class Benched(NamedTuple):
    """A cell as it is stored. `own_label` is its solver's, before folders were told apart."""

    cell: Record
    own_label: str
    tally: Tally
    runs: Runs | None


def bench_cells(searches: list[Benched], baseline: str | None) -> list[BenchCell]:
    bases = _baselines(searches, baseline)
    cells = [_cell(search, bases.get(index)) for index, search in enumerate(searches)]
    gaps = {n: cell.difference for n, cell in enumerate(cells) if cell.difference}
    for n, p_holm in holm({n: gap.p for n, gap in gaps.items()}).items():
        cells[n] = replace(cells[n], difference=replace(gaps[n], p_holm=p_holm))
    return cells


def _baselines(searches: list[Benched], baseline: str | None) -> dict[int, Benched]:
    """For each search: `baseline` on its board, or else the first search that has no errors."""
    groups: dict[object, list[int]] = defaultdict(list)
    for index, (cell, _, _, runs) in enumerate(searches):
        if runs:
            groups[board_of(cell), runs.target, runs.budget].append(index)
    bases: dict[int, Benched] = {}
    for group in groups.values():
        sound = [n for n in group if not searches[n].tally.accidents]
        named = [
            n for n in group if baseline in (searches[n].cell["solver"], searches[n].own_label)
        ]
        if (base := [*named, *sound, *group][0]) in sound:
            bases |= {index: searches[base] for index in sound if index != base}
    return bases


def _cell(search: Benched, base: Benched | None) -> BenchCell:
    stored, _, tally, runs = search
    cell = BenchCell(
        **board_fields(board_of(stored)),
        solver=stored["solver"],
        skipped=None if runs else stored.get("skipped"),
        target=runs.target if runs else stored.get("target", 1),
        budget=runs.budget if runs else stored.get("budget"),
        errors=tally.accidents,
        error=tally.first_accident,
        timeouts=tally.statuses["timeout"],
    )
    if not runs:
        return cell
    counted = runs.counts_evaluations
    both_counted = counted and base and base.runs and base.runs.counts_evaluations
    measure: Measure = "evaluations" if both_counted else "seconds"

    def versus(some: Runs, *, tested: bool) -> Ratio | None:
        if not (base and base.runs):
            return None
        return ratio_of(some, base.runs, base.cell["solver"], measure, tested=tested)

    turns = [runs.where(runs["turn"] == turn) for turn in np.unique(runs["turn"])]
    seconds, seconds_ci = quotient(runs["seconds"], runs["reached"], runs["game"])
    cell = replace(
        cell,
        games=len(np.unique(runs["game"])),
        positions=len(np.unique(runs.table[["game", "turn"]])),
        runs=len(runs),
        reached=int(runs["reached"].sum()),
        success_rate=float(runs["reached"].mean()),
        ert_seconds=seconds,
        ert_seconds_ci=seconds_ci,
        evenness=_evenness(runs),
        difference=versus(runs, tested=True),
        turns=[_at_turn(some, versus(some, tested=False), counted) for some in turns],
    )
    return _with_evaluations(cell, runs) if counted else cell


def _with_evaluations(cell: BenchCell, runs: Runs) -> BenchCell:
    ert, ert_ci = _ert(runs)
    found_one = np.isfinite(runs["first"])
    to_first = np.where(found_one, runs["first"], _spent(runs))
    return replace(
        cell,
        ert=ert,
        ert_ci=ert_ci,
        ert_first=float(to_first.sum() / found_one.sum()) if found_one.any() else None,
        median=_finite(np.median(runs.cost("evaluations"))),
        median_first=_finite(np.median(runs["first"])),
        budgets=_at_budgets(runs),
    )


def _spent(runs: Runs) -> Values:
    """A run that had to be stopped is charged its whole budget."""
    return np.where(np.isnan(runs["evaluations"]), runs.budget, runs["evaluations"])


def _ert(runs: Runs) -> tuple[float | None, Interval | None]:
    return quotient(_spent(runs), runs["reached"], runs["game"])


def _at_turn(runs: Runs, ratio: Ratio | None, counted: bool) -> AtTurn:
    reached = int(runs["reached"].sum())
    ert, ert_ci = _ert(runs) if counted else (None, None)
    seconds = float(runs["seconds"].sum()) / reached if reached else None
    versus = (ratio.ratio, ratio.ci) if ratio else (None, None)
    return AtTurn(int(runs["turn"][0]), len(runs), reached, ert, ert_ci, seconds, *versus)


def _at_budgets(runs: Runs) -> list[AtBudget]:
    """There is a mean distance once every run that was not stopped has shown a code."""
    cost, ended = runs.cost("evaluations"), runs["distance"][~np.isnan(runs["evaluations"])]
    found, distance = (each.mean(axis=0, dtype=np.float64) for each in (runs["found"], ended))
    return [
        AtBudget(budget, float((cost <= budget).mean()), float(found[n]), _finite(distance[n]))
        for n, budget in enumerate(budgets_to(runs.budget))
    ]


def _evenness(runs: Runs) -> Evenness | None:
    """The codes that two uniform samples would share, over those that two of its samples do."""
    runs = runs.where(~np.isnan(runs["shared"]))
    value, ci = quotient(runs["by_chance"], runs["shared"], runs["game"])
    return None if value is None else Evenness(value, ci, len(runs))


def _finite(value: float | np.floating) -> float | None:
    return float(value) if np.isfinite(value) else None
