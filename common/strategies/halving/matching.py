"""Filling a guess: the asked cells, then a bipartite matching of other holes to colours.

SciPy's wants a sparse matrix, and to build one for each guess would take most of a game's time.
"""

import numpy as np
from numpy.typing import NDArray

from common.compiled.arrays import empty
from common.compiled.inner import int64
from common.compiled.kernel import kernel
from common.compiled.vectors import lowest_bit
from common.rules.codes import Codes


@kernel(_nrt=False)
def lay(
    guess: Codes, lines: NDArray[np.int64], holes: NDArray[np.uint64], slope: int, colours: int
) -> None:
    """Put the colours of each line into its holes, which are the bits of some words of `holes`."""
    words = len(guess) // 64 + 1
    for place in range(len(holes)):
        bits, first = holes[place], lines[place // words]
        while bits:
            hole = 64 * (place % words) + lowest_bit(bits)
            colour = first + slope * hole
            guess[hole] = colour - colours if colour > colours else colour
            bits &= bits - np.uint64(1)


@kernel
def complete(guess: Codes, allowed: NDArray[np.bool_]) -> bool:
    """Fill each 0 of `guess` with a colour `allowed` there, using none twice, if that can be."""
    pegs, colours = allowed.shape
    fixed, holder = empty(pegs, np.bool_), empty(colours, np.int64)
    queue, reached_from = empty(pegs, np.int64), empty(colours, np.int64)
    seen_by = empty(colours, np.int64)
    for colour in range(colours):
        holder[colour] = seen_by[colour] = -1
    for hole in range(pegs):
        fixed[hole], holder[guess[hole]] = guess[hole] != 0, hole

    for start in range(pegs):
        if fixed[start]:
            continue
        # Search breadth first for a chain of holes that ends at an unused colour.
        queue[0], head, tail, unused = start, 0, 1, 0
        while head < tail and not unused:
            hole, head = queue[head], head + 1
            for colour in range(1, colours):
                if holder[colour] < 0 and allowed[hole, colour]:
                    unused, reached_from[colour] = colour, hole
                    break
            else:
                for colour in range(1, colours):
                    if allowed[hole, colour] and seen_by[colour] != start:
                        seen_by[colour], reached_from[colour] = start, hole
                        if not fixed[holder[colour]]:
                            queue[tail], tail = holder[colour], tail + 1
        if not unused:
            return False
        while unused:
            hole = reached_from[unused]
            holder[unused] = hole
            guess[hole], unused = unused, int64(guess[hole])
    return True
