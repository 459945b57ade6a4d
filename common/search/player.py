"""A turn of a heuristic codebreaker: search for eligible codes, then choose a guess for them."""

from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from functools import cache

from numpy.random import Generator, default_rng

from common.deadline import Deadline
from common.errors import Contradiction, OutOfTime
from common.game.solver import Move
from common.options import load
from common.rules.board import Board
from common.rules.codes import Codes, all_codes, to_array, to_code, unplayed
from common.rules.history import History
from common.rules.scorer import Code
from common.scoring.measures import MEASURES
from common.search.choosers import best_eligible, best_guess, own_choice
from common.search.global_random import seed_numba, seeded
from common.search.parts import GUESS_EVOLUTION
from common.search.problem import Problem
from common.search.solver import SearchSolver
from common.search.trace import Trace


class SearchPlayer:
    """One game. Each class among the solver's plug-ins gets an instance of its own here."""

    def __init__(self, solver: SearchSolver, board: Board, rng: Generator) -> None:
        self.board, self.rng, plugins = board, rng, dict(solver.plugins())
        self._has_plugins = bool(plugins)
        with self._seeded():
            made = {name: each() for name, each in plugins.items() if isinstance(each.core, type)}
        self.solver = replace(solver, **made) if made else solver
        self._search = self.solver.new_search()
        self._carried = to_array([], board)

    def __call__(self, history: History, deadline: Deadline) -> Move:
        if not history.rows and (opening := self.solver.first_guess(self.board)):
            return Move(opening, details={"trace": []} if self.solver.trace else {})
        problem = self.pose(history, deadline)
        try:
            with self._seeded():
                guess = self._guess(problem)
        except OutOfTime as error:
            error.evaluations, error.details = problem.evaluations, _details(problem)
            raise
        return Move(guess, problem.evaluations, problem.scorings, _details(problem))

    def pose(self, history: History, deadline: Deadline) -> Problem:
        problem = self.solver.pose(history, self.rng, deadline, self._carried)
        problem.trace = Trace(problem) if self.solver.trace else None
        return problem

    def _guess(self, problem: Problem) -> Code:
        try:
            codes = self._carried = problem.solve(self._search)
        except (OutOfTime, Contradiction):
            problem.deadline.check()
            if not self.solver.plays_nearest or problem.nearest is None:
                raise
            return to_code(problem.nearest)
        codes, solver = codes[unplayed(codes, problem.distance.guesses)], self.solver
        if callable(solver.choose):
            return own_choice(problem, codes, solver.choose)
        return _choose(problem, codes, solver.choose, solver.guess_generations, solver.lookahead)

    def _seeded(self) -> AbstractContextManager[None]:
        # A spawned generator leaves the game's own as it was, so an observer changes no move.
        return seeded(self.rng.spawn(1)[0]) if self._has_plugins else nullcontext()


def _choose(problem: Problem, codes: Codes, measure: str, generations: int, lookahead: int) -> Code:
    if measure == "guesses-left" or (measure in MEASURES and generations):
        explore = load(GUESS_EVOLUTION) if generations else None
        return best_guess(problem, codes, measure, explore, generations, lookahead)
    return best_eligible(problem, codes, measure)


def _details(problem: Problem) -> dict[str, object]:
    return {"trace": problem.trace.lines} if problem.trace else {}


@cache
def warm_up(measure: str, evolves: bool, has_plugins: bool) -> None:
    """Score and choose once on a small board, which compiles the kernels that this takes."""
    problem = Problem(History(Board(3, 5, repeats=False)).add((1, 2, 3), 0, 2), default_rng(0))
    codes = all_codes(problem.board)
    problem(codes), problem(codes)  # Seen twice, they count as all there are: the lookahead runs.
    _choose(problem, problem.eligible.codes, measure, int(evolves), 1)
    if has_plugins:
        seed_numba(0)
