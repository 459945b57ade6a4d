"""The tables that a search reads.

A guess is an index into `codes`, which are listed family by family. A family is the guesses with
the same multiset of colours: they all share as many colours with a secret, black and white pegs
together, and differ only in the blacks. Without white pegs all guesses are one family.

A secret is an index into the codes that may be the secret, heaviest first, and a set of secrets is
a rising array of such indices.
"""

from functools import lru_cache
from itertools import combinations, permutations
from typing import Any, NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from common.compiled.memory import VECTOR_BYTES, aligned_zeros
from common.deadline import Deadline
from common.rules.board import Board
from common.rules.codes import Codes, all_codes, score_codes, to_array
from common.rules.scorer import Code
from common.scoring.batch import feedback_table
from common.strategies.lookahead.catalogue import Ids, catalogue_of
from common.strategies.patterns import patterns

Indices = NDArray[np.uint32]  # Unsigned, which spares Numba a test for negative indices.
Costs = NDArray[np.int64]
Bytes = NDArray[np.uint8]
Words = NDArray[np.uint64]
Records = NDArray[Any]

# NumPy integers, since Numba would compile a callee once more for each plain constant.
IMPOSSIBLE = cast(int, np.int64(2**58))
"""The cost of secrets that cannot all be found in the guesses left."""

NO_GUESS = cast(int, np.int64(-1))
"""Beside a cost, says that it is only a lower bound."""

TALLY = 5
"""How far `fan_out` counts the secrets of a group."""

VECTOR_BITS = 8 * VECTOR_BYTES

EVERY_BYTE = np.uint32(0x01010101)
"""Repeats a byte in 32 bits, which a processor spreads over a vector as it loads them."""

_BLOCK = 512  # Codes that are scored at once.
_MOST_PEGS_PERMUTED = 6


class Room(NamedTuple):
    """Space for working. Nothing in it is kept across the search of a part."""

    runs: Indices
    rows: Indices
    groups: Indices
    group_sizes: Indices
    hits: Bytes
    blacks: Bytes
    counts: Indices
    tallies: Words
    images: Costs


class Problem(NamedTuple):
    """It serves one thread at a time, because of its `room`."""

    consistent: bool
    symmetric: bool
    """Whether every code may be guessed, so that the image of a guess is a guess too."""
    repeats: bool
    pegs: int
    colours: int
    families: int
    branches: int
    """The most feedbacks, other than the win, that one guess can draw."""
    earliest: Costs
    """The counting bound: of n + 1 secrets, the last found takes at least `earliest[n]` guesses."""
    least: Costs
    """The sums of `earliest`: n secrets take at least `least[n]` guesses in all."""
    no_black: Indices
    """By shared colours, the number of the feedback with no black peg. Each black adds one."""
    win: int
    """The last feedback: all black."""
    capacities: Costs
    """By shared colours, how many feedbacks there are."""
    gains: Indices
    """What the first, second, ... secret of each group adds to a fan-out, in each of four bytes."""

    codes: Codes
    columns: NDArray[np.uint16]
    """The codes transposed, and padded by a vector."""
    packed: Words
    """The codes with a field of bits for each peg, and a bit to spare above it."""
    spare_bits: np.uint64
    field_bits: np.uint64
    family_of: Indices
    starts: Indices
    """Each family's first guess, and then the number of guesses."""
    any_fan_outs: Bytes
    """For each family and count of shared colours, a fan-out that holds of any secrets."""

    as_guess: Indices
    """For each secret, the guess that finds it."""
    weights: Costs
    secret_pegs: Indices
    """For each secret and peg, the row of `room.hits` for its colour there."""
    secret_packed: Words
    multiset_of: Indices
    shared: Bytes
    """The colours that a multiset of the secrets (row) shares with a family (column)."""
    sharing: Words
    """For a multiset of the secrets, sets of families: a vector for each count of shared colours,
    and those again for every further 512 families."""

    peg_orders: Codes
    salts: Words
    room: Room


def pose(
    board: Board,
    guesses: Ids,
    as_guess: Indices,
    weights: Costs,
    consistent: bool,
    deadline: Deadline,
    seed: int = 0,
) -> Problem:
    """The problem of finding one of the secrets `guesses[as_guess]`, which have `weights`.

    `guesses` are places in the board's catalogue, with those of a family side by side.
    """
    catalogue, pegs = catalogue_of(board), board.pegs
    codes = catalogue.codes[guesses]
    multisets = catalogue.multisets[guesses] if board.whites else np.zeros_like(guesses)
    is_first = np.diff(multisets, prepend=-1) != 0
    starts, family_of = np.flatnonzero(is_first), is_first.cumsum() - 1
    held, multiset_of = np.unique(family_of[as_guess], return_inverse=True)
    shared = _shared(board, codes[starts[held]], codes[starts], deadline)

    width = (board.colours - 1).bit_length()
    shifts = np.arange(pegs, dtype=np.uint64) * np.uint64(width + 1)
    packed = ((codes - 1).astype(np.uint64) << shifts).sum(axis=1)
    lowest_bits = (np.uint64(1) << shifts).sum()

    capacities, branches = feedback_counts(board)
    ends = np.cumsum(np.where(capacities, np.arange(1, pegs + 2), 0))
    earliest, gains = _earliest(len(as_guess) + 1, branches), _gains(capacities)
    return Problem(
        consistent=consistent,
        symmetric=len(codes) == board.size,
        repeats=board.repeats,
        pegs=pegs,
        colours=board.colours,
        families=len(starts),
        branches=branches,
        earliest=earliest,
        least=np.append(0, earliest.cumsum()),
        no_black=np.append(0, ends[:-1]).astype(np.uint32),
        win=int(ends[-1]) - 1,
        capacities=capacities,
        gains=gains * EVERY_BYTE,
        codes=codes,
        columns=np.pad(codes.T, ((0, 0), (0, VECTOR_BYTES))).astype(np.uint16, order="C"),
        packed=packed,
        spare_bits=lowest_bits << np.uint64(width),
        field_bits=lowest_bits * np.uint64(2**width - 1),
        family_of=family_of.astype(np.uint32),
        starts=np.append(starts, len(codes)).astype(np.uint32),
        any_fan_outs=np.full((len(starts), pegs + 1), branches + 2, np.uint8),
        as_guess=as_guess,
        weights=weights,
        secret_pegs=(codes[as_guess] - 1 + board.colours * np.arange(pegs)).astype(np.uint32),
        secret_packed=packed[as_guess],
        multiset_of=multiset_of.astype(np.uint32),
        shared=shared,
        sharing=_sharing(board, shared, deadline),
        peg_orders=_peg_orders(board),
        salts=np.random.default_rng([1, seed]).integers(
            2**64, size=(pegs, board.colours + 1), dtype=np.uint64
        ),
        room=Room(
            runs=np.empty((len(as_guess), 2), np.uint32),
            rows=np.empty((2, len(as_guess)), np.uint32),
            groups=np.empty((pegs + 1, len(as_guess)), np.uint32),
            group_sizes=np.empty(pegs + 1, np.uint32),
            hits=aligned_zeros((pegs * board.colours, VECTOR_BYTES), np.uint8),
            blacks=aligned_zeros((len(as_guess), VECTOR_BYTES), np.uint8),
            counts=aligned_zeros((1, VECTOR_BYTES), np.uint32),
            tallies=aligned_zeros((len(gains) + TALLY, 8), np.uint64),
            images=np.empty((4, pegs), np.int64),
        ),
    )


