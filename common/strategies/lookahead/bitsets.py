"""The partition kernel: a set of secrets as bitsets, and the exact cost of a guess against it.

How many pegs a guess shares with a secret, black or white, depends only on its multiset of
colours. So the secrets are grouped by that count once for each multiset, and each guess then
splits the groups by its black count.
"""

import numpy as np

from common.compiled.inner import inner, int64
from common.compiled.vectors import load, popcount, spread, store, total
from common.strategies.lookahead.catalogue import Catalogue, Ids
from common.strategies.lookahead.costs import combine, least_cost
from common.strategies.lookahead.criterion import Criterion
from common.strategies.lookahead.scratch import MOST_SCREENED, WORDS, Bitsets, Scratch

EVERYONE = 0
"""No colour is 0, so this row of `held` is free to hold the whole set."""


@inner
def name_placed_rows(catalogue: Catalogue, scratch: Scratch, guess: int) -> None:
    """Put in `scratch.rows` the rows of `placed` that `guess` is in."""
    for peg in range(len(scratch.rows)):
        scratch.rows[peg] = catalogue.codes[guess, peg] * len(scratch.rows) + peg


@inner
def name_held_rows(catalogue: Catalogue, scratch: Scratch, multiset: int) -> None:
    """Put in `scratch.rows` the rows of `held` that the codes of `multiset` are in."""
    pegs, previous, row = len(scratch.rows), 0, 0
    for peg in range(pegs):
        colour = catalogue.codes[catalogue.starts[multiset], peg]  # These ascend.
        row = row + 1 if colour == previous else colour * pegs
        scratch.rows[peg], previous = row, colour


@inner
def fill_bitsets(catalogue: Catalogue, scratch: Scratch, secrets: Ids, words: int) -> None:
    codes, placed, held = catalogue.codes, scratch.placed, scratch.held
    pegs, multiset = codes.shape[1], int64(-1)
    for row in range(len(placed)):
        for word in range(0, words, WORDS):
            store(placed, row, word, spread(0, np.uint64))
            store(held, row, word, spread(0, np.uint64))
    for index in range(len(secrets)):
        word, bit = index >> 6, np.uint64(1) << np.uint64(index & 63)
        held[EVERYONE, word] |= bit
        secret = np.uint64(secrets[index])
        if catalogue.multisets[secret] != multiset:
            multiset = int64(catalogue.multisets[secret])
            name_held_rows(catalogue, scratch, multiset)
        for peg in range(pegs):
            colour, holder = codes[secret, peg], np.uint64(scratch.rows[peg])
            placed[np.uint64(colour * pegs + peg), word] |= bit
            held[holder, word] |= bit
            if index < MOST_SCREENED:
                scratch.held_rows[index, peg] = holder
                scratch.tiles[index, peg] = colour * 0x01010101


@inner
def fold(exactly: Bitsets, bitsets: Bitsets, scratch: Scratch, words: int) -> None:
    """Make `exactly[k]` the secrets that are in k of the bitsets that `scratch.rows` names."""
    for word in range(0, words, WORDS):
        store(exactly, 0, word, load(scratch.held, EVERYONE, word))
        for done in range(len(scratch.rows)):
            members, rising = load(bitsets, scratch.rows[done], word), spread(0, np.uint64)
            for k in range(done + 1):
                before = load(exactly, k, word)
                store(exactly, k, word, before ^ (before & members) | rising)
                rising = before & members
            store(exactly, done + 1, word, rising)


@inner
def overlap(one: Bitsets, row: int, other: Bitsets, other_row: int, words: int) -> int:
    counts = spread(0, np.uint64)
    for word in range(0, words, WORDS):
        counts += popcount(load(one, row, word) & load(other, other_row, word))
    return int64(total(counts))


@inner
def most_parts(catalogue: Catalogue, shared: int) -> int:
    """The black counts that go with `shared` pegs. All but one black, and one white, cannot."""
    return shared + 1 - (shared == len(catalogue.columns) and catalogue.whites)


@inner
def group_secrets(
    catalogue: Catalogue, criterion: Criterion, scratch: Scratch, multiset: int, words: int
) -> float:
    """Fill in the groups for `multiset`. Returns the least that its guesses cost."""
    pegs = len(scratch.rows)
    name_held_rows(catalogue, scratch, multiset)
    # Without white pegs there is one group, as if every peg were shared.
    for peg in range(0 if catalogue.whites else pegs):
        scratch.rows[peg] = EVERYONE
    fold(scratch.shared, scratch.held, scratch, words)
    floor = 0.0
    for shared in range(pegs + 1):
        size = scratch.sizes[shared] = overlap(
            scratch.shared, shared, scratch.shared, shared, words
        )
        scratch.floors[shared] = least_cost(criterion, size, most_parts(catalogue, shared))
        floor = combine(criterion, floor, scratch.floors[shared])
    return floor


@inner
def order_groups(criterion: Criterion, scratch: Scratch) -> int:
    """Put the largest groups first, since they refute a guess soonest. Returns their number."""
    groups, sizes, count = scratch.groups, scratch.sizes, 0
    for shared in range(len(sizes)):
        if sizes[shared]:
            place = count
            while place and sizes[groups[place - 1]] < sizes[shared]:
                groups[place] = groups[place - 1]
                place -= 1
            groups[place] = shared
            count += 1
    rest = 0.0
    for place in range(count - 1, -1, -1):
        scratch.rests[place] = rest
        rest = combine(criterion, rest, scratch.floors[groups[place]])
    return count


@inner
def cost_of(
    catalogue: Catalogue,
    criterion: Criterion,
    scratch: Scratch,
    guess: int,
    groups: int,
    words: int,
    limit: float,
) -> float:
    """The cost of `guess`, or `limit` as soon as it is sure to reach that."""
    name_placed_rows(catalogue, scratch, guess)
    fold(scratch.black, scratch.placed, scratch, words)
    cost = 0.0
    for place in range(groups):
        shared = scratch.groups[place]
        left, black = scratch.sizes[shared], int64(0)
        while left:
            size = overlap(scratch.shared, shared, scratch.black, black, words)
            cost = combine(criterion, cost, criterion.prices[size])
            left, black = left - size, black + 1
        if combine(criterion, cost, scratch.rests[place]) >= limit:
            return limit
    return cost
