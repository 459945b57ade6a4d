"""The exact posterior against brute force, and the sampled one against the exact."""

from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from common import Board, Deadline, Drifting, History, Row
from common.game.weights import as_weights
from common.rules.codes import all_codes, consistent_codes, to_code
from common.strategies.bayes.exact import Exact
from common.strategies.bayes.model import Model
from common.strategies.bayes.particles import Particles

BOARDS = [
    Board(1, 1),
    Board(1, 3),
    Board(3, 1),
    Board(3, 2),
    Board(2, 4),
    Board(2, 3, whites=False),
    Board(3, 3, repeats=False),
    Board(3, 4, repeats=False),
    Board(2, 4, repeats=False, whites=False),
]


def codes_of(board):
    return list(map(to_code, all_codes(board)))


def as_dict(belief):
    return dict(zip(map(to_code, belief.codes), belief.weights, strict=True))


@st.composite
def histories(draw):
    """Rows with any feedback that can occur, some of it hidden."""
    board = draw(st.sampled_from(BOARDS))
    codes, history = st.sampled_from(codes_of(board)), History(board)
    for _ in range(draw(st.integers(0, 3))):
        counts = board.score(draw(codes), draw(codes))
        shown = [count if draw(st.integers(0, 4)) else None for count in counts]
        history = history.add(draw(codes), *shown)
    return history


def brute_force(history, noise, drift, prior):
    """The posterior, straight from the definitions of the codemakers."""
    board, codes = history.board, codes_of(history.board)
    win = board.score(codes[0], codes[0])
    misses = {board.score(*pair) for pair in product(codes, codes)} - {win}

    def chance(secret, row):
        truth = board.score(secret, row.guess)
        lies = set() if truth == win else misses - {truth}
        told = {lie: noise / len(lies) for lie in lies} | {truth: 1 - noise if lies else 1}
        return sum(
            p for (b, w), p in told.items() if row.black in (None, b) and row.white in (None, w)
        )

    weights = {code: prior.get(code, prior["*"]) for code in codes}
    for row in history.rows:
        moved = dict.fromkeys(codes, 0.0)
        for code in codes:
            weight = weights[code] * chance(code, row)
            near = [other for other in codes if board.score(code, other).black == board.pegs - 1]
            moved[code] += weight * (1 - drift if near else 1)
            for other in near:
                moved[other] += weight * drift / len(near)
        weights = moved
    return {code: weight / sum(weights.values()) for code, weight in weights.items() if weight}


@given(histories(), st.sampled_from([(0, 0), (0.2, 0), (1, 0), (0, 0.3), (0, 1)]), st.booleans())
def test_the_exact_posterior_is_bayes_rule(history, rates, uneven):
    prior = {codes_of(history.board)[-1]: 5 if uneven else 1, "*": 1}
    belief = Exact(Model(history.board, *rates), as_weights(prior))(history, Deadline())
    assert as_dict(belief) == pytest.approx(brute_force(history, *rates, prior))


@given(histories())
def test_without_noise_it_is_consistent_filtering(history):
    belief = Exact(Model(history.board), None)(history, Deadline())
    assert np.array_equal(belief.codes, consistent_codes(history))
    assert len(set(belief.weights)) <= 1


def test_undoing_a_row_forgets_it():
    first = History(Board()).add((1, 1, 2, 2), 1, 0)
    posterior = Exact(Model(Board()), None)
    for history in first.add((1, 3, 4, 4), 0, 1), first, first.add((1, 3, 4, 4), 2, 0):
        assert np.array_equal(posterior(history, Deadline()).codes, consistent_codes(history))


def distance(history, rates, prior=None, particles=4000):
    """The total variation between the exact posterior and the sampled one."""
    model, prior = Model(history.board, *rates), as_weights(prior)
    exact = as_dict(Exact(model, prior)(history, Deadline()))
    sampler = Particles(model, prior, particles, 12, np.random.default_rng(1))
    sampled = as_dict(sampler(history, Deadline()))
    assert sampled.keys() <= exact.keys()
    return sum(abs(exact[code] - sampled.get(code, 0)) for code in exact) / 2


@settings(max_examples=40)
@given(histories(), st.sampled_from([(0, 0), (0.2, 0), (0, 0.3), (0, 1)]))
def test_particles_agree_on_every_kind_of_board(history, rates):
    assert distance(history, rates, particles=3000) < 0.08


ROWS = Row((1, 1, 2, 3), 1, 1), Row((2, 4, 4, 3), 0, 2), Row((4, 1, 5, 2), 1, 2)


@pytest.mark.parametrize(("rates", "most"), [((0, 0), 0.04), ((0.1, 0), 0.05), ((0, 0.2), 0.13)])
def test_particles_agree_on_the_classic_board(rates, most):
    # Drift spreads the weight over more codes, which a sample covers less evenly.
    assert distance(History(Board(), ROWS), rates, particles=15_000) < most


@pytest.mark.parametrize("board", [Board(5, 6), Board(5, 7, repeats=False)], ids=str)
@pytest.mark.parametrize("rate", [0.3, 0.6])
def test_particles_follow_a_secret_that_moved_often(board, rate):
    rng, history = np.random.default_rng(2), History(board)
    keeper = Drifting(rate=rate).start(board, (1, 2, 3, 4, 5), rng)
    for _ in range(10):
        # Guesses near the secret keep the posterior narrow, as late in a game.
        guess = (*keeper.secret[:2], *map(int, rng.permutation(keeper.secret[2:])))
        if guess != keeper.secret:
            history = history.add(guess, *keeper.answer(guess))
            keeper.move_on()
    model = Model(board, drift=rate)
    exact = Exact(model, None)(history, Deadline())
    sampled = Particles(model, None, 2000, 20, rng)(history, Deadline())

    def colours_by_peg(belief):
        return np.tensordot(belief.weights, np.eye(board.colours + 1)[belief.codes], 1)

    assert colours_by_peg(sampled) == pytest.approx(colours_by_peg(exact), abs=0.08)


@pytest.mark.parametrize("others", [0, 1])
def test_particles_agree_under_a_prior(others):
    prior = {"1254": 10, "6666": 50_000, "4221": 3, "*": others}
    assert distance(History(Board(), ROWS), (0.1, 0), prior, particles=10_000) < 0.06


def test_thinning_keeps_heavy_codes_and_the_weight_of_the_rest():
    belief = Exact(Model(Board(), 0.3), None)(History(Board(), ROWS), Deadline())
    full, thin = as_dict(belief), as_dict(belief.thinned(100, np.random.default_rng(1)))
    heavy = [code for code in full if full[code] >= 0.01]
    assert 0 < len(heavy) < len(thin) <= 100
    assert [thin[code] for code in heavy] == pytest.approx([full[code] for code in heavy])
