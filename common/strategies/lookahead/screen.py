"""Screening 64 guesses of one multiset at once, a byte for each.

Most sets of secrets fill only a sliver of a vector, so for them the lanes run across guesses.
"""

from typing import Any

import numpy as np

from common.compiled.inner import inner
from common.compiled.vectors import bitmask, load, lowest_bit, spread, store, tile
from common.strategies.lookahead.catalogue import BLOCK, Catalogue
from common.strategies.lookahead.costs import combine, estimate
from common.strategies.lookahead.criterion import MINIMAX, Criterion
from common.strategies.lookahead.scratch import Scratch

ONE = np.uint64(1)


@inner
def tally(scratch: Scratch, secrets: int, value: int) -> Any:
    """For each lane, how many of the first rows of `scratch.scores` hold `value`."""
    count = spread(0, np.uint8)
    for secret in range(secrets):
        count += load(scratch.scores, secret, 0) == value
    return count


@inner
def screen_multisets(
    catalogue: Catalogue,
    criterion: Criterion,
    scratch: Scratch,
    first: int,
    secrets: int,
    limit: float,
) -> np.uint64:
    """The multisets, as bits from `first`, whose groups leave room for a cost under `limit`."""
    pegs = len(scratch.rows)
    for secret in range(secrets):
        shares = spread(0, np.uint8)
        for peg in range(pegs):
            shares += load(catalogue.holds, scratch.held_rows[secret, peg], first)
        store(scratch.scores, secret, 0, shares)
    for shared in range(pegs + 1):
        store(scratch.tallies, shared, 0, tally(scratch, secrets, shared))
    alive = np.uint64(0)
    for lane in range(BLOCK):
        floor = 0.0
        for shared in range(pegs + 1):
            floor = combine(
                criterion, floor, scratch.floor_table[shared, scratch.tallies[shared, lane]]
            )
        alive |= np.uint64(floor < limit) << np.uint64(lane)
    return alive


@inner
def count_blacks(catalogue: Catalogue, scratch: Scratch, first: int, shared: int) -> None:
    """Score the guesses from `first` against each secret of a group, into `scratch.scores`."""
    word, members = -1, np.uint64(0)
    for member in range(scratch.sizes[shared]):
        while not members:
            word += 1
            members = scratch.shared[shared, np.uint64(word)]
        secret = np.uint64(word * 64 + lowest_bit(members))
        members &= members - ONE
        black = spread(0, np.uint8)
        for peg in range(len(scratch.rows)):
            colours = load(catalogue.columns, peg, first)
            black += colours == tile(scratch.tiles[secret, peg], colours)
        store(scratch.scores, member, 0, black)


@inner
def screen_guesses(
    catalogue: Catalogue,
    criterion: Criterion,
    scratch: Scratch,
    first: int,
    alive: np.uint64,
    groups: int,
    limit: float,
) -> np.uint64:
    """Those of the guesses `alive`, as bits from `first`, that may cost less than `limit`."""
    cost = spread(0, np.float32)
    cap = min(255.0, np.ceil(limit) - 1)
    for place in range(groups):
        shared = scratch.groups[place]
        size = scratch.sizes[shared]
        if criterion.measure == MINIMAX and size <= cap:
            break
        count_blacks(catalogue, scratch, first, shared)
        left = spread(size, np.uint8)
        for black in range(shared + 1):
            part = left
            if black < shared:
                part = tally(scratch, size, black)
                left -= part
            if criterion.measure == MINIMAX:
                alive &= ~bitmask(part > cap)
            else:
                cost += estimate(criterion, part)
        if criterion.measure != MINIMAX:
            alive &= bitmask(spread(cost, np.float64) < limit - scratch.rests[place])
        if not alive:
            break
    return alive
