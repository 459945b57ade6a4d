"""Every step is checked by brute force, with the plain scorer and the texts of its facts."""

from itertools import product

import pytest
from hypothesis import given, settings

from common import Board, Deadline, History, InputError
from common.notation import parse_rule
from csp import check, generate, generate_puzzle
from csp.explain.by_sat import BySat
from csp.explain.entailment import BySets
from csp.explain.facts import possible_facts, restatements
from tests.csp.brute import fitting, histories, ruled, secrets_of

LOCK = "palette 0-9\nrule sum is 16\n291 1 0\n245 0 1\n463 0 2\n578 0 0"


class Referee:
    def __init__(self, history):
        self.history, self.codes, self._kept = history, set(secrets_of(history.board)), {}

    def keeping(self, premises):
        for premise in premises:
            if premise not in self._kept:
                is_row = isinstance(premise, tuple)
                test = (
                    premise.fits if is_row else parse_rule(premise.text, self.history.board).holds
                )
                self._kept[premise] = set(filter(test, self.codes))
        return self.codes.intersection(*(self._kept[premise] for premise in premises))

    def follow(self, premises, facts):
        codes = self.keeping(premises)
        return codes <= self.keeping(facts) if facts else not codes

    def clues(self, step):
        rows = [self.history.rows[number - 1] for number in step.rows]
        return rows + [self.history.rules[number - 1] for number in step.rules]

    def check_steps(self, steps):
        for number, step in enumerate(steps, 1):
            assert all(1 <= used < number for used in step.uses)
            assert step.facts or number == len(steps)
            cited = [steps[used - 1].facts for used in step.uses]
            assert self.keeping([f for facts in cited for f in facts]) <= self.keeping(step.given)
            assert self.follow(self.clues(step) + step.given, step.facts)
            groups = [[clue] for clue in self.clues(step)] + cited
            for spare in range(len(groups)):
                rest = [each for at, group in enumerate(groups) if at != spare for each in group]
                assert not self.follow(rest, step.facts)
            if step.cases:
                self.check_cases(step.cases, step.given, step.facts, self.clues(step))

    def check_cases(self, cases, known, facts, clues):
        covered = set().union(*(self.keeping([case.supposed]) for case in cases))
        assert covered | (self.keeping(facts) if facts else set()) == self.codes
        for case in cases:
            held = [*known, case.supposed]
            for step in case.steps:
                assert set(self.clues(step)) <= set(clues)
                assert self.keeping(held) <= self.keeping(step.given)
                assert self.follow(self.clues(step) + step.given, step.facts)
                held += step.facts
            if case.cases:
                self.check_cases(case.cases, held, [], clues)
            else:
                assert not case.steps[-1].facts


def certain(codes, board):
    colours = range(1, board.colours + 1)
    counts = [[code.count(colour) for code in codes] for colour in colours]
    return [set(peg) for peg in zip(*codes, strict=True)], [(min(n), max(n)) for n in counts]


def checked_steps(history):
    answer, referee, codes = check(history, steps=True), Referee(history), fitting(history)
    steps = answer.steps
    assert answer.steps_complete
    referee.check_steps(steps)
    facts = [fact for step in steps for fact in step.facts]
    if codes:
        assert certain(referee.keeping(facts), history.board) == certain(codes, history.board)
    else:
        assert not steps[-1].facts
    used = {number for step in steps for number in step.uses}
    for number, step in enumerate(steps, 1):
        if number not in used and step.facts:  # Then the end needs it for what it says.
            others = [fact for other in steps if other is not step for fact in other.facts]
            settles = any(fact.peg and fact.least == len(fact.weights) for fact in step.facts)
            assert codes and (settles or not referee.follow(others, step.facts))
    return steps


@pytest.mark.parametrize("secrets", [1, 2])
def test_steps_on_any_rules_are_sound_minimal_and_reach_the_end(secrets):
    @given(histories(secrets), ruled(secrets))
    @settings(max_examples=25)
    def run(plain, with_rules):
        checked_steps(plain)
        checked_steps(with_rules[0])

    run()


