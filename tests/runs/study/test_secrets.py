from itertools import islice, permutations, product

import pytest

from common import Board
from runs.kinds.games.tuning import split_secrets
from runs.study.secrets import secrets_of


def first(count, board, seed=1):
    return list(islice(secrets_of(board, seed), count))


def test_a_small_board_deals_every_secret_before_it_repeats_one():
    dealt = first(18, Board(2, 3))
    assert sorted(dealt[:9]) == sorted(dealt[9:]) == list(product((1, 2, 3), repeat=2))
    assert sorted(first(6, Board(2, 3, repeats=False))) == list(permutations((1, 2, 3), 2))


def test_a_large_board_draws_legal_codes_of_every_colour():
    board = Board(12, 14, repeats=False)
    drawn = [board.as_code(code) for code in first(200, board)]
    assert len(set(drawn)) == 200 and {code[0] for code in drawn} == set(range(1, 15))
    assert first(5, board, seed=2) != drawn[:5]


def test_the_secrets_of_a_seed_never_change():
    """Stored studies are extended on this understanding."""
    assert first(2, Board()) == [(4, 6, 5, 3), (6, 4, 6, 6)]
    assert first(1, Board(8, 12)) == [(4, 1, 1, 9, 11, 5, 9, 9)]


@pytest.mark.parametrize("board", [Board(2, 3), Board(), Board(8, 12)], ids=str)
def test_training_and_test_secrets_are_apart(board):
    training, test = split_secrets(board, 1, 700, 900)
    assert (len(training), len(test)) == (700, 900)
    assert not set(training) & set(test)
