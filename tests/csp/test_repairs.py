import random
from itertools import combinations

import numpy as np
import pytest

from common import Board, Deadline, History, Row
from csp import check, generate, planted_secret
from csp.explain.closest import Closest
from csp.explain.covering import covering
from csp.explain.repairs import anneal, locate_slips
from tests.csp.brute import fitting


@pytest.mark.parametrize("pair", list(combinations(range(4), 2)))
def test_two_wrong_rows_are_located_within_one_block(pair):
    # 64 rows make blocks of four. Code 1 gets rows 41 and 51 wrong, and code 2 the pair.
    # Code 4 gets the whole first block wrong, and is what the search without that block gives.
    rows = [Row((3,), 0, 0)] * 64
    rows[:4] = [Row((1,), 1, 0) if at in pair else Row((4,), 0, 0) for at in range(4)]
    rows[40] = rows[50] = Row((1,), 0, 0)
    history = History(Board(1, 4), tuple(rows))
    closest = Closest(history)
    locate_slips(history, 2, lambda rest, _: max(fitting(rest), default=None), closest)
    assert closest.slips == 2
    assert closest.suspects == {pair[0] + 1, pair[1] + 1, 41, 51}


@pytest.mark.parametrize(("rows", "slips", "prime"), [(3, 2, 3), (9, 1, 7), (20, 3, 2), (24, 4, 3)])
def test_any_slips_lie_in_one_set_of_a_covering(rows, slips, prime):
    sets = covering(range(1, rows + 1), slips, prime)
    assert all(any(map(set(few).issubset, sets)) for few in combinations(range(1, rows + 1), slips))
    assert max(map(len, sets)) < rows


def slipped(board, rows, slips, seed):
    """A planted history, with slips of every kind, and the numbers of the wrong rows."""
    draw, scored = random.Random(seed), list(generate("planted", board, rows, seed).rows)
    wrong = sorted(draw.sample(range(1, rows + 1), slips))
    for number in wrong:
        guess, black, white = scored[number - 1]
        changes = [(1, -1), (0, -1), (-1, 0)] if black and white else [(0, 1), (1, 0)]
        more_black, more_white = draw.choice(changes)
        scored[number - 1] = Row(guess, black + more_black, white + more_white)
    return History(board, tuple(scored)), wrong


@pytest.mark.parametrize(
    ("rows", "slips", "seed"), [(14, 2, 1), (18, 3, 2), (20, 3, 3), (26, 4, 4)]
)
def test_several_slips_are_those_that_enumeration_finds(rows, slips, seed):
    history, _ = slipped(Board(6, 6), rows, slips, seed)
    plain, staged = (check(history, explain=True, backend=each) for each in ("enumerate", "cpsat"))
    assert (staged.suspects, len(staged.repair)) == (plain.suspects, len(plain.repair))
    assert staged.repair_complete and staged.wrong_at_least == len(plain.repair)


def test_three_slips_on_a_large_board_are_found_and_proved():
    history, wrong = slipped(Board(16, 16), 48, 3, seed=5)
    answer = check(history, explain=True, time_limit=600)
    assert answer.suspects == [row for row, *_ in answer.repair] == wrong
    assert answer.repair_complete and answer.repaired_code == planted_secret(history.board, 5)


def test_annealing_alone_meets_the_secret():
    history, wrong = slipped(Board(24, 24), 72, 5, seed=6)
    closest = Closest(history)
    anneal(history, closest, 10**7, np.random.default_rng(0), Deadline())
    assert sorted(closest.suspects) == wrong


def test_a_notebook_offers_only_a_repair_that_is_proved():
    answer = check(History(Board(2, 2), [((1, 1), 2, 0), ((1, 1), 0, 0)]), explain=True)
    assert "A smallest repair" in answer._repr_html_()
    answer.repair_complete = False
    page = answer._repr_html_()
    assert "nearest code" in page and "repair" not in page and "Suspect" not in page
