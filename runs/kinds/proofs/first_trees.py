"""A good strategy for every part of every opening, so that the proof has mostly to refute.

The effort is counted and not timed, so that every shard and every resume sets the same targets.
"""

import math

import numpy as np

from common import Board, Code, Deadline, History, Optimal
from common.rules.codes import to_code
from common.strategies.optimal.search import Search
from common.strategies.patterns import patterns
from common.strategies.trees.flat import as_turns
from common.strategies.trees.improving.branches import Branch
from common.strategies.trees.improving.passes import Improver
from runs.kinds.proofs.ledger import Ledger, Part
from runs.kinds.proofs.study import strategy_of

_CONTENDING = 1.005  # An opening within this factor of the best gets the next effort too.


class FirstTrees:
    """Opens a `ledger` with every part at its counting bound. `solver` has a number of guesses."""

    def __init__(self, solver: Optimal, board: Board, jobs: int) -> None:
        consistent, depth = solver.guesses == "consistent", solver.depth_on(board, Deadline())
        self._board, self._left = board, (depth or board.size + 1) - 1
        # Where nothing has weight, a search takes the first strategy that keeps to the bound.
        self._any = Search(History(board), np.zeros(board.size, np.int64), consistent, Deadline())
        nothing = as_turns([], [], [], np.zeros((0, board.pegs), np.int16))
        self._improver = Improver(
            board, nothing, keep_opening=True, consistent=consistent, jobs=jobs, max_guesses=depth
        )
        given = solver.opening_on(board)
        openings = [given] if given else patterns(board)
        self._forks = {opening: self._improver.root.forked(opening) for opening in openings}

        self.ledger = Ledger(board)
        for opening, fork in self._forks.items():
            self.ledger.openings[opening] = []
            for branch in fork.parts:
                floor = int(self._any.problem.least[len(branch.secrets)])
                self.ledger.raise_floor(self._part(opening, branch), floor)

    def find(self, effort: int, deadline: Deadline) -> None:
        """Race every opening, and those that stay close with more effort, up to `effort`."""
        ledger = self.ledger
        field = sorted(self._forks, key=lambda opening: ledger.total(opening, ledger.floors))
        for stage in range(effort + 1):
            for opening in field:
                self._improver.race(self._forks[opening], stage, deadline)
                for branch in self._forks[opening].parts:
                    if branch.total < math.inf:
                        turns = branch.all_turns().tolist()
                        strategy = [(d, low, size, to_code(guess)) for d, low, size, guess in turns]
                        ledger.offer(self._part(opening, branch), strategy)
                self._complete(opening, deadline)
            close = _CONTENDING * ledger.upper_bound
            field = [each for each in field if ledger.total(each, ledger.known) < close]

    def _complete(self, opening: Code, deadline: Deadline) -> None:
        """Where a race broke the bound on guesses, find some strategy, or prove that none is."""
        for part in self.ledger.openings[opening]:
            if self.ledger.known[part] < math.inf:
                continue
            secrets = self._any.secrets_after(History(self._board).add(*part))
            if not (best := self._any.best(secrets, self._left, deadline)):
                return self.ledger.raise_floor(part, math.inf)
            strategy = strategy_of(self._any, secrets, best.guess, self._left, deadline)
            self.ledger.offer(part, strategy)

    def _part(self, opening: Code, branch: Branch) -> Part:
        return Part(opening, *self._board.score(to_code(branch.codes[0]), opening))
