"""The threshold of satisfiability, and its first-moment prediction."""

import math
from collections import Counter
from statistics import fmean

import numpy as np
import pytest

from common import Board, consistent_codes
from csp import generate
from csp.instances.moment import first_moment_rows
from runs.kinds.checks.threshold import threshold


def found(**by_rows):
    names = "satisfiable", "unsatisfiable", "unknown"
    counts = {int(rows[1:]): dict(zip(names, n, strict=False)) for rows, n in by_rows.items()}
    return threshold(Board(2, 2), {rows: Counter(each) for rows, each in counts.items()})


@pytest.mark.parametrize(
    ("rows", "instances", "widest"),
    [(range(1, 8), 20, 1.6), (range(1, 8), 2000, 0.15), ((1, 2, 4, 8), 1000, 1.5)],
)
def test_the_interval_covers_the_threshold_of_a_skewed_curve(rows, instances, widest):
    chances = np.array([1, 1, 0.78, 0.31, 0.06, 0.01, 0, 0, 0])  # About those of 4x4.
    truth, rng, covered = 2 + (0.78 - 0.5) / (0.78 - 0.31), np.random.default_rng(1), 0
    for drawn in rng.binomial(instances, chances, (40, len(chances))):
        low, high = found(**{f"r{n}": (drawn[n], instances - drawn[n]) for n in rows}).ci
        covered += low <= truth <= high and high - low < widest
    assert covered >= 37


def test_a_clean_parting_leaves_the_gap_open():
    parted = found(r2=(20, 0), r4=(20, 0), r8=(0, 20), r16=(0, 0, 20))
    assert parted.rows == 6 and parted.ci == pytest.approx((4.4, 7.6), abs=0.1)


def test_undecided_instances_widen_the_interval():
    known = found(r4=(20, 0), r5=(15, 5), r6=(5, 5), r7=(5, 15), r8=(0, 20))
    open_ = found(r4=(20, 0), r5=(15, 5, 9), r6=(5, 5), r7=(5, 15, 9), r8=(0, 20))
    assert open_.rows == known.rows and open_.ci[0] < known.ci[0] < known.ci[1] < open_.ci[1]


def test_rows_on_one_side_give_no_threshold():
    for one_sided in found(r2=(9, 0), r4=(9, 0)), found(r2=(9, 0), r4=(8, 1)), found(r2=(0, 0, 1)):
        assert one_sided.rows is one_sided.ci is None


def test_the_first_moment_is_where_one_code_is_expected():
    # One peg of k colours: a code and a secret score a guess alike unless just one of them is it.
    assert first_moment_rows(Board(1, 5)) == pytest.approx(math.log(5) / -math.log(17 / 25))
    assert first_moment_rows(Board(3, 1)) is None
    board = Board(5, 5)  # Too large for the exact sum.
    rows = first_moment_rows(board)
    counts = [len(consistent_codes(generate("random", board, 2, seed))) for seed in range(300)]
    assert fmean(counts) == pytest.approx(board.size ** (1 - 2 / rows), rel=0.2)
