"""A user's back end or encoding, and the SAT solvers."""

import os
import signal
import threading
import time
from contextlib import suppress
from functools import partial, wraps

import pytest
from hypothesis import given, settings
from ortools.sat.python.cp_model import CpModel

from common import Board, History, InputError, OutOfTime
from common.deadline import CpuDeadline
from csp import Sat, WrongAnswer, check, fitting_codes, generate, unary
from tests.csp import methods
from tests.csp.brute import fitting, ruled

OWN = "tests.csp.methods."
SEVERAL = History(Board(3, 4)).add((1, 1, 2), 1, 0).add((3, 4, 4), 0, 1)
CLASH = SEVERAL.add((1, 1, 2), 0, 0)
HARD = generate("planted", Board(32, 8), 22, 1)


@pytest.mark.parametrize(
    "way", [{"backend": methods.decide}, {"encoding": methods.encode}, {"backend": "sat"}]
)
@settings(max_examples=12)
@given(case=ruled())
def test_rules_are_kept(way, case):
    history, kept = case
    listed = []
    check(history, each=listed.append, **way)
    assert sorted(listed) == [code for code in kept if not history.wrong_rows(code)]


@pytest.mark.parametrize(
    "way",
    [
        {"backend": OWN + "rows_only"},
        {"encoding": OWN + "encode_loosely"},
        {"backend": "sat:solver=glucose4"},
        {"backend": "sat:solver=kissat"},
        {"backend": Sat("Lingeling")},
        {"backend": lambda history, deadline, rng: Sat()(history, deadline)},
        {"encoding": lambda model, history, deadline: unary(model, history, deadline)},
    ],
)
def test_a_count_follows(way):
    answer = check(SEVERAL, count=True, certain=True, **way)
    assert answer.certain == check(SEVERAL, certain=True).certain
    assert (answer.count, answer.count_exact) == (len(fitting(SEVERAL)), True)
    assert answer.count > 2


@pytest.mark.parametrize(
    "way", [{"encoding": methods.encode}, {"encoding": "textbook"}, {"backend": "sat"}]
)
def test_an_explanation_follows(way):
    answer = check(CLASH, explain=True, **way)
    assert (answer.conflict, answer.suspects, answer.explanation_complete) == ([1, 3], [3], True)


def test_the_labs_encoding_says_what_is_certain_of_more_codes_than_it_could_list():
    history = History(Board(20, 3)).add((1,) * 20, 1, 0).with_rules("peg 1 is 2")
    certain = check(history, certain=True, encoding="unary").certain
    assert certain.pegs == [[2]] + [[1, 2, 3]] * 19
    assert certain.colours == [(1, 1), (1, 19), (0, 18)]


def test_many_wrong_rows_are_explained():
    history = History(Board(2, 2), tuple([((1, 2), 1, 1)] * 8 + [((1, 1), 2, 0)]))
    answer = check(history, explain=True, backend=methods.decide)
    assert (answer.suspects, answer.repair_complete) == (list(range(1, 9)), True)


def test_only_a_users_refutation_is_a_claim(cli):
    assert check(CLASH, backend=methods.decide).claimed_by == OWN + "decide"
    assert check(CLASH, encoding=methods.encode).claimed_by == OWN + "encode"
    assert check(SEVERAL, backend=methods.decide, count=True).claimed_by == OWN + "decide"
    assert check(SEVERAL, backend=methods.decide, unique=True).claimed_by is None
    assert check(CLASH, backend="sat").claimed_by is check(CLASH, encoding="unary").claimed_by
    arguments = "check", "-", "--backend", OWN + "denies"
    done = cli(*arguments, "--json", stdin="1122 1 0")
    assert (done.code, done.json["claimed_by"]) == (1, OWN + "denies")
    assert f"Unsatisfiable, claims {OWN}denies" in cli(*arguments, stdin="1122 1 0").out


@pytest.mark.parametrize(
    ("way", "message"),
    [
        ({"backend": methods.guesses}, r"\(1, 1, 1\), which scores \(2, 0\) .* not \(1, 0\)"),
        ({"encoding": methods.forgets_whites, "count": True}, "forgets_whites gave"),
        ({"backend": methods.denies, "secret": (1, 3, 3)}, "but the secret does"),
        ({"backend": OWN + "denies:above=1", "explain": True}, "no code fits, and later gave"),
    ],
)
def test_a_wrong_answer_is_caught(way, message):
    with pytest.raises(WrongAnswer, match=message):
        check(SEVERAL.add((1, 1, 2), 1, 0).only([1, 3]), **way)


