"""A solver's search, run outside a game."""

import random

import numpy as np
import pytest

from common import Board, Deadline, History, Problem, Sampling, Walk, score
from common.rules.codes import all_codes
from evo import Genetic
from runs import parse_solver

BOARD = Board(4, 6)
HISTORY = History(BOARD).add((1, 1, 2, 2), 1, 0).add((1, 3, 4, 4), 0, 1)


def alone(solver, target=1, budget=100_000, seed=0, history=HISTORY):
    rng = np.random.default_rng(seed)
    return solver.until(target, budget).search_alone(history, rng, Deadline())


def in_order(problem, rng):
    for batch in np.array_split(all_codes(problem.board), 7):
        problem(batch)


def distance(code):
    errors = (np.subtract(score(code, row.guess), row[1:]) for row in HISTORY.rows)
    return sum(np.abs(error).sum() for error in errors)


def test_finds_and_descent_are_counted_code_by_code():
    distances = [distance(tuple(code)) for code in all_codes(BOARD).tolist()]
    searched = alone(Sampling(search=in_order), target=5)
    assert searched.found_at == [n for n, each in enumerate(distances, 1) if not each][:5]
    lows = [(n + 1, d) for n, d in enumerate(distances) if d < min(distances[:n], default=99)]
    assert searched.descent == lows
    weighted = alone(Sampling(search=in_order, black_weight=7))
    assert all(distances[n - 1] == each for n, each in weighted.descent)


@pytest.mark.parametrize("name", ["ga:generations=1,eligible=2", "ga-tuned", "cpsat"])
def test_the_target_alone_ends_a_search(name):
    codes = alone(parse_solver(name), target=30).codes.tolist()
    assert len({*map(tuple, codes)}) == 30 and all(HISTORY.fits(code) for code in codes)


def test_a_budget_holds_and_a_solver_may_give_up_sooner():
    missed = alone(Sampling(search=in_order), budget=50)
    assert (missed.evaluations, missed.found_at, missed.timed_out) == (50, [], False)
    assert alone(Sampling(search=in_order, max_evaluations=20), budget=50).evaluations == 20


def test_a_class_is_made_afresh_and_global_generators_are_seeded():
    class Shuffling:
        def __init__(self):
            self.calls = 0

        def __call__(self, code, board):
            self.calls += 1
            code[self.calls % 4] = random.randint(1, board.colours)

    solver = Genetic(population=10, mutator=Shuffling, mutation=1)
    first, again, other = (alone(solver, target=9, seed=seed).found_at for seed in (1, 1, 2))
    assert first == again != other


def test_a_walk_says_at_which_step_each_find_came():
    def walked(steps):
        problem = Problem(HISTORY, np.random.default_rng(3), eligible=20)
        Walk(problem, steps)(problem.random_codes(1))
        return problem

    long = walked(5000)
    assert len(set(long.eligible.found_at)) == len(long.eligible) > 5
    # The shortest walk that finds anything ends on that find.
    short = next(problem for problem in map(walked, range(1, 5000)) if problem.eligible)
    assert short.evaluations == long.eligible.found_at[0]
