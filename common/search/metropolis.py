"""The kernel behind `walker.py`: Metropolis steps for several codes abreast.

Whether a move is taken cannot be predicted, and a wrong prediction costs more than the move. So
each stage of a step runs for all the walkers, in a short loop with no branch.
"""

import numpy as np
from numpy.typing import NDArray

from common.compiled.arrays import zeros
from common.compiled.inner import inner, int64
from common.compiled.kernel import kernel
from common.compiled.splitmix import Stream, draw, scramble
from common.compiled.vectors import shift
from common.rules.codes import Codes
from common.scoring.deltas import Deltas

Counts = NDArray[np.int64]
Singles = NDArray[np.float32]
Pair = tuple[int, int]

ABREAST = 32
SWAPS = 6
"""A round of steps tries one peg in so many holes, and then recolours some pegs."""

# The rows of `state`, which has a column for each walker. First its errors in the blocks that a
# swap changes and in the rest, its finds, its steps, and the step at which it may find again.
ORDER, REST, FOUND, TRIED, _RESTED = range(5)
# Then its next move: a peg and the other peg or colour, whether it is legal and later whether it is
# taken, the errors after it, and the two facts that it gains and the two that it loses.
_PEG, _OTHER, _GO, _NEW_ORDER, _NEW_REST, _FACTS = range(5, 11)
ROWS = _FACTS + 4

_MULTIPLIER = 0x5851F42D4C957F2D  # Knuth's: it gives the next random number within a round.
_SLOTS = 4096
# Quantiles of the exponential distribution: how far uphill a step may go at temperature 1.
_SLACK = -np.log((np.arange(_SLOTS) + 0.5) / _SLOTS).astype(np.float32)
# Steps per peg between finds, so that they are not all neighbours.
_THINNING = 4


@kernel
def metropolis(
    table: Deltas,
    order_blocks: int,
    costs: Singles,
    stream: Stream,
    repeats: bool,
    idle: int,
    recolourings: int,
    temperature: float,
    steps: int,
    codes: Codes,
    held: Counts,
    sums: Deltas,
    state: Counts,
    finds: Codes,
    found_at: Counts,
) -> None:
    """Walk `codes` until each has had its `steps`, or has filled its row of `finds`.

    The other arrays start at 0. They get each code's counts of colours and its lanes, of which
    `sums` has a spare set. Pegs of the `idle` colour, which are most and all alike, seldom swap.
    """
    (count, pegs), blocks, quota = codes.shape, len(table), finds.shape[1]
    seen, takers = zeros(_SLOTS, np.uint64), zeros(ABREAST + 1, np.int64)
    slack = zeros(ABREAST, np.float32)
    for w in range(count):
        _start(table, order_blocks, codes, held, sums, state, w)
    step, walking = 0, count
    while step < steps and walking:
        bits = int64(draw(stream)) | 1
        for attempt in range(8 if idle else 1):
            for w in range(count):
                bits *= _MULTIPLIER
                again = (attempt == 0) | (codes[w, np.uint64(state[_PEG, w])] == idle)
                state[_PEG, w] += (_below(pegs, bits >> 48) - state[_PEG, w]) * again
        for move in range(SWAPS + recolourings):
            swap = move < SWAPS
            if swap:
                bits = _propose_swaps(codes, held, state, costs, slack, bits)
            else:
                bits = _propose_recolourings(codes, held, state, costs, slack, bits, repeats)
            changed = order_blocks if swap else blocks
            for w in range(count):
                state[_NEW_ORDER, w], state[_NEW_REST, w] = 0, state[REST, w] * swap
            for block in range(changed):
                row = _NEW_ORDER if block < order_blocks else _NEW_REST
                for w in range(count):
                    state[row, w] += _moved(table, block, sums, state, w, count * blocks)
            _decide(state, slack, temperature, quota or 1)
            taken = 0
            for w in range(count):
                takers[taken] = w
                taken += state[_GO, w]
            for taker in range(taken):
                w = takers[taker]
                for block in range(changed):
                    _moved(table, block, sums, state, w, w * blocks + block)
                _take(codes, held, state, w, swap)
        step += SWAPS + recolourings
        for w in range(count):
            fits = state[ORDER, w] + state[REST, w] == 0
            if fits & (step >= state[_RESTED, w]) & (state[FOUND, w] < quota):
                found, key = state[FOUND, w], np.uint64(w)
                for peg in range(pegs):
                    finds[w, found, peg] = codes[w, peg]
                    key = key * np.uint64(_MULTIPLIER) + np.uint64(codes[w, peg])
                slot = int64(scramble(key)) & _SLOTS - 1
                if seen[slot] != key:
                    seen[slot], found_at[w, found] = key, state[TRIED, w]
                    state[FOUND, w], state[_RESTED, w] = found + 1, step + _THINNING * pegs
                    walking -= found + 1 == quota


