"""What has been proved about sets of secrets, in a table of fixed size.

A set is known by two sums of random 64-bit keys: one picks its slot and the other confirms it.
"""

from typing import NamedTuple

import numpy as np

from common.compiled.inner import inner
from common.strategies.optimal.problem import NO_GUESS, Costs, Indices, Records

_ENTRY = np.dtype([("check", "i8"), ("cost", "i8"), ("guess", "i4"), ("size", "i4")])
_MOST_SLOTS = 2**22


class Memo(NamedTuple):
    keys: Costs
    slots: Records
    """Two entries a slot: the largest set seen, which cost the most work, and the latest."""


def empty_memo(secrets: int, room: int = 1, seed: int = 0) -> Memo:
    keys = np.random.default_rng(seed).integers(-(2**63), 2**63, (secrets, 2), np.int64)
    slots = min(_MOST_SLOTS, 1 << (room * secrets**2 // 8).bit_length())
    return Memo(keys, np.zeros((slots, 2), _ENTRY))


@inner
def recall(memo: Memo, secrets: Indices, depth: int) -> tuple[int, int]:
    """The least cost and its guess, or a lower bound and `NO_GUESS`."""
    slot, check = _locate(memo, secrets, depth)
    for way in range(2):
        entry = memo.slots[slot, way]
        if entry["check"] == check:
            return entry["cost"], entry["guess"]
    return 0, NO_GUESS


@inner
def remember(memo: Memo, secrets: Indices, depth: int, cost: int, guess: int) -> None:
    slot, check = _locate(memo, secrets, depth)
    entry = memo.slots[slot, 0 if len(secrets) >= memo.slots[slot, 0]["size"] else 1]
    entry["check"], entry["cost"], entry["guess"], entry["size"] = check, cost, guess, len(secrets)


@inner
def _locate(memo: Memo, secrets: Indices, depth: int) -> tuple[int, int]:
    slot = check = min(depth, len(secrets))  # No strategy needs more guesses than secrets.
    for secret in secrets:
        slot += memo.keys[secret, 0]
        check += memo.keys[secret, 1]
    return slot & (len(memo.slots) - 1), check
