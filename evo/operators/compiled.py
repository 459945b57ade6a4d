"""The compiled operators. Each works on a whole population, and varies it in place."""

import numpy as np
from numpy.typing import NDArray

from common.compiled.arrays import empty, zeros
from common.compiled.inner import inner, int64
from common.compiled.kernel import kernel
from common.compiled.splitmix import GAMMA, Stream, below, fraction, scramble
from common.compiled.vectors import lowest_bit
from common.rules.codes import Codes
from evo.operators.selections import Floats, Places

Words = NDArray[np.uint64]

ONE_POINT, TWO_POINT, MIXED, UNIFORM = range(4)
_SIGN, _BYTE = np.uint64(2**63), np.uint64(255)


@kernel
def tournament(stream: Stream, size: int, fitness: Floats) -> Places:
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
    stream: Stream, colours: int, repeats: bool, tries: int, others: Codes, codes: Codes
) -> None:
    """Make `codes` legal, and replace each that is a duplicate, or among `others`, at random.

    A code that starts with 0 is drawn afresh. A duplicate stays after `tries` draws.
    """
    count, pegs = codes.shape
    slots = 4
    while slots < 4 * (count + len(others)):
        slots *= 2
    seen, held, visit = zeros(slots, np.uint64), zeros(colours + 1, np.int64), 0
    factors = empty(pegs, np.uint64)
    for peg in range(pegs):
        factors[peg] = scramble(GAMMA * np.uint64(peg + 1))
    for other in range(len(others)):
        _is_new(seen, factors, others, other)
    for code in range(count):
        for attempt in range(tries + 1):
            fresh = attempt > 0 or codes[code, 0] == 0
            for peg in range(pegs if fresh and repeats else 0):
                codes[code, peg] = 1 + below(stream, colours)
            visit += 1
            for peg in range(0 if repeats else pegs):
                colour = 1 + below(stream, colours) if fresh else np.int64(codes[code, peg])
                while held[colour] == visit:
                    colour = 1 + below(stream, colours)
                codes[code, peg], held[colour] = colour, visit
            if _is_new(seen, factors, codes, code):
                break


@inner
def _is_new(seen: Words, factors: Words, codes: Codes, code: int) -> bool:
    """Enter a code in a hash table. Its key is a weighted sum, in which no step waits."""
    key, last = np.uint64(0), np.uint64(len(seen) - 1)
    for peg in range(len(factors)):
        key += factors[peg] * np.uint64(codes[code, peg])
    key = scramble(key)
    slot = key & last
    while seen[slot] and seen[slot] != key:
        slot = (slot + np.uint64(1)) & last
    known, seen[slot] = seen[slot], key
    return not known


@kernel
def elite(children: Codes, fitness: Floats, parents: Codes, theirs: Floats) -> tuple[Codes, Floats]:
    """The fittest of both, in order, and as many as the children.

    Children win ties, which lets the population drift across plateaus. The sort is by radix, and
    skips the bytes that all share: for a fitness in whole numbers, nearly all.
    """
    count, pegs = children.shape
    size = count + len(parents)
    values, keys = empty(size, np.float64), empty(size, np.uint64)
    order, spare, varying = empty(size, np.uint32), empty(size, np.uint32), np.uint64(0)
    for place in range(size):
        values[place] = value = fitness[place] if place < count else theirs[place - count]
        bits = np.float64(value + 0.0).view(np.uint64)  # The sum turns -0.0 into 0.0.
        keys[place], order[place] = np.uint64(0) - bits if value < 0 else bits | _SIGN, place
        varying |= keys[place] ^ keys[0]
    while varying:
        shift, starts = np.uint64(lowest_bit(varying)), zeros(257, np.int64)
        varying &= ~(_BYTE << shift)
        for key in keys:
            starts[(key >> shift & _BYTE) + np.uint64(1)] += 1
        for digit in range(256):
            starts[digit + 1] += starts[digit]
        for place in order:
            digit = keys[place] >> shift & _BYTE
            spare[starts[digit]] = place
            starts[digit] += 1
        order, spare = spare, order

    codes, kept = empty((count, pegs), np.int16), empty(count, np.float64)
    for rank in range(count):
        place = int64(order[rank])
        kept[rank] = values[place]
        _copy(children[place] if place < count else parents[place - count], codes[rank])
    return codes, kept


@inner
def _copy(code: Codes, into: Codes) -> None:
    for peg in range(len(code)):
        into[peg] = code[peg]
