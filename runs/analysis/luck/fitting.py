"""Compiled: the arrangements of some multisets that give each row its black count.

Both kernels place a peg at a time, and keep in one vector the black pegs that each row is still
owed. `hits[peg * (colours + 1) + colour]` has a 1 in the lane of each row that guessed that colour
there, and the last line of `hits` has the rows' black counts. Work is counted in pegs placed, so
that it stops at the same point on any machine.
"""

import numpy as np
from numpy.typing import NDArray

from common.compiled.arrays import empty
from common.compiled.kernel import kernel
from common.compiled.splitmix import Stream, below, fraction
from common.compiled.vectors import bitmask, load, lowest_bit, store
from common.rules.codes import Codes

Hits = NDArray[np.uint8]


@kernel
def draw_fitting(
    multisets: Codes, edges: NDArray[np.float64], hits: Hits, wanted: int, work: int, stream: Stream
) -> tuple[Codes, int]:
    """Up to `wanted` independent and exactly uniform draws, by rejection, and the number of tries.

    `edges` is the running total of the multisets' arrangements.
    """
    pegs = multisets.shape[1]
    width = len(hits) // pegs
    codes, found, tries = empty((wanted, pegs), np.int16), 0, 0
    while found < wanted and work > 0:
        chosen, last, mark = 0, len(edges) - 1, fraction(stream) * edges[-1]
        while chosen < last:  # `np.searchsorted` takes longer to compile than all the rest.
            middle = (chosen + last) >> 1
            chosen, last = (chosen, middle) if mark < edges[middle] else (middle + 1, last)
        for peg in range(pegs):
            codes[found, peg] = multisets[chosen, peg]
        owed, tries = load(hits, len(hits) - 1, 0), tries + 1
        for peg in range(pegs):
            other = peg + below(stream, pegs - peg)
            codes[found, peg], codes[found, other] = codes[found, other], codes[found, peg]
            owed, work = owed - load(hits, peg * width + codes[found, peg], 0), work - 1
            if bitmask(owed > pegs - peg - 1):  # A count below 0 wraps round, and fails too.
                break
        else:
            found += 1
    return codes[:found], tries


@kernel
def list_fitting(multisets: Codes, hits: Hits, most: int, work: int) -> Codes:
    """All of them, depth first; or none, if there are over `most` or the work runs out."""
    pegs = multisets.shape[1]
    width = len(hits) // pegs
    codes, found = empty((most, pegs), np.int16), 0
    owed = empty((pegs + 1, hits.shape[1]), np.uint8)
    store(owed, 0, 0, load(hits, len(hits) - 1, 0))
    # Sets of the multiset's pegs, a bit each: at each depth, those unplaced and those yet to try.
    unplaced, untried = empty(pegs + 1, np.int64), empty(pegs + 1, np.int64)
    code = empty(pegs, np.int16)
    for multiset in multisets:
        twins = 0  # A peg of the same colour as the one before waits until that one is placed.
        for peg in range(1, pegs):
            twins |= (multiset[peg] == multiset[peg - 1]) << peg
        peg, unplaced[0] = 0, (1 << pegs) - 1
        untried[0] = unplaced[0] & ~twins
        while peg >= 0:
            if not untried[peg]:
                peg -= 1
                continue
            taken = lowest_bit(untried[peg])
            untried[peg] ^= 1 << taken
            code[peg], work = multiset[taken], work - 1
            left = load(owed, peg, 0) - load(hits, peg * width + code[peg], 0)
            if bitmask(left > pegs - peg - 1):
                continue
            if work < 0 or found == most:
                return codes[:0]
            if peg < pegs - 1:
                rest, peg = unplaced[peg] ^ (1 << taken), peg + 1
                unplaced[peg], untried[peg] = rest, rest & ~(twins & (rest << 1))
                store(owed, peg, 0, left)
            else:
                for each in range(pegs):
                    codes[found, each] = code[each]
                found += 1
    return codes[:found]
