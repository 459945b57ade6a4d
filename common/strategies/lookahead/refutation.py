"""Refuting a minimax guess on a large set of secrets, without measuring all its parts.

One part that is too large is enough, and it is nearly always in one of the two largest groups.
On 7x10, `too_few_blacks` refutes over 90% of the guesses, and `large_low_part` nearly all the rest.
"""

import numpy as np

from common.compiled.inner import inner, int64
from common.compiled.vectors import load, popcount, spread, total
from common.strategies.lookahead.bitsets import name_placed_rows, overlap
from common.strategies.lookahead.catalogue import Catalogue
from common.strategies.lookahead.scratch import LARGEST_GROUPS, WORDS, Scratch


@inner
def count_matches(
    catalogue: Catalogue, scratch: Scratch, guess: int, groups: int, words: int
) -> None:
    """Fill in `scratch.matches` for the colours of `guess`, and so for its whole multiset."""
    pegs = len(scratch.rows)
    for colour in catalogue.codes[guess]:
        for row in range(colour * pegs, (colour + 1) * pegs):
            for place in range(min(groups, LARGEST_GROUPS)):
                shared = scratch.groups[place]
                scratch.matches[place, row] = overlap(
                    scratch.shared, shared, scratch.placed, row, words
                )


@inner
def refuted(
    catalogue: Catalogue, scratch: Scratch, guess: int, groups: int, words: int, limit: float
) -> bool:
    """Whether `guess` is shown to leave a part of `limit` or more. Call `count_matches` first."""
    name_placed_rows(catalogue, scratch, guess)
    for place in range(min(groups, LARGEST_GROUPS)):
        if too_few_blacks(scratch, place, limit):
            return True
    for place in range(min(groups, LARGEST_GROUPS)):
        if large_low_part(scratch, place, words, limit):
            return True
    return False


@inner
def too_few_blacks(scratch: Scratch, place: int, limit: float) -> bool:
    """Whether the guess draws too few black pegs from a group to spread it over enough parts.

    If no part of n secrets may exceed m, then at least n - m of them give one black peg or more,
    n - 2m give two or more, and so on. The guess's own total takes only a look-up for each peg.
    """
    left = scratch.sizes[scratch.groups[place]]
    largest, owed = int64(min(left, np.ceil(limit) - 1)), 0
    while left > largest:
        left -= largest
        owed += left
    for row in scratch.rows:
        owed -= scratch.matches[place, row]
    return bool(owed > 0)


@inner
def large_low_part(scratch: Scratch, place: int, words: int, limit: float) -> bool:
    """Whether a group's part for 0, 1 or 2 black pegs is too large. So few fit in registers."""
    nones = ones = twos = spread(0, np.uint64)
    for word in range(0, words, WORDS):
        none = load(scratch.shared, scratch.groups[place], word)
        one = two = spread(0, np.uint64)
        for peg in range(len(scratch.rows)):
            black = load(scratch.placed, scratch.rows[peg], word)  # These move up a part.
            two ^= (two ^ one) & black
            one ^= (one ^ none) & black
            none ^= none & black
        nones, ones, twos = nones + popcount(none), ones + popcount(one), twos + popcount(two)
    return bool(max(total(nones), total(ones), total(twos)) >= limit)
