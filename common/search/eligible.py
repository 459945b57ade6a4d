"""The eligible set: the distinct codes found so far that fit every row."""

from collections import Counter

import numpy as np
from numpy.typing import NDArray

from common.rules.codes import Codes


def keys(codes: Codes) -> list[bytes]:
    """Each code as a value that can be hashed."""
    found: list[bytes] = codes.view(f"V{2 * codes.shape[1]}").ravel().tolist()
    return found


def unplayed(codes: Codes, played: Codes) -> NDArray[np.bool_]:
    """Which of `codes` have not been played, or all of them if every one has.

    A guess whose counts are not known may still fit, or seem to split the codes that do.
    """
    new: NDArray[np.bool_] = np.ones(len(codes), dtype=np.bool_)
    if not (old := set(keys(played))).isdisjoint(found := keys(codes)):
        new[:] = [key not in old for key in found]
    return new if new.any() else ~new


class Eligible:
    """Up to `capacity` codes, each with the number of times that it was found."""

    def __init__(self, pegs: int, capacity: int) -> None:
        self.pegs, self.capacity = pegs, capacity
        self.sightings: Counter[bytes] = Counter()

    def __len__(self) -> int:
        return min(len(self.sightings), self.capacity)

    @property
    def full(self) -> bool:
        return len(self.sightings) >= self.capacity

    @property
    def codes(self) -> Codes:
        """The codes in the order found."""
        pegs = np.frombuffer(bytearray().join(self.sightings), dtype=np.int16)
        return pegs.reshape(-1, self.pegs)[: self.capacity]

    @property
    def coverage(self) -> float:
        """Good and Turing's estimate of the share found: codes seen once stand for the unseen."""
        seen = list(self.sightings.values())
        return max(0.0, 1 - (seen.count(1) + 1) / max(1, sum(seen)))

    @property
    def scale(self) -> float:
        """How many codes that fit each one found stands for. Nearly all counts as all."""
        coverage = self.coverage
        return 1.0 if coverage > 0.9 else 1 / max(coverage, 0.001)

    def add(self, codes: Codes) -> None:
        if len(codes):
            self.sightings.update(keys(codes))
