"""Rules in every back end and solver, against plain tests of each code."""

import json

import numpy as np
import pytest
from hypothesis import given, settings

from common import Board, Contradiction, Deadline, History, InputError, Knuth, consistent_codes
from common.notation import BoardFlags, Reading, format_history, parse_history
from common.rules.codes import all_codes, rule_errors, to_code
from common.search.walker import Walker
from csp import check, generate
from runs import hint, list_solvers, parse_solver
from tests.csp.brute import ruled, secrets_of
from tests.csp.test_checking import every_way

DIGITS = Board(3, 10, palette=tuple("0123456789"))


@every_way
@settings(max_examples=30)
@given(case=ruled())
def test_answers_keep_the_rules(way, case):
    history, kept = case
    codes = [code for code in kept if not history.wrong_rows(code)]
    answer = check(history, count=True, certain=True, explain=True, **way)
    assert (answer.count, answer.count_exact) == (len(codes), True)
    if codes:
        assert answer.code in codes
        assert answer.certain.pegs == [sorted(set(peg)) for peg in zip(*codes, strict=True)]
        return
    wrong = [history.wrong_rows(code) for code in kept]
    slips = min(map(len, wrong), default=None)
    assert answer.explanation_complete and answer.repaired_code in (kept or [None])
    assert answer.suspects == (sorted({n for w in wrong if len(w) == slips for n in w}) or None)

    def satisfiable(clues):
        rows = tuple(history.rows[clue - 1] for clue in clues if isinstance(clue, int))
        part = History(history.board, rows, tuple(set(clues) & set(history.rules)))
        return any(map(part.fits, secrets_of(history.board)))

    conflict = {*answer.conflict, *answer.conflict_rules}
    assert not satisfiable(conflict)
    assert all(satisfiable(conflict - {clue}) for clue in conflict)


@given(ruled())
def test_histories_lists_and_walks_agree_on_the_rules(case):
    history, kept = case
    codes = [code for code in kept if not history.wrong_rows(code)]
    assert list(filter(history.fits, secrets_of(history.board))) == codes
    assert list(map(to_code, consistent_codes(history))) == codes
    assert parse_history(format_history(history)) == history
    every, bare = all_codes(history.board), history.only(())
    errors = Walker(bare, np.random.default_rng(0), Deadline()).errors(every)
    assert errors.tolist() == rule_errors(every, history).tolist()


@settings(max_examples=60)
@given(ruled())
def test_knuth_plays_the_minimax_guess_for_the_codes_that_keep_the_rules(case):
    history, kept = case
    board, codes = history.board, [code for code in kept if not history.wrong_rows(code)]
    if not codes:
        with pytest.raises(Contradiction):
            hint(history, Knuth())
        return

    def rank(guess):
        feedbacks = [board.score(code, guess) for code in codes]
        return max(map(feedbacks.count, feedbacks)), guess not in codes, guess

    assert hint(history, Knuth()).guess == min(secrets_of(board), key=rank)


@pytest.mark.parametrize("name", [each.name for each in list_solvers() if each.name != "tree"])
@pytest.mark.parametrize("whites", [True, False])
def test_no_solver_ignores_a_rule(name, whites):
    history = History(Board(3, 5, whites=whites)).with_rules("peg 1 is 4", "no 5", "sum is 12")
    if parse_solver(name).honours_rules:
        assert hint(history, name, seed=1).guess == (4, 4, 4)
    else:
        with pytest.raises(InputError, match="cannot honour rules"):
            hint(history, name, seed=1)


@pytest.mark.parametrize(
    ("line", "rule"),
    [
        ("rule peg 1 is not 0", "peg 1 is not 0"),
        ("RULE  Peg 2 is 3, 1 or 2.  # a comment", "peg 2 is 1 or 2 or 3"),
        ("Rule: at least 2 of 5", "at least 2 of 5"),
        ("Rule 2: no 7", "no 7"),
        ("The number never begins with zero.", "peg 1 is not 0"),
        ("The number does not begin with 0", "peg 1 is not 0"),
        ("The first digit is 3.", "peg 1 is 3"),
        ("The second digit isn't a 9", "peg 2 is not 9"),
        ("The last digit is not 4.", "peg 3 is not 4"),
        ("The code ends in zero", "peg 3 is 0"),
        ("There is no 7.", "no 7"),
        ("The digits add up to 14", "sum is 14"),
    ],
)
@pytest.mark.parametrize("layout", ["{}\n123 1 0\n456 0 1", "123 1 0\n456 0 1\n{}"])
def test_rules_are_read(line, rule, layout):
    reading = Reading.parse(layout.format(line), BoardFlags(palette="0-9"))
    assert ([*map(str, reading.history.rules)], reading.skipped) == ([rule], ())
    assert len(reading.history) == 2


def test_rules_name_colours_as_the_history_does():
    history = History(Board(2, 3, palette=("red", "light blue", "green")))
    assert history.with_rules("peg 2 is red or Light Blue").fits((3, 2))
    assert History(DIGITS).with_rules("sum is 3", "no 2").fits((1, 1, 4))  # 003
    with pytest.raises(InputError, match="numerals"):
        history.with_rules("sum is 3")


def test_a_labelled_rule_is_applied_or_refused():
    text = json.dumps({"rules": ["no 6"], "rows": [["1122", 1, 0]]})
    assert [*map(str, Reading.parse(text).history.rules)] == ["no 6"]
    for unread in (text.replace("no 6", "be kind"), "Rule: be kind\n1122 1 0"):
        with pytest.raises(InputError, match=r"^line 1: cannot read the rule 'be kind'"):
            Reading.parse(unread)


@pytest.mark.parametrize(
    "rule",
    [
        *("peg 0 is 1", "peg 4 is 1", "no 12", "no x", "at least 1 of 2 or 3", "it is even"),
        *("peg 1 is > 3", "peg 1 is !3", "no <3", "sum = 14", "peg 1 = 3"),
    ],
)
def test_a_rule_that_cannot_be_read_is_refused_with_the_forms(rule):
    with pytest.raises(InputError, match=r"line 2: cannot read the rule .*'at most 1 of 5'"):
        parse_history(f"123 1 0\nrule {rule}", DIGITS)


def test_a_notebook_names_the_rules_that_a_secret_breaks():
    answer = check(History(Board(2, 2)).with_rules("no 2"), secret=(1, 2))
    assert "no 2" in answer._repr_html_()


def test_check_and_generate_take_text():
    answer = check("Secret: 3632\n1122 1 0\n1344 1 1\nrule no 5", count=True)
    history = History.parse("1122 1 0\n1344 1 1").with_rules("no 5")
    assert (answer.count, answer.wrong_rows) == (check(history, count=True).count, [2])
    assert check(history, secret="3632").wrong_rows == [2]
    assert generate("planted", "5x8", 3, 1) == generate("planted", Board(5, 8), 3, 1)