def feedbacks_of(problem: Problem, board: Board, codes: Codes, guess: Code) -> Indices:
    """The number of the feedback that `guess` draws from each of `codes`."""
    black, white = score_codes(codes, guess)
    shared = black + white if board.whites else board.pegs
    return np.asarray(problem.no_black[shared] + black, np.uint32)


@lru_cache(maxsize=2)
def feedbacks_drawn(board: Board) -> NDArray[np.bool_]:
    """For each pattern of guess, which values of `feedback_table` it can draw."""
    codes, openings = all_codes(board), to_array(patterns(board), board)
    drawn = np.zeros((len(openings), board.pegs * (board.pegs + 1) + 1), np.bool_)
    for first in range(0, len(codes), _BLOCK):
        table = feedback_table(openings, codes[first : first + _BLOCK], board.colours, board.whites)
        np.put_along_axis(drawn, table, True, axis=1)
    return drawn


def feedback_counts(board: Board) -> tuple[Costs, int]:
    """The feedbacks with each count of shared colours, and the most misses that a guess draws."""
    drawn = feedbacks_drawn(board)
    black, white = np.divmod(np.flatnonzero(drawn.any(axis=0)), board.pegs + 1)
    shared = black + white if board.whites else np.full_like(black, board.pegs)
    return np.bincount(shared), max(2, int(np.count_nonzero(drawn, axis=1).max())) - 1


def _shared(board: Board, rows: Codes, columns: Codes, deadline: Deadline) -> Bytes:
    """The padding is in no group. Without white pegs, the one family scores against itself."""
    shared = aligned_zeros((len(rows), -(-len(columns) // VECTOR_BITS) * VECTOR_BITS), np.uint8)
    shared[:, len(columns) :] = 255
    for first in range(0, len(columns), _BLOCK):
        deadline.check()
        table = feedback_table(rows, columns[first : first + _BLOCK], board.colours, True)
        both = table - table // (board.pegs + 1) * board.pegs  # Blacks and whites together.
        shared[:, first : first + table.shape[1]] = both
    return shared


def _sharing(board: Board, shared: Bytes, deadline: Deadline) -> Words:
    vectors = shared.reshape(len(shared), -1, VECTOR_BITS)
    sharing = aligned_zeros((*vectors.shape[:2], board.pegs + 1, VECTOR_BYTES), np.uint8)
    for count in range(board.pegs + 1):
        deadline.check()
        sharing[:, :, count] = np.packbits(vectors == count, axis=2, bitorder="little")
    return sharing.reshape(len(shared), -1).view(np.uint64)


def _gains(capacities: Costs) -> Indices:
    """A secret may open a part until its group is full. The last one tallied fills the group."""
    groups = [[1] * min(capacity, TALLY) for capacity in capacities]
    for gains, capacity in zip(groups, capacities, strict=True):
        if capacity > TALLY:
            gains[-1] += capacity - TALLY
    groups[-1][0] += 1  # The win counts twice.
    return np.array([gain for gains in groups for gain in gains], np.uint32)


def _earliest(secrets: int, branches: int) -> Costs:
    """Guess k finds at most `branches ** (k - 1)` secrets."""
    earliest: list[int] = []
    guess, width = 1, 1
    while len(earliest) < secrets:
        earliest += [guess] * min(width, secrets)
        guess, width = guess + 1, width * branches
    return np.array(earliest[:secrets], np.int64)


def _peg_orders(board: Board) -> Codes:
    """Every order of the pegs, or with many pegs the swaps alone. The first changes nothing."""
    pegs = range(board.pegs)
    if board.pegs <= _MOST_PEGS_PERMUTED:
        return np.array(list(permutations(pegs)), np.int16)
    swaps = list(combinations(pegs, 2)) if board.size > 1 else []
    orders = np.tile(np.array(pegs, np.int16), (1 + len(swaps), 1))
    for order, (one, other) in zip(orders[1:], swaps, strict=True):
        order[[one, other]] = other, one
    return orders
