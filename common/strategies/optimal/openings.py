"""The best opening under weights that tell the codes of a pattern apart.

Every opening must then be tried. But the openings of one pattern leave the same sets of secrets
under other names, and where the weights in two such sets agree too, so do their costs. So if most
codes weigh the same, the memo knows a secret by its weight and by the name that it has once the
opening is turned into its pattern. The guesses in that memo mean nothing; only its costs are used.
"""

import numpy as np

from common.compiled.threads import Flag
from common.rules.board import Board
from common.rules.codes import Codes, to_code
from common.strategies.optimal.branch_and_bound import Scope, solve
from common.strategies.optimal.memo import Memo, empty_memo
from common.strategies.optimal.opening_bounds import add_counts, part_to_search
from common.strategies.optimal.parts import PART
from common.strategies.optimal.problem import IMPOSSIBLE, NO_GUESS, Costs, Problem, feedbacks_of

_ROOM = 64  # The memo's size, against that of a search with all the symmetries.
_MOST = 0.9  # Where fewer weigh the same, more sets recur under their own names.


class Openings:
    """Branch and bound over the first guess. After an interruption it goes on where it stopped.

    `even` has, for each opening and feedback, the part's least cost if every secret weighed 1.
    """

    def __init__(self, problem: Problem, board: Board, depth: int, even: Costs) -> None:
        self._problem, self._board, self._depth = problem, board, depth
        self._secrets = np.arange(len(problem.weights), dtype=np.uint32)
        self._codes = problem.codes[problem.as_guess]
        lightest = problem.weights[-1]
        self._floors = np.where(even < IMPOSSIBLE, lightest * even, IMPOSSIBLE)
        rest = problem._replace(weights=problem.weights - lightest)
        add_counts(rest, self._secrets, depth, self._floors)

        possible = np.flatnonzero(self._floors.max(axis=1) < IMPOSSIBLE)
        order = np.argsort(self._floors[possible].sum(axis=1), kind="stable")
        self._waiting: list[int] = possible[order[::-1]].tolist()
        self._cost, self._guess = IMPOSSIBLE, NO_GUESS

        self._memo = empty_memo(len(self._secrets), _ROOM)
        _, places, counts = np.unique(problem.weights, return_inverse=True, return_counts=True)
        odd = np.random.default_rng(1).integers(-(2**63), 2**63, (len(counts), 2), np.int64) | 1
        self._weight_keys, self._renaming = odd[places], counts.max() >= _MOST * len(places)

    def best(self, stop: Flag) -> tuple[int, int]:
        """The least cost and its opening, or `NO_GUESS`. Setting `stop` voids the answer."""
        while self._waiting:
            cost = self._cost_of(self._waiting[-1], stop)
            if stop[0]:
                break
            opening = self._waiting.pop()
            if cost < self._cost:
                self._cost, self._guess = cost, opening
        else:
            self._memo = empty_memo(0)  # Frees the table.
        return self._cost, self._guess

    def _cost_of(self, opening: int, stop: Flag) -> int:
        """The cost of `opening`, or a lower bound that is no better than the best so far."""
        problem, guess = self._problem, self._problem.codes[opening]
        cost = int(problem.weights.sum() + self._floors[opening].sum())
        if cost >= self._cost:
            return cost
        feedbacks = feedbacks_of(problem, self._board, self._codes, to_code(guess))
        parts = np.zeros(problem.win, PART)
        parts["size"], parts["cost"] = np.bincount(feedbacks)[:-1], self._floors[opening]
        parts["exact"] = parts["size"] == 0
        names = _renamed(self._codes, guess) if self._renaming else self._secrets
        memo = Memo(self._memo.keys[names] * self._weight_keys, self._memo.slots)
        while cost < self._cost and not stop[0]:
            feedback, target, glance = part_to_search(parts, self._cost - cost)
            if feedback < 0:
                break
            part, subset = parts[feedback], self._secrets[feedbacks == feedback]
            left, scope = self._depth - 1, Scope(glance)
            found, reply = solve(problem, memo, stop, subset, left, target, scope)
            cost += max(0, found - int(part["cost"]))
            part["cost"], part["exact"] = max(found, part["cost"]), reply != NO_GUESS
        return cost


def _renamed(secrets: Codes, opening: Codes) -> Costs:
    """Each secret's rank after a symmetry that turns `opening` into its pattern."""
    counts = np.bincount(opening, minlength=secrets.max() + 1)
    colours = np.argsort(np.argsort(-counts, kind="stable"))  # The opening's commonest first.
    images = colours[secrets[:, np.argsort(colours[opening], kind="stable")]]
    return np.argsort(np.lexsort(images.T[::-1]))
