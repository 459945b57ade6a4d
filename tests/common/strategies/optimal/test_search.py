"""The branch and bound against a plain exhaustive search."""

import math
import random
from fractions import Fraction
from itertools import count

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from common import Board, Contradiction, History, Optimal, tree
from tests.exhaustive import TINY, Exhaustive, codes_of

SMALL = [Board(3, 4), Board(2, 7), Board(4, 3), Board(7, 2), Board(3, 5, repeats=False)]
SMALL += [Board(3, 4, whites=False), Board(4, 4, repeats=False, whites=False)]


@st.composite
def weightings(draw, codes):
    """Weights with no symmetry, and with each kind that the search looks for."""
    feature = draw(
        st.sampled_from(
            [
                lambda code: code,
                lambda code: code[0],
                lambda code: code.count(1),
                lambda code: len(set(code)),
                lambda code: tuple(sorted(code)),
                lambda code: code[0] == code[-1],
            ]
        )
    )
    weight = st.sampled_from([1, 0, 2, 3, 50, Fraction(1, 10), Fraction(2, 3), 10**8 + 7])
    if draw(st.booleans()):  # A few favourites.
        return dict.fromkeys(codes, 1) | draw(
            st.dictionaries(st.sampled_from(codes), st.integers(2, 9), max_size=3)
        )
    by_feature = {value: draw(weight) for value in sorted(set(map(feature, codes)))}
    weights = {code: by_feature[feature(code)] for code in codes}
    return weights if any(weights.values()) else None


@st.composite
def settings_on(draw, board):
    return {
        "guesses": draw(st.sampled_from(["any", "consistent"])),
        "max_guesses": draw(st.none() | st.integers(1, 6)),
        "weights": draw(st.none() | weightings(codes_of(board))),
    }


def reference(board, options):
    exhaustive = Exhaustive(board, options["guesses"] == "consistent", options["weights"])
    return exhaustive, options["max_guesses"] or math.inf


def guesses_taken(walked):
    depth, taken = {None: 0}, {}
    for turn in walked.turns():
        depth[turn.id] = depth[turn.parent] + 1
        if turn.wins:
            taken[turn.guess] = depth[turn.id]
    return taken


@pytest.mark.parametrize("guesses", ["any", "consistent"])
@pytest.mark.parametrize("board", TINY, ids=str)
def test_the_total_is_the_least(board, guesses):
    exhaustive = Exhaustive(board, guesses == "consistent")
    assert tree(Optimal(guesses=guesses), board).total == exhaustive.cost(exhaustive.codes)


@pytest.mark.parametrize("guesses", ["any", "consistent"])
@pytest.mark.parametrize("board", TINY, ids=str)
def test_the_least_worst_case_and_the_best_total_within_it(board, guesses):
    exhaustive = Exhaustive(board, guesses == "consistent")
    costs = ((depth, exhaustive.cost(exhaustive.codes, depth)) for depth in count(1))
    walked = tree(Optimal(guesses=guesses, max_guesses="least"), board)
    assert (walked.worst, walked.total) == next(each for each in costs if each[1] < math.inf)
    assert walked.max_guesses == walked.worst


@pytest.mark.parametrize(
    "levels", [[1] * 9 + [4, 9], [2, 3], [0, 0, 1, 5], range(1, 10**9)], ids=str
)
@pytest.mark.parametrize("board", [Board(3, 3), Board(2, 6), Board(3, 3, whites=False)], ids=str)
def test_the_weighted_mean_is_the_least(board, levels):
    rng = random.Random(1)
    for _ in range(8):
        weights = {code: rng.choice(levels) for code in codes_of(board)}
        least = Exhaustive(board, weights=weights).cost(codes_of(board))
        assert Optimal(weights=weights).plan(History(board)).mean * sum(weights.values()) == least


@pytest.mark.parametrize("guesses", ["any", "consistent"])
@pytest.mark.parametrize(
    "board", [Board(3, 5), Board(4, 3), Board(3, 6, False), Board(3, 4, whites=False)], ids=str
)
def test_sharing_costs_between_openings_keeps_the_best(board, guesses):
    # With an opening given, the search renames nothing.
    rng, codes, empty = random.Random(2), codes_of(board), History(board)
    weights = {"*": 2} | {code: rng.choice([1, 3, 3, 8]) for code in rng.sample(codes, 6)}
    options = {"weights": weights, "guesses": guesses}
    plan = Optimal(**options).plan(empty)
    means = {code: Optimal(opening=code, **options).plan(empty).mean for code in codes}
    assert plan.mean == means[plan.guess] == min(means.values())


@settings(max_examples=100)
@given(st.data())
def test_the_whole_tree_is_optimal_with_any_options(data):
    board = data.draw(st.sampled_from(TINY[::-1]))
    options = data.draw(settings_on(board))
    exhaustive, depth = reference(board, options)
    opening = data.draw(st.none() | st.sampled_from(exhaustive.codes))
    solver = Optimal(opening=opening, **options)
    secrets = exhaustive.codes
    least = (
        exhaustive.cost_after(opening, secrets, depth)
        if opening
        else exhaustive.cost(secrets, depth)
    )
    if least == math.inf:
        with pytest.raises(Contradiction, match="no strategy"):
            tree(solver, board)
        return
    walked = tree(solver, board)
    assert walked.worst <= depth and opening in (None, walked.opening)
    taken = guesses_taken(walked)
    assert sum(exhaustive.weights[secret] * taken[secret] for secret in secrets) == least
    assert solver.plan(History(board)).mean == Fraction(least, sum(exhaustive.weights.values()))


@settings(max_examples=100)
@given(st.data())
def test_a_plan_is_optimal_after_any_history(data):
    board = data.draw(st.sampled_from(SMALL))
    options = data.draw(settings_on(board))
    exhaustive, depth = reference(board, options)
    secret, history, secrets = data.draw(st.sampled_from(exhaustive.codes)), History(board), None
    rng = data.draw(st.randoms(use_true_random=True))
    while secrets is None or len(secrets) > 14:
        # A person may repeat colours on any board, lose a count or get one wrong.
        guess = tuple(rng.randint(1, board.colours) for _ in range(board.pegs))
        scored = secret if rng.random() < 0.9 else rng.choice(exhaustive.codes)
        counts = [None if rng.random() < 0.15 else count for count in board.score(scored, guess)]
        history = history.add(guess, *counts)
        secrets = tuple(filter(history.fits, exhaustive.codes))

    left = math.inf if history.won else depth - len(history)
    if not secrets or exhaustive.cost(secrets, left) == math.inf:
        with pytest.raises(Contradiction, match="no strategy" if secrets else "no code fits"):
            Optimal(**options).plan(history)
        return
    plan, least = Optimal(**options).plan(history), exhaustive.cost(secrets, left)
    weight = sum(exhaustive.weights[secret] for secret in secrets)
    assert exhaustive.cost_after(plan.guess, secrets, left) == least
    assert plan.mean == (Fraction(least, weight) if weight else None)
    assert options["guesses"] == "any" or plan.guess in secrets
