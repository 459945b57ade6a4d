"""The counting bound for whole families of guesses, from the multisets alone.

The secrets that share t colours with a family form a group, which no guess of the family splits
into more than t + 1 parts. At best those are equally large. Counts are as in `counting_bound.py`.
"""

from typing import Any

import numpy as np

from common.compiled.inner import inner, int64
from common.compiled.memory import VECTOR_BYTES
from common.compiled.vectors import load, spread, store, tile
from common.strategies.optimal.counting_bound import units_of
from common.strategies.optimal.fan_out import is_even
from common.strategies.optimal.problem import EVERY_BYTE, Bytes, Indices, Problem

UNFIT = np.uint32(2**31)
"""Added to the count of a family that may not be played."""

_BYTE = 255


@inner
def count_families(problem: Problem, secrets: Indices, unit: int, into: Indices) -> None:
    """Fill the one row of `into` with a count for each family that none of its guesses beats."""
    runs = problem.room.runs[: _find_runs(problem, secrets)]
    for first in range(0, problem.families, VECTOR_BYTES):
        if is_even(problem, secrets):
            count = _count_by_sizes(problem, runs, len(secrets), first)
        else:
            count = _count_by_ranks(problem, secrets, unit, first)
        if problem.consistent:
            holds_none = _group_size(problem, runs, first, problem.pegs) == 0
            count += spread(UNFIT, np.uint32) * holds_none
        store(into, 0, first, count)


@inner
def _count_by_sizes(problem: Problem, runs: Indices, secrets: int, first: int) -> Any:
    """Each further guess is needed by the secrets that the earlier ones cannot have found."""
    count = spread(secrets, np.uint32)
    for group in range(problem.pegs + 1):
        parts = problem.capacities[group]
        if not parts:
            continue
        size = _group_size(problem, runs, first, group)
        if group == problem.pegs:  # One of them may be the win.
            count, size, parts = count - (size > 0), size - (size > 0), max(1, parts - 1)
        further, found = spread(0, np.uint16), parts
        while found < min(secrets, 2**16):
            further += (size - found) * (size > found)
            found = parts + problem.branches * found
        count += further
    return count


@inner
def _count_by_ranks(problem: Problem, secrets: Indices, unit: int, first: int) -> Any:
    """At best the heaviest of a group each have a part to themselves, and one of them may win."""
    count = spread(0, np.uint32)
    for group in range(problem.pegs + 1):
        parts, rank = problem.capacities[group], spread(0, np.uint8)
        in_two = min(parts * (1 + problem.branches), _BYTE)
        for secret in secrets[: len(secrets) if parts else 0]:
            belongs = load(problem.shared, problem.multiset_of[secret], first) == group
            rank += belongs  # Past 255 it wraps, to a weaker bound.
            further = spread(rank > (group == problem.pegs), np.uint8) + (rank > parts)
            further = (further + (rank > in_two)) * belongs
            count += spread(further, np.uint32) * units_of(problem, secret, unit)
    return count


@inner
def _find_runs(problem: Problem, secrets: Indices) -> int:
    """List the multiset and length of each run of secrets with one multiset, and count the runs."""
    runs, multiset_of, last, length = problem.room.runs, problem.multiset_of, -1, 0
    previous = int64(-1)
    for rank in range(len(secrets)):
        multiset = int64(multiset_of[secrets[rank]])
        is_new = (multiset != previous) | (length == _BYTE)
        last, length, previous = last + is_new, 1 if is_new else length + 1, multiset
        runs[np.uint32(last), 0], runs[np.uint32(last), 1] = multiset, length * EVERY_BYTE
    return last + 1


@inner
def _group_size(problem: Problem, runs: Indices, first: int, group: int) -> Any:
    """Past 65,535 it wraps, to a weaker bound."""
    size, batch, room = spread(0, np.uint16), spread(0, np.uint8), _BYTE
    shared = problem.shared
    for run in range(len(runs)):
        length = runs[run, 1] & _BYTE
        if length > room:
            size, batch, room = size + batch, spread(0, np.uint8), _BYTE
        batch += tile(runs[run, 1], batch) * (load(shared, runs[run, 0], first) == group)
        room -= length
    return size + batch


@inner
def count_groups(problem: Problem, fan_outs: Bytes) -> int:
    """A sharper count for the groups in the room, given their `fan_outs`. It knows no weights."""
    count, sizes = 0, problem.room.group_sizes
    for group in range(len(sizes)):
        size, parts = int64(sizes[group]), problem.capacities[group]
        if group == len(sizes) - 1 and size:
            size, parts = size - 1, parts - 1
        count += size + max(0, size - parts) + max(0, size - parts * (fan_outs[group] - 1))
    return count
