"""Reviews against plain exhaustive search, and the plain scorer."""

import math
import random
from collections import Counter
from itertools import product

import pytest

from common import Board, History
from runs import Played, review, review_games, solve
from tests.exhaustive import TINY, Exhaustive, codes_of


def any_game(board, rng):
    """Any guesses, with repeats on any board, now and then a hidden count, and perhaps a rule."""
    secret, history = rng.choice(codes_of(board)), History(board)
    if rng.random() < 0.3:
        history = history.with_rules(f"at most {secret.count(1)} of 1")
    for _ in range(3):
        guess = tuple(rng.choices(range(1, board.colours + 1), k=board.pegs))
        counts = (None if rng.random() < 0.1 else n for n in board.score(secret, guess))
        history = history.add(guess, *counts)
    return history


@pytest.mark.parametrize("board", TINY, ids=str)
def test_every_figure_agrees_with_exhaustive_search(board):
    rng, plain = random.Random(1), Exhaustive(board)
    for game in review_games([any_game(board, rng) for _ in range(6)]).games:
        assert len(game.rows) == 3 and game.exact and game.contradiction is None
        for played, row in enumerate(game):
            fit = tuple(filter(game.history.only(range(1, played + 1)).fits, plain.codes))
            guess, left = row.row.guess, sum(map(row.row.fits, fit))
            assert (row.before, row.after, row.consistent) == (len(fit), left, guess in fit)
            assert row.bits == pytest.approx(math.log2(len(fit) / left))
            parts = Counter(board.score(code, guess) for code in fit).values()
            entropy = sum(n * math.log2(len(fit) / n) for n in parts) / len(fit)
            assert row.expected_bits == pytest.approx(entropy)
            # On a board without repeats, a guess with some may beat every legal one.
            total = plain.cost_after(guess, fit)
            least = min(plain.cost(fit), total)
            assert row.loss == pytest.approx((total - least) / len(fit))
            assert plain.cost_after(row.best, fit) == least


def test_knuths_opening_loses_what_the_literature_says():
    (row,) = review("1122 0 0")
    assert (row.loss, row.exact, row.best) == (pytest.approx(77 / 1296), True, (1, 1, 2, 3))


@pytest.mark.parametrize("solver", ["simple", "knuth", "optimal"])
def test_over_all_secrets_the_mean_loss_is_the_distance_from_the_optimum(solver):
    plain = Exhaustive(board := Board(3, 3))
    games = [solve(board, solver, secret).game.history for secret in plain.codes]
    distance = (sum(map(len, games)) - plain.cost(plain.codes)) / board.size
    reviews = review_games(games)
    assert reviews.mean_loss == pytest.approx(distance)
    assert 0 <= reviews.ci[0] <= distance + 1e-9 and distance < reviews.ci[1]


def test_a_contradiction_ends_the_review_and_is_named():
    game = review("1122 0 0\n3344 1 0\n1156 3 0\n5555 4 0")
    assert (game.contradiction, game.won) == (3, False)
    assert [(row.after, row.bits) for row in game][2:] == [(0, None)]
    assert review(History(Board()).with_rules("no 1", "peg 1 is 1")).contradiction == 0


def test_where_the_optimum_is_out_of_time_the_loss_is_an_estimate():
    game = History.parse("111 0 0", "3x8")
    quick, exact = review(game, time_limit=1e-9), review(game)
    assert exact.exact and not quick.exact
    assert quick.loss == pytest.approx(exact.loss, rel=0.4) and quick.rows[0].best != (1, 1, 1)


def test_no_optimum_is_claimed_where_only_guesses_may_repeat():
    game = review(History(Board(3, 5, False, guess_repeats=True)).add((1, 1, 1), 0, 0))
    assert not game.exact and game.loss > 0


def test_a_board_too_large_to_list_is_counted_and_sampled():
    board = Board(7, 8)
    game = review(History(board).add((1,) * 7, 0, 0).add((2, 2, 2, 3, 3, 3, 4), 6, 0))
    assert [(row.before, row.after) for row in game] == [(8**7, 7**7), (7**7, 42)]
    shares = [math.comb(7, n) * 7 ** (7 - n) / 8**7 for n in range(8)]
    entropy = -sum(share * math.log2(share) for share in shares)
    assert game.rows[0].expected_bits == pytest.approx(entropy, abs=0.01)
    assert game.loss > 0.3 and not game.exact
    assert f"~{game.rows[0].expected_bits:.2f}" in game._repr_html_()


@pytest.mark.parametrize("size", [30, 2000])
def test_what_cannot_be_counted_is_not_judged(size):
    game = History(Board(size, size)).add((1,) * size, 0, 0).add((2,) * size, size, 0)
    reviews = review_games([game])
    assert [(row.after, row.loss) for row in reviews.games[0]] == [(None, None), (1, None)]
    assert (reviews.mean_loss, reviews.won) == (None, 1)


def test_giving_up_early_does_not_rank_first():
    texts = {"quitter": "1123 0 0", "finisher": "1111 0 0\n2345 4 0"}
    games = [Played(History.parse(texts[name]), player=name) for name, _ in product(texts, "ab")]
    assert [player for _, player in review_games(games).by_player()] == ["finisher", "quitter"]


def test_of_two_players_with_as_many_wins_the_one_who_gives_up_sooner_is_not_ahead():
    games = [
        ("quitter", "1111 0 0\n2345 4 0"),
        ("quitter", "1123 0 0"),
        ("trier", "1122 0 0\n3345 4 0"),
        ("trier", "1111 0 0\n2222 1 0\n3333 1 0"),
    ]
    reviews = review_games([Played(History.parse(text), player=name) for name, text in games])
    (_, first), (_, second) = players = reviews.by_player()
    assert (first, second) == ("trier", "quitter")
    assert all(f"{own.mean_loss:.3f}+" in reviews._repr_html_() for own in players.values())