def test_steps_of_puzzles_and_their_cases():
    boards = [Board(4, 5), Board(3, 7, repeats=False), Board(4, 3, whites=False)]
    puzzles = [generate_puzzle(board, seed) for board, seed in product(boards, range(4))]
    puzzles += [generate("misscored", "4x5", 4, seed) for seed in range(10)]
    steps = [step for puzzle in puzzles for step in checked_steps(puzzle)]
    hard = [step for step in steps if len(step.rows) > 1]
    assert sum(bool(step.cases) for step in hard) >= 0.9 * len(hard) >= 9


def test_an_argument_may_split_into_cases():
    steps = checked_steps(generate("planted", "4x6", 2, 35))
    assert any(case.cases for step in steps for case in step.cases)


def test_a_lock_is_opened_one_clue_at_a_time():
    steps = checked_steps(History.parse(LOCK))
    assert all(len(step.rows) + len(step.rules) <= 1 for step in steps)
    facts = {fact.text for step in steps for fact in step.facts}
    assert facts >= {"peg 1 is 3", "peg 2 is 9", "peg 3 is 4"}


def test_facts_name_colours_as_the_history_does():
    history = History.parse("palette red,green,blue\nred green red 0 0\nblue blue red 2 0")
    assert "peg 1 is blue" in {fact.text for step in checked_steps(history) for fact in step.facts}


def test_an_elimination_names_the_colours_that_were_ruled_out():
    *_, last = checked_steps(History.parse("board 1x3\n1 0 0\n2 0 0"))
    assert [fact.text for fact in last.facts] == ["peg 1 is 3"] and last.given != last.facts


@pytest.mark.parametrize("text", ["1122 0 0\n3456 4 0", "board 3x4\n233 0 2\n312 3 0"])
def test_a_winning_row_is_the_only_step(text):
    (step,) = checked_steps(history := History.parse(text))
    assert (step.rows, len(step.facts)) == ([2], history.board.pegs)


def test_many_weak_rows_are_not_tried_in_every_combination():
    checked_steps(generate("planted", Board(7, 2, whites=False), 70, 1))


@given(ruled(1))
@settings(max_examples=40)
def test_sat_entails_what_the_sets_do(drawn):
    history, _ = drawn
    board, facts = history.board, list(possible_facts(history.board))
    sets, search = BySets(board, Deadline()), BySat(board, Deadline())
    clues = [*history.rows, *history.rules]
    found = sets.consequences(clues, facts)
    assert search.consequences(clues, facts) == found
    goal, groups = (found or [])[-2:], list(zip(clues))
    kept = [clues[place] for place in search.needed((), groups, goal)]
    assert sets.consequences(kept, goal) == (goal if found is not None else None)
    assert len(sets.needed((), list(zip(kept)), goal)) == len(kept)


@pytest.mark.parametrize("board", [Board(3, 3), Board(3, 4, repeats=False), Board(4, 2)], ids=str)
def test_what_a_fact_restates_follows_from_it(board):
    sets, facts = BySets(board, Deadline()), list(possible_facts(board))
    for fact in facts:
        said = [each for each in facts if each in restatements(fact, board)]
        assert fact in said and sets.consequences([fact], said) == said


def test_a_board_past_the_limit_is_refused():
    with pytest.raises(InputError, match="up to 100 pegs"):
        check(History(Board(101, 2)), steps=True)


def test_a_board_too_large_to_list_has_steps():
    history = History(Board(9, 9)).add((1,) * 9, 5, 0).add((2,) * 9, 5, 0)
    answer = check(history, steps=True)
    assert answer.steps_complete and not answer.steps[-1].facts
    assert sorted(row for step in answer.steps for row in step.rows) == [1, 2]


def test_past_the_time_limit_the_steps_so_far_are_given():
    history, ticks = History.parse(LOCK), iter(range(10**6))
    answer = check(history, steps=True, time_limit=Deadline(400, lambda: next(ticks)))
    assert answer.steps and answer.steps_complete is False
    referee = Referee(history)
    for step in answer.steps:
        cited = [fact for used in step.uses for fact in answer.steps[used - 1].facts]
        assert referee.follow(referee.clues(step) + cited, step.facts)


def test_no_step_only_adds_up_what_the_others_say():
    steps = checked_steps(History.parse("3336 0 2\n6262 1 0\n5345 0 1"))
    assert "at least 2 of 1" not in {fact.text for step in steps for fact in step.facts}
