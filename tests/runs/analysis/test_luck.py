"""The luck of a game averages to zero, and taking it out leaves honest intervals."""

from collections import Counter
from functools import cache

import numpy as np
import pytest
from scipy import stats

from common import Board, History, Row, play
from common.rules.codes import all_codes, consistent_codes, random_codes, to_code
from runs import parse_solver
from runs.analysis.inference import UNSEEN_WITHOUT_LUCK, estimate
from runs.analysis.luck import game
from runs.analysis.luck.weights import USUAL, cross_fitted

EXACT_TOTALS = {"knuth": 5801, "entropy": 5722, "simple": 7471}
BOARDS = [Board(5, 4), Board(4, 6, repeats=False), Board(6, 3, whites=False), Board(1, 70)]


@cache
def all_games(solver, board=Board(4, 6)):  # noqa: B008
    solver, decisions = parse_solver(solver), {}
    secrets = map(to_code, all_codes(board))
    return [play(solver, board, secret, decisions=decisions).history for secret in secrets]


@cache
def lengths_and_luck(solver):
    games = all_games(solver)
    return np.array(list(map(len, games))), np.array([game.game_luck(each, 0) for each in games])


def finder_after(board, rows, seed):
    secret, *guesses = map(to_code, random_codes(board, 1 + rows, np.random.default_rng(seed)))
    history = History(board, tuple(Row(each, *board.score(secret, each)) for each in guesses))
    finder = game.Finder(board, secret, seed)
    for row in history.rows:
        finder.add(row, 1)
    return finder, set(map(to_code, consistent_codes(history)))


@pytest.mark.parametrize("board", BOARDS, ids=str)
def test_the_listing_is_all_that_fits(board):
    for seed in range(40):
        finder, fitting = finder_after(board, 1 + seed % 4, seed)
        assert sorted(map(to_code, finder.listing())) == sorted(fitting)


@pytest.mark.parametrize("board", BOARDS, ids=str)
def test_the_sample_is_uniform_over_all_that_fits(board):
    finder, fitting = finder_after(board, 1, 3)
    samples = [finder.sample(60) for _ in range(200)]
    drawn = Counter(to_code(code) for codes, _ in samples for code in codes)
    drawn[drawn.most_common(1)[0][0]] -= len(samples)  # The secret is in each.
    assert drawn.keys() == fitting and stats.chisquare(list(drawn.values())).pvalue > 0.001
    sizes = [len(codes) * stands_for for codes, stands_for in samples]
    assert np.mean(sizes) == pytest.approx(len(fitting), rel=0.05)


@pytest.mark.parametrize("board", [Board(3, 5), Board(3, 5, repeats=False, whites=False)], ids=str)
@pytest.mark.parametrize("solver", EXACT_TOTALS)
def test_over_all_secrets_the_luck_is_exactly_nothing(solver, board):
    luck = np.array([game.game_luck(each, 0) for each in all_games(solver, board)])
    assert np.abs(luck.sum(axis=0)).max() < 1e-9 < luck.std()


def test_the_luck_is_nearly_all_the_spread_of_games():
    lengths, luck = lengths_and_luck("simple")
    assert lengths.sum() == EXACT_TOTALS["simple"] and np.abs(luck.sum(axis=0)).max() < 1e-9
    assert lengths.var() > 20 * np.var(lengths - cross_fitted(lengths, luck, np.arange(1296)))


@pytest.mark.parametrize("board", BOARDS[:3], ids=str)
@pytest.mark.parametrize("listed", [0, 30])
@pytest.mark.slow
def test_even_tiny_samples_add_no_bias(board, listed):
    games = all_games("simple", board) * (1 + 700 // board.size)
    luck = np.array([game.game_luck(each, seed, 5, listed) for seed, each in enumerate(games)])
    assert luck.std() > 0.1 and stats.ttest_1samp(luck @ USUAL, 0).pvalue > 0.001
    assert stats.ttest_1samp(luck[:, :4], 0).pvalue.min() > 0.001


def test_rows_past_those_that_a_sample_can_check_are_left_alone():
    board, secret = Board(13, 2), (2,) * 13
    first = Row((1,) * 12 + (2,), *board.score(secret, (1,) * 12 + (2,)))
    finder = game.Finder(board, secret, 0)
    for _ in range(65):
        finder.add(first, 1)
    assert finder.listing() is None and finder.sample()[0].tolist() == [list(secret)]


def adjusted_samples(solver, size, draws):
    """As a study deals them: without replacement."""
    (lengths, luck), rng = lengths_and_luck(solver), np.random.default_rng(size)
    for _ in range(draws):
        dealt = rng.choice(len(lengths), size, replace=False)
        yield lengths[dealt] - cross_fitted(lengths[dealt], luck[dealt], np.arange(size))


@pytest.mark.parametrize("size", [2, 3, 10, 30, 200])
@pytest.mark.parametrize("solver", EXACT_TOTALS)
@pytest.mark.slow
def test_the_adjusted_mean_is_unbiased_and_its_interval_covers(solver, size):
    found = [estimate(s, None, UNSEEN_WITHOUT_LUCK) for s in adjusted_samples(solver, size, 400)]
    exact = EXACT_TOTALS[solver] / 1296
    assert stats.ttest_1samp([each.mean for each in found], exact).pvalue > 0.001
    assert np.mean([each.ci[0] <= exact <= each.ci[1] for each in found]) >= 0.935


def test_no_game_has_a_say_in_its_own_weights():
    lengths, luck = (each[:60] for each in lengths_and_luck("simple"))
    runs, changed = np.arange(60) // 3, lengths + 5 * (np.arange(60) == 7)
    moved = cross_fitted(lengths, luck, runs) != cross_fitted(changed, luck, runs)
    assert not moved[6:9].any() and moved[9:12].all()


def test_so_many_more_games_settle_a_difference_four_times_in_five():
    rng = np.random.default_rng(1)
    pilot = rng.normal(size=100)
    games = round(100 * estimate(pilot - pilot.mean() + 0.1).growth_to_settle(tests=2))
    again = rng.normal(0.1, pilot.std(ddof=1), (600, games))
    assert np.mean([estimate(gaps).p < 0.025 for gaps in again]) == pytest.approx(0.8, abs=0.05)
