"""A guess that scores no black, to fill the holes that no question uses."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from common.errors import Contradiction
from common.rules.board import Board
from common.rules.codes import Codes
from common.strategies.halving.weighing.inquiry import Inquiry
from common.strategies.halving.weighing.lindstrom import Design


class Blank(NamedTuple):
    """A `guess` that is wrong in every hole, and the pegs `found` on the way, with 0 elsewhere."""

    guess: Codes
    found: Codes


def find_blank(board: Board, counts: Mapping[int, int]) -> Inquiry[Blank]:
    """A blank of the two rarest colours, on a board of two or more whose guesses may repeat.

    `counts` says how often colours occur in the secret: two at least, or one that is absent.
    """
    rarest, *others = sorted(counts, key=counts.__getitem__)
    nothing = np.zeros(board.pegs, dtype=np.int16)
    if counts[rarest] == 0:
        return Blank(nothing + rarest, nothing)
    if counts[others[0]] == 1:
        return Blank((yield from _part_singles(board, rarest, others[0])), nothing)
    found = yield from _place_pair(board, rarest, others[0], counts[rarest])
    return Blank(_either(found == rarest, others[0], rarest), found)


def _part_singles(board: Board, one: int, other: int) -> Inquiry[Codes]:
    """The holes of two single pegs differ in some bit. Split on it, and both or neither score."""
    for bit in range(board.pegs.bit_length()):
        side = np.arange(board.pegs) >> bit & 1 == 1
        black, _ = yield _either(side, one, other)
        if black != 1:
            return _either(side, other, one) if black else _either(side, one, other)
    raise Contradiction


def _place_pair(board: Board, one: int, other: int, count: int) -> Inquiry[Codes]:
    """Place all pegs of two colours, of which `one` occurs `count` times.

    A hole that changes from `one` to `other` loses a black, gains one, or does neither: a coin.
    """
    coins = np.array([one, other] if board.colours == 2 else [one, 0, other], dtype=np.int16)
    design = Design(board.pegs, len(coins))
    totals = np.zeros(len(design.pans), dtype=np.int64)
    for number, pan in enumerate(design.pans[1:], 1):
        black, _ = yield _either(pan, other, one)
        totals[number] = (black - count + pan.sum()) * (len(coins) - 1) // 2
    return coins[design.decode(totals)]


def _either(where: NDArray[np.bool_], colour: int, otherwise: int) -> Codes:
    return np.where(where, colour, otherwise).astype(np.int16)
