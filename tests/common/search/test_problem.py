"""The problem's counts, finds and limits, against brute force."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from common import (
    Board,
    Contradiction,
    Deadline,
    History,
    InputError,
    OutOfTime,
    Problem,
    Walk,
    score,
)
from common.rules.codes import all_codes, to_code
from tests.positions import histories

HISTORY = History(Board()).add((1, 1, 2, 2), 1, 0).add((1, 3, 4, 4), 0, 1)


def every_array(board):
    """Every code of the board's size, whether or not it repeats a colour."""
    return all_codes(Board(board.pegs, board.colours))


@given(histories(), st.integers(1, 40), st.integers(1, 1500), st.integers(1, 200))
def test_it_keeps_the_first_that_fit_within_its_budget(history, wanted, budget, batch):
    codes = np.random.default_rng(1).permutation(every_array(history.board))
    problem = Problem(history, eligible=wanted, max_evaluations=budget)
    for start in range(0, len(codes), batch):
        if not problem.done:
            assert len(problem(codes[start : start + batch])) == len(codes[start : start + batch])
            sent = start + batch
    counted = min(sent, budget, len(codes))
    fitting = [at for at in range(counted) if history.fits(to_code(codes[at]))][:wanted]
    assert problem.evaluations == counted
    assert problem.eligible.codes.tolist() == codes[fitting].tolist()
    assert problem.eligible.found_at == [at + 1 for at in fitting]
    assert problem.done == (len(fitting) == wanted or counted == budget)


@given(histories())
def test_a_fitness_gets_signed_errors_and_never_decides_what_fits(history):
    codes, given = all_codes(history.board)[:200], []
    problem = Problem(
        history,
        eligible=200,
        fitness=lambda *errors: given.append(errors) or -errors[0].sum(axis=1),
    )
    fitness = problem(codes)
    for side, errors in enumerate(given[0]):
        assert errors.tolist() == [
            [
                0 if row[side + 1] is None else score(code, row.guess)[side] - row[side + 1]
                for row in history.rows
            ]
            for code in codes.tolist()
        ]
    assert fitness.tolist() == (-given[0][0].sum(axis=1)).tolist()
    assert problem.eligible.codes.tolist() == list(filter(history.fits, codes.tolist()))


def test_a_repeated_colour_counts_against_a_code_where_none_may_repeat():
    problem = Problem(History(Board(4, 6, repeats=False)))
    assert problem([[1, 2, 3, 4], [1, 1, 2, 3], [5, 5, 5, 5]]).tolist() == [0, 1, 3]
    assert problem.eligible.codes.tolist() == [[1, 2, 3, 4]]


def test_reported_finds_are_checked_by_the_scorer():
    problem = Problem(HISTORY)
    problem.report([[1, 1, 1, 1], [3, 5, 2, 6]], evaluations=1000)
    assert problem.eligible.codes.tolist() == [[3, 5, 2, 6]]
    assert problem.evaluations == problem.eligible.found_at[0] == 1000


def test_reports_are_put_in_order_and_held_to_the_budget():
    fitting = list(filter(HISTORY.fits, all_codes(Board()).tolist()))[:3]

    def reporting(problem, rng):
        problem.report([], 40)
        while True:
            problem.report(fitting, np.int64(100), at=[60, 61, 5])

    problem = Problem(HISTORY, max_evaluations=100)
    assert problem.solve(reporting).tolist() == [fitting[2], fitting[0]]
    assert problem.eligible.found_at == [45, 100] and problem.evaluations == 100


@pytest.mark.parametrize(
    ("evaluations", "at"), [(-5, None), (np.nan, None), (9, [1, 2]), (9, [10]), (9, [np.nan])]
)
def test_a_report_that_cannot_be_true_is_refused(evaluations, at):
    with pytest.raises(InputError, match="at must have" if at else "evaluations must be"):
        Problem(HISTORY).report([[3, 5, 2, 6]], evaluations, at)


