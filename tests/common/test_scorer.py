import itertools
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from common import Board, Deadline, History, InputError, Problem, score
from common.rules.codes import all_codes, consistent_codes, random_codes, score_codes, to_code
from common.scoring.batch import feedback_table, part_sizes
from common.scoring.costs import GuessCost
from common.search.choosers import best_eligible


def cross_off(secret, guess):
    """Scoring as a person does it, peg by peg."""
    unmatched = [(s, g) for s, g in zip(secret, guess, strict=True) if s != g]
    left, white = [s for s, _ in unmatched], 0
    for _, colour in unmatched:
        if colour in left:
            left.remove(colour)
            white += 1
    return len(secret) - len(unmatched), white


def test_a_peg_is_never_counted_twice():
    assert score((1, 1, 2, 2), (1, 1, 1, 2)) == (3, 0)
    assert score((3, 6, 3, 2), (3, 5, 2, 6)) == (1, 2)
    assert score((3, 6, 3, 2), (3, 5, 2, 6), whites=False) == (1, None)


def test_codes_of_different_lengths_are_refused():
    with pytest.raises(InputError, match="3 pegs but the guess has 2"):
        score((1, 2, 3), (1, 2))


@pytest.mark.parametrize("size", ["1x1", "1x5", "5x1", "2x2", "4x6", "9x3", "3x300", "300x4"])
@pytest.mark.parametrize("whites", [True, False])
def test_every_scorer_agrees_with_crossing_off(size, whites):
    board = Board.parse(size, whites=whites)
    codes = random_codes(board, 35, np.random.default_rng(1))  # More than one vector holds.
    table = feedback_table(codes, codes, board.colours, whites)
    sizes = part_sizes(table, (board.pegs + 1) ** 2)
    for index, guess in enumerate(map(to_code, codes)):
        expected = [cross_off(secret, guess) for secret in map(to_code, codes)]
        assert [score(secret, guess) for secret in map(to_code, codes)] == expected
        assert list(zip(*score_codes(codes, guess), strict=True)) == expected
        packed = [black * (board.pegs + 1) + white * whites for black, white in expected]
        assert table[index].tolist() == packed
        assert sorted(filter(None, sizes[index])) == sorted(Counter(packed).values())


@given(st.integers(1, 4), st.integers(1, 4), st.booleans(), st.data())
def test_consistent_codes_are_those_that_fit(pegs, colours, repeats, data):
    board = Board(pegs, colours, repeats or pegs > colours)
    code = st.tuples(*[st.integers(1, colours)] * pegs)
    secret, history = data.draw(code), History(board)
    for guess in data.draw(st.lists(code, max_size=3)):
        counts = [data.draw(st.sampled_from([count, None])) for count in score(secret, guess)]
        history = history.add(guess, *counts)
    everything = itertools.product(range(1, colours + 1), repeat=pegs)
    assert list(map(to_code, consistent_codes(history))) == list(filter(history.fits, everything))
    assert len(all_codes(board)) == board.size


def test_measures_give_the_known_first_splits():
    board, codes = Board(), all_codes(Board())
    guesses = np.array([[1, 1, 2, 2], [1, 1, 2, 3], [1, 2, 3, 4]], dtype=np.int16)
    costs = {m: GuessCost(m, codes, board, Deadline())(guesses) for m in ("minimax", "most-parts")}
    assert costs["minimax"].tolist() == [256, 276, 312]
    assert costs["most-parts"].tolist() == [-13, -14, -14]
    for measure, colours in [("minimax", 2), ("expected-size", 3), ("entropy", 4)]:
        chosen = best_eligible(Problem(History(board), np.random.default_rng(0)), codes, measure)
        assert len(set(chosen)) == colours
