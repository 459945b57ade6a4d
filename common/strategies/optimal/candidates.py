"""The guesses for a set of secrets, from the lowest counting bound up, worked out as needed.

Families are opened from their lowest bound up, and their guesses wait in a heap. Most families are
never opened, because their own bound rules them out.
"""

from typing import NamedTuple

import numpy as np

from common.compiled.arrays import empty
from common.compiled.inner import allocating, inner, int64
from common.compiled.memory import VECTOR_BYTES
from common.compiled.vectors import bitmask, lowest_bit, store
from common.strategies.optimal.counting_bound import count_guesses, form_groups
from common.strategies.optimal.families import UNFIT, count_families, count_groups
from common.strategies.optimal.fan_out import is_even, least_cost
from common.strategies.optimal.ordering import first_from, following, pop, push
from common.strategies.optimal.problem import (
    IMPOSSIBLE,
    NO_GUESS,
    Bytes,
    Costs,
    Indices,
    Problem,
    Records,
)
from common.strategies.optimal.symmetry import Symmetries, is_lowest

STATE = np.dtype(
    [
        ("weight", "i8"),
        ("unit", "i8"),  # Of weight, in the counts. At 0 they still put the guesses in order.
        ("floor", "i8"),  # The counting bound on the whole set.
        ("most", "i8"),  # The highest count that the guesses left allow.
        ("family", "i8"),  # The next to be opened, or -1.
        ("waiting", "i8"),  # The size of the heap.
        ("dropped", "i8"),  # A bound on the guesses that were too poor to be kept.
    ]
)

_MOST_UNITS = 2**22  # Leaves room in 31 bits for the guesses.


class Candidates(NamedTuple):
    secrets: Indices
    depth: int
    state: Records
    counts: Indices
    """One row, with the count of each family."""
    fan_outs: Bytes
    """For each family that has been opened, the fan-outs of its groups."""
    heap: Costs
    """A count in the upper 32 bits, and its guess in the lower."""


@allocating
def candidates_for(problem: Problem, secrets: Indices, depth: int) -> Candidates:
    candidates = Candidates(
        secrets,
        depth,
        empty(1, STATE),
        empty((1, problem.families + 2 * VECTOR_BYTES), np.uint32),
        empty((problem.families, problem.pegs + 1), np.uint8),
        empty(len(problem.codes), np.int64),
    )
    _begin(problem, secrets, candidates)
    return candidates


@inner
def _begin(problem: Problem, secrets: Indices, candidates: Candidates) -> None:
    state, depth, weight = candidates.state[0], candidates.depth, 0
    for rank in range(len(secrets)):
        weight += problem.weights[secrets[rank]]
    unit = problem.weights[secrets[0]] if is_even(problem, secrets) else 1 + weight // _MOST_UNITS
    state["weight"], state["unit"] = weight, unit
    state["floor"] = least_cost(problem, secrets, depth, problem.branches + 2)
    state["most"] = min(UNFIT - 1, (depth - 1) * (weight // unit if unit else len(secrets)))
    state["waiting"], state["dropped"] = 0, IMPOSSIBLE
    count_families(problem, secrets, unit, candidates.counts)
    state["family"] = first_from(candidates.counts, problem.families, int64(0))


@inner
def next_guess(
    problem: Problem, candidates: Candidates, symmetries: Symmetries, limit: int
) -> tuple[int, int]:
    """A lower bound on all guesses not yet given, and the next one if that is below `limit`."""
    state = candidates.state[0]
    while True:
        family, top, unopened = state["family"], IMPOSSIBLE, IMPOSSIBLE
        if state["waiting"]:
            top = state["weight"] + state["unit"] * (candidates.heap[0] >> 32)
        if family >= 0:
            unopened = _family_bound(candidates, int64(candidates.counts[0, family]))
        bound = min(top, unopened, state["dropped"])
        if bound >= limit:
            return bound, NO_GUESS
        if top == bound:
            guess = pop(candidates.heap, state["waiting"]) & 0xFFFFFFFF
            state["waiting"] -= 1
            if is_lowest(problem, symmetries, guess, np.bool_(False)):
                return bound, guess
            continue

        state["family"] = following(candidates.counts, problem.families, family)
        if is_lowest(problem, symmetries, int64(problem.starts[family]), np.bool_(True)):
            _open(problem, candidates, family, limit)


@inner
def _family_bound(candidates: Candidates, count: int) -> int:
    state = candidates.state[0]
    bound = state["weight"] + state["unit"] * count
    return IMPOSSIBLE if count > state["most"] else max(int64(state["floor"]), int64(bound))


@inner
def _open(problem: Problem, candidates: Candidates, family: int, limit: int) -> None:
    """Add the guesses of `family` whose bounds are below `limit`."""
    state, counts, fan_outs = candidates.state[0], problem.room.counts, candidates.fan_outs[family]
    weight, unit, end = state["weight"], state["unit"], int64(problem.starts[family + 1])
    form_groups(problem, candidates.secrets, family, fan_outs)
    bound = _family_bound(candidates, count_groups(problem, fan_outs))
    if bound >= limit and is_even(problem, candidates.secrets):
        state["dropped"] = min(state["dropped"], bound)
        return
    for first in range(problem.starts[family], end, VECTOR_BYTES):
        count, lanes = count_guesses(problem, first, fan_outs, candidates.depth, unit)
        store(counts, 0, 0, count)
        lanes &= ~np.uint64(0) >> np.uint64(max(0, first + VECTOR_BYTES - end))
        lanes &= bitmask(count < min(2**31, (state["dropped"] - weight - 1) // max(1, unit) + 1))
        while lanes:
            lane = lowest_bit(lanes)
            lanes &= lanes - np.uint64(1)
            bound = weight + unit * counts[0, lane]
            if bound < limit:
                entry = int64(counts[0, lane]) << 32 | first + lane
                push(candidates.heap, state["waiting"], entry)
                state["waiting"] += 1
            else:
                state["dropped"] = min(state["dropped"], bound)