@pytest.mark.parametrize("name", ["eligible", "max_evaluations"])
def test_a_problem_needs_room_for_one_code(name):
    with pytest.raises(InputError, match=f"{name} must be a whole number from 1"):
        Problem(HISTORY, **{name: 0})


@pytest.mark.parametrize("history", [HISTORY, History(Board())])
def test_a_walk_moves_any_array_of_codes_in_place(history):
    walked = []
    for kind in (np.int16, np.int64):
        problem, codes = Problem(history, np.random.default_rng(1)), np.ones((3, 4), kind)
        Walk(problem)(codes[:0])
        Walk(problem)(codes)
        assert problem.eligible and all(map(history.fits, problem.eligible.codes.tolist()))
        walked.append(codes.tolist())
    assert walked[0] == walked[1] != [[1] * 4] * 3


def test_a_walk_refuses_what_its_tables_do_not_hold():
    with pytest.raises(InputError, match="7 is not among the colours"):
        Walk(Problem(HISTORY))(np.full((1, 4), 7, np.int16))
    with pytest.raises(InputError, match="over the limit for walks"):
        Walk(Problem(History(Board(300, 2))))


@pytest.mark.parametrize(
    ("codes", "cause"),
    [
        ([1, 2, 3, 4], r"shape \(count, 4\).* not of shape \(4,\)"),
        ([[1, 2, 3]], r"not of shape \(1, 3\)"),
        ([[1, 2, 3], [1, 2, 3, 4]], "a code to a row"),
        ([[0, 1, 2, 3]], "0 is not among the colours 1-6"),
        ([[1, 2, 3, 2**16 + 1]], "65537 is not among"),
        ([[1, 2, 3, 1.5]], "1.5 is not among"),
        ([[1, 2, 3, np.nan]], "nan is not among"),
        ([[1, 2, 3, None]], "None is not among"),
        ([list("1234")], "'1' is not among"),
    ],
)
def test_what_is_no_array_of_codes_is_refused(codes, cause):
    with pytest.raises(InputError, match=cause):
        Problem(HISTORY)(codes)


def test_any_array_of_whole_colours_will_do():
    codes = all_codes(Board())[::7]
    expected = Problem(HISTORY)(codes.copy()).tolist()
    for same in (codes, codes.astype(float), np.asfortranarray(codes), codes.astype(np.uint8)):
        assert Problem(HISTORY)(same).tolist() == expected


def endless(problem, rng):
    while True:
        problem(problem.random_codes(7))


def test_a_search_that_never_asks_whether_it_is_done_is_stopped():
    problem = Problem(HISTORY, np.random.default_rng(1), eligible=1000, max_evaluations=500)
    assert len(problem.solve(endless)) > 5 and problem.evaluations == 500
    with pytest.raises(OutOfTime, match="time limit"):
        Problem(History(Board(30, 30)).add((1,) * 30, 30, 0), None, Deadline(0.05)).solve(endless)


def test_a_proof_that_no_more_fit_completes_the_set_or_ends_the_turn():
    def exhaustive(problem, rng):
        problem(all_codes(problem.board))
        raise Contradiction

    problem = Problem(HISTORY)
    assert len(problem.solve(exhaustive)) == 44 and problem.eligible.scale == 1
    with pytest.raises(Contradiction):
        Problem(HISTORY.add((1, 1, 2, 2), 2, 0)).solve(exhaustive)


@given(histories(), st.integers(1, 50))
def test_the_nearest_code_is_legal_and_not_yet_played(history, batch):
    board, guess = history.board, history.rows[0].guess
    history = history.add(guess, 0, None).add(guess, 1, None)
    problem, codes = Problem(history, max_evaluations=10**6), every_array(board)
    for start in range(0, len(codes), batch):
        problem(codes[start : start + batch])
    new = [code for code in all_codes(board).tolist() if tuple(code) not in history.guesses]
    if new:
        assert problem.nearest.tolist() in new
        assert problem([problem.nearest])[0] == problem(new).min()
    else:
        assert problem.nearest is None
