"""A search with everything that it has proved so far."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

import numpy as np

from common.compiled.threads import POLL_SECONDS, Flag, Stop, result_by, running
from common.deadline import Deadline
from common.rules.board import Board
from common.rules.codes import fits_row, to_code
from common.rules.history import History, Row
from common.rules.scorer import Code
from common.strategies.lookahead.catalogue import Ids, catalogue_of
from common.strategies.optimal.branch_and_bound import Scope, solve
from common.strategies.optimal.memo import empty_memo
from common.strategies.optimal.openings import Openings
from common.strategies.optimal.problem import (
    IMPOSSIBLE,
    NO_GUESS,
    Costs,
    Indices,
    feedbacks_of,
    pose,
)
from common.strategies.patterns import pattern_numbers, patterns

_STACK_BYTES = 2**27  # With one peg, a search is as deep as there are colours.
_NEVER, _WHOLE = Stop().flag, Scope()


class Best(NamedTuple):
    guess: Code
    cost: int


class Search:
    """Optimal play among the codes that fit `root`, whose `weights` follow `all_codes`.

    A set of secrets is a rising array of places in `codes`, and `start` is all of them. Whatever
    one call proves serves all later ones. Another `seed` gives the same costs by another way: it
    draws new hash keys, and shuffles the guesses.
    """

    def __init__(
        self, root: History, weights: Costs, consistent: bool, deadline: Deadline, seed: int = 0
    ) -> None:
        self.board, catalogue = root.board, catalogue_of(root.board)
        guesses = _guesses(self.board, seed)
        codes, weights = catalogue.codes[guesses], weights[catalogue.ranks[guesses]]
        fits = np.ones(len(codes), np.bool_)
        for row in root.rows:
            fits &= fits_row(codes, row)
        order = np.argsort(-weights, kind="stable")
        as_guess = order[fits[order]].astype(np.uint32)

        self.codes, self.start = codes[as_guess], np.arange(len(as_guess), dtype=np.uint32)
        self.ids = guesses[as_guess]  # The secrets' places in the catalogue.
        self.problem = pose(
            self.board, guesses, as_guess, weights[as_guess], consistent, deadline, seed
        )
        self._memo, self._lock = empty_memo(len(as_guess), seed=seed), threading.Lock()
        self._openings: dict[int, Openings | None] = {}
        self._path: list[tuple[Row, Indices]] = []

    def secrets_after(self, history: History) -> Indices:
        """Those that fit `history`. The next history asked for usually begins as this one does."""
        path, secrets = self._path[: len(history)], self.start
        for index, row in enumerate(history.rows):
            if index == len(path) or path[index][0] != row:
                path[index:] = [(row, secrets[fits_row(self.codes[secrets], row)])]
            secrets = path[index][1]
        self._path = path
        return secrets

    def parts(self, secrets: Indices, guess: Code) -> dict[int, Indices]:
        """The sets that a miss with `guess` can leave, by the number of its feedback."""
        if len(secrets) == 1 and to_code(self.codes[secrets[0]]) == guess:
            return {}
        feedbacks = feedbacks_of(self.problem, self.board, self.codes[secrets], guess)
        drawn = sorted(set(feedbacks.tolist()) - {self.problem.win})
        return {feedback: secrets[feedbacks == feedback] for feedback in drawn}

    def weight(self, secrets: Indices) -> int:
        return int(self.problem.weights[secrets].sum())

    def cost_of(self, guess: Code, secrets: Indices, depth: int, deadline: Deadline) -> Best | None:
        """As `best`, where the first guess is given."""
        cost = self.weight(secrets)
        for part in self.parts(secrets, guess).values():
            if (reply := self.best(part, depth - 1, deadline)) is None:
                return None
            cost += reply.cost
        return Best(guess, cost)

    def best(self, secrets: Indices, depth: int, deadline: Deadline) -> Best | None:
        """The best guess with `depth` guesses left, or None if they are too few."""
        cost, guess = self.bound(secrets, depth, IMPOSSIBLE, deadline)
        return None if guess is None else Best(guess, cost)

    def bound(
        self, secrets: Indices, depth: int, limit: int, deadline: Deadline, scope: Scope = _WHOLE
    ) -> tuple[int, Code | None]:
        """The least cost and its guess, or else a lower bound of at least `limit`, and None."""

        def run(limit: int, stop: Flag) -> tuple[int, int]:
            return solve(self.problem, self._memo, stop, secrets, depth, limit, scope)

        with self._turn(deadline):
            if secrets is self.start and (openings := self._openings_within(depth, deadline)):
                cost, guess = _in_thread(deadline, openings.best)
            else:
                # A few secrets are not worth a thread. With more, a limit of 0 returns at once.
                cost, guess = run(limit if len(secrets) <= self.problem.branches else 0, _NEVER)
                if guess == NO_GUESS and cost < limit:
                    cost, guess = _in_thread(deadline, partial(run, limit))
        return cost, None if guess == NO_GUESS else to_code(self.problem.codes[guess])

    def turns(
        self, secrets: Indices, guess: Code, depth: int, deadline: Deadline
    ) -> Iterator[tuple[int, Indices, Code]]:
        """Optimal play after `guess`, which must allow it: each turn's depth, secrets and guess."""
        waiting = [(0, secrets, guess)]
        while waiting:
            yield (turn := waiting.pop())
            played, secrets, guess = turn
            for part in self.parts(secrets, guess).values():
                best = self.best(part, depth - played - 1, deadline)
                assert best is not None
                waiting.append((played + 1, part, best.guess))

    def guesses_taken(self, opening: Code, depth: int, deadline: Deadline) -> Costs:
        """For each of `all_codes`, the guesses in which optimal play after `opening` finds it."""
        taken, ranks = np.zeros(self.board.size, np.int64), catalogue_of(self.board).ranks
        for _, secrets, _ in self.turns(self.start, opening, depth, deadline):
            taken[ranks[self.ids[secrets]]] += 1
        return taken

    @contextmanager
    def _turn(self, deadline: Deadline) -> Iterator[None]:
        while not self._lock.acquire(timeout=POLL_SECONDS):
            deadline.check()
        try:
            yield
        finally:
            self._lock.release()

    def _openings_within(self, depth: int, deadline: Deadline) -> Openings | None:
        """The search of the openings, if every code has weight and that breaks the symmetry."""
        problem = self.problem
        if len(self.codes) < self.board.size or not 0 < problem.weights[-1] < problem.weights[0]:
            return None
        if depth not in self._openings:
            kinds, shapes = pattern_numbers(problem.codes), patterns(self.board)
            by_pattern = set(zip(kinds[problem.as_guess], problem.weights, strict=True))
            self._openings[depth] = (
                Openings(problem, self.board, depth, self._even_costs(depth, deadline)[kinds])
                if len(by_pattern) > len(shapes)
                else None
            )
        return self._openings[depth]

    def _even_costs(self, depth: int, deadline: Deadline) -> Costs:
        """For each pattern of opening and each feedback, the part's cost under even weights."""
        ones, shapes = np.ones(self.board.size, np.int64), patterns(self.board)
        even = Search(History(self.board), ones, self.problem.consistent, deadline)
        costs = np.zeros((len(shapes), self.problem.win), np.int64)
        for kind, opening in enumerate(shapes):
            for feedback, part in even.parts(even.start, opening).items():
                costs[kind, feedback] = even.bound(part, depth - 1, IMPOSSIBLE, deadline)[0]
        return costs


def _guesses(board: Board, seed: int) -> Ids:
    """The places of the catalogue. Any seed but 0 shuffles the families, and each within itself."""
    if not seed:
        return np.arange(board.size, dtype=np.int32)
    rng, multisets = np.random.default_rng(seed), catalogue_of(board).multisets
    families = rng.permutation(int(multisets[-1]) + 1)[multisets]
    return np.lexsort((rng.permutation(board.size), families)).astype(np.int32)


def _in_thread(deadline: Deadline, search: Callable[[Flag], tuple[int, int]]) -> tuple[int, int]:
    stop = Stop()
    with running([partial(search, stop.flag)], stop, stack_bytes=_STACK_BYTES) as (answer,):
        return result_by(deadline, answer)
