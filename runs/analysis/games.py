"""One solver's games on one board, summed up."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from common.game.loop import default_max_guesses
from runs.records import Record, board_of, setting_of
from runs.store.tallies import LOST, MISSING, Tally
from runs.study.secrets import can_deal

Interval = tuple[float, float]


@dataclass(frozen=True)
class Difference:
    """The mean of this solver's guesses less the baseline's, over the secrets that both met.

    `p` is from a paired t-test, and `p_holm` is corrected for all the differences reported with it.
    """

    baseline: str
    pairs: int
    mean: float
    ci: Interval | None
    p: float | None
    p_holm: float | None = None


@dataclass(frozen=True, kw_only=True)
class Cell:
    """`mean`, `ci`, `median`, `worst` and `histogram` describe the games that were won.

    `penalised_mean` covers every game, counting a lost one as `penalty` guesses; so does
    `difference`. `lost` counts games by status, and `reasons` has the first reason for each.
    """

    board: str
    repeats: bool
    whites: bool
    codemaker: str
    solver: str
    skipped: str | None
    games: int
    solved: int
    share_won: float | None
    lost: dict[str, int]
    reasons: dict[str, str]
    mean: float | None
    ci: Interval | None
    exact: bool
    median: float | None
    worst: int | None
    histogram: dict[int, int]
    penalty: int
    penalised_mean: float | None
    seconds_per_game: float | None
    cold_seconds_per_game: float | None
    evaluations_per_game: float | None
    scorings_per_game: float | None
    difference: Difference | None = None

    @property
    def setting(self) -> str:
        """The board with any unusual rules or codemaker, such as `4x6 noisy:rate=0.1`."""
        return setting_of(vars(self))

    def brief(self) -> Record:
        versus = self.difference
        return {
            "board": self.setting,
            "solver": self.solver,
            "games": self.games,
            "solved": self.solved,
            "mean": self.mean,
            "margin": self.ci and (self.ci[1] - self.ci[0]) / 2,
            "difference": versus and versus.mean,
            "p_holm": versus and versus.p_holm,
            "seconds": self.seconds_per_game,
        }


@dataclass(frozen=True)
class Sample:
    """A cell's games, with what study.json says of the cell and of the study.

    `own_label` is the solver's label in its folder, before folders were told apart.
    """

    cell: Record
    own_label: str
    tally: Tally
    study: Record

    @property
    def guesses(self) -> NDArray[np.float32]:
        """By game number: the guesses taken, or MISSING, or LOST."""
        return np.frombuffer(self.tally.values, np.float32)

    @property
    def penalty(self) -> int:
        """One more than the guesses allowed, as the board game scores an unbroken code."""
        return int(self.study.get("max_guesses") or default_max_guesses(board_of(self.cell))) + 1

    @property
    def runs(self) -> int:
        return int(self.study.get("runs", 1))


def game_cell(sample: Sample) -> Cell:
    cell, tally, guesses = sample.cell, sample.tally, sample.guesses
    games, solved = tally.outcomes.total(), tally.outcomes["solved"]
    won = guesses[guesses > 0]
    histogram = {int(n): int(times) for n, times in zip(*np.unique_counts(won), strict=True)}
    total = sum(n * times for n, times in histogram.items())
    mean, exact = total / solved if solved else None, _is_exact(sample)
    ci = interval(guesses, guesses > 0, sample.runs)

    def per_game(amount: float) -> float | None:
        return amount / games if games else None

    def cost(name: str) -> float | None:
        return per_game(tally.sums[name]) if name in tally.sums else None

    return Cell(
        **{name: cell[name] for name in ("board", "repeats", "whites", "codemaker", "solver")},
        skipped=None if games else cell.get("skipped"),
        games=games,
        solved=solved,
        share_won=per_game(solved),
        lost={status: count for status, count in tally.outcomes.items() if status != "solved"},
        reasons=tally.reasons,
        mean=mean,
        ci=(mean, mean) if exact and mean else ci,
        exact=exact,
        median=float(np.median(won)) if solved else None,
        worst=max(histogram, default=None),
        histogram=histogram,
        penalty=sample.penalty,
        penalised_mean=per_game(total + (games - solved) * sample.penalty),
        seconds_per_game=cost("seconds"),
        cold_seconds_per_game=cost("cold_seconds"),
        evaluations_per_game=cost("evaluations"),
        scorings_per_game=cost("scorings"),
    )


def by_secret(
    values: NDArray[np.float32], counted: NDArray[np.bool_], runs: int
) -> NDArray[np.float64]:
    """One observation for each secret, since its runs are not independent.

    Their mean is the mean of the counted values, even where secrets have unequal numbers of them.
    """
    kept = values[counted].astype(np.float64)
    if runs == 1 or not len(kept):
        return kept
    _, secret = np.unique_inverse(np.flatnonzero(counted) // runs)
    residuals = np.bincount(secret, weights=kept - kept.mean())
    return np.asarray(kept.mean() + residuals * len(residuals) / len(kept))


def interval(values: NDArray[np.float32], counted: NDArray[np.bool_], runs: int) -> Interval | None:
    """Student's 95% interval for the mean of the counted values, or None for a single secret."""
    from scipy.special import stdtrit

    observed = by_secret(values, counted, runs)
    if (count := len(observed)) < 2:
        return None
    margin = stdtrit(count - 1, 0.975) * observed.std(ddof=1) / np.sqrt(count)
    return float(observed.mean() - margin), float(observed.mean() + margin)


def _is_exact(sample: Sample) -> bool:
    """Whether a deterministic solver won against every secret, each equally often."""
    cell, guesses = sample.cell, sample.guesses
    fixed = cell.get("deterministic") and cell["codemaker"] == "honest"
    if not fixed or sample.study.get("secrets") or not len(guesses):
        return False
    board = board_of(cell)
    whole_deals = can_deal(board) and len(guesses) % (board.size * sample.runs) == 0
    return whole_deals and not np.isin(guesses, (MISSING, LOST)).any()