@inner
def _start(
    table: Deltas,
    order_blocks: int,
    codes: Codes,
    held: Counts,
    sums: Deltas,
    state: Counts,
    w: int,
) -> None:
    (blocks, height, _), pegs, width = table.shape, codes.shape[1], held.shape[1]
    for peg in range(pegs):
        colour = int64(codes[w, peg])
        facts = peg * width + colour, (pegs + held[w, colour]) * width + colour
        held[w, colour] += 1
        state[ORDER, w] = state[REST, w] = 0
        for block in range(blocks):
            own, at = w * blocks + block, block * height
            gains = at + facts[0], at + facts[1], at + (0 if peg else height - 1)
            error = shift(sums, own, own, table, gains, ())
            state[ORDER if block < order_blocks else REST, w] += error


@inner
def _propose_swaps(
    codes: Codes, held: Counts, state: Counts, costs: Singles, slack: Singles, bits: int
) -> int:
    (count, pegs), width = codes.shape, held.shape[1]
    for w in range(count):
        bits *= _MULTIPLIER
        peg, other = state[_PEG, w], _below(pegs, bits >> 48)
        old, new = int64(codes[w, np.uint64(peg)]), int64(codes[w, np.uint64(other)])
        state[_OTHER, w], state[_GO, w] = other, new != old
        gains = peg * width + new, other * width + old
        slack[w] = _note(state, w, costs, gains, (peg * width + old, other * width + new), bits)
    return bits


@inner
def _propose_recolourings(
    codes: Codes,
    held: Counts,
    state: Counts,
    costs: Singles,
    slack: Singles,
    bits: int,
    repeats: bool,
) -> int:
    (count, pegs), width = codes.shape, held.shape[1]
    for w in range(count):
        bits *= _MULTIPLIER
        peg, new = _below(pegs, bits >> 48), 1 + _below(width - 1, bits >> 20)
        old = int64(codes[w, np.uint64(peg)])
        had, has = held[w, np.uint64(old)], held[w, np.uint64(new)]
        legal = (new != old) & (repeats | (has == 0))
        state[_PEG, w], state[_OTHER, w], state[_GO, w] = peg, new, legal
        gains = peg * width + new, ((pegs + has) * width + new) * legal
        losses = peg * width + old, (pegs + had - 1) * width + old
        slack[w] = _note(state, w, costs, gains, losses, bits)
    return bits


@inner
def _below(limit: int, bits: int) -> int:
    """A number below `limit`, from the low 16 of some random bits."""
    return (bits & 0xFFFF) * limit >> 16


@inner
def _note(state: Counts, w: int, costs: Singles, gains: Pair, losses: Pair, bits: int) -> float:
    """Keep a move's facts, and draw how far uphill it may go at temperature 1."""
    state[_FACTS, w], state[_FACTS + 1, w] = gains
    state[_FACTS + 2, w], state[_FACTS + 3, w] = losses
    gained = costs[np.uint64(gains[0])] + costs[np.uint64(gains[1])]
    lost = costs[np.uint64(losses[0])] + costs[np.uint64(losses[1])]
    slack: float = _SLACK[bits >> 36 & _SLOTS - 1] + lost - gained
    return slack


@inner
def _moved(table: Deltas, block: int, sums: Deltas, state: Counts, w: int, into: int) -> int:
    """A walker's error in one block after its move. The lanes go `into` a place in `sums`."""
    at = block * table.shape[1]
    gains = at + state[_FACTS, w], at + state[_FACTS + 1, w]
    losses = at + state[_FACTS + 2, w], at + state[_FACTS + 3, w]
    error: int = shift(sums, into, w * len(table) + block, table, gains, losses)
    return error


@inner
def _decide(state: Counts, slack: Singles, temperature: float, quota: int) -> None:
    for w in range(ABREAST):  # All of them, so that it compiles to vector instructions.
        order, rest = state[_NEW_ORDER, w] - state[ORDER, w], state[_NEW_REST, w] - state[REST, w]
        tried = state[_GO, w] & (state[FOUND, w] < quota)
        state[_GO, w] = taken = tried & (order + rest <= temperature * slack[w])
        state[TRIED, w] += tried
        state[ORDER, w] += order & -taken
        state[REST, w] += rest & -taken


@inner
def _take(codes: Codes, held: Counts, state: Counts, w: int, swap: bool) -> None:
    code, peg, other = codes[w], np.uint64(state[_PEG, w]), np.uint64(state[_OTHER, w])
    if swap:  # The next swap moves the same peg on.
        code[peg], code[other], state[_PEG, w] = code[other], code[peg], other
    else:
        held[w, code[peg]] -= 1
        held[w, other] += 1
        code[peg] = other
