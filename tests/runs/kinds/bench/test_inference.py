"""The bench's tests keep their level, and its intervals their coverage."""

from itertools import combinations

import numpy as np
import pytest
from scipy.stats import wilcoxon

from runs import bench
from runs.kinds.bench.inference import quotient, ratio_of
from runs.kinds.bench.runs import Runs


def runs_of(evaluations, games, budget=10**9):
    reached = np.less_equal(evaluations, budget)
    columns = np.arange(len(games)), games, reached, np.minimum(evaluations, budget)
    return Runs(np.rec.fromarrays(columns, names="pair,game,reached,evaluations"), 1, budget)


def ratio(ours, theirs):
    return ratio_of(ours, theirs, "base", "evaluations")


@pytest.mark.slow
def test_two_copies_of_one_search_are_called_different_one_time_in_twenty():
    copies = {f"copy {n}": "sampling:search=walk" for n in range(7)}
    searches = [
        runs
        for _, runs in bench("8x12", copies, positions=800, seed=1, jobs=1).findings("bench").runs
    ]
    assert len({runs["evaluations"].tobytes() for runs in searches}) == len(copies)
    # Each trial is a bench of 20 of these hundred games.
    rng, games, p = np.random.default_rng(1), np.unique(searches[0]["game"]), []
    for ours, theirs in 100 * list(combinations(searches, 2)):
        some = np.isin(ours["game"], rng.choice(games, 20, replace=False))
        p.append(ratio(ours.where(some), theirs).p)
    assert 0.03 <= np.mean(np.less(p, 0.05)) <= 0.07


@pytest.mark.slow
def test_the_level_holds_when_a_game_favours_one_search_throughout():
    rng, games = np.random.default_rng(1), np.arange(240) // 8
    by_game, by_position, covered = [], [], []
    for _ in range(400):
        ours, theirs = np.exp(9 + rng.normal(size=(2, 30))[:, games] + rng.normal(size=(2, 240)))
        gap = ratio(runs_of(ours, games), runs_of(theirs, games))
        by_game.append(gap.p < 0.05)
        covered.append(gap.ci[0] <= 1 <= gap.ci[1])
        by_position.append(ratio(*(runs_of(x, np.arange(240)) for x in (ours, theirs))).p < 0.05)
    assert 0.025 <= np.mean(by_game) <= 0.075 and 0.925 <= np.mean(covered) <= 0.975
    assert np.mean(by_position) > 0.25


def test_p_is_wilcoxons_of_the_games():
    ours, theirs = np.random.default_rng(2).integers(1, 1000, (2, 40, 3))
    games = np.arange(120) // 3
    gap = ratio(runs_of(ours.ravel(), games), runs_of(theirs.ravel(), games))
    assert gap.p == pytest.approx(wilcoxon(np.log(ours / theirs).mean(axis=1)).pvalue)
    six = np.arange(6)  # All of one sign: 2 of the 64 ways to give signs are as extreme.
    assert ratio(runs_of(six + 20, six), runs_of(six + 1, six)).p == 2 / 64


def test_a12_holds_every_run_against_every_other():
    ours, theirs, games = np.array([2, 11, 101]), np.array([1, 10, 100]), np.arange(3)
    assert ratio(runs_of(ours, games), runs_of(theirs, games)).a12 == pytest.approx(6 / 9)


def test_giving_up_at_once_is_not_fast():
    def timed(reached, seconds):
        columns = [0, 1], [0, 1], [reached] * 2, seconds
        return Runs(np.rec.fromarrays(columns, names="pair,game,reached,seconds"), 1, 100)

    gap = ratio_of(timed(False, [0.001, 0.001]), timed(True, [1.0, 4.0]), "base", "seconds")
    assert (gap.ratio, gap.a12) == (pytest.approx(2), 1)


def test_a_miss_costs_the_budget_and_is_worse_than_any_hit():
    games = np.arange(4)
    gap = ratio(runs_of([999, 999, 999, 10], games, 100), runs_of([999, 100, 25, 20], games, 100))
    assert (gap.censored, gap.a12) == (3, 10.5 / 16)
    assert gap.ratio == pytest.approx((1 * 1 * 4 * 0.5) ** (1 / 4))


def test_equal_runs_and_a_single_game_claim_nothing():
    same = runs_of([5, 6, 7], np.arange(3))
    assert (ratio(same, same).p, ratio(same, same).ci) == (1, pytest.approx((1, 1)))
    lone = ratio(runs_of([1, 2, 3], [0, 0, 0]), runs_of([7, 8, 9], [0, 0, 0]))
    assert lone.p is None and lone.ci is None


def test_the_interval_of_ert_covers_the_mean_of_a_memoryless_search():
    rng, games, covered = np.random.default_rng(3), np.arange(400) // 4, 0
    for _ in range(100):
        needed = rng.geometric(1 / 500, 100)[games]  # A game's runs are one run, four times.
        _, (low, high) = quotient(np.minimum(needed, 400), needed <= 400, games)
        covered += low <= 500 <= high
    assert covered >= 89
