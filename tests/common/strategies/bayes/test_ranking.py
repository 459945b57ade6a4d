"""Information and play-outs against their definitions."""

import math
from collections import Counter

import numpy as np
import pytest

from common import Board, Deadline
from common.game.imperfect import Misses
from common.rules.codes import all_codes, to_code
from common.strategies.bayes.belief import Belief
from common.strategies.bayes.model import Model
from common.strategies.bayes.ranking import Ranking
from common.strategies.bayes.rollouts import Rollouts

BOARDS = [Board(1, 1), Board(1, 4), Board(3, 2), Board(2, 3, whites=False), Board(3, 3, False)]


def belief_on(board):
    codes = all_codes(board)
    return Belief.of(codes, np.random.default_rng(1).random(len(codes)) ** 2)


def joint(board, noise, weights, guess):
    """The probability of each secret together with each feedback as given."""
    for code, weight in weights.items():
        truth = board.score(code, guess)
        lies = [] if code == guess else [miss for miss in Misses(board) if miss != truth]
        yield code, truth, weight * (1 - noise if lies else 1)
        for lie in lies:
            yield code, lie, weight * noise / len(lies)


@pytest.mark.parametrize("board", BOARDS, ids=str)
@pytest.mark.parametrize("noise", [0, 0.2, 1])
def test_worth_is_mutual_information_plus_the_weighted_chance_to_win(board, noise):
    belief = belief_on(board)
    weights = dict(zip(map(to_code, belief.codes), belief.weights, strict=True))
    ranking = Ranking(belief, Model(board, noise), win_weight=2)
    ranking.search(np.random.default_rng(1), Deadline())

    def worth(guess):
        cases, given = list(joint(board, noise, weights, guess)), Counter()
        for _, feedback, p in cases:
            given[feedback] += p
        bits = sum(p * math.log2(p / weights[code] / given[f]) for code, f, p in cases if p)
        return pytest.approx(bits + 2 * weights[guess], abs=1e-5)

    assert ranking.worth == {guess: worth(guess) for guess in ranking.best}
    assert ranking.best[0] == max(weights, key=lambda guess: worth(guess).expected)


@pytest.mark.parametrize("board", BOARDS, ids=str)
@pytest.mark.parametrize("noise", [0, 0.4])
def test_play_outs_estimate_the_cost_of_playing_the_likeliest_code(board, noise):
    belief = belief_on(board)
    weights = dict(zip(map(to_code, belief.codes), belief.weights, strict=True))

    def cost(weights, guess, rows):
        after = {}
        for code, feedback, p in joint(board, noise, weights, guess):
            if code != guess:
                after.setdefault(feedback, {})[code] = p
        later = (
            cost(left, max(left, key=left.get), rows - 1) if rows > 1 else 5 * sum(left.values())
            for left in after.values()
        )
        return 2 * sum(weights.values()) + sum(later)

    rollouts, guesses = Rollouts(20_000, rows=3, guess_cost=2, loss_cost=5), list(weights)[:3]
    costs = rollouts.costs(
        guesses, belief, Model(board, noise), np.random.default_rng(1), Deadline()
    )
    assert costs == pytest.approx([cost(weights, guess, 3) for guess in guesses], abs=0.06)
