import itertools
from collections import Counter

import numpy as np
import pytest

from common import Board, Contradiction
from common.rules.codes import all_codes, random_codes, to_code
from common.strategies.halving.weighing.blank import find_blank
from common.strategies.halving.weighing.census import Census
from common.strategies.halving.weighing.lindstrom import Design
from common.strategies.halving.weighing.scale import Prior, Scale, pack_claims

COIN = Prior(0, np.array([0.5, 0.5]))


def answered(inquiry, board, secret):
    """What `inquiry` returns against `secret`, and how many guesses it took."""
    feedback = None
    for guesses in itertools.count():
        try:
            feedback = board.score(secret, board.as_move(inquiry.send(feedback)))
        except StopIteration as end:
            return end.value, guesses


def counted(board):
    census = Census(board)
    while not census.complete:
        yield from census.ask()
    return census.counts


def test_two_sums_settle_three_coins():
    scale = Scale()
    scale.weigh({}, {"a": COIN, "b": COIN}, total=1)
    assert scale.take_settled() == {}
    scale.weigh({"a": 1, "b": -1}, {"c": COIN}, 2)
    assert scale.take_settled() == {"a": 1, "b": 0, "c": 1}


def test_an_impossible_total_is_a_contradiction():
    with pytest.raises(Contradiction):
        Scale().weigh({}, {"a": COIN, "b": COIN}, total=3)


@pytest.mark.parametrize("seed", range(20))
def test_the_scale_settles_just_what_brute_force_does(seed):
    rng = np.random.default_rng(seed)
    truth, left = rng.integers(1, 4, 6), np.array(list(itertools.product((1, 2, 3), repeat=6)))
    # The priors are far from the truth, which must cost nothing but guesses.
    fresh = {each: Prior.from_logs(1, rng.normal(0, 40, 3).tolist()) for each in range(6)}
    claims = {each: tuple(rng.integers(1, 64, 2).tolist()) for each in fresh}
    scale, signs, settled = Scale(), {}, {}
    while signs or fresh:
        factors = np.array([signs.get(each, each in fresh) for each in range(6)])
        fits = left @ factors == truth @ factors
        assert not fits.all()
        left = left[fits]
        scale.weigh(signs, fresh, int(truth @ factors))
        settled |= scale.take_settled()
        assert settled == {each: truth[each] for each in range(6) if np.ptp(left[:, each]) == 0}
        packed = [pack_claims(*claims[each], 6) for each in scale.questions]
        signs, fresh = scale.choose(packed, 0.1), {}
        taken = [claims[each][sign < 0] for each, sign in signs.items()]
        assert not any(one & other for one, other in itertools.combinations(taken, 2))
    assert len(settled) == 6


@pytest.mark.parametrize("base", [2, 3])
@pytest.mark.parametrize("coins", [1, 2, 5, 12, 33, 200])
def test_a_design_tells_every_coin(coins, base):
    design = Design(coins, base)
    drawn = np.random.default_rng(coins).integers(base, size=(10, coins))
    for weights in (*drawn, np.zeros(coins, int), np.full(coins, base - 1)):
        assert (design.decode(design.pans @ weights) == weights).all()


def test_a_design_is_as_short_as_lindstroms():
    assert [len(Design(r * 2 ** (r - 1), 2).pans) - 1 for r in (2, 3, 6)] == [3, 7, 63]


@pytest.mark.parametrize(
    "board",
    [Board(4, 4), Board(6, 2), Board(3, 5, whites=False), Board(3, 6, False, guess_repeats=True)],
    ids=str,
)
def test_every_secret_is_counted_and_gets_a_blank(board):
    for secret in map(to_code, all_codes(board)):
        counts, _ = answered(counted(board), board, secret)
        assert len(counts) == board.colours
        assert +Counter(counts) == Counter(secret)
        blank, _ = answered(find_blank(board, counts), board, secret)
        assert board.score(secret, board.as_move(blank.guess)).black == 0
        assert ((blank.found == 0) | (blank.found == secret)).all()


def test_colours_share_the_guesses_of_a_census():
    board = Board(100, 100)
    secret = to_code(random_codes(board, 1, np.random.default_rng(0))[0])
    counts, guesses = answered(counted(board), board, secret)
    assert +Counter(counts) == Counter(secret)
    assert guesses < 75
