"""Each compiled way of scoring, against the plain scorer."""

from collections import defaultdict

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from common import Board, Deadline, History, Problem, Walk, consistent_codes
from common.rules.codes import all_codes, random_codes, to_code
from common.scoring.costs import GuessesLeft
from common.scoring.distance import Distance
from common.scoring.measures import guesses_left
from common.search.walker import Walker
from evo.operators.baseline import PlainDistance
from tests.positions import boards, histories


def sample(board, count, seed=1):
    return random_codes(board, count, np.random.default_rng(seed))


@given(histories(), st.sampled_from([1.0, 2.5]))
def test_fitness_is_the_distance_from_fitting(history, weight):
    codes = sample(history.board, 50)
    distance = Distance(history, weight, Deadline())(codes)
    assert distance.tolist() == PlainDistance(history, weight, Deadline())(codes).tolist()
    assert (distance == 0).tolist() == [history.fits(to_code(code)) for code in codes]


def test_fitness_weighs_black_errors():
    history = History(Board()).add((1, 1, 2, 2), 0, 1).add((3, 4, 5, 6), 1, 2)
    code = np.array([[1, 1, 3, 2]], np.int16)  # It scores (3, 0) and (0, 1).
    assert Distance(history, 2.0, Deadline())(code) == [2 * 3 + 1 + 2 * 1 + 1]


def walked(history, codes, rng, budget, counts_weight=1):
    """What a walk reports, before the problem has checked it."""
    problem, reports = Problem(history, rng, eligible=8000, max_evaluations=budget), []
    problem.report = lambda *report: reports.append(report)
    Walk(problem, counts_weight=counts_weight)(codes)
    return reports[0][:2]


@given(histories(most_rows=20), st.integers(1, 2))
def test_a_walk_finds_only_codes_that_fit(history, counts_weight):
    board, codes = history.board, sample(history.board, 16)
    finds, steps = walked(history, codes, np.random.default_rng(1), 10_000, counts_weight)
    steps -= len(finds)
    assert all(history.fits(to_code(code)) for code in finds) and steps <= 5000 + 16 * 9
    assert all(board.as_code(code) for code in codes)
    assert len(finds) or board.size == 1


def test_a_walk_samples_evenly():
    history = History(Board(5, 6)).add((1, 1, 2, 2, 3), 1, 1).add((1, 4, 4, 5, 2), 0, 2)
    fitting, rng, seen = consistent_codes(history), np.random.default_rng(1), []
    for _ in range(60):
        seen.append(walked(history, random_codes(history.board, 64, rng), rng, 10**6)[0])
    for colour in range(1, 7):
        shares = [(codes == colour).mean(axis=0) for codes in (np.vstack(seen), fitting)]
        assert shares[0] == pytest.approx(shares[1], abs=0.03)


@pytest.mark.parametrize("others", [0, 5])
def test_a_leaning_walk_keeps_the_odds_of_the_codes_that_fit(others):
    history = History(Board(5, 5)).add((1, 1, 2, 2, 3), 2, 1).add((1, 4, 4, 3, 2), 0, 2)
    fitting, rng, seen = consistent_codes(history), np.random.default_rng(1), []
    walker, codes = Walker(history, rng, Deadline(), others=others), sample(history.board, 2000)
    for _ in range(12):
        seen.append(codes[walker.walk(codes, 0.5, 300).errors == 0])
        walker.lean(0.7 / len(codes))
    assert len(seen[-1]) > 1.2 * len(seen[0])
    odds = float(others or 1) ** (fitting == 5).sum(axis=1)
    for colour in range(1, 6):
        exact = np.average(fitting == colour, axis=0, weights=odds)
        assert (np.vstack(seen[2:]) == colour).mean(axis=0) == pytest.approx(exact, abs=0.03)


def parts(board, codes, guess):
    """The codes that each feedback but a win leaves."""
    left = defaultdict(list)
    for code in codes:
        if code != guess:
            left[board.score(code, guess)].append(code)
    return left.values()


def one_step(board, codes, guess):
    sizes = np.array([len(part) for part in parts(board, codes, guess)], float)
    return sizes @ guesses_left(sizes)


@settings(max_examples=25)
@given(boards(), st.integers(1, 60))
def test_guesses_left_prices_one_move_and_two(board, count):
    codes = np.random.default_rng(count).permutation(all_codes(board))[:count]
    guesses, replies = sample(board, 3), sample(board, 5, seed=2)
    cost, listed = GuessesLeft(codes, len(codes), board, Deadline()), codes.tolist()

    def with_best_reply(part):
        return len(part) + min(one_step(board, part, reply) for reply in part + replies.tolist())

    one = [one_step(board, listed, guess) for guess in guesses.tolist()]
    two = [sum(map(with_best_reply, parts(board, listed, guess))) for guess in guesses.tolist()]
    assert cost(guesses) == pytest.approx(one)
    assert cost.two_steps_on(guesses, replies) == pytest.approx(two)


@settings(max_examples=40)
@given(boards(), st.integers(2, 60), st.sampled_from([1, 50]))
def test_a_climb_ends_on_the_cheapest_colour_for_its_last_peg(board, count, scale):
    codes = np.random.default_rng(count).permutation(all_codes(board))[:count]
    cost, guesses = GuessesLeft(codes, scale * len(codes), board, Deadline()), sample(board, 3)
    starts, palette = guesses.copy(), np.full(board.pegs, board.colours)
    palette[: board.pegs // 3] = 0
    cost.climb(guesses, np.random.default_rng(1), palette)
    assert (cost(guesses) <= cost(starts) + 1e-4).all()
    assert (guesses == starts)[:, palette == 0].all()
    for guess in guesses.tolist():
        assert board.as_guess(guess)
        last = {*range(1, board.colours + 1)} - {*(() if board.guesses_may_repeat else guess[:-1])}
        rivals = np.array([[*guess[:-1], colour] for colour in last], np.int16)
        assert cost(np.array([guess], np.int16))[0] == pytest.approx(cost(rivals).min())


def test_guesses_left_is_exact_for_one_code_and_two_and_then_grows():
    left = guesses_left(np.arange(1.0, 1000))
    assert left[:2].tolist() == [1, 1.5] and (np.diff(left) > 0).all()
