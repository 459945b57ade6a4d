from itertools import combinations

import pytest

from common import Board, History, Row
from csp.explain.closest import Closest
from csp.explain.repairs import locate_slips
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
    locate_slips(history, 2, lambda rest: max(fitting(rest), default=None), closest)
    assert closest.slips == 2
    assert closest.suspects == {pair[0] + 1, pair[1] + 1, 41, 51}
