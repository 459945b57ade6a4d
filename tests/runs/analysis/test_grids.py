from collections import Counter
from itertools import product

import numpy as np
import pytest
from numpy import log

from common import InputError
from runs import fit_grid, fit_growth

SIZES = list(product([4, 5, 6, 8], [4, 6, 8, 12]))
N, K = np.array(SIZES).T
TRUTHS = {
    "n log k / log n + k / n": lambda n, k: 1 + 0.6 * n * log(k) / log(n) + 0.7 * k / n,
    "n log k / log n + k": lambda n, k: 1 + 0.6 * n * log(k) / log(n) + 0.5 * k,
    "n log k + k / n": lambda n, k: 1 + 0.3 * n * log(k) + 0.6 * k / n,
    "linear": lambda n, k: 0.2 + 0.5 * n + 0.3 * k,
    "power": lambda n, k: 0.1 * n**2 * k**0.5,
    "exponential": lambda n, k: 3 * np.exp(0.2 * n * log(k)),
}


def noisy(means, noise, rng):
    means = means * np.exp(noise * rng.normal(size=len(means)))
    return fit_grid(SIZES, means, [(m * (1 - 2 * noise), m * (1 + 2 * noise)) for m in means])


@pytest.mark.parametrize("name", TRUTHS)
def test_an_exact_law_is_named_and_predicts_other_boards(name):
    growth = fit_grid(SIZES, TRUTHS[name](N, K))
    law = growth.laws[growth.best]
    assert (law.name, growth.noise) == (name, None) and max(law.error, law.error_beyond) < 1e-9
    assert law(12, 20) == pytest.approx(TRUTHS[name](12, 20))


def test_an_error_is_that_of_a_fit_which_never_saw_the_board():
    means = TRUTHS["linear"](N, K) * np.random.default_rng(1).uniform(0.9, 1.1, 16)
    for name, law in fit_grid(SIZES, means).laws.items():
        without_it = fit_grid(SIZES[:-1], means[:-1]).laws[name]
        assert law.errors[-1] == pytest.approx(without_it(8, 12) / means[-1] - 1)
        assert law.error == pytest.approx(np.sqrt(np.mean(np.square(law.errors))))
    inner = (N < 8) & (K < 12)
    small = fit_grid(np.array(SIZES)[inner].tolist(), means[inner]).laws[name]
    misses = small(N[~inner], K[~inner]) / means[~inner] - 1
    assert law.error_beyond == pytest.approx(np.sqrt(np.mean(misses**2)))


def test_a_wrong_law_is_seldom_named_and_the_true_one_seldom_ruled_out():
    rng, outcomes = np.random.default_rng(1), Counter()
    for (name, truth), noise, _ in product(TRUTHS.items(), (0.01, 0.05), range(8)):
        growth = noisy(truth(N, K), noise, rng)
        kept = "kept" if name in growth.rivals else "wrong" if growth.best else "ruled out"
        outcomes["named" if growth.best == name else kept] += 1
    assert outcomes["wrong"] <= 2 and outcomes["ruled out"] <= 6 and outcomes["named"] >= 40


@pytest.mark.parametrize("means", [5 + (N - 6) ** 2 + K, np.where(N * K > 40, 9, 3)])
def test_the_least_wrong_form_is_no_law(means):
    assert fit_grid(SIZES, means).verdict == "none of the laws fits"


def test_a_flat_law_is_flat_to_the_last_bit():
    for law in fit_grid(SIZES, [10] * 16).laws.values():
        assert np.ptp(law(N, K)) == 0 and "e-" not in law.formula


def test_a_few_boards_rule_out_nothing():
    growth = fit_grid(SIZES[:8], TRUTHS["linear"](N, K)[:8])
    assert (growth.best, growth.rivals) == (None, [*growth.laws]) and growth.closest == "linear"
    assert growth.laws["linear"].error_beyond is None


@pytest.mark.parametrize(
    ("sizes", "message"),
    [
        (SIZES[:5], "6 boards"),
        ([(n, n) for n in range(2, 9)], "vary apart"),
        ([(4, k) for k in range(2, 9)] + [(5, 5)], "vary apart"),
        (SIZES + SIZES[:1], "each board once"),
        (range(2, 9), "its pegs and its colours"),
        ([(1, 4), *SIZES], "above 1"),
    ],
)
def test_boards_that_hold_no_law_are_refused(sizes, message):
    with pytest.raises(InputError, match=message):
        fit_grid(sizes, [5] * len(sizes))


@pytest.mark.parametrize(
    ("name", "truth"),
    [
        ("logarithmic", lambda n: 1 + 2 * log(n)),
        ("linear", lambda n: 3 + 2 * n),
        ("power", lambda n: 3 * n**1.7),
        ("n log n", lambda n: 3 * n * log(n)),
        ("exponential", lambda n: 3 * np.exp(0.1 * n)),
    ],
)
def test_a_ladders_law_gives_its_values(name, truth):
    sizes = np.array([4, 6, 8, 12, 20, 40])
    growth = fit_growth(sizes, truth(sizes), logarithmic=True)
    assert growth.best == name and growth.laws[name](30) == pytest.approx(truth(30))
