"""Symmetries that survive the guesses played, so that one guess can stand for its equivalents.

A symmetry is a row: for each peg the peg that it reads, then for each colour its new name. A
colour that no guess has used is `FREE`, and may take the name of any other free colour.
"""

from collections.abc import Callable
from itertools import combinations, permutations

import numpy as np
from numpy.typing import NDArray

from common.compiled.inner import inner
from common.compiled.kernel import kernel
from common.deadline import Deadline
from common.rules.board import Board
from common.rules.codes import Codes
from common.strategies.optimal.problem import Costs

Symmetries = NDArray[np.int16]

FREE = 0
_MOST_PEGS_PERMUTED = 6


def board_symmetries(board: Board, codes: Codes, weights: Costs, deadline: Deadline) -> Symmetries:
    """Symmetries of an empty board that leave the `weights` of all its `codes` as they are."""

    def keeps_weights(images: Codes) -> bool:
        deadline.check()
        return np.array_equal(weights[np.lexsort(images.T[::-1])], weights)

    def pegs_alike(one: int, other: int) -> bool:
        return keeps_weights(codes[:, _swap(board.pegs, one, other)])

    def colours_alike(one: int, other: int) -> bool:
        names = np.array(_swap(board.colours, one, other), np.int16)
        return leading[one] == leading[other] and keeps_weights(names[codes - 1])

    orders, names = _peg_orders(board), np.full(board.colours, FREE)
    if weights.min() < weights.max():
        pegs = _classes(board.pegs, pegs_alike)
        orders = [order for order in orders if np.array_equal(pegs[order], pegs)]
        leading = np.bincount(codes[:, 0] - 1, weights).tolist()  # Rules out most pairs quickly.
        colours = _classes(board.colours, colours_alike)
        names = np.where(colours == np.bincount(colours).argmax(), FREE, np.arange(len(names)) + 1)
    return np.array([[*order, *names] for order in orders], np.int16)


def _classes(count: int, alike: Callable[[int, int], bool]) -> NDArray[np.int64]:
    """For each of `count` things, the first that is like it."""
    firsts: list[int] = []
    for thing in range(count):
        firsts.append(next((first for first in set(firsts) if alike(first, thing)), thing))
    return np.array(firsts)


def _peg_orders(board: Board) -> list[list[int]]:
    """Every order of the pegs, or with many pegs the swaps alone: any subset is sound."""
    pegs = board.pegs
    if board.size == 1:
        return [list(range(pegs))]
    if pegs <= _MOST_PEGS_PERMUTED:
        return [list(order) for order in permutations(range(pegs))]
    return [_swap(pegs, *pair) for pair in [(0, 0), *combinations(range(pegs), 2)]]


def _swap(count: int, one: int, other: int) -> list[int]:
    order = list(range(count))
    order[one], order[other] = other, one
    return order


@kernel
def surviving(symmetries: Symmetries, guess: Codes) -> Symmetries:
    """The symmetries that map `guess` to itself, with its colours no longer free."""
    pegs = len(guess)
    kept, count = np.empty(symmetries.shape, np.int16), 0
    for row in range(len(symmetries)):
        for column in range(symmetries.shape[1]):
            kept[count, column] = symmetries[row, column]
        fixed = True
        for peg in range(pegs):
            source, colour = guess[symmetries[row, peg]], guess[peg]
            if kept[count, pegs + source - 1] == FREE == symmetries[row, pegs + colour - 1]:
                kept[count, pegs + source - 1] = colour
            fixed &= kept[count, pegs + source - 1] == colour
        count += fixed
    return kept[:count]


@inner
def is_lowest(symmetries: Symmetries, guess: Codes) -> bool:
    """Whether no symmetry maps `guess` to a lower code."""
    pegs = len(guess)
    for row in range(len(symmetries)):
        last_free = 0
        for peg in range(pegs):
            source = guess[symmetries[row, peg]]
            image = symmetries[row, pegs + source - 1]
            for earlier in range(peg):
                if guess[symmetries[row, earlier]] == source:
                    image = guess[earlier]  # So far the image has equalled the guess.
            while image == FREE:
                last_free += 1
                if symmetries[row, pegs + last_free - 1] == FREE:
                    image = last_free
            if image < guess[peg]:
                return False
            if image > guess[peg]:
                break
    return True
