"""Sets of holes, each held in the bits of one integer."""

import numpy as np
from numpy.typing import NDArray

Holes = int


def indices(holes: Holes) -> NDArray[np.intp]:
    octets = np.frombuffer(holes.to_bytes(holes.bit_length() // 8 + 1, "little"), dtype=np.uint8)
    return np.unpackbits(octets, bitorder="little").view(np.bool_).nonzero()[0]


def lowest(holes: Holes, count: int) -> Holes:
    """The first `count` of `holes`, or all if they are fewer."""
    if holes.bit_count() <= count:
        return holes
    return holes & ((1 << int(indices(holes)[count])) - 1)
