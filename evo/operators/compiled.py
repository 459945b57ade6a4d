"""The compiled operators. Each works on a whole population, and varies it in place."""

import numpy as np
from numpy.typing import NDArray

from common.compiled.arrays import empty, zeros
from common.compiled.inner import int64
from common.compiled.kernel import kernel
from common.compiled.splitmix import Stream, below, fraction, scramble
from common.rules.codes import Codes

ONE_POINT, TWO_POINT, MIXED, UNIFORM = range(4)


@kernel
def tournament(stream: Stream, size: int, fitness: NDArray[np.float64]) -> NDArray[np.int64]:
    """The indices of the parents, each the fittest of `size` codes drawn at random."""
    parents = empty(len(fitness), np.int64)
    for parent in range(len(fitness)):
        winner = below(stream, len(fitness))
        for _ in range(size - 1):
            rival = below(stream, len(fitness))
            winner = rival if fitness[rival] < fitness[winner] else winner
        parents[parent] = winner
    return parents


@kernel(_nrt=False)
def cross(stream: Stream, kind: int, rate: float, codes: Codes) -> None:
    """Neighbours exchange a tail, a stretch, or each peg by the toss of a coin."""
    count, pegs = codes.shape
    for mother in range(0, count - 1 if pegs > 1 else 0, 2):
        if fraction(stream) >= rate:
            continue
        start, stop = 1 + below(stream, pegs - 1), np.int64(pegs)
        if kind == UNIFORM:
            start = np.int64(0)
        elif pegs > 2 and (kind == TWO_POINT or (kind == MIXED and below(stream, int64(2)))):
            cut = 1 + below(stream, pegs - 2)
            start, stop = (start, cut + 1) if cut >= start else (cut, start)
        for peg in range(start, stop):
            if kind != UNIFORM or below(stream, int64(2)):
                father = mother + 1
                codes[mother, peg], codes[father, peg] = codes[father, peg], codes[mother, peg]


@kernel(_nrt=False)
def mutate(stream: Stream, colours: int, rate: float, codes: Codes) -> None:
    """One peg takes another colour."""
    count, pegs = codes.shape
    for code in range(count):
        if fraction(stream) < rate:
            peg = below(stream, pegs)
            codes[code, peg] = (codes[code, peg] + below(stream, colours - 1)) % colours + 1


@kernel(_nrt=False)
def reorder(stream: Stream, stretch: bool, rate: float, codes: Codes) -> None:
    """Permutation swaps two pegs. Inversion reverses the whole `stretch` between them."""
    count, pegs = codes.shape
    for code in range(count):
        if fraction(stream) < rate:
            one = below(stream, pegs)
            other = (one + 1 + below(stream, pegs - 1)) % pegs
            left, right = (one, other) if one < other else (other, one)
            for _ in range((right - left + 1) // 2 if stretch else 1):
                codes[code, left], codes[code, right] = codes[code, right], codes[code, left]
                left, right = left + 1, right - 1


@kernel
def renew(
    stream: Stream, colours: int, repeats: bool, tries: int, first: int, codes: Codes
) -> None:
    """Make the codes from `first` on legal, and replace each duplicate by a random code.

    A code that starts with 0 is drawn afresh. A duplicate stays after `tries` draws.
    """
    count, pegs = codes.shape
    slots = 4
    while slots < 4 * count:
        slots *= 2
    seen = zeros(slots, np.uint64)
    held = zeros(colours + 1, np.uint64)
    visit = np.uint64(0)
    for code in range(count):
        for attempt in range(tries + 1 if code >= first else 1):
            fresh = attempt > 0 or codes[code, 0] == 0
            visit += np.uint64(1)
            key = np.uint64(0)
            for peg in range(pegs):
                colour = 1 + below(stream, colours) if fresh else np.int64(codes[code, peg])
                while not repeats and held[colour] == visit:
                    colour = 1 + below(stream, colours)
                held[colour] = visit
                codes[code, peg] = colour
                key = scramble(key + np.uint64(colour))
            slot = np.int64(key) & (slots - 1)
            while seen[slot] and seen[slot] != key:
                slot = (slot + 1) & (slots - 1)
            if not seen[slot]:
                seen[slot] = key
                break
