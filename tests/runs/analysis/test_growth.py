"""Growth laws are held against synthetic means whose law is known."""

import numpy as np
import pytest

from common import InputError
from runs import fit_growth

SIZES = np.array([8, 16, 32, 64, 128, 256])
TRUTHS = {
    "linear": (None, lambda n: 3.2 + 0.3 * n),
    "power": (1.5, lambda n: 3 * n**1.5),
    "n log n": (None, lambda n: 0.4 * n * np.log(n)),
    "exponential": (0.03, lambda n: 2 * np.exp(0.03 * n)),
}


def sampled(law, rng, scatter=0.0, sizes=SIZES):
    """Means of skewed games, fewer on the larger boards, with Student's intervals."""
    from scipy.special import stdtrit

    means, intervals = [], []
    for n, games in zip(sizes, (200, 100, 50, 20, 10, 5), strict=False):
        values = law(n) * np.exp(scatter * rng.normal()) * rng.gamma(25, 1 / 25, games)
        margin = stdtrit(games - 1, 0.975) * values.std(ddof=1) / games**0.5
        means.append(values.mean())
        intervals.append((values.mean() - margin, values.mean() + margin))
    return fit_growth(sizes, means, intervals)


@pytest.mark.parametrize("name", TRUTHS)
def test_exact_means_give_back_their_law(name):
    exponent, law = TRUTHS[name]
    growth = fit_growth(SIZES, law(SIZES))
    assert (growth.best, growth.rivals) == (name, [])
    assert growth.laws[name].exponent == pytest.approx(exponent)
    assert growth.laws[name].formula in ("3.2 + 0.3 n", "3 n^1.5", "0.4 n ln n", "2 e^(0.03 n)")


@pytest.mark.parametrize("scatter", [0, 0.2])
@pytest.mark.parametrize("name", TRUTHS)
@pytest.mark.slow
def test_intervals_cover_the_exponent_and_the_true_law_is_seldom_ruled_out(name, scatter):
    rng, (exponent, law) = np.random.default_rng(1), TRUTHS[name]
    found = [sampled(law, rng, scatter) for _ in range(100)]
    assert np.mean([name in (each.best, *each.rivals) for each in found]) >= 0.93
    assert np.mean([each.best not in (None, name) for each in found]) <= 0.04
    # Over these sizes a power near 1.3 is so close to n log n that it mostly stays a rival.
    least = 0.1 if name == "n log n" else 0.5
    assert scatter or np.mean([each.best == name for each in found]) >= least
    if exponent:
        low, high = np.array([each.laws[name].ci for each in found]).T
        assert 0.9 <= np.mean((low <= exponent) & (exponent <= high)) < 1


def test_three_sizes_rule_nothing_out():
    growth = sampled(TRUTHS["power"][1], np.random.default_rng(1), sizes=SIZES[:3])
    assert growth.verdict.startswith("undecided") and (growth.best, len(growth.rivals)) == (None, 4)


@pytest.mark.parametrize("sizes", [[3, 4, 5, 6], [4, 6, 8, 10, 12]])
def test_a_short_straight_line_is_linear_or_undecided(sizes):
    n, rng, line = np.array(sizes), np.random.default_rng(1), TRUTHS["linear"][1]
    exact = fit_growth(n, line(n))
    law = exact.laws[exact.verdict]
    assert (law.intercept, law.factor) == pytest.approx((3.2, 0.3))
    assert {sampled(line, rng, sizes=n).best for _ in range(30)} <= {"linear", None}


def test_no_law_is_named_for_being_the_least_wrong():
    growth = fit_growth(SIZES, 1 + 2 * np.log(SIZES))
    assert (growth.best, growth.verdict) == (None, "none of the laws fits")


@pytest.mark.parametrize("means", [[5, 5, 5, 5], [1e-6, 1e6, 1e-6, 1e6], [1e9, 1, 1, 1e-9]])
@pytest.mark.filterwarnings("error")
def test_flat_or_wild_means_get_no_law(means):
    assert fit_growth([2, 3, 500, 1000], means).best is None


@pytest.mark.parametrize(
    ("sizes", "means", "message"),
    [
        ([4, 4, 8], [1, 2, 3], "3 different"),
        ([2, 4, 8], [1, 0, 3], "above 0"),
        ([1, 4, 8], [1, 2, 3], "above 1"),
        ([2, 4, 8], [1, 2], "for each size"),
    ],
)
def test_what_cannot_be_fitted_is_refused(sizes, means, message):
    with pytest.raises(InputError, match=message):
        fit_growth(sizes, means)
