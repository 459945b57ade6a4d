"""Where a genetic search stands: what its rates, its observer and its stopping rule are shown."""

import math
from copy import copy
from typing import Self

import numpy as np

from common import History, Problem
from common.rules.codes import Codes, diversity, to_array
from common.search.problem import Fitness


class State:
    """The present generation of a search of `problem`."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.codes: Codes = to_array([], problem.board)
        """The population, a code to a row. A rate, an observer or an operator only reads it."""
        self.fitness: Fitness = np.zeros(0)
        """Of each of `codes`. Lower is fitter."""
        self.parents = np.zeros(0, np.int64)
        """While children are bred, the place in `codes` of each one's parent."""
        self.generation = -1
        """Counted from 0 in each turn."""
        self.age = 0
        """Generations since the population was last drawn afresh."""
        self.best = math.inf
        """The lowest fitness in those generations."""
        self.stalled = 0
        """Generations since `best` fell by more than `tolerance`, or a new code was eligible."""
        self.tolerance = 0.0
        self.eligible = 0
        """The size of the eligible set when this generation was complete."""

    @property
    def history(self) -> History:
        """The rows that the codes must fit."""
        return self.problem.history

    @property
    def evaluations(self) -> int:
        """Those made so far in this turn."""
        return self.problem.evaluations

    @property
    def diversity(self) -> float:
        """The chance that two members of the population differ at a peg."""
        return diversity(self.codes)

    def read_only(self) -> Self:
        """A copy for a user's rate or observer, through which the population cannot be changed."""
        shown = copy(self)
        shown.codes, shown.fitness = self.codes.view(), self.fitness.view()
        shown.codes.flags.writeable = shown.fitness.flags.writeable = False
        return shown

    def begin(self, codes: Codes, fitness: Fitness) -> None:
        """Take `codes` as a fresh population."""
        self.age, self.best = -1, math.inf
        self.advance(codes, fitness)

    def advance(self, codes: Codes, fitness: Fitness) -> None:
        """Take `codes` as the next generation."""
        lowest, eligible = fitness.item(fitness.argmin()), len(self.problem.eligible)
        gained = lowest < self.best - self.tolerance or eligible > self.eligible
        self.stalled = 0 if gained else self.stalled + 1
        self.codes, self.fitness = codes, fitness
        self.best, self.eligible = min(self.best, lowest), eligible
        self.generation += 1
        self.age += 1
