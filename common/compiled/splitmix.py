"""Random numbers inside kernels, by SplitMix64.

Handing a NumPy `Generator` to a kernel costs more than breeding a generation, so each turn draws
one word from its generator and the kernels carry on from that.
"""

import numpy as np
from numpy.typing import NDArray

from common.compiled.inner import inner

Stream = NDArray[np.uint64]
"""One word of state, advanced in place."""

GAMMA = np.uint64(0x9E3779B97F4A7C15)


def stream_from(rng: np.random.Generator) -> Stream:
    return rng.integers(2**64, size=1, dtype=np.uint64)


@inner
def mix(word: np.uint64) -> np.uint64:
    """A hash whose high bits are random. `scramble` makes the low ones so too."""
    word = (word ^ (word >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    return (word ^ (word >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)


@inner
def scramble(word: np.uint64) -> np.uint64:
    word = mix(word)
    return word ^ (word >> np.uint64(31))


@inner
def draw(stream: Stream) -> np.uint64:
    """64 random bits."""
    stream[0] += GAMMA
    return scramble(stream[0])


@inner
def below(stream: Stream, count: int) -> np.int64:
    """A whole number from 0 to `count - 1`."""
    return np.int64(((draw(stream) >> np.uint64(32)) * np.uint64(count)) >> np.uint64(32))


@inner
def fraction(stream: Stream) -> np.float64:
    """A number from 0 up to, but short of, 1."""
    return np.int64(draw(stream) >> np.uint64(11)) * np.float64(2.0**-53)
