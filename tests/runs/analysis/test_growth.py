"""Growth laws are held against synthetic means whose law is known."""

import numpy as np
import pytest

from common import InputError
from runs import fit_growth

SIZES = np.array([8, 16, 32, 64, 128, 256])
TRUTHS = {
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
    assert growth.laws[name].formula in ("3 n^1.5", "0.4 n ln n", "2 e^(0.03 n)")


@pytest.mark.parametrize("scatter", [0, 0.2])
@pytest.mark.parametrize("name", TRUTHS)
def test_intervals_cover_the_exponent_and_the_true_law_is_seldom_ruled_out(name, scatter):
    rng, (exponent, law) = np.random.default_rng(1), TRUTHS[name]
    found = [sampled(law, rng, scatter) for _ in range(200)]
    assert np.mean([name in (each.best, *each.rivals) for each in found]) >= 0.93
    assert np.mean([each.best == name for each in found]) >= 0.65
    if exponent:
        low, high = np.array([each.laws[name].ci for each in found]).T
        assert 0.91 <= np.mean((low <= exponent) & (exponent <= high)) <= 0.995


def test_three_sizes_rule_nothing_out():
    growth = sampled(TRUTHS["power"][1], np.random.default_rng(1), sizes=SIZES[:3])
    assert growth.verdict.startswith("power; ") and len(growth.rivals) == 2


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
