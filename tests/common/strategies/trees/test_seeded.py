"""Trees of solvers that make random choices."""

import random
import threading
from collections.abc import Callable
from dataclasses import dataclass

import pytest

from common import (
    Board,
    History,
    InputError,
    Knuth,
    Move,
    OutOfTime,
    Random,
    Sampling,
    Solver,
    consistent_codes,
    to_code,
    tree,
)
from evo import TunedGenetic
from tests.toys import Any


def turns(solver, board, **options):
    return list(tree(solver, board, **options).turns())


def test_the_tree_is_the_same_for_any_jobs():
    solver = TunedGenetic(eligible=10, guess_generations=1, lookahead=0)
    assert turns(solver, Board(), seed=3, jobs=1) == turns(solver, Board(), seed=3, jobs=2)


class InTurn:
    calls = 0

    def __call__(self, codes):
        self.calls += 1
        return codes[self.calls % len(codes)]


@dataclass(frozen=True, kw_only=True)
class Choosing(Solver):
    choose: Callable

    def start(self, board, rng):
        codes = consistent_codes(History(board))
        return lambda history, deadline: Move(
            to_code(self.choose(consistent_codes(history, codes)))
        )


def test_a_plug_in_with_state_gives_the_same_tree_for_any_jobs():
    solver, board = (
        Choosing(choose=InTurn()),
        Board(4, 6, whites=False),
    )  # With tasks two rows deep.
    assert turns(solver, board, seed=3, jobs=1) == turns(solver, board, seed=3, jobs=2)
    assert solver.choose.calls == 0


def test_the_global_generators_draw_anew_for_every_history():
    drawn = {}

    def choose(codes, history, rng):
        drawn[history] = random.random()
        return codes[0]

    tree(Sampling(search="walk", eligible=3, choose=choose), Board(3, 5), seed=1, jobs=1)
    assert len(set(drawn.values())) == len(drawn) > 100


def test_a_solver_that_cannot_reach_the_workers_says_so():
    class Locked(Any):
        lock = threading.Lock()

    with pytest.raises(InputError, match="use one job"):
        tree(Locked(), Board(), jobs=2)


def test_the_seed_picks_the_tree_and_is_drawn_if_need_be():
    board = Board(3, 5)
    drawn = tree(Random(), board, jobs=1)
    assert list(drawn.turns()) == turns(Random(), board, seed=drawn.seed, jobs=1)
    assert turns(Random(), board, seed=1, jobs=1) != turns(Random(), board, seed=2, jobs=1)
    assert tree(Knuth(), board, seed=1).seed is None


def test_seeds_average_to_the_solvers_true_mean():
    def expected(history):
        codes = [to_code(code) for code in consistent_codes(history)]
        totals = []
        for guess in codes:
            feedbacks = {history.board.score(code, guess) for code in codes if code != guess}
            totals.append(len(codes) + sum(expected(history.add(guess, *f)) for f in feedbacks))
        return sum(totals) / len(totals)

    board = Board(2, 4)
    totals = [tree(Random(), board, seed=seed, jobs=1).total for seed in range(100)]
    assert len(set(totals)) > 1
    assert sum(totals) / len(totals) == pytest.approx(expected(History(board)), abs=0.55)


class Remembering:
    def __init__(self, rng):
        self.rng, self.seen = rng, []

    def __call__(self, history, deadline):
        assert self.seen == [history.rows[:rows] for rows in range(len(history))]
        self.seen.append(history.rows)
        return Move(to_code(self.rng.choice(consistent_codes(history))))


class InAnObject(Solver):
    def start(self, board, rng):
        return Remembering(rng)


class InAClosure(Solver):
    def start(self, board, rng):
        import random  # A module cannot be copied.

        remembering, turns = Remembering(rng), 0

        def count():
            nonlocal turns
            turns += 1

        def move(history, deadline):
            assert random and turns == len(history)
            count()
            return remembering(history, deadline)

        return move


@pytest.mark.parametrize("solver", [InAnObject(), InAClosure()])
def test_a_player_sees_the_turns_of_one_game_only(solver):
    board = Board(4, 4, whites=False)
    assert sum(tree(solver, board, seed=1, jobs=1).histogram.values()) == board.size


def test_a_solver_that_wastes_guesses_is_charged_for_them_to_the_last_code():
    class Hesitant(Solver):
        def start(self, board, rng):
            def move(history, deadline):
                codes = consistent_codes(history)
                again = len(codes) == 1 and history.guesses[-2:-1] != history.guesses[-1:]
                return Move(history.guesses[-1] if again else to_code(codes[0]))

            return move

    assert tree(Hesitant(), Board(1, 3), jobs=1).histogram == {1: 1, 2: 1, 4: 1}


def test_a_local_solver_reaches_the_workers_and_its_fault_comes_back():
    class Faulty(Solver):
        def start(self, board, rng):
            return lambda history, deadline: Move((1, 1, 2, 2) if len(history) < 1 else (9,) * 4)

    with pytest.raises(InputError, match="9"):
        tree(Faulty(), Board(), jobs=2)


def test_the_time_limit():
    with pytest.raises(OutOfTime):
        tree(Any(), Board(), time_limit=1e-9)
