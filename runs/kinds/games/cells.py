"""One solver's games on one board, summed up."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from runs.analysis.inference import UNSEEN_WITHOUT_LUCK, Interval, cost_interval, estimate
from runs.kinds.games.records import setting_of
from runs.kinds.games.samples import Sample
from runs.records import board_fields, board_of, grouped


@dataclass(frozen=True)
class Adjusted:
    """A mean with the luck of the feedback taken out: the same number, estimated more closely."""

    mean: float
    ci: Interval | None


@dataclass(frozen=True)
class AdjustedDifference:
    """A `Difference` between games that have had their luck taken out."""

    mean: float
    ci: Interval | None
    p: float | None
    p_holm: float | None = None
    more_games: int | None = None


@dataclass(frozen=True)
class Ranked:
    """The pairs in which this solver did `better` than the baseline, a lost game being worst.

    `p` is from the sign test, so the size of no difference and no penalty comes into it.
    """

    better: int
    tied: int
    worse: int
    p: float | None
    p_holm: float | None = None


@dataclass(frozen=True)
class Difference:
    """The mean of this solver's guesses less the baseline's, over the secrets that both met.

    `p` is from a paired test, and `p_holm` is corrected for all the differences reported with it.
    While that is 0.05 or more, `more_games` would settle a true difference of this size.
    """

    baseline: str
    pairs: int
    mean: float
    ci: Interval | None
    p: float | None
    p_holm: float | None = None
    more_games: int | None = None
    rank: Ranked | None = None
    adjusted: AdjustedDifference | None = None


@dataclass(frozen=True, kw_only=True)
class Cell:
    """Losing a game never improves a figure, whatever ended that game.

    In `mean`, `ci`, `median`, `worst` and `difference` it counts as `penalty` guesses, which is
    more than any win; `penalised_mean` is `mean` again. What it would have cost to win is unknown,
    so its cell has no seconds, evaluations or scorings. `histogram` has the games that were won.
    `lost` counts the others by status, and `reasons` has the first reason for each. `errors` counts
    those that a fault ended, and `error` is the first fault; their cell has no `difference`.
    `adjusted` is the mean without its luck, and `unadjusted` says why there is none.
    """

    board: str
    repeats: bool
    whites: bool
    guess_repeats: bool
    codemaker: str
    solver: str
    skipped: str | None

    games: int
    solved: int
    share_won: float | None
    lost: dict[str, int]
    reasons: dict[str, str]
    errors: int
    error: str | None

    mean: float | None
    ci: Interval | None
    exact: bool
    median: float | None
    worst: int | None
    histogram: dict[int, int]
    penalty: int
    penalised_mean: float | None
    adjusted: Adjusted | None
    unadjusted: str | None
    difference: Difference | None = None

    seconds_per_game: float | None
    cold_seconds_per_game: float | None
    cold_seconds_ci: Interval | None
    evaluations_per_game: float | None
    evaluations_ci: Interval | None
    scorings_per_game: float | None

    @property
    def setting(self) -> str:
        """The board with any unusual rules or codemaker, such as `4x6 noisy:rate=0.1`."""
        return setting_of(vars(self))

    @property
    def estimate(self) -> float:
        """What solvers are ranked by: the adjusted mean, or else the plain one."""
        return (self.adjusted or self).mean or self.penalty

    @property
    def won_all(self) -> bool:
        return self.solved == self.games > 0

    @property
    def losses(self) -> dict[str, int]:
        """`lost`, less the games that a fault ended."""
        return dict(Counter(self.lost) - Counter(error=self.errors))

    @property
    def closest_difference(self) -> Difference | AdjustedDifference | None:
        """The adjusted difference, or else the plain one."""
        return self.difference and (self.difference.adjusted or self.difference)

    @property
    def size(self) -> int:
        """The number of secrets on its board."""
        return board_of(vars(self)).size


def by_size(cells: Iterable[Cell]) -> list[list[Cell]]:
    """The cells of each board and codemaker, smallest board first."""
    ordered = sorted(cells, key=lambda cell: cell.size)
    return list(grouped(ordered, lambda cell: cell.setting).values())


def game_cell(sample: Sample) -> Cell:
    cell, tally, played = sample.cell, sample.tally, np.flatnonzero(sample.guesses)
    games, solved, lengths = sample.games, tally.statuses["solved"], sample.lengths(played)
    won = lengths[lengths < sample.penalty]
    histogram = {int(n): int(times) for n, times in zip(*np.unique_counts(won), strict=True)}
    mean = float(lengths.mean()) if games else None
    ci = estimate(lengths, sample.clusters(played)).ci if games else None

    def cost(name: str) -> float | None:
        return tally.sums[name] / games if solved == games and name in tally.sums else None

    def cost_ci(name: str) -> Interval | None:
        if solved < games:
            return None
        return cost_interval(tally.sums[name], tally.squares[name], games, games // sample.runs)

    return Cell(
        **board_fields(board_of(cell)),
        codemaker=cell["codemaker"],
        solver=cell["solver"],
        skipped=None if games else cell.get("skipped"),
        games=games,
        solved=solved,
        share_won=solved / games if games else None,
        lost={status: count for status, count in tally.statuses.items() if status != "solved"},
        reasons=tally.reasons,
        mean=mean,
        ci=(mean, mean) if sample.exact and mean else ci,
        exact=sample.exact,
        median=float(np.median(lengths)) if games else None,
        worst=int(lengths.max()) if games else None,
        histogram=histogram,
        penalty=sample.penalty,
        penalised_mean=mean,
        seconds_per_game=cost("seconds"),
        cold_seconds_per_game=cost("cold_seconds"),
        evaluations_per_game=cost("evaluations"),
        scorings_per_game=cost("scorings"),
        cold_seconds_ci=cost_ci("cold_seconds"),
        evaluations_ci=cost_ci("evaluations"),
        errors=tally.accidents,
        error=tally.first_accident,
        adjusted=_adjusted(sample, played),
        unadjusted=sample.unadjusted,
    )


def _adjusted(sample: Sample, games: NDArray[np.intp]) -> Adjusted | None:
    if sample.adjusted is None:
        return None
    if sample.exact:
        mean = float(sample.adjusted[0])
        return Adjusted(mean, (mean, mean))
    found = estimate(sample.adjusted[games], sample.clusters(games), UNSEEN_WITHOUT_LUCK)
    return Adjusted(found.mean, found.ci)
