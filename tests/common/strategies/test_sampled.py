import numpy as np
import pytest

from common import Board, History, Knuth, SampledKnuth, play
from common.rules.codes import consistent_codes, random_codes, score_codes, to_code
from runs import compare
from tests.common.strategies.plain import player


def largest_part(guess, history):
    black, white = score_codes(consistent_codes(history), guess)
    return np.bincount(black * 10 + white).max()


def test_its_guesses_are_nearly_minimax_and_need_not_fit():
    board, rng = Board(5, 8), np.random.default_rng(2)
    sampled, exact = player(SampledKnuth(), board), player(Knuth(), board)
    ratios, outsiders = [], 0
    for _ in range(20):
        secret, *guesses = map(to_code, random_codes(board, 3, rng))
        history = History(board, tuple((guess, *board.score(secret, guess)) for guess in guesses))
        guess = sampled(history)
        ratios.append(largest_part(guess, history) / largest_part(exact(history), history))
        outsiders += not history.fits(guess)
    assert min(ratios) == 1 and np.mean(ratios) < 1.03 and outsiders > 5


@pytest.mark.parametrize(
    "board",
    [Board(1, 1), Board(1, 5), Board(12, 12), Board(8, 10, False), Board(7, 7, True, False)],
    ids=str,
)
def test_it_wins_on_every_kind_of_board(board):
    secret = to_code(random_codes(board, 1, np.random.default_rng(3))[0])
    assert play(SampledKnuth(), board, secret, time_limit=600).status == "solved"


def test_it_stands_in_for_knuth_among_the_default_solvers():
    cells = compare("8x9", games=1, seed=1, jobs=1, adjust=False).cells
    assert [(cell.solver, cell.games) for cell in cells] == [
        ("ga", 1),
        ("cpsat", 1),
        ("knuth-sampled", 1),
    ]
    assert cells[0].difference.baseline == "knuth-sampled"


def test_it_never_hands_its_name_to_a_split_game():
    assert not any(map(SampledKnuth().splits, [Board(40, 40), Board(25, 25, whites=False)]))
