"""Searching for colour counts that give every row its black plus white."""

from functools import cache
from math import lgamma

import numpy as np
from numpy.random import Generator

from common import Board, Deadline, History, Row
from common.rules.codes import rule_weights
from csp.model.domains import Counts, tally
from csp.solve.tabu.search import MAX_EQUATIONS, Tuning, settle
from csp.solve.tabu.system import Indices, System

_TUNING = Tuning(whitening=0.85, ridge=0.01, caution=0.15, tenure=25)
_RAREST = np.log(1e-4)  # A count this much less likely than the commonest is left to CP-SAT.


def search_counts(history: History, work: int, rng: Generator, deadline: Deadline) -> Counts | None:
    """Counts that suit the rows, near those of a random secret, if `work` finds any."""
    board = history.board
    rows = [(g, b + w) for g, b, w in history.rows if b is not None and w is not None]
    if len(rows) >= MAX_EQUATIONS:
        return None
    # The counts sum to the pegs, as if a guess had every colour on every peg.
    guessed = np.array([*(tally(g, board.colours) for g, _ in rows), [board.pegs] * board.colours])
    shared = np.array([*(total for _, total in rows), board.pegs])

    rate, most = board.pegs / board.colours, board.pegs if board.repeats else 1
    poisson = np.array([n * np.log(rate) - lgamma(n + 1) for n in range(most + 1)])
    values = np.flatnonzero(poisson >= min(poisson.max() + _RAREST, poisson[int(np.ceil(rate))]))
    usual = np.minimum(guessed.T, round(rate))  # Subtracted from effects, to keep them small.
    prior = np.tile(poisson[values], (board.colours, 1))
    # A rule that fixes a sum is one more equation. One that bounds a colour bars some counts.
    sums = np.zeros((board.colours, 0), dtype=np.int64)
    target = shared - usual.sum(axis=0)
    for rule in (rule for rule in history.rules if rule.peg is None):
        weights = rule_weights(rule, board)
        least = rule.least if len(rule.weights) == 1 else 0
        totals = weights[:, None] * values
        prior[(weights[:, None] > 0) & (totals != totals.clip(least, rule.most))] = -np.inf
        if len(rule.weights) > 1 and rule.least == rule.most:
            sums, target = np.column_stack([sums, weights]), np.append(target, rule.most)
    if not np.isfinite(prior).any(axis=1).all():
        return None

    def effects(colours: Indices, choices: Indices) -> Counts:
        counts = values[choices, None]
        keys = np.minimum(guessed.T[colours], counts) - usual[colours]
        return np.hstack([keys, sums[colours] * counts])

    system = System(prior, effects, target, np.ones(len(target)))
    start = (system.prior + rng.gumbel(size=system.prior.shape)).argmax(axis=1)
    found = settle(system, start, _TUNING, work, rng, deadline)
    return None if found is None else values[found]


@cache
def warm_up() -> None:
    """Compile the kernel, on a history whose search cannot end before its first step."""
    impossible = History(Board(1, 2), (Row((1,), 0, 0), Row((2,), 0, 0)))
    search_counts(impossible, 1, np.random.default_rng(0), Deadline())
