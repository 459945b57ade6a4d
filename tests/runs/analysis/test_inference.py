"""Coverage of the intervals and size of the tests, by simulation on Knuth's 1,296 games of 4x6."""

import numpy as np
import pytest
from scipy import stats

from runs.analysis.inference import estimate

KNUTH = np.repeat([1.0, 2, 3, 4, 5], [1, 6, 62, 533, 694])
SIZES, DRAWS = [2, 3, 4, 5, 6, 8, 10, 15, 20, 30, 100], 2000
CHANCE = 2.5 * (0.05 * 0.95 / DRAWS) ** 0.5  # What the simulation itself may be off by.


def samples(size, seed=0):
    return np.random.default_rng([size, seed]).choice(KNUTH, (DRAWS, size))


def coverage(intervals, truth):
    return np.mean([low <= truth <= high for low, high in intervals])


@pytest.mark.parametrize("size", SIZES)
def test_the_interval_covers_the_mean(size):
    intervals = [estimate(sample).ci for sample in samples(size)]
    assert KNUTH.sum() == 5801 and all(low < high for low, high in intervals)
    assert coverage(intervals, KNUTH.mean()) > 0.95 - CHANCE


@pytest.mark.parametrize("size", SIZES)
def test_equal_solvers_are_seldom_told_apart(size):
    gaps = [estimate(gap) for gap in samples(size) - samples(size, 1)]
    assert np.mean([gap.p < 0.05 for gap in gaps]) < 0.05 + CHANCE
    assert np.mean([gap.sign_p < 0.05 for gap in gaps]) < 0.05 + CHANCE
    assert all((gap.p < 0.05) == (coverage([gap.paired_ci], 0) == 0) for gap in gaps)


@pytest.mark.parametrize("size", [2, 3, 5, 10, 30])
def test_the_interval_covers_a_true_difference(size):
    wasted = np.random.default_rng(size).random((DRAWS, size)) < 0.3
    for gaps in (wasted.astype(float), samples(size) + wasted - samples(size, 1)):
        assert coverage([estimate(gap).paired_ci for gap in gaps], 0.3) > 0.95 - CHANCE


def test_the_interval_covers_where_one_secret_outweighs_the_rest():
    copies = np.repeat(np.arange(12), [40, 9] + [1] * 10)
    intervals = [estimate(sample[copies], copies).ci for sample in samples(12)]
    assert coverage(intervals, KNUTH.mean()) > 0.95 - CHANCE


def test_large_samples_keep_their_width_and_their_power():
    wasted = np.random.default_rng(2).random((DRAWS, 300)) < 0.15
    gaps = samples(300) + wasted - samples(300, 1)
    student = stats.ttest_1samp(gaps, 0, axis=1)
    assert np.mean([estimate(gap).p < 0.05 for gap in gaps]) > np.mean(student.pvalue < 0.05) - 0.01
    low, high = stats.ttest_1samp(samples(300), 0, axis=1).confidence_interval()
    widths = [np.ptp(estimate(sample).ci) for sample in samples(300)]
    assert np.mean(widths / (high - low)) < 1.02


def test_smaller_differences_are_not_stronger_evidence():
    assert estimate(np.array([1.0, 1, 1, 2])).p == estimate(np.array([2.0, 2, 2, 2])).p == 0.125
