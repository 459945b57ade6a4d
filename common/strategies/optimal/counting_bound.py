"""The counting bound for many guesses at once.

A guess's count is the fewest further guesses that its parts could need in all, each secret counting
as many times as its weight holds a unit. `room` has a row for the counts, one for those multiples
and one for working.

On 20 secrets this is about 20 times as fast as `part_sizes` (benchmarks/scorers.py).
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from common.compiled.inner import inner, is_set
from common.compiled.memory import VECTOR_BYTES
from common.compiled.threads import Flag
from common.compiled.vectors import load, spread, store
from common.strategies.optimal.problem import Indices, Problem

Counts = NDArray[np.uint32]

COUNTS, MULTIPLES, SIZES = range(3)

_MOST_UNITS = 2**22  # Leaves room in 32 bits for the guesses.
_FEW_SECRETS = 30
_BYTE = 255


@inner
def weigh(problem: Problem, secrets: Indices, room: Counts) -> tuple[int, int, int]:
    """The total weight, the unit, and the least that a guess from outside `secrets` can cost."""
    total = outside = 0
    for rank in range(len(secrets)):
        total += problem.weights[secrets[rank]]
        outside += problem.weights[secrets[rank]] * problem.earliest[rank + 1]
    even = _even(problem, secrets)
    unit = problem.weights[secrets[0]] if even else 1 + total // _MOST_UNITS
    for rank in range(len(secrets)):
        room[MULTIPLES, rank] = 1 if even else problem.weights[secrets[rank]] // unit
    return total, unit, outside


@inner
def count_members(problem: Problem, secrets: Indices, room: Counts, stop: Flag) -> None:
    """The count for guessing each of `secrets`."""
    sizes, multiples = room[SIZES], room[MULTIPLES]
    for member in range(len(secrets)):
        if is_set(stop):
            break
        for feedback in range(problem.win + 1):
            sizes[feedback] = 0
        # Feedback is the same with guess and secret exchanged, so one row holds all of it.
        row, count = problem.table[secrets[member]], 0
        for rank in range(len(secrets)):
            feedback = row[problem.as_guess[secrets[rank]]]
            count += multiples[rank] * problem.earliest[sizes[feedback]]
            sizes[feedback] += 1
        room[COUNTS, member] = count - multiples[member]  # The winning part needs no guess.


@inner
def count_outsiders(problem: Problem, secrets: Indices, room: Counts, stop: Flag) -> None:
    """The count for every guess, taken not to be one of `secrets`."""
    for first in range(0, problem.table.shape[1], VECTOR_BYTES):
        if is_set(stop):
            break
        if not _even(problem, secrets):
            store(room, COUNTS, first, _count_by_ranks(problem, secrets, first, room[MULTIPLES]))
        elif len(secrets) <= min(_FEW_SECRETS, 3 * problem.branches):
            store(room, COUNTS, first, _count_by_repeats(problem, secrets, first))
        else:
            store(room, COUNTS, first, _count_by_sizes(problem, secrets, first))


@inner
def _even(problem: Problem, secrets: Indices) -> Any:
    return problem.weights[secrets[0]] == problem.weights[secrets[-1]]


@inner
def _rank_in_part(problem: Problem, secrets: Indices, later: int, first: int) -> Any:
    """How many earlier secrets share this one's part. Past 255 it wraps, to a weaker bound."""
    feedback, rank = load(problem.table, secrets[later], first), spread(0, np.uint8)
    for earlier in range(later):
        rank += feedback == load(problem.table, secrets[earlier], first)
    return rank


@inner
def _count_by_ranks(problem: Problem, secrets: Indices, first: int, multiples: Counts) -> Any:
    """At best the heaviest of a part is found next, and `branches` more with the guess after."""
    count = spread(0, np.uint32)
    for later in range(len(secrets)):
        if not multiples[later]:
            break
        rank = _rank_in_part(problem, secrets, later, first)
        further = spread(1, np.uint8) + (rank > 0) + (rank > problem.branches)
        count += spread(further, np.uint32) * multiples[later]
    return count


@inner
def _count_by_repeats(problem: Problem, secrets: Indices, first: int) -> Any:
    """A secret needs one more guess, or at least two if an earlier secret is in its part."""
    count = spread(len(secrets), np.uint8)
    for later in range(1, len(secrets)):
        count += _rank_in_part(problem, secrets, later, first) > 0
    return spread(count, np.uint32)


@inner
def _count_by_sizes(problem: Problem, secrets: Indices, first: int) -> Any:
    """Each further guess is needed by the secrets that the earlier ones cannot have found."""
    count = spread(0, np.uint32)
    for feedback in range(problem.win):
        size, found = spread(0, np.uint16), 0
        for start in range(0, len(secrets), _BYTE):
            batch = spread(0, np.uint8)
            for secret in secrets[start : start + _BYTE]:
                batch += load(problem.table, secret, first) == feedback
            size += batch
        while found < len(secrets):
            count += (size - found) * (size > found)
            found = 1 + problem.branches * found
    return count


@inner
def following(counts: Counts, index: int) -> int:
    """The index after `index`, by rising count and then in order. -1 is before and after all.

    This beats sorting, because most searches stop at the first few.
    """
    above = 0
    if index >= 0:
        for later in range(index + 1, len(counts)):
            if counts[np.uint32(later)] == counts[index]:
                return later
        above = counts[index] + 1
    return first_from(counts, above)


@inner
def first_from(counts: Counts, above: int) -> int:
    """The index of the first of the least counts that are at least `above`, or else -1."""
    gap = np.uint32(2**32 - 1)
    for other in range(len(counts)):
        gap = min(gap, np.uint32(counts[other] - above))  # Lower counts wrap round to be huge.
    for first in range(len(counts)):
        if counts[first] == above + gap:
            return first
    return -1
