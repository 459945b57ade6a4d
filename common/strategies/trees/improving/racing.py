"""Good strategies for sets too large for the optimum, by successive halving at every turn.

At effort 0 the guess with the best estimate is played. At effort e the best `THINNING**e` guesses
race: each is judged by its whole subtree at effort 0, the best of them by that at effort 1, and
so on. Small sets get their optimum, and what counts as small grows with the effort.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from common.compiled.arrays import empty
from common.compiled.inner import allocating, by_reference, int64, is_set
from common.compiled.kernel import kernel
from common.compiled.memory import VECTOR_BYTES
from common.compiled.threads import Flag
from common.strategies.optimal.branch_and_bound import Scope, branch
from common.strategies.optimal.memo import Memo, recall, remember
from common.strategies.optimal.ordering import first_from
from common.strategies.optimal.parts import room_for_parts, split
from common.strategies.optimal.problem import IMPOSSIBLE, NO_GUESS, Costs, Indices, Problem
from common.strategies.trees.improving.estimates import Table, estimate

THINNING = 3
ANY_DEPTH = 2**30
_EFFORTS = 64
_DEPTH, _LOWEST, _SIZE, _GUESS = range(4)


class Track(NamedTuple):
    table: Table
    memo: Memo
    stop: Flag
    few: Costs


@allocating
def _shortlist(problem: Problem, table: Table, secrets: Indices, most: int) -> Costs:
    estimates = empty((1, table.feedbacks.shape[1] + VECTOR_BYTES), np.uint32)
    estimate(table, secrets, empty((len(secrets), VECTOR_BYTES), np.uint8), estimates)
    allowed = len(secrets) if problem.consistent else len(problem.codes)
    if problem.consistent:
        for rank in range(len(secrets)):  # Each moves down, as the secrets rise with their guesses.
            estimates[0, rank] = estimates[0, problem.as_guess[secrets[rank]]]
    guesses, above = empty(min(most, allowed), np.int64), int64(0)
    for count in range(len(guesses)):
        index = first_from(estimates, allowed, above)
        if index < 0:
            return guesses[:count]
        guesses[count] = problem.as_guess[secrets[index]] if problem.consistent else index
        above = int64(estimates[0, index]) + 1
    return guesses


@kernel
def shortlist(problem: Problem, table: Table, secrets: Indices, most: int) -> Costs:
    """The guesses with the best estimates, best first, and one of each set of equals."""
    return _shortlist(by_reference(problem), table, secrets, most)


@allocating
def race(
    problem: Problem, track: Track, secrets: Indices, left: int, effort: int
) -> tuple[int, int]:
    """The total of a strategy for `secrets`, and its first guess. More effort never raises it.

    Up to `few[effort]` secrets are solved exactly. The total is `IMPOSSIBLE` or more if it finds no
    strategy within the guesses `left`. Setting `stop` voids the answer.
    """
    if len(secrets) <= min(2, left):
        return 2 * len(secrets) - 1, int64(problem.as_guess[secrets[0]])
    memo, stop = track.memo, track.stop
    if len(secrets) <= track.few[effort]:
        whole = Scope(False, int64(0), int64(1))
        return branch(problem, memo, stop, secrets, left, IMPOSSIBLE, whole)
    key = -1 - effort - _EFFORTS * min(left, len(secrets))  # No depth is negative.
    best, choice = recall(memo, secrets, key)
    if choice != NO_GUESS or is_set(stop):
        return best, choice

    parts, members = room_for_parts(problem, secrets)
    field = _shortlist(problem, track.table, secrets, THINNING**effort)
    for stage in range(effort + 1):
        places = min(len(field), max(1, THINNING ** (effort - stage) // THINNING))
        leaders, totals = empty(places, np.int64), empty(places, np.int64)
        for place in range(places):
            leaders[place], totals[place] = field[place], IMPOSSIBLE
        defends = stage == effort > 0  # The winner at the last effort joins the final.
        for entrant in range(len(field) + defends):
            if entrant < len(field):
                guess = field[entrant]
            else:
                _, guess = race(problem, track, secrets, left, effort - 1)
            if is_set(stop):
                return IMPOSSIBLE, NO_GUESS
            total = split(problem, secrets, guess, left, problem.any_fan_outs, parts, members)
            for feedback in range(problem.win):
                part = parts[feedback]
                if total < totals[-1] and not part["exact"]:
                    subset = members[feedback, : part["size"]]
                    cost, _ = race(problem, track, subset, left - 1, stage)
                    total += cost - part["cost"]
            for place in range(len(totals)):
                if total < totals[place]:
                    total, totals[place] = totals[place], total
                    guess, leaders[place] = leaders[place], guess
        field, best = leaders, totals[0]
    if not is_set(stop):
        remember(memo, secrets, key, best, field[0])
    return best, field[0]


@kernel
def turns_of(
    posed: Problem,
    table: Table,
    memo: Memo,
    stop: Flag,
    secrets: Indices,
    left: int,
    effort: int,
    few: Costs,
) -> NDArray[np.int64]:
    """Any strategy that `race` finds, with a turn's depth, lowest secret, size and guess a row."""
    problem = by_reference(posed)
    track = by_reference(Track(table, memo, stop, few))
    parts, members = room_for_parts(problem, secrets)
    # A turn wins or has two parts, so there are fewer than two turns for each secret.
    turns, starts = empty((2 * len(secrets), 4), np.int64), empty(2 * len(secrets), np.int64)
    # Each turn's secrets are a run of `pool`, which its parts then take over.
    pool = empty(len(secrets), np.uint32)
    for index in range(len(secrets)):
        pool[index] = secrets[index]
    starts[0], turns[0, _DEPTH], turns[0, _SIZE], turn, count = 0, 0, len(secrets), 0, 1
    while turn < count:
        depth, end = turns[turn, _DEPTH], starts[turn]
        subset = pool[end : end + turns[turn, _SIZE]]
        total, guess = race(problem, track, subset, left - depth, effort)
        if is_set(stop) or total >= IMPOSSIBLE:
            return turns[:0]
        turns[turn, _LOWEST], turns[turn, _GUESS] = subset[0], guess
        split(problem, subset, guess, left - depth, problem.any_fan_outs, parts, members)
        for feedback in range(problem.win):
            size = parts[feedback]["size"]
            if size:
                starts[count], turns[count, _DEPTH], turns[count, _SIZE] = end, depth + 1, size
                for index in range(size):
                    pool[end + index] = members[feedback, index]
                end, count = end + size, count + 1
        turn += 1
    return turns[:count]
