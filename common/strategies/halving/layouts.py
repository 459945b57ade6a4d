"""Ways to put questions into a guess.

A cell is a colour in a hole. A line has one cell in each hole, and is itself a legal guess. There
are as many lines as colours and they share no cell, so each peg of the secret lies on one line.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from common.errors import Contradiction
from common.rules.board import Board
from common.rules.codes import Codes
from common.strategies.halving.matching import complete

Holes = int
"""A set of holes, as the bits of one integer."""


def indices(holes: Holes) -> NDArray[np.intp]:
    octets = np.frombuffer(holes.to_bytes(holes.bit_length() // 8 + 1, "little"), dtype=np.uint8)
    return np.unpackbits(octets, bitorder="little").view(np.bool_).nonzero()[0]


def lowest(holes: Holes, count: int) -> Holes:
    """The first `count` of `holes`, or all if they are fewer."""
    if holes.bit_count() <= count:
        return holes
    return holes & ((1 << int(indices(holes)[count])) - 1)


class Cells(NamedTuple):
    """Some of the cells on one line. Lines are numbered from 1."""

    line: int
    holes: Holes


class Layout(ABC):
    """The lines of a board, and the pegs found so far: `secret` has 0 in the `unsettled` holes."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.secret = np.zeros(board.pegs, dtype=np.int16)
        self.unsettled: Holes = (1 << board.pegs) - 1
        self.found: list[Holes] = [0] * (board.colours + 1)  # By line.
        self._taken = 0  # What the pegs found so far claim.

    @abstractmethod
    def line(self, line: int) -> Codes:
        """A whole line, as a guess."""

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
    def guess(self, asked: Iterable[Cells]) -> Codes | None:
        """A guess of the `asked` cells and of others whose truth is known, if there is one."""

    def possible(self, line: int, holes: Holes) -> Holes:
        """Those of the cells that no peg found so far rules out."""
        return self.clear_of(self._taken, line, holes)

    def settle(self, line: int, holes: Holes) -> None:
        """Learn that each of these cells holds a peg."""
        if self.possible(line, holes) != holes:
            raise Contradiction
        where = indices(holes)
        self.secret[where] = self.line(line)[where]
        self.unsettled &= ~holes
        self.found[line] |= holes
        self._taken |= self.claim(line, holes)

    def _lay(self, asked: Iterable[Cells], guess: Codes) -> Codes:
        for line, holes in asked:
            where = indices(holes)
            guess[where] = self.line(line)[where]
        return guess


class Colours(Layout):
    """Where guesses may repeat, a line is a colour, and one `blank` guess fills the other holes."""

    def __init__(self, board: Board, blank: Codes) -> None:
        super().__init__(board)
        self._blank = blank
        colours = np.arange(board.colours + 1, dtype=np.int16)
        self._lines = np.broadcast_to(colours[:, None], (len(colours), board.pegs))

    def line(self, line: int) -> Codes:
        return self._lines[line]  # type: ignore[no-any-return]

    def claim(self, line: int, holes: Holes) -> int:
        return holes

    def clear_of(self, claimed: int, line: int, holes: Holes) -> Holes:
        return holes & ~claimed

    def strike(self, line: int, holes: Holes) -> None:
        pass  # The blank is all the filler needed.

    def guess(self, asked: Iterable[Cells]) -> Codes:
        return self._lay(asked, self._blank.copy())


class Diagonals(Layout):
    """Where guesses may not repeat, a line is a rotation of the colours.

    Cells claim their colours as well as their holes, and a matching fills the other holes with
    cells known to be `empty`.
    """

    def __init__(self, board: Board) -> None:
        super().__init__(board)
        self.empty = np.zeros((board.pegs, board.colours + 1), dtype=np.bool_)
        self._wheel = np.tile(np.arange(1, board.colours + 1, dtype=np.int16), 2)

    def line(self, line: int) -> Codes:
        return self._wheel[line - 1 :][: self.board.pegs]

    def line_through(self, hole: int, colour: int) -> int:
        return (colour - 1 - hole) % self.board.colours + 1

    def claim(self, line: int, holes: Holes) -> int:
        return holes | self._rotate(holes, line) << self.board.pegs

    def clear_of(self, claimed: int, line: int, holes: Holes) -> Holes:
        colours = self._rotate(claimed >> self.board.pegs, self.board.colours - line)
        return holes & ~(claimed | colours)

    def strike(self, line: int, holes: Holes) -> None:
        where = indices(holes)
        self.empty[where, self.line(line)[where]] = True

    def settle(self, line: int, holes: Holes) -> None:
        super().settle(line, holes)
        # The peg's own cell is marked too. What it scores is known, which is all that matters.
        where = indices(holes)
        self.empty[where] = self.empty[:, self.secret[where]] = True

    def guess(self, asked: Iterable[Cells]) -> Codes | None:
        guess = self._lay(asked, np.zeros_like(self.secret))
        return guess if complete(guess, self.empty) else None

    def _rotate(self, bits: int, by: int) -> int:
        width = self.board.colours
        return (bits << by | bits >> width - by) & ((1 << width) - 1)
