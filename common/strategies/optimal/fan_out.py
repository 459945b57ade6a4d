"""How many parts any guess can make of a set of secrets, bounded from the multisets alone.

A group gives a family no more parts than it has secrets or feedbacks. Summed over the groups, that
is seldom more than two above what the best guess does, and a vector has a bit for 512 families.

A fan-out counts the win twice, because a win saves two guesses where another part saves one.
"""

import numpy as np

from common.compiled.inner import inner, int64
from common.compiled.memory import VECTOR_BYTES
from common.compiled.vectors import larger, largest, load, spread, store, tile, truths_of
from common.strategies.optimal.problem import IMPOSSIBLE, TALLY, VECTOR_BITS, Indices, Problem

_WORDS = VECTOR_BYTES // 8


@inner
def fan_out(problem: Problem, secrets: Indices) -> int:
    """No guess has a wider fan-out on `secrets` than this."""
    tallies, gains, families = problem.room.tallies, problem.gains, problem.families
    single, crowd = _list_multisets(problem, secrets)
    singles, crowds = problem.room.rows[0, :single], problem.room.rows[1, :crowd]
    most, column = spread(0, np.uint8), int64(0)
    for first in range(0, families, VECTOR_BITS):
        row = last_group = int64(0)
        for capacity in problem.capacities:
            _tally(problem, singles, crowds, column, row)
            last_group, row, column = row, row + min(capacity, TALLY), column + _WORDS
        for word in range(min(_WORDS, (families - first + 63) // 64)):
            parts = spread(0, np.uint8)
            for row in range(len(gains)):
                parts += tile(gains[row], parts) * truths_of(tallies[row, np.uint32(word)])
            if problem.consistent:  # Only a family that shares all its colours holds a secret.
                parts *= truths_of(tallies[last_group, word])
            most = larger(most, parts)
    return int64(largest(most))


@inner
def _list_multisets(problem: Problem, secrets: Indices) -> tuple[int, int]:
    """The multiset of each secret, except that `TALLY` or more in a row are listed once, apart."""
    singles, crowds, multiset_of = problem.room.rows[0], problem.room.rows[1], problem.multiset_of
    single, crowd, length, previous = 0, 0, 0, int64(-1)
    for rank in range(len(secrets)):
        multiset = int64(multiset_of[secrets[rank]])
        length, previous = length + 1 if multiset == previous else 1, multiset
        singles[np.uint32(single)] = crowds[np.uint32(crowd)] = multiset
        single += (length <= TALLY) - TALLY * (length == TALLY)
        crowd += length == TALLY
    return single, crowd


@inner
def _tally(problem: Problem, singles: Indices, crowds: Indices, column: int, row: int) -> None:
    """From `row` on, the families whose group has at least one secret, two, ... `TALLY`."""
    sharing, tallies, full = problem.sharing, problem.room.tallies, spread(0, np.uint64)
    for index in range(len(crowds)):
        full |= load(sharing, crowds[index], column)
    one = two = three = four = five = full
    for index in range(len(singles)):
        families = load(sharing, singles[index], column)
        five |= four & families
        four |= three & families
        three |= two & families
        two |= one & families
        one |= families
    store(tallies, row, 0, one)
    store(tallies, row + 1, 0, two)
    store(tallies, row + 2, 0, three)
    store(tallies, row + 3, 0, four)
    store(tallies, row + 4, 0, five)


@inner
def least_cost(problem: Problem, secrets: Indices, depth: int, most: int) -> int:
    """The counting bound on `secrets`, if the next guess has a fan-out of at `most` so much.

    Two guesses then find `most - 1` secrets at best, or one more by giving up the first win.
    """
    count, weights = len(secrets), problem.weights
    if problem.earliest[np.uint32(count - 1)] > depth or (depth == 2 and count > most):
        return IMPOSSIBLE
    in_two = min(count, problem.branches + 1)
    if is_even(problem, secrets):
        return weights[secrets[0]] * (problem.least[count] + max(0, in_two - most + 1))  # type: ignore[no-any-return]
    cost = 0
    for rank in range(count):
        cost += weights[secrets[rank]] * (problem.earliest[rank] + (most - 1 <= rank < in_two))
    return cost


@inner
def is_even(problem: Problem, secrets: Indices) -> bool:
    """Whether all of `secrets` weigh the same."""
    return problem.weights[secrets[0]] == problem.weights[secrets[-1]]  # type: ignore[no-any-return]
