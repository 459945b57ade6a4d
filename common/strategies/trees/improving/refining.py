"""Work on one branch: the table of its secrets against a pool of guesses, and the race on that."""

from dataclasses import dataclass, field
from functools import cached_property
from itertools import count

import numpy as np

from common.compiled.threads import Stop
from common.deadline import Deadline
from common.rules.board import Board
from common.rules.codes import to_array, to_code
from common.rules.scorer import Code
from common.scoring.costs import GuessCost
from common.strategies.lookahead.catalogue import Ids, catalogue_of
from common.strategies.optimal.memo import empty_memo
from common.strategies.optimal.problem import Costs, Problem, feedback_counts, pose
from common.strategies.patterns import patterns
from common.strategies.trees.flat import as_turns
from common.strategies.trees.improving.branches import Branch
from common.strategies.trees.improving.estimates import MOST_SECRETS, Table, table_of
from common.strategies.trees.improving.racing import ANY_DEPTH, THINNING, shortlist, turns_of

_TABLE_BYTES = 2**28
_FIRST_POOL = 2**13  # Guesses. Each effort doubles it, as far as the table allows.
_SAMPLE, _RIVALS = 4096, 256
_MOST_FEW = 64
# The optimum is about as quick as a race of this share of all guesses.
_SHARE_FOR_EXACT = 1 / 250


@dataclass(frozen=True)
class Refiner:
    board: Board
    consistent: bool
    max_guesses: int | None
    deadline: Deadline
    stop: Stop = field(default_factory=Stop)
    first_pool: int = _FIRST_POOL

    @cached_property
    def few(self) -> Costs:
        """For each effort, the size of set that is solved exactly. The last covers any branch."""
        # Where a guess can draw few feedbacks, games are long and the optimum is soon out of reach.
        first = min(_MOST_FEW, max(3, feedback_counts(self.board)[1] ** 2 // 8))
        few = []
        for effort in count():
            few.append(int(first * max(1, THINNING**effort / _SHARE_FOR_EXACT / self.board.size)))
            if few[-1] >= min(self.board.size, MOST_SECRETS):
                break
        return np.array(few)

    def refine(self, branch: Branch, effort: int) -> None:
        """Race the parts of `branch` and then the whole, and keep whatever lowers its total."""
        problem, table = self._pose(branch.secrets, self.first_pool << effort)
        memo = empty_memo(len(branch.secrets))

        def improved(old: Branch) -> bool:
            local = branch.secrets.searchsorted(old.secrets).astype(np.uint32)
            left = (self.max_guesses or ANY_DEPTH) - old.depth
            found = turns_of(problem, table, memo, self.stop.flag, local, left, effort, self.few)
            depths, lowest, sizes, guesses = found.T
            if not 0 < sizes.sum() < old.total:
                return False
            guesses = problem.codes[guesses]
            old.turns = as_turns(old.depth + depths, branch.secrets[lowest], sizes, guesses)
            return True

        if len(branch.turns):
            fork = branch.forked()
            for part in fork.parts:
                if improved(part):
                    branch.turns = fork.all_turns()
        improved(branch)
        branch.effort = effort

    def rivals(self, fork: Branch) -> list[Code]:
        """First guesses for a fork, the most informative first, and one of each set of equals."""
        if fork.depth:
            sample = np.random.default_rng(0).choice(fork.secrets, _SAMPLE, replace=False)
            problem, table = self._pose(np.sort(sample), 4 * _FIRST_POOL)
            secrets = np.arange(_SAMPLE, dtype=np.uint32)
            guesses = problem.codes[shortlist(problem, table, secrets, _RIVALS)]
        else:
            guesses = to_array(patterns(self.board), self.board)
        costs = GuessCost("entropy", fork.codes, self.board, self.deadline)(guesses)
        return list(map(to_code, guesses[np.unique(costs.round(6), return_index=True)[1]]))

    def _pose(self, secrets: Ids, most: int) -> tuple[Problem, Table]:
        """The guesses are `secrets` and other codes: all, or `most` drawn at random."""
        codes, most = catalogue_of(self.board).codes, min(most, _TABLE_BYTES // len(secrets))
        if self.consistent:
            pool = secrets
        elif most >= len(codes):
            pool = np.arange(len(codes), dtype=np.int32)
        else:
            rng = np.random.default_rng([most, secrets[0]])
            pool = np.union1d(secrets, rng.choice(len(codes), most, replace=False))
        as_guess, weights = pool.searchsorted(secrets).astype(np.uint32), np.ones(len(secrets), int)
        problem = pose(self.board, pool, as_guess, weights, self.consistent, self.deadline)
        return problem, table_of(self.board, codes[secrets], codes[pool], self.deadline)