def test_a_function_that_ignores_the_rules_is_caught():
    with pytest.raises(WrongAnswer, match="breaks the rule 'no 1'"):
        check(History(Board(2, 2)).with_rules("no 1"), backend=methods.rows_only)


def variables(model, history, low=1, high=4):
    return [model.new_int_var(low, high, "") for _ in range(3)]


@pytest.mark.parametrize(
    ("way", "message"),
    [
        ({"backend": methods.raises}, r"methods.raises raised IndexError.*methods.py, line \d+"),
        ({"encoding": methods.raises}, "the encoding .* raised AttributeError"),
        ({"backend": lambda history: None}, "cannot be called with 2 arguments"),
        ({"backend": lambda history, deadline: False}, "neither a code nor None"),
        ({"backend": lambda history, deadline: ()}, "has 0 pegs"),
        ({"backend": lambda history, deadline: (0, 1, 2)}, "not among the colours"),
        ({"backend": OWN + "nobody"}, "cannot import"),
        ({"backend": OWN + "__doc__"}, "not a function"),
        ({"backend": OWN + "denies:abov=1"}, r"above=-1\) has no parameter 'abov'"),
        ({"backend": 3}, "a name or a function"),
        ({"backend": "cpsat:solver=x"}, "has no options"),
        ({"backend": "sat:glucose4"}, "key=value"),
        ({"backend": "sat:solvr=glucose4"}, "has no parameter 'solvr'"),
        ({"backend": "sat:solver=glucos"}, "did you mean glucose"),
        ({"backend": "sat", "encoding": "unary"}, "for the cpsat back end"),
        ({"encoding": lambda model, history: None}, "variable for each of the 3 pegs"),
        ({"encoding": lambda model, history: [1, 2, 3]}, "variable for each of the 3 pegs"),
        ({"encoding": lambda m, h: [0.5 * peg for peg in variables(m, h)]}, "integer variable"),
        ({"encoding": lambda model, history: variables(CpModel(), history)}, "another model"),
        ({"encoding": partial(variables, low=0, high=3)}, "counts colours from 0"),
        ({"encoding": partial(variables, low=5)}, "CP-SAT refuses"),
    ],
)
def test_a_fault_is_named(way, message):
    with pytest.raises(InputError, match=message):
        check(SEVERAL, **way)


def gives_up(history, deadline):
    with suppress(OutOfTime):
        methods.dawdles(history, deadline)


@pytest.mark.parametrize(
    "way",
    [
        {"backend": methods.dawdles},
        {"backend": gives_up},
        {"backend": lambda history, deadline: time.sleep(20) or (1, 1, 1)},
        {"encoding": lambda model, history: time.sleep(20)},
    ],
)
def test_a_function_that_outlasts_the_limit_is_undecided(way):
    handler = signal.getsignal(signal.SIGALRM)
    assert check(SEVERAL, time_limit=0.1, **way).verdict == "unknown"
    assert signal.getsignal(signal.SIGALRM) is handler


def test_prints_stay_out_of_the_json(cli):
    done = cli(
        "check", "-", "--backend", OWN + "prints", "--all", "--json", stdin="board 1x2\n1 0 0"
    )
    assert done.json["codes"] == [[2]] and "thinking" in done.err


def test_a_wrapper_of_the_labs_encoding_is_not_trusted():
    @wraps(unary)
    def too_tight(model, history, deadline):
        pegs = unary(model, history, deadline)
        model.add(pegs[0] == 0)
        return pegs

    answer = check(SEVERAL, encoding=too_tight)
    assert answer.verdict == "unsatisfiable" and answer.claimed_by


def test_a_sat_solver_spends_the_cpu_limit_and_no_more():
    deadline = CpuDeadline(0.2)
    assert check(HARD, backend="sat", time_limit=deadline).verdict == "unknown"
    assert deadline.spent == pytest.approx(0.2, abs=0.1) and not deadline.stalled


def test_ctrl_c_stops_a_sat_solver_and_the_next_starts_afresh():
    threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        check(HARD, backend="sat", time_limit=1000)
    assert sorted(fitting_codes(SEVERAL, backend="sat")) == fitting(SEVERAL)
