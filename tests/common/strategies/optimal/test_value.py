import math
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from common import Board, Contradiction, InputError, OutOfTime, game_value
from common.strategies.optimal.matrix_game import equilibrium, expected
from tests.exhaustive import TINY, Exhaustive, codes_of


def pattern_of(code):
    runs = sorted(map(code.count, set(code)), reverse=True)
    return tuple(colour for colour, run in enumerate(runs, 1) for _ in range(run))


def agrees_with_the_full_lp(board, guesses, max_guesses):
    consistent, depth = guesses == "consistent", max_guesses or math.inf
    value = Exhaustive(board, consistent).value(depth)
    if value is None:
        with pytest.raises(Contradiction, match="no strategy"):
            game_value(board, guesses=guesses, max_guesses=max_guesses)
        return
    solved = game_value(board, guesses=guesses, max_guesses=max_guesses)
    assert solved.value == pytest.approx(value, abs=1e-7)

    # Each side's mix forces the value, exactly.
    each = {pattern: probability / codes for pattern, codes, probability in solved.codemaker}
    weights = {code: each[pattern_of(code)] for code in codes_of(board)}
    scale = math.lcm(*(weight.denominator for weight in weights.values()))
    exhaustive = Exhaustive(board, consistent, {c: int(w * scale) for c, w in weights.items()})
    assert sum(weights.values()) == 1 and min(weights.values()) >= 0
    assert exhaustive.cost(exhaustive.codes, depth) == solved.value * scale
    _, means, shares = zip(*solved.codebreaker, strict=True)
    assert sum(shares) == 1 and min(shares) > 0
    assert max(expected(shares, column) for column in zip(*means, strict=True)) == solved.value


@pytest.mark.parametrize("guesses", ["any", "consistent"])
@pytest.mark.parametrize("board", [board for board in TINY if board.size <= 24], ids=str)
def test_the_value_is_that_of_the_full_lp(board, guesses):
    agrees_with_the_full_lp(board, guesses, None)


@pytest.mark.parametrize("max_guesses", [2, 3, 4, None])
@pytest.mark.parametrize("board", [Board(3, 3), Board(4, 2), Board(2, 3, whites=False)], ids=str)
def test_the_value_under_a_depth_bound(board, max_guesses):
    agrees_with_the_full_lp(board, "any", max_guesses)


@given(
    st.integers(1, 4).flatmap(
        lambda columns: st.lists(
            st.tuples(*[st.fractions(1, 4, max_denominator=3)] * columns), min_size=1, max_size=6
        )
    )
)
def test_both_mixes_of_a_matrix_game_force_the_same_value(costs):
    rows, columns = equilibrium(costs)
    assert sum(rows) == sum(columns) == 1 and min(rows + columns) >= 0
    upper = max(expected(rows, column) for column in zip(*costs, strict=True))
    assert upper == min(expected(columns, row) for row in costs)


def test_the_bounds_close_in_on_the_value():
    bounds = []
    solved = game_value(Board(3, 4), progress=lambda *pair: bounds.append(pair))
    lowers, uppers = map(list, zip(*bounds, strict=True))
    assert lowers[0] == Fraction(206, 64)  # The optimum against a uniform codemaker.
    assert lowers == sorted(lowers) and uppers == sorted(uppers, reverse=True)
    assert lowers[-1] == uppers[-1] == solved.value


def test_running_out_of_time_keeps_the_bounds(monkeypatch):
    def run_out(lower, upper):
        monkeypatch.setattr("common.deadline.Deadline.passed", True)

    with pytest.raises(OutOfTime, match=r"between 3\.21875 and 3\.\d{5}"):
        game_value(Board(3, 4), progress=run_out)


@pytest.mark.parametrize("nonsense", [{"guesses": "some"}, {"max_guesses": 0}, {"time_limit": -1}])
def test_nonsense_is_refused(nonsense):
    with pytest.raises(InputError):
        game_value(Board(2, 2), **nonsense)
