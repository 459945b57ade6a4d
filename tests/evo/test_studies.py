"""The ranges that `tune` searches, and the ready study."""

import pytest

from runs import load_study, parse_solver
from runs.kinds.games.ranges import USUAL, search_space
from runs.registry import with_options

optuna = pytest.importorskip("optuna")


@pytest.mark.parametrize("name", USUAL)
def test_the_usual_ranges_hold_the_defaults_and_give_solvers(name):
    space, default = search_space(name, ()), parse_solver(name)
    for key, values in space.items():
        value = getattr(default, key.replace("-", "_"))
        assert value in values.choices if key == "choose" else values.low <= value <= values.high
    study = optuna.create_study(sampler=optuna.samplers.RandomSampler(seed=1))
    for _ in range(20):
        label = with_options(name, study.ask(space).params)
        assert parse_solver(label) != default and "00000" not in label and "99999" not in label


def test_an_option_that_is_set_is_not_searched():
    assert "guess-generations" in search_space("ga-tuned", ())
    assert "guess-generations" not in search_space("ga-tuned:guess_generations=2", ())


def test_a_range_need_not_be_whole_steps(recwarn):
    values = search_space("ga", ["mutation=0.001..0.00456789"])["mutation"]
    assert (values.high, values.step) == (0.00456, 0.00001) and not recwarn


def test_the_study_leaves_out_each_addition():
    solvers = load_study("operators").solvers
    for addition in ("walk", "carry", "coverage", "guess_generations", "lookahead"):
        off = getattr(solvers["ga"], addition)
        assert parse_solver(f"ga-tuned:{addition}={off}") in solvers.values()
