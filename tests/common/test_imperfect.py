from collections import Counter
from itertools import pairwise, product

import numpy as np
import pytest

from common import Board, Contradiction, Feedback, History, InputError, Knuth, OutOfTime, play
from common.game.imperfect import Adversary, Drifting, Misses, Noisy
from common.rules.codes import all_codes, consistent_codes, score_codes, to_code
from runs.registry import SOLVERS, parse_solver

BOARDS = [
    Board(pegs, colours, repeats, whites)
    for pegs, colours, repeats, whites in product(range(1, 8), range(1, 9), *[(True, False)] * 2)
    if (repeats or pegs <= colours) and Board(pegs, colours, repeats).size <= 730
]
SMALL = [board for board in BOARDS if board.size <= 24 and board.pegs <= 4]


def codes_of(board):
    return list(map(to_code, all_codes(board)))


def keeper_of(codemaker, board, secret):
    return codemaker.start(board, secret, np.random.default_rng(1))


def test_misses_are_exactly_the_feedback_that_occurs():
    for board in BOARDS:
        codes = all_codes(board)
        # Renaming colours and reordering pegs turns any guess into one that is in order.
        guesses = [code for code in codes_of(board) if list(code) == sorted(code)]
        scores = (np.column_stack(score_codes(codes, guess)).tolist() for guess in guesses)
        seen = {(b, w if board.whites else None) for each in scores for b, w in each}
        assert list(Misses(board)) == sorted(seen)[:-1], board


def test_misses_are_counted_on_the_largest_board():
    misses = Misses(Board(10_000, 10_000))
    assert len(misses) == 10_001 * 10_002 // 2 - 2
    assert misses[len(misses) - 1] == (9_999, 0)


def test_noise_comes_at_its_rate_and_is_uniform():
    board = Board()
    keeper = keeper_of(Noisy(rate=0.3), board, (1, 2, 3, 4))
    given = Counter(keeper.answer((1, 1, 2, 2)) for _ in range(8000))
    assert set(given) == set(Misses(board))
    assert given.pop(Feedback(1, 1)) == pytest.approx(5600, abs=150)
    assert all(count == pytest.approx(200, abs=55) for count in given.values())


def test_with_one_seed_the_lies_fall_on_the_same_rows_whatever_is_guessed():
    def lies(guess):
        keeper = keeper_of(Noisy(rate=0.5), Board(), (1, 2, 3, 4))
        return [keeper.answer(guess) != Board().score(keeper.secret, guess) for _ in range(200)]

    assert lies((1, 1, 2, 2)) == lies((5, 5, 6, 6)) == lies((1, 2, 3, 5))


def test_noise_never_touches_a_win_and_lies_wherever_it_can():
    for board in SMALL:
        codes, misses = codes_of(board), list(Misses(board))
        keeper = keeper_of(Noisy(rate=1), board, codes[0])
        assert keeper.answer(codes[0]).black == board.pegs
        for guess in codes[1:]:
            given = keeper.answer(guess)
            assert given in misses
            assert (given == board.score(codes[0], guess)) == (len(misses) == 1)


def test_drift_reaches_exactly_the_codes_one_peg_away():
    for board in SMALL:
        secret, *others = codes_of(board)
        near = {code for code in others if board.score(secret, code).black == board.pegs - 1}
        keeper, reached = keeper_of(Drifting(rate=1), board, secret), set()
        for _ in range(80):
            keeper.secret = secret
            keeper.move_on()
            reached.add(keeper.secret)
        assert reached == (near or {secret}), board


def test_drift_comes_at_its_rate_and_rows_are_scored_truly():
    board, secrets = Board(), []
    keeper = keeper_of(Drifting(rate=0.2), board, (1, 2, 3, 4))
    for _ in range(3000):
        assert keeper.answer((1, 1, 2, 3)) == board.score(keeper.secret, (1, 1, 2, 3))
        secrets.append(keeper.secret)
        keeper.move_on()
    assert sum(old != new for old, new in pairwise(secrets)) == pytest.approx(600, abs=75)


def test_the_adversary_keeps_the_largest_part_and_concedes_last():
    rng = np.random.default_rng(1)
    for board in SMALL:
        codes, history = codes_of(board), History(board)
        keeper = keeper_of(Adversary(), board, codes[0])
        while not history.won:
            guess, left = codes[rng.integers(len(codes))], list(filter(history.fits, codes))
            parts = Counter(board.score(code, guess) for code in left)
            history = history.add(guess, *keeper.answer(guess))
            assert len(consistent_codes(history)) == max(parts.values())
            assert history.won == (left == [guess])
            assert history.fits(keeper.secret_for(codes[0]))


def test_the_adversary_holds_knuth_to_five_guesses():
    game = play(Knuth(), Board(), (1, 1, 2, 2), codemaker=Adversary())
    assert (game.status, game.guesses) == ("solved", 5)
    assert game.history.fits(game.secret)
    assert set(game.secrets) == {game.secret}


@pytest.mark.parametrize("name", sorted(SOLVERS.keys() - {"bayes", "tree"}))
def test_a_solver_that_assumes_honesty_gives_up_only_when_no_code_fits(name):
    solver, board = parse_solver(name), Board(3, 4)
    assert play(solver, board, (4, 2, 3), codemaker=Adversary()).status == "solved"
    for codemaker in Noisy(rate=0.8), Drifting(rate=0.8):
        # With no time limit to speak of, the solver must stop by itself.
        settings = {"codemaker": codemaker, "time_limit": 10**6}
        games = (play(solver, board, (4, 2, 3), seed=seed, **settings) for seed in range(20))
        lost = next(game for game in games if game.status != "solved")
        assert isinstance(lost.fault, Contradiction | OutOfTime)
        assert not len(consistent_codes(lost.history))


def test_the_adversary_refuses_a_board_that_it_cannot_list():
    assert Adversary().why_not(Board(6, 9)) is None
    assert "too many to list" in Adversary().why_not(Board(8, 12))


@pytest.mark.parametrize("codemaker", [Noisy, Drifting])
@pytest.mark.parametrize("rate", [-0.1, 1.5, float("nan"), "often"])
def test_a_rate_is_a_probability(codemaker, rate):
    with pytest.raises(InputError, match="rate must be a number from 0 up to 1"):
        codemaker(rate=rate)
