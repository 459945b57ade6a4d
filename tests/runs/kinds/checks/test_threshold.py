"""The threshold of satisfiability, and its first-moment prediction."""

import math
from collections import Counter
from statistics import fmean

import numpy as np
import pytest

from common import Board, consistent_codes
from csp import generate
from csp.instances.moment import first_moment_rows
from runs.kinds.checks.threshold import fit_logistic, threshold


def found(**by_rows):
    names = "satisfiable", "unsatisfiable", "unknown"
    counts = {int(rows[1:]): dict(zip(names, n, strict=False)) for rows, n in by_rows.items()}
    return threshold(Board(2, 2), {rows: Counter(each) for rows, each in counts.items()})


@pytest.mark.parametrize("slope", [0.5, 3])
def test_the_interval_covers_the_true_midpoint(slope):
    rng, rows, covered = np.random.default_rng(1), np.array([4.0, 8, 12, 20]), 0
    for midpoint in rng.uniform(7, 13, 60):
        yes = rng.binomial(10, 1 / (1 + np.exp(slope * (rows - midpoint))))
        fit = fit_logistic(rows, yes, 10 - yes)
        covered += fit.low <= midpoint <= fit.high and fit.high - fit.low < 9
    assert covered >= 54


def test_a_clean_parting_leaves_the_whole_gap_open():
    parted = found(r2=(20, 0), r4=(20, 0), r8=(0, 20), r16=(0, 20))
    assert parted.rows == pytest.approx(6, abs=0.1) and parted.ci == pytest.approx((4, 8), abs=0.1)
    assert parted.slope is None


def test_undecided_instances_widen_the_interval():
    known = found(r2=(20, 0), r4=(15, 5), r6=(5, 5), r8=(5, 15), r16=(0, 20))
    open_ = found(r2=(20, 0), r4=(15, 5), r6=(5, 5, 30), r8=(5, 15), r16=(0, 20))
    assert open_.rows == known.rows and open_.ci[0] < known.ci[0] < known.ci[1] < open_.ci[1]


def test_rows_on_one_side_give_no_threshold():
    for one_sided in found(r2=(9, 0), r4=(9, 0)), found(r2=(9, 0), r4=(8, 1)):
        assert one_sided.rows is one_sided.ci is None


def test_the_first_moment_is_where_one_code_is_expected():
    # One peg of k colours: a code and a secret score a guess alike unless just one of them is it.
    assert first_moment_rows(Board(1, 5)) == pytest.approx(math.log(5) / -math.log(17 / 25))
    assert first_moment_rows(Board(3, 1)) is None
    board = Board(5, 5)  # Too large for the exact sum.
    rows = first_moment_rows(board)
    counts = [len(consistent_codes(generate("random", board, 2, seed))) for seed in range(300)]
    assert fmean(counts) == pytest.approx(board.size ** (1 - 2 / rows), rel=0.2)
