"""Ways to put questions into a guess.

A cell is a colour in a hole. A line has one cell in each hole, and is itself a legal guess. There
are as many lines as colours and they share no cell, so each peg of the secret lies on one line.
"""

from abc import ABC, abstractmethod
from bisect import bisect_left
from collections.abc import Sequence
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from common.errors import Contradiction
from common.rules.board import Board
from common.rules.codes import Codes
from common.strategies.halving.matching import complete, lay

Holes = int
"""A set of holes, as the bits of one integer."""

Cells = tuple[int, Holes]
"""A line, and the holes of some cells on it. Lines are numbered from 1."""


def indices(holes: Holes) -> NDArray[np.intp]:
    octets = np.frombuffer(holes.to_bytes(holes.bit_length() // 8 + 1, "little"), dtype=np.uint8)
    return np.unpackbits(octets, bitorder="little").view(np.bool_).nonzero()[0]


def lowest(holes: Holes, count: int) -> Holes:
    """The first `count` of `holes`, or all if they are fewer."""
    ends, rest = range(holes.bit_length()), holes.bit_count() - count
    end = bisect_left(ends, -rest, key=lambda end: -(holes >> end).bit_count())
    return holes & (1 << end) - 1


class Layout(ABC):
    """The lines of a board, and the pegs found so far: `secret` has 0 in the `unsettled` holes."""

    slope: ClassVar[int]  # By how much the colour on a line rises from hole to hole.

    def __init__(self, board: Board) -> None:
        self.board = board
        self.secret = np.zeros(board.pegs, dtype=np.int16)
        self.unsettled: Holes = (1 << board.pegs) - 1
        self.found: list[Holes] = [0] * (board.colours + 1)  # By line.
        self.taken = 0  # What the pegs found so far claim.
        self.claim_bits = board.pegs + self.slope * board.colours

    @abstractmethod
    def claim(self, line: int, holes: Holes) -> int:
        """What these cells take up in a guess, as a bit set. Cells whose claims meet clash."""

    @abstractmethod
    def clear_of(self, claimed: int, line: int, holes: Holes) -> Holes:
        """Those of the cells that clash with nothing `claimed`."""

    @abstractmethod
    def strike(self, line: int, holes: Holes) -> None:
        """Learn that these cells hold no peg."""

    @abstractmethod
    def guess(self, asked: Sequence[Cells]) -> Codes | None:
        """A guess of the `asked` cells and of others whose truth is known, if there is one."""

    def possible(self, line: int, holes: Holes) -> Holes:
        """Those of the cells that no peg found so far rules out."""
        return self.clear_of(self.taken, line, holes)

    def settle(self, line: int, holes: Holes) -> None:
        """Learn that each of these cells holds a peg."""
        if self.possible(line, holes) != holes:
            raise Contradiction
        self._lay([(line, holes)], self.secret)
        self.unsettled &= ~holes
        self.found[line] |= holes
        self.taken |= self.claim(line, holes)

    def line(self, line: int) -> Codes:
        """A whole line, as a guess."""
        return self._lay([(line, (1 << self.board.pegs) - 1)], np.zeros_like(self.secret))

    def _lay(self, asked: Sequence[Cells], guess: Codes) -> Codes:
        width = 8 * (self.board.pegs // 64 + 1)
        octets = b"".join([holes.to_bytes(width, "little") for _, holes in asked])
        lines = np.array([line for line, _ in asked], np.int64)
        lay(guess, lines, np.frombuffer(octets, "<u8"), self.slope, self.board.colours)
        return guess


class Colours(Layout):
    """Where guesses may repeat, a line is a colour, and one `blank` guess fills the other holes."""

    slope = 0

    def __init__(self, board: Board, blank: Codes) -> None:
        super().__init__(board)
        self._blank = blank

    def claim(self, line: int, holes: Holes) -> int:
        return holes

    def clear_of(self, claimed: int, line: int, holes: Holes) -> Holes:
        return holes ^ (holes & claimed)

    def strike(self, line: int, holes: Holes) -> None:
        pass  # The blank is all the filler needed.

    def guess(self, asked: Sequence[Cells]) -> Codes:
        return self._lay(asked, self._blank.copy())


class Diagonals(Layout):
    """Where guesses may not repeat, a line is a rotation of the colours.

    Cells claim their colours as well as their holes, and a matching fills the other holes with
    cells known to be `empty`.
    """

    slope = 1

    def __init__(self, board: Board) -> None:
        super().__init__(board)
        self.empty = np.zeros((board.pegs, board.colours + 1), dtype=np.bool_)

    def line_through(self, hole: int, colour: int) -> int:
        return (colour - 1 - hole) % self.board.colours + 1

    def claim(self, line: int, holes: Holes) -> int:
        return holes | self._rotate(holes, line) << self.board.pegs

    def clear_of(self, claimed: int, line: int, holes: Holes) -> Holes:
        colours = self._rotate(claimed >> self.board.pegs, self.board.colours - line)
        return holes & ~(claimed | colours)

    def strike(self, line: int, holes: Holes) -> None:
        where = indices(holes)
        self.empty[where, (where + (line - 1)) % self.board.colours + 1] = True

    def settle(self, line: int, holes: Holes) -> None:
        super().settle(line, holes)
        # The peg's own cell is marked too. What it scores is known, which is all that matters.
        where = indices(holes)
        self.empty[where] = self.empty[:, self.secret[where]] = True

    def guess(self, asked: Sequence[Cells]) -> Codes | None:
        guess = self._lay(asked, np.zeros_like(self.secret))
        return guess if complete(guess, self.empty) else None

    def _rotate(self, bits: int, by: int) -> int:
        width = self.board.colours
        return (bits << by | bits >> width - by) & ((1 << width) - 1)
