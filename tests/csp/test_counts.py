"""Exact counts by each method, and the coverage of the estimate."""

from math import comb, factorial

import numpy as np
import pytest
from hypothesis import given, settings

from common import Board, Deadline, History, OutOfTime
from csp import Answer, check, generate
from csp.backends.auto import Auto
from csp.backends.cpsat import CpSatBackend
from csp.count import by_stages
from csp.count.by_colours import TooMuchWork, count_by_colours
from csp.count.estimate import estimates
from csp.solve.clock import WALK_KERNEL, may_compile
from tests.csp.brute import fitting, histories, ruled

any_history = histories(secrets=1) | histories(secrets=2) | ruled().map(lambda case: case[0])


@settings(max_examples=200)
@given(any_history)
def test_counting_by_colours_is_brute_force(history):
    assert count_by_colours(history, 10**9, Deadline()) == len(fitting(history))


@pytest.mark.parametrize(
    "history",
    [
        History(Board(4, 5), [((1, 2, 3, 3), 0, 2), ((2, 1, 4, 4), 0, 2)]),
        History(Board(4, 4, False), [((4, 2, 3, 1), 0, None), ((4, 1, 3, 2), 0, 4)]),
        History(Board(4, 5), [((1, 2, 3, 4), 0, 2)], ["peg 1 is not 2", "peg 2 is not 1"]),
    ],
)
def test_guessed_colours_with_the_same_closed_cells_are_counted_apart(history):
    assert count_by_colours(history, 10**9, Deadline()) == len(fitting(history))


@settings(max_examples=150)
@given(any_history)
def test_counting_by_stages_is_brute_force(history):
    history = history.only(n for n, row in enumerate(history.rows, 1) if row.black is not None)
    total, code = by_stages.count_by_stages(history, Deadline())
    assert total == len(fitting(history)) and code in (fitting(history) or [None])


def test_counting_by_colours_gives_up_on_many_rows():
    with pytest.raises(TooMuchWork):
        count_by_colours(generate("planted", Board(20, 20), 5, 1), 10**6, Deadline())


def derangements(n):
    return sum((-1) ** k * factorial(n) // factorial(k) for k in range(n + 1))


@pytest.mark.parametrize(
    ("history", "count"),
    [
        (History(Board(4, 10_000), [(range(n, n + 4), 0, 0) for n in (1, 5, 9)]), 9988**4),
        (History(Board(30, 30, False), [(range(1, 31), 2, 28)]), comb(30, 2) * derangements(28)),
        (History(Board(20, 20), [(range(1, 21), 3, 17)]), comb(20, 3) * derangements(17)),
    ],
    ids=["4x10000", "permutation", "20x20"],
)
def test_large_counts_match_their_formulas(history, count):
    answer = check(history, count=True, time_limit=600)
    assert (answer.count, answer.count_exact, answer.count_estimate) == (count, True, None)


def test_the_counts_of_all_feedbacks_add_up_to_the_board():
    board = Board(9, 12)
    guess = generate("planted", board, 1, 2).guesses[0]
    rows = [(guess, black, white) for black in range(10) for white in range(10 - black)]
    counts = (count_by_colours(History(board, [row]), 10**9, Deadline()) for row in rows)
    assert sum(counts) == board.size


def auto(history, few):
    return Auto(lambda: CpSatBackend(np.random.default_rng(0), 1), history, few)


def test_cpsat_lists_a_handful_and_leaves_more_to_the_stages():
    history = generate("planted", Board(12, 12), 14, seed=5003)
    answer = check(history, count=True, jobs=1, time_limit=600)
    assert (answer.backend, answer.count, answer.count_exact) == ("cpsat", 4, True)
    assert list(auto(history, few=2).count(history, Deadline())) == [1, 2, 4]


def test_enumeration_goes_on_from_the_codes_that_cpsat_listed():
    history = generate("planted", Board(10, 10), 10, seed=4)  # The forecast meets none of its 36.
    backend = auto(history, few=5)
    listed = list(backend.codes(history, Deadline()))
    assert backend.name == "cpsat" and all(map(history.fits, listed))
    assert len(set(listed)) == len(listed) == by_stages.count_by_stages(history, Deadline()).total


@pytest.mark.slow
def test_intervals_cover_exact_counts():
    cases = [generate("planted", Board(12, 12), rows, seed=rows) for rows in (4, 5, 6)]
    cases += [
        generate("planted", Board(20, 20), 1, 1),
        generate("planted", Board(9, 14, False), 3, 1),
    ]
    cases += [cases[0].with_rules("sum is 80", "peg 1 is not 3", "at most 1 of 5")]
    covered = []
    for history in cases:
        exact = check(history, count=True, time_limit=600).count
        for seed in range(10):
            value, (low, high) = next(estimates(history, np.random.default_rng(seed), Deadline()))
            assert 1 / 1.5 < value / exact < 1.5
            covered.append(low <= exact <= high)
    # Of 60 sound intervals, eight or more miss about once in a hundred sets of seeds.
    assert sum(covered) > 52


def test_an_answer_prints_however_long_its_count():
    answer = Answer(Board(5000, 10), "enumerate", count=10**5000)
    assert f"unique=None, count=1{'0' * 5000}, count_exact=None" in repr(answer)


def test_few_codes_give_one_answer_whether_or_not_cpsat_lists_them():
    history = generate("planted", Board(30, 2), 14, seed=7001)
    listed = check(history, count=True)  # This module has loaded CP-SAT, so it is worth asking.
    enumerated = check(history, count=True, backend="enumerate")
    assert listed.backend == "cpsat" and listed.count_exact and enumerated.count_exact
    assert (listed.code, listed.count) == (enumerated.code, enumerated.count)


def test_a_question_that_runs_out_of_time_leaves_the_count(monkeypatch):
    def too_slow(*_):
        raise OutOfTime

    monkeypatch.setattr("csp.questions.Questions.certain", too_slow)
    answer = check(History(Board(4, 6)).add((1, 1, 2, 2), 0, 0), certain=True, count=True)
    assert (answer.certain, answer.count, answer.count_exact) == (None, 4**4, True)


def test_a_short_time_limit_may_use_a_kernel_that_is_compiled():
    next(estimates(History(Board(2, 2)), np.random.default_rng(0), Deadline()))
    assert may_compile(WALK_KERNEL, Deadline(1))
