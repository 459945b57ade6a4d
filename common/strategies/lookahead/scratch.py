"""The working memory of a search. Kernels allocate none, so that threads share no allocator."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from common.compiled.memory import aligned_zeros
from common.strategies.lookahead.catalogue import BLOCK, Catalogue

Bitsets = NDArray[np.uint64]
"""One set of secrets a row, padded to whole vectors."""

WORDS = 8
"""Words in a vector."""

BYTE = 256
"""Screens work in bytes, so they take fewer secrets at a time, and fewer colours, than this."""

MOST_SCREENED = 1024
"""Secrets beyond which measuring guesses one by one is faster than screening them."""

LARGEST_GROUPS = 2
"""The groups in which to look for a part that refutes a guess."""


class Scratch(NamedTuple):
    placed: Bitsets  # Row `colour * pegs + peg`: the secrets with that colour at that peg.
    held: Bitsets  # Row `colour * pegs + j`: the secrets with more than j of that colour.
    black: Bitsets  # Row b: the secrets that give the guess b black pegs.
    shared: Bitsets  # Row t: the group of secrets that share t pegs with it, black or white.
    rows: NDArray[np.int64]  # The rows of `placed` or `held` that make up the guess.
    sizes: NDArray[np.int64]  # The size of group t.
    floors: NDArray[np.float64]  # The least that group t can cost.
    groups: NDArray[np.int64]  # Values of t, the largest group first.
    rests: NDArray[np.float64]  # For each of those, the least that the groups after it can cost.
    matches: NDArray[np.int64]  # For the largest groups, their secrets in each row of `placed`.
    tiles: NDArray[np.uint32]  # Each secret's pegs, each repeated to fill 32 bits.
    held_rows: NDArray[np.int32]  # The rows of `held` that each secret is in.
    scores: NDArray[np.uint8]  # A row for each secret being screened, and a count in each lane.
    tallies: NDArray[np.uint8]  # The size of group t for each multiset being screened.
    floor_table: NDArray[np.float64]  # The least that group t can cost, by its size.
    peg_twins: NDArray[np.int64]
    colour_twins: NDArray[np.int64]


def scratch_for(catalogue: Catalogue, secrets: int) -> Scratch:
    """Room to search sets of up to `secrets` codes."""
    pegs, colours = len(catalogue.columns), catalogue.colours + 1
    # An odd number of vectors keeps the rows from competing for the same cache lines.
    words = (secrets // (64 * WORDS) + 1 | 1) * WORDS
    return Scratch(
        placed=aligned_zeros((colours * pegs, words), np.uint64),
        held=aligned_zeros((colours * pegs, words), np.uint64),
        black=aligned_zeros((pegs + 1, words), np.uint64),
        shared=aligned_zeros((pegs + 1, words), np.uint64),
        rows=aligned_zeros((pegs,), np.int64),
        sizes=aligned_zeros((pegs + 1,), np.int64),
        floors=aligned_zeros((pegs + 1,), np.float64),
        groups=aligned_zeros((pegs + 1,), np.int64),
        rests=aligned_zeros((pegs + 1,), np.float64),
        matches=aligned_zeros((LARGEST_GROUPS, colours * pegs), np.int64),
        tiles=aligned_zeros((MOST_SCREENED, pegs), np.uint32),
        held_rows=aligned_zeros((MOST_SCREENED, pegs), np.int32),
        scores=aligned_zeros((BYTE, BLOCK), np.uint8),
        tallies=aligned_zeros((pegs + 1, BLOCK), np.uint8),
        floor_table=aligned_zeros((pegs + 1, BYTE), np.float64),
        peg_twins=aligned_zeros((pegs,), np.int64),
        colour_twins=aligned_zeros((colours,), np.int64),
    )
