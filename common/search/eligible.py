"""The eligible set: the distinct codes found so far that fit every row."""

from collections import Counter
from collections.abc import Iterable
from itertools import islice

import numpy as np

from common.rules.codes import Codes, keys

# The estimate of coverage errs low when few codes fit, so above this the set counts as complete.
_AS_GOOD_AS_COMPLETE = 0.9
_LEAST_COVERAGE = 0.001


class Eligible:
    """Up to `capacity` codes, with how often each was found and when first.

    `complete` says that a search has proved that no other code fits.
    """

    def __init__(self, pegs: int, capacity: int) -> None:
        self.pegs, self.capacity, self.complete = pegs, capacity, False
        self.sightings: Counter[bytes] = Counter()
        self._arrivals: list[tuple[list[bytes], Iterable[int]]] = []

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
    def found_at(self) -> list[int]:
        """For each of `codes`, the evaluations that had been made when it was first found."""
        first: dict[bytes, int] = {}
        for found, times in self._arrivals:
            for key, time in zip(found, times, strict=True):
                first.setdefault(key, int(time))
        return list(islice(first.values(), self.capacity))

    @property
    def coverage(self) -> float:
        """The share of the codes that fit which has been found, as Good and Turing estimate it.

        The chance that the next find is new is about the share of finds that were seen only once.
        """
        seen = list(self.sightings.values())
        return 1.0 if self.complete else max(0.0, 1 - (seen.count(1) + 1) / max(1, sum(seen)))

    @property
    def scale(self) -> float:
        """How many codes fit for each one that was found."""
        coverage = self.coverage
        return 1.0 if coverage > _AS_GOOD_AS_COMPLETE else 1 / max(coverage, _LEAST_COVERAGE)

    def add(self, codes: Codes, evaluations: Iterable[int]) -> None:
        """Take in `codes`, each found after so many `evaluations`."""
        known, found = len(self.sightings), keys(codes)
        self.sightings.update(found)
        if len(self.sightings) > known:
            self._arrivals.append((found, evaluations))
