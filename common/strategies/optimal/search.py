"""A search with everything that it has proved so far."""

import threading
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from common.compiled.threads import POLL_SECONDS, Stop, result_by, running
from common.deadline import Deadline
from common.rules.codes import all_codes, fits_row, to_array, to_code
from common.rules.history import History, Row
from common.rules.scorer import Code
from common.strategies.optimal.branch_and_bound import solve
from common.strategies.optimal.memo import empty_memo
from common.strategies.optimal.openings import Openings
from common.strategies.optimal.problem import IMPOSSIBLE, NO_GUESS, Costs, Indices, pose
from common.strategies.optimal.symmetry import Symmetries, board_symmetries, surviving
from common.strategies.patterns import pattern_numbers, patterns

_STACK_BYTES = 2**27  # With one peg, a search is as deep as there are colours.


class Position(NamedTuple):
    secrets: Indices
    symmetries: Symmetries


class Best(NamedTuple):
    guess: Code
    cost: int


class Search:
    """Optimal play among the codes that fit `root`, whose `weights` follow `all_codes`."""

    def __init__(self, root: History, weights: Costs, consistent: bool, deadline: Deadline) -> None:
        board, codes = root.board, all_codes(root.board)
        fits = np.ones(len(codes), np.bool_)
        for row in root.rows:
            fits &= fits_row(codes, row)
        order = np.argsort(-weights, kind="stable")
        as_guess = order[fits[order]].astype(np.uint32)

        self.board, self.codes = board, codes[as_guess]
        self.problem = pose(board, codes, as_guess, weights, consistent, deadline)
        symmetries = board_symmetries(board, codes, weights, deadline)
        self.start = Position(np.arange(len(as_guess), dtype=np.uint32), symmetries)
        self._memo, self._lock = empty_memo(len(as_guess)), threading.Lock()
        self._openings: dict[int, Openings | None] = {}
        self._path: list[tuple[Row, Position]] = []

    def position(self, history: History) -> Position:
        """Where `history` leads. The next history asked for usually begins as this one does."""
        path, position = self._path[: len(history)], self.start
        for index, row in enumerate(history.rows):
            if index == len(path) or path[index][0] != row:
                secrets = position.secrets[fits_row(self.codes[position.secrets], row)]
                path[index:] = [(row, Position(secrets, self._after(position, row.guess)))]
            position = path[index][1]
        self._path = path
        return position

    def branches(self, position: Position, guess: Code) -> dict[int, Position]:
        """The positions to which a miss with `guess` can lead, by feedback."""
        column = np.flatnonzero((self.problem.codes == guess).all(axis=1))[0]
        feedbacks = self.problem.table[position.secrets, column]
        symmetries = self._after(position, guess)
        return {
            feedback: Position(position.secrets[feedbacks == feedback], symmetries)
            for feedback in set(feedbacks.tolist()) - {self.problem.win}
        }

    def weight(self, position: Position) -> int:
        return int(self.problem.weights[position.secrets].sum())

    def cost_of(
        self, guess: Code, position: Position, depth: int, deadline: Deadline
    ) -> Best | None:
        """As `best`, where the first guess is given."""
        cost = self.weight(position)
        for branch in self.branches(position, guess).values():
            if (reply := self.best(branch, depth - 1, deadline)) is None:
                return None
            cost += reply.cost
        return Best(guess, cost)

    def best(self, position: Position, depth: int, deadline: Deadline) -> Best | None:
        """The best guess with `depth` guesses left, or None if they are too few."""
        if depth < 1:
            return None
        stop = Stop()
        run = partial(solve, self.problem, self._memo, stop.flag, *position, depth)
        while not self._lock.acquire(timeout=POLL_SECONDS):
            deadline.check()
        try:
            if position is self.start and depth not in self._openings:
                self._openings[depth] = self._openings_within(depth, deadline)
            if position is self.start and (openings := self._openings[depth]):
                cost, guess = _in_thread(deadline, partial(openings.best, stop.flag), stop)
            else:
                # A limit of 0 only asks the memo. That, or two secrets, is not worth a thread.
                cost, guess = run(IMPOSSIBLE if len(position.secrets) <= 2 else 0)
                if guess == NO_GUESS and cost < IMPOSSIBLE:
                    cost, guess = _in_thread(deadline, partial(run, IMPOSSIBLE), stop)
        finally:
            self._lock.release()
        return None if guess == NO_GUESS else Best(to_code(self.problem.codes[guess]), cost)

    def guesses_taken(self, depth: int, deadline: Deadline) -> Costs:
        """For each code, the guesses in which optimal play finds it. `best` must find a plan."""
        taken, waiting = np.zeros(len(self.problem.codes), np.int64), [(self.start, depth)]
        while waiting:
            position, left = waiting.pop()
            taken[self.problem.as_guess[position.secrets]] += 1
            if len(position.secrets) > 1 and (best := self.best(position, left, deadline)):
                branches = self.branches(position, best.guess).values()
                waiting += [(branch, left - 1) for branch in branches]
        return taken

    def _openings_within(self, depth: int, deadline: Deadline) -> Openings | None:
        """The search of the openings, if every code has weight and that breaks the symmetry."""
        problem, shapes = self.problem, patterns(self.board)
        if len(self.codes) < self.board.size or not problem.weights[-1]:
            return None
        kinds = pattern_numbers(problem.codes)
        if len(set(zip(kinds[problem.as_guess], problem.weights, strict=True))) == len(shapes):
            return None
        even = Search(History(self.board), np.ones_like(kinds), problem.consistent, deadline)
        costs = np.zeros((len(shapes), problem.win), np.int64)
        for kind, opening in enumerate(shapes):
            for feedback, branch in even.branches(even.start, opening).items():
                best = even.best(branch, depth - 1, deadline)
                costs[kind, feedback] = best.cost if best else IMPOSSIBLE
        return Openings(problem, self.start.symmetries, depth, costs[kinds])

    def _after(self, position: Position, guess: Code) -> Symmetries:
        return surviving(position.symmetries, to_array([guess], self.board)[0])


def _in_thread(
    deadline: Deadline, search: Callable[[], tuple[int, int]], stop: Stop
) -> tuple[int, int]:
    with running([search], stop, stack_bytes=_STACK_BYTES) as (answer,):
        return result_by(deadline, answer)
