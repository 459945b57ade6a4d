"""Passes over a tree, each with more effort than the last. Only a lower total is ever kept.

A pass races every small branch anew, on all cores. Then each fork, from the bottom up, defends
its guess against rivals, which are judged by their whole subtrees.
"""

import logging
import time
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial

import numpy as np

from common.compiled.threads import Stop, result_by, running
from common.deadline import Deadline
from common.errors import OutOfTime
from common.rules.board import Board
from common.rules.scorer import Code
from common.strategies.trees.flat import Turns, as_turns
from common.strategies.trees.improving.branches import Branch
from common.strategies.trees.improving.refining import Refiner

_STACK_BYTES = 2**27
_PASSES_TO_TRY_ALL_RIVALS = 10
_QUICK_POOL = 2**9  # Guesses, for a first look at an opening.


class Improver:
    """`turns` gives the best strategy so far, however `run` ended."""

    def __init__(
        self,
        board: Board,
        turns: Turns,
        *,
        keep_opening: bool,
        consistent: bool,
        jobs: int,
        max_guesses: int | None = None,
    ) -> None:
        self.root = Branch(board, np.arange(board.size, dtype=np.int32), 0, turns)
        self.keep_opening, self.consistent, self.jobs = keep_opening, consistent, jobs
        self.max_guesses = max_guesses

    @property
    def turns(self) -> Turns:
        return self.root.all_turns()

    def run(self, deadline: Deadline) -> None:
        """Go on until the deadline, or until nothing is left to try."""
        self._refiner = Refiner(self.root.board, self.consistent, self.max_guesses, deadline)
        self._most_effort = len(self._refiner.few) - 1
        best, started = self.root.total, time.perf_counter()
        with suppress(OutOfTime):
            self._cut(self.root)
            for effort in range(self._most_effort + _PASSES_TO_TRY_ALL_RIVALS):
                self._refine(self.root, min(effort, self._most_effort))
                for branch in reversed(self.root.below()):
                    if branch.parts and (branch.depth or not self.keep_opening):
                        self._challenge(branch, effort)
                if self.root.total < best:
                    best, seconds = self.root.total, time.perf_counter() - started
                    logging.getLogger("codebreaker").info(f"Total {best} after {seconds:.1f} s.")

    def race(self, fork: Branch, effort: int, deadline: Deadline) -> None:
        """One pass over the branches of a `fork` of the root. The same effort gives the same."""
        self._refiner = Refiner(self.root.board, self.consistent, self.max_guesses, deadline)
        if not effort:
            self._refiner = replace(self._refiner, first_pool=_QUICK_POOL)
        self._cut(fork)
        self._refine(fork, min(effort, len(self._refiner.few) - 1))

    def _cut(self, top: Branch) -> None:
        """Fork every branch that is too large. One with no turns yet takes its likeliest guess."""
        waiting = [top]
        for branch in waiting:
            self._refiner.deadline.check()
            if branch.is_fork and not branch.parts:
                guess = None if len(branch.turns) else self._rivals(branch)[0]
                branch.adopt(branch.forked(guess))
            waiting.extend(branch.parts)

    def _refine(self, top: Branch, effort: int) -> None:
        refiner = replace(self._refiner, stop=Stop())
        due = [branch for branch in top.below() if not branch.is_fork and branch.effort < effort]
        due.sort(key=lambda branch: -len(branch.secrets))  # So that the cores end together.
        tasks = [partial(refiner.refine, branch, effort) for branch in due]
        with running(tasks, refiner.stop, jobs=self.jobs, stack_bytes=_STACK_BYTES) as futures:
            for future in futures:
                result_by(refiner.deadline, future)

    def _challenge(self, fork: Branch, effort: int) -> None:
        """Successive halving again, with a narrow field, since each subtree costs so much."""
        stages = range(min(effort, self._most_effort) + 1)
        fork.tried.setdefault((fork.guess, stages[-1]), fork.total)
        field = self._rivals(fork)
        for stage in stages:
            field = field[: 2 ** max(0, effort - stage - 1)]
            if fork.guess not in field:
                field.append(fork.guess)
            for guess in field:
                if (guess, stage) not in fork.tried:
                    fork.tried[guess, stage] = self._try(fork, guess, stage)
            field.sort(key=lambda guess: fork.tried[guess, stage])

    def _try(self, fork: Branch, guess: Code, effort: int) -> float:
        """The total of `fork` with `guess`, which it adopts if that is lower."""
        rival = fork if guess == fork.guess else fork.forked(guess)
        self._cut(rival)
        self._refine(rival, effort)
        if rival.total < fork.total:
            fork.adopt(rival)
        return rival.total

    def _rivals(self, fork: Branch) -> list[Code]:
        fork.rivals = fork.rivals or self._refiner.rivals(fork)
        return fork.rivals


@cache
def warm_up() -> None:
    """Improve the tree of a tiny board, which compiles the kernels."""
    board, guesses = Board(1, 4), np.arange(1, 5, dtype=np.int16)[:, None]
    turns = as_turns(range(4), range(4), range(4, 0, -1), guesses)
    Improver(board, turns, keep_opening=False, consistent=False, jobs=1).run(Deadline())
