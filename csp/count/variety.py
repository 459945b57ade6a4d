"""What holds of every code that fits, gathered from the codes that a back end finds."""

import numpy as np

from common import Board
from common.rules.codes import Codes
from csp.answer import Certain


class Variety:
    """The colours seen on each peg, and the least and the most of each colour in one code."""

    def __init__(self, board: Board) -> None:
        self.cells = np.zeros((board.pegs, board.colours), dtype=np.bool_)
        self.least = np.full(board.colours, board.pegs)
        self.most = np.zeros(board.colours, dtype=np.int64)

    def add(self, codes: Codes) -> None:
        pegs, colours = self.cells.shape
        self.cells[np.arange(pegs), codes - 1] = True
        slots = (codes - 1 + colours * np.arange(len(codes))[:, None]).ravel()
        counts = np.bincount(slots, minlength=len(codes) * colours).reshape(-1, colours)
        self.least = np.minimum(self.least, counts.min(axis=0))
        self.most = np.maximum(self.most, counts.max(axis=0))

    def spans(self) -> list[tuple[int, int]]:
        return list(zip(self.least.tolist(), self.most.tolist(), strict=True))

    def certain(self) -> Certain:
        """What holds of all the codes that fit, provided that none would add anything."""
        pegs = [(np.flatnonzero(seen) + 1).tolist() for seen in self.cells]
        return Certain(pegs, self.spans())
