"""The search for the best guess: the cheapest, then one that may be the secret, then the lowest.

It makes a move on 5x8 about 80 times as fast as `GuessCost` (benchmarks/scorers.py).
"""

from typing import NamedTuple

import numpy as np

from common.compiled.inner import by_reference, inner, int64, is_set
from common.compiled.splitmix import GAMMA, mix
from common.compiled.threads import Flag
from common.compiled.vectors import lowest_bit
from common.rules.codes import Codes
from common.strategies.lookahead.bitsets import (
    cost_of,
    fill_bitsets,
    group_secrets,
    most_parts,
    order_groups,
)
from common.strategies.lookahead.catalogue import BLOCK, Catalogue, Ids
from common.strategies.lookahead.costs import least_cost
from common.strategies.lookahead.criterion import MINIMAX, Criterion
from common.strategies.lookahead.refutation import count_matches, refuted
from common.strategies.lookahead.scratch import BYTE, MOST_SCREENED, Scratch
from common.strategies.lookahead.screen import ONE, screen_guesses, screen_multisets
from common.strategies.lookahead.symmetry import find_twins, lowest_colours, lowest_form

# Handicaps, added to a guess's rank in the tie-break: an insider may be the secret, and so wins.
INSIDER, OUTSIDER = int64(0), int64(2**62)

_FEW_GUESSES = 8


class Node(NamedTuple):
    """One decision."""

    secrets: Ids
    words: int  # In a bitset of the secrets.
    symmetric: bool  # Whether only the lowest of equivalent guesses is needed.
    stop: Flag


class Best(NamedTuple):
    """The best guess so far, and the scorings made so far."""

    guess: int
    cost: float
    rank: int
    scorings: int


@inner
def rank_of(catalogue: Catalogue, criterion: Criterion, guess: int) -> int:
    """The place of `guess` in the tie-break."""
    if not criterion.seed:
        return int64(catalogue.ranks[guess])
    return int64(mix(np.uint64(criterion.seed) + np.uint64(guess) * GAMMA) >> np.uint64(2))


@inner
def limit_for(best: Best, rank: int, secrets: int) -> float:
    """What a guess of this rank must cost less than. Entropies within 1e-9 bits are a tie."""
    return best.cost + secrets * (1e-9 if rank < best.rank else -1e-9)


@inner
def least_rank(catalogue: Catalogue, criterion: Criterion, guess: int, handicap: int) -> int:
    """A rank that neither `guess` nor a later one of its multiset is below."""
    return handicap + (0 if criterion.seed else int64(catalogue.ranks[guess]))


@inner
def first_bits(count: int) -> np.uint64:
    return ~np.uint64(0) >> np.uint64(BLOCK - min(count, BLOCK))


@inner
def try_multiset(
    catalogue: Catalogue,
    criterion: Criterion,
    scratch: Scratch,
    node: Node,
    first: int,
    last: int,
    handicap: int,
    best: Best,
) -> Best:
    """Try a run of guesses of one multiset: of the secrets or, with a handicap, of all codes."""
    count = len(node.secrets)
    leader = first if handicap else int64(node.secrets[first])
    if node.symmetric and not lowest_colours(catalogue, scratch, leader):
        return best
    floor = group_secrets(
        catalogue, criterion, scratch, int64(catalogue.multisets[leader]), node.words
    )
    if floor >= limit_for(best, least_rank(catalogue, criterion, leader, handicap), count):
        return best
    groups, scorings = order_groups(criterion, scratch), best.scorings
    screened = handicap and max(scratch.sizes[scratch.groups[0]], catalogue.colours) < BYTE
    # Refutations need counts for the whole multiset, which a few guesses would not repay. On an
    # empty board, symmetry leaves only one.
    many = last - first > _FEW_GUESSES and MOST_SCREENED < count < len(catalogue.codes)
    if refutable := many and criterion.measure == MINIMAX:
        count_matches(catalogue, scratch, leader, groups, node.words)
    for block in range(first, last, BLOCK):
        alive, lanes = first_bits(last - block), min(last - block, BLOCK)
        if is_set(node.stop):
            break
        if screened and count * BLOCK <= MOST_SCREENED * lanes:
            limit = limit_for(best, least_rank(catalogue, criterion, block, handicap), count)
            alive = screen_guesses(catalogue, criterion, scratch, block, alive, groups, limit)
            scorings += lanes * count
        while alive:
            place = block + lowest_bit(alive)
            alive &= alive - ONE
            guess = place if handicap else node.secrets[place]
            rank = handicap + rank_of(catalogue, criterion, guess)
            limit = limit_for(best, rank, count)
            if floor < limit and (not node.symmetric or lowest_form(catalogue, scratch, guess)):
                scorings += count  # However soon the guess is ruled out.
                if refutable and refuted(catalogue, scratch, guess, groups, node.words, limit):
                    continue
                cost = cost_of(catalogue, criterion, scratch, guess, groups, node.words, limit)
                if cost < limit:
                    best = Best(guess, cost, rank, 0)
    return Best(best.guess, best.cost, best.rank, scorings)


