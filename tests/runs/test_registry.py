import pickle
from contextlib import suppress
from functools import partial

import pytest
from hypothesis import given
from hypothesis import strategies as st

from common import Board, InputError, Knuth, Noisy
from common.game.solver import refusal
from common.options import options_of
from evo import Genetic
from runs import solve
from runs.registry import SOLVERS, default_solver, label_of, parse_solver, spell

NUMBERS = [
    (name, option.key)
    for name in SOLVERS
    for option in options_of(type(parse_solver(name)))
    if {int, float} & set(option.kinds)
]


def test_text_and_objects_name_each_other():
    text = "knuth:opening=1123,guesses=consistent"
    assert parse_solver(text) == Knuth(opening="1123", guesses="consistent")
    assert label_of(parse_solver(text)) == text
    assert label_of(Noisy(rate=0.25)) == "noisy:rate=0.25"
    assert parse_solver("ga: max_evaluations = 1e6") == Genetic(max_evaluations=10**6)
    assert spell(partial(round, ndigits=2)) == "builtins.round(ndigits=2)"


@pytest.mark.parametrize("name", SOLVERS)
def test_a_solver_is_a_value(name):
    solver = parse_solver(name)
    assert {pickle.loads(pickle.dumps(solver))} == {solver}


def test_the_default_is_knuth_where_it_can_play():
    assert [default_solver(Board(*size)) for size in ((4, 6), (8, 12))] == ["knuth", "ga-tuned"]
    assert [default_solver(Board(*size)) for size in ((6, 11), (7, 10))] == ["knuth", "ga-tuned"]


def test_the_default_is_halving_past_the_reach_of_the_ga():
    within = [Board(32, 32), Board(64, 64), Board(64, 64, whites=False), Board(100, 2)]
    beyond = [Board(100, 100), Board(300, 2), Board(24, 200), Board(40, 40, repeats=False)]
    beyond += [Board(30, 30, repeats=False, whites=False), Board(1000, 1000)]
    assert {default_solver(board) for board in within} == {"ga-tuned"}
    assert {default_solver(board) for board in beyond} == {"halving"}
    assert solve("300x300", seed=1).game.status == "solved"


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("knut", "did you mean knuth"),
        ("ga:populaton=3", "did you mean population"),
        ("ga:population", "key=value"),
        ("ga:mutator=idea.py:bump", "write idea.bump"),
        ("ga:mutation=deap.tools.mutUniformInt", "An operator goes in mutator="),
        ("ga:population=3,population=4", "given twice"),
        ("knuth:ties=first", "lowest, random"),
        ("no.such.Solver", "cannot import"),
        ("pathlib.Path", "must subclass common.Solver"),
        ("common.Solver", "does not define start"),
    ],
)
def test_a_mistake_is_named(text, named):
    with pytest.raises(InputError, match=named):
        parse_solver(text)


@pytest.mark.parametrize("value", ["-1", "nan", "inf", "1e30", "many"])
def test_every_number_has_a_range(value):
    for name, key in NUMBERS:
        with pytest.raises(InputError, match=key):
            parse_solver(f"{name}:{key}={value}")


@given(st.sampled_from(NUMBERS), st.text("0123456789e-+_,=: ²٣opening", max_size=12))
def test_any_option_is_read_or_refused(option, value):
    with suppress(InputError):
        assert refusal(parse_solver("{}:{}={}".format(*option, value)), Board()) != ""
