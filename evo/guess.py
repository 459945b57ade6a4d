"""The second search: evolve the guess that best splits the eligible set. It need not fit."""

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from common import Code, Deadline, History
from common.rules.codes import Codes, to_array, to_code
from common.search.eligible import unplayed
from evo.judge import Judge
from evo.parameters import Parameters
from evo.splits import Costs
from evo.toolbox import Scored, build_toolbox, offspring

_BREEDING = Parameters(
    tournament=4, crossover_rate=0.5, mutation=0.6, permutation=0.5, inversion=0.05
)
_POPULATION = 64
_MOST_POPULATION = 256
_SCORINGS_A_GENERATION = 2**16
_FOUNDERS = 256
# A large eligible set is slow to judge by, so guesses evolve against this many of it first.
_HEAT_CODES = 2000
_FINALISTS = 256
_FINAL_SHARE = 4

_REPLIES = 128
_LOOKAHEAD_CODES = 3000
# The best of many estimated replies flatters a guess, so its one-step cost keeps a say.
_ONE_STEP_SHARE = 0.25


class GuessSearch:
    """The search for a guess when `codes` are one in `scale` of those that fit `history`."""

    def __init__(
        self, ga: Parameters, history: History, codes: Codes, scale: float, deadline: Deadline
    ) -> None:
        self.ga, self.board, self.deadline = ga, history.board, deadline
        self.played = to_array(history.guesses, self.board)
        self.codes, self.scale = codes, scale
        self.judges: list[Judge] = []

    @property
    def scorings(self) -> int:
        return sum(judge.scorings for judge in self.judges)

    def run(self, rng: Generator) -> Code:
        """The best guess found. An eligible code wins a tie."""
        codes, patience = rng.permutation(self.codes), self.ga.guess_generations
        guesses = codes[:_FOUNDERS]
        if len(codes) > 2 * _HEAT_CODES:
            guesses, costs = self.evolve(guesses, self.judge(codes[:_HEAT_CODES]), patience, rng)
            guesses, patience = guesses[_leaders(costs, _FINALISTS)], patience // _FINAL_SHARE
        judge = self.judge(codes)
        guesses, costs = self.evolve(guesses, judge, patience, rng)
        new = unplayed(guesses, self.played)
        guesses, costs = guesses[new], costs[new].round(9)

        near_end = judge.priced and judge.scale == 1 and len(codes) <= _LOOKAHEAD_CODES
        if self.ga.lookahead and near_end and not judge.perfect(costs):
            replies, best = rng.choice(guesses, _REPLIES), _leaders(costs, self.ga.lookahead)
            guesses, deeper = guesses[best], judge.two_step_costs(guesses[best], replies)
            costs = _ONE_STEP_SHARE * costs[best] + (1 - _ONE_STEP_SHARE) * deeper
        return to_code(guesses[costs.argmin()])

    def judge(self, codes: Codes) -> Judge:
        fitting = self.scale * len(self.codes)
        self.judges.append(Judge(self.ga.choose, self.board, codes, fitting, self.deadline))
        return self.judges[-1]

    def evolve(self, guesses: Codes, judge: Judge, patience: int, rng: Generator) -> Scored:
        """Every guess tried, with its cost. It ends after `patience` generations with no gain."""
        costs = judge.costs(guesses)
        if not patience or len(judge.codes) < 3 or judge.perfect(costs):
            return guesses, costs
        tried = [(guesses, costs)]
        toolbox = build_toolbox(_BREEDING, self.board, rng)
        # Few codes are quick to judge by, and reward a wider search.
        size = min(max(_SCORINGS_A_GENERATION // len(judge.codes), _POPULATION), _MOST_POPULATION)
        founders = guesses[costs.argsort(kind="stable")[: size // 2]]
        guesses = toolbox.populate(min(size, self.board.size), founders)
        costs, stalled = judge.costs(guesses), 0
        tried.append((guesses, costs))
        while stalled < patience and not judge.perfect(costs):
            children, best = offspring(toolbox, guesses, costs), costs.min()
            tried.append((children, judge.costs(children)))
            guesses, costs = toolbox.replace((guesses, costs), tried[-1])
            stalled = 0 if costs.min() < best - 1e-9 else stalled + 1
        return np.vstack([each[0] for each in tried]), np.hstack([each[1] for each in tried])


def _leaders(costs: Costs, count: int) -> NDArray[np.intp]:
    """The places of the best. Equal costs mostly mean mirror images, so one stands for all."""
    return np.unique(costs, return_index=True)[1][:count]
