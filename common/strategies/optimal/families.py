"""The counting bound for whole families of guesses, from the multisets alone.

The secrets that share t colours with a family form a group, which no guess of the family splits
into more than t + 1 parts. At best those are equally large.
"""

from typing import Any

import numpy as np

from common.compiled.inner import inner, int64
from common.compiled.memory import VECTOR_BYTES
from common.compiled.vectors import load, spread, store, tile
from common.strategies.optimal.problem import EVERY_BYTE, Bytes, Indices, Problem

UNFIT = np.uint32(2**31)
"""Added to the count of a family that may not be played."""

_BYTE = 255


@inner
def count_families(problem: Problem, secrets: Indices, into: Indices) -> None:
    """The fewest further guesses that `secrets` could need in all, after a guess of each family."""
    runs, pegs = problem.room.runs[: _find_runs(problem, secrets)], problem.pegs
    for first in range(0, problem.families, VECTOR_BYTES):
        count, holds = spread(0, np.uint16), spread(0, np.uint16)
        for group in range(pegs + 1):
            parts = problem.capacities[group]
            if not parts:
                continue
            size = _group_size(problem, runs, first, group)
            if group == pegs:  # One of them may be the win.
                holds += size > 0
                size, parts = size - holds, max(1, parts - 1)
            found = parts
            while found < min(len(secrets), 2**16):
                count += (size - found) * (size > found)
                found = parts + problem.branches * found
        further = spread(count, np.uint32) + len(secrets) - holds
        if problem.consistent:
            further += spread(UNFIT, np.uint32) * (holds == 0)
        store(into, 0, first, further)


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
    """The same count for the family whose groups are in the room, given their `fan_outs`."""
    count, sizes = 0, problem.room.group_sizes
    for group in range(len(sizes)):
        size, parts = int64(sizes[group]), problem.capacities[group]
        if group == len(sizes) - 1 and size:
            size, parts = size - 1, parts - 1
        count += size + max(0, size - parts) + max(0, size - parts * (fan_outs[group] - 1))
    return count
