"""The counting bound for 64 guesses of a family at once.

A guess's count is the fewest further guesses that its parts could need in all, each secret counting
as many times as its weight holds a unit. Within a group, only the black pegs tell parts apart.
"""

from typing import Any

import numpy as np

from common.compiled.inner import inner, int64
from common.compiled.vectors import bitmask, load, spread, store
from common.strategies.optimal.fan_out import fan_out, is_even
from common.strategies.optimal.problem import Bytes, Indices, Problem

_FEW_SECRETS = 8
_BYTE = 255


@inner
def form_groups(problem: Problem, secrets: Indices, family: int, fan_outs: Bytes) -> None:
    """Group `secrets` by the colours that they share with `family`, and bound their `fan_outs`.

    Whichever guess of the family is played, no part has a wider fan-out than its group.
    """
    groups, sizes = problem.room.groups, problem.room.group_sizes
    shared, multiset_of = problem.shared, problem.multiset_of
    for group in range(len(sizes)):
        sizes[group] = 0
    for rank in range(len(secrets)):
        group = shared[multiset_of[secrets[rank]], np.uint32(family)]
        size = sizes[group]
        groups[group, size], sizes[group] = secrets[rank], size + 1
    for group in range(len(sizes)):
        fan_outs[group] = problem.branches + 2
        if sizes[group] > problem.branches and problem.families > 1:
            found = fan_out(problem, groups[group, : sizes[group]])
            fan_outs[group] = min(fan_outs[group], found)


@inner
def count_guesses(
    problem: Problem, first: int, fan_outs: Bytes, depth: int, unit: int
) -> tuple[Any, np.uint64]:
    """After `form_groups`: the counts of the guesses from `first`, and a bit for each allowed."""
    count, allowed = spread(0, np.uint32), ~np.uint64(0)
    pegs, sizes = problem.pegs, problem.room.group_sizes
    _mark_hits(problem, first)
    for group in range(pegs + 1):
        secrets, most = problem.room.groups[group, : sizes[group]], int64(fan_outs[group])
        if not len(secrets):
            continue
        _score(problem, secrets)
        if group == pegs:
            wins, saved = _wins(problem, secrets, unit)
            count -= saved
            if problem.consistent:
                allowed &= wins
        if len(secrets) > 1 and problem.earliest[len(secrets) - 1] >= depth - 1:
            allowed &= _parts_fit(problem, len(secrets), group, depth - 1, most)

        if not is_even(problem, secrets):
            count += _count_by_ranks(problem, secrets, most, unit)
        elif len(secrets) <= min(_FEW_SECRETS, most - 1):
            count += _count_by_repeats(problem, len(secrets)) * units_of(problem, secrets[0], unit)
        else:
            further = _count_by_sizes(problem, len(secrets), group, most)
            count += further * units_of(problem, secrets[0], unit)
    return count, allowed


@inner
def units_of(problem: Problem, secret: int, unit: int) -> Any:
    weight = problem.weights[secret]
    return 1 if weight == unit else weight // unit


@inner
def _mark_hits(problem: Problem, first: int) -> None:
    """Fill in a row for each peg and colour, with 1 for the guesses that have that colour there."""
    hits, colours = problem.room.hits, problem.colours
    for peg in range(problem.pegs):
        guessed = load(problem.columns, peg, first)
        for colour in range(colours):
            store(hits, peg * colours + colour, 0, spread(guessed == colour + 1, np.uint8))


@inner
def _score(problem: Problem, secrets: Indices) -> None:
    """Fill in a row of black pegs for each secret."""
    hits, rows, blacks = problem.room.hits, problem.secret_pegs, problem.room.blacks
    for rank in range(len(secrets)):
        black = spread(0, np.uint8)
        for peg in range(rows.shape[1]):
            black += load(hits, rows[secrets[rank], peg], 0)
        store(blacks, rank, 0, black)


@inner
def _wins(problem: Problem, secrets: Indices, unit: int) -> tuple[np.uint64, Any]:
    """A bit for each guess that is one of `secrets`, and the units that its win saves."""
    wins, saved = np.uint64(0), spread(0, np.uint32)
    for rank in range(len(secrets)):
        found = load(problem.room.blacks, rank, 0) == problem.pegs
        wins |= bitmask(found)
        saved += spread(units_of(problem, secrets[rank], unit), np.uint32) * found
    return wins, saved


@inner
def _parts_fit(problem: Problem, secrets: int, group: int, depth: int, most: int) -> np.uint64:
    """A bit for each guess whose parts are few enough secrets to be found in `depth` guesses."""
    capacity = 1
    for _ in range(depth - 1):
        capacity = 1 + problem.branches * capacity
    if depth == 2:
        capacity = min(capacity, most)
    fit = ~np.uint64(0)
    for black in range(group + 1):
        fit &= ~bitmask(_size(problem.room.blacks, secrets, black) > min(capacity, 2**16 - 1))
    return fit


@inner
def _rank_in_part(blacks: Bytes, later: int) -> Any:
    """How many earlier secrets share this one's part. Past 255 it wraps, to a weaker bound."""
    black, rank = load(blacks, later, 0), spread(0, np.uint8)
    for earlier in range(later):
        rank += black == load(blacks, earlier, 0)
    return rank


@inner
def _count_by_ranks(problem: Problem, secrets: Indices, most: int, unit: int) -> Any:
    """At best the heaviest of a part is found next, and `most - 2` more with the guess after."""
    count = spread(0, np.uint32)
    for later in range(len(secrets)):
        units = units_of(problem, secrets[later], unit)
        if not units:
            break
        rank = _rank_in_part(problem.room.blacks, later)
        further = spread(1, np.uint8) + (rank > 0) + (rank > most - 2)
        count += spread(further, np.uint32) * units
    return count


@inner
def _count_by_repeats(problem: Problem, secrets: int) -> Any:
    """A secret needs one more guess, or at least two if an earlier secret is in its part."""
    count = spread(secrets, np.uint8)
    for later in range(1, secrets):
        count += _rank_in_part(problem.room.blacks, later) > 0
    return spread(count, np.uint32)


@inner
def _count_by_sizes(problem: Problem, secrets: int, group: int, most: int) -> Any:
    """Each further guess is needed by the secrets that the earlier ones cannot have found."""
    count, left, branches = spread(0, np.uint16), spread(secrets, np.uint16), problem.branches
    for black in range(group + 1):
        size = _size(problem.room.blacks, secrets, black) if black < group else left
        left -= size
        count += (size - 1) * (size > 1) + (size - (most - 1)) * (size > most - 1)
        found = 1 + branches * (1 + branches)
        while found < min(secrets, 2**16):
            count += (size - found) * (size > found)
            found = 1 + branches * found
    return spread(count, np.uint32) + secrets


@inner
def _size(blacks: Bytes, secrets: int, black: int) -> Any:
    """For each guess, the secrets that give it `black`. Past 65,535 it wraps, to a weaker bound."""
    size = spread(0, np.uint16)
    for start in range(0, secrets, _BYTE):
        batch = spread(0, np.uint8)
        for rank in range(start, min(secrets, start + _BYTE)):
            batch += load(blacks, rank, 0) == black
        size += batch
    return size