@inner
def try_secrets(catalogue: Catalogue, criterion: Criterion, scratch: Scratch, node: Node) -> Best:
    """The best of the guesses that may be the secret."""
    secrets, count = node.secrets, len(node.secrets)
    ideal = least_cost(criterion, count, criterion.feedbacks)
    best, last = Best(0, np.inf, 0, 0), int64(0)
    while last < count and not is_set(node.stop):
        first, leader = last, int64(secrets[last])
        end = catalogue.starts[catalogue.multisets[leader] + 1]
        while last < count and secrets[last] < end:
            last += 1
        if ideal < limit_for(best, least_rank(catalogue, criterion, leader, INSIDER), count):
            best = try_multiset(catalogue, criterion, scratch, node, first, last, INSIDER, best)
    return best


@inner
def try_others(
    catalogue: Catalogue, criterion: Criterion, scratch: Scratch, node: Node, best: Best
) -> Best:
    """`best`, unless a guess that cannot be the secret is cheaper."""
    starts, count = catalogue.starts, len(node.secrets)
    ideal = least_cost(criterion, count, criterion.feedbacks - 1)
    for block in range(0, len(starts) - 1, BLOCK):
        rank = least_rank(catalogue, criterion, int64(starts[block]), OUTSIDER)
        limit = limit_for(best, rank, count)
        if ideal >= limit or is_set(node.stop):
            break
        alive = first_bits(len(starts) - 1 - block)
        if count < BYTE and len(catalogue.holds):
            alive &= screen_multisets(catalogue, criterion, scratch, block, count, limit)
        while alive:
            multiset = block + lowest_bit(alive)
            alive &= alive - ONE
            first, last = int64(starts[multiset]), int64(starts[multiset + 1])
            best = try_multiset(catalogue, criterion, scratch, node, first, last, OUTSIDER, best)
    return best


@inner
def search(
    catalogue: Catalogue,
    criterion: Criterion,
    scratch: Scratch,
    secrets: Ids,
    starts: Ids,
    played: Codes,
    guesses: Ids,
    stop: Flag,
) -> int:
    """Fill in `guesses`, one for each of the `Sets` given, and return the scorings made."""
    codes, by, room = by_reference(catalogue), by_reference(criterion), by_reference(scratch)
    for shared in range(len(room.floor_table)):
        for size in range(min(BYTE, len(by.prices) - 1)):
            room.floor_table[shared, size] = least_cost(by, size, most_parts(codes, shared))
    scorings = 0
    for index in range(len(guesses)):
        own = secrets[starts[index] : starts[index + 1]]
        first, last = int64(own[0]), int64(own[-1])  # Of two, either tells them apart.
        guesses[index] = last if rank_of(codes, by, last) < rank_of(codes, by, first) else first
        if len(own) > 2 and not is_set(stop):
            node = by_reference(Node(own, (len(own) + 63) >> 6, not by.seed, stop))
            fill_bitsets(codes, room, own, node.words)
            find_twins(codes, room, played[index], node.words)
            best = try_secrets(codes, by, room, node)
            if by.any_guess and len(own) < len(codes.codes):
                best = try_others(codes, by, room, node, best)
            guesses[index] = best.guess
            scorings += best.scorings
    return scorings
