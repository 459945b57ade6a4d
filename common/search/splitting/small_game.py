"""A few colours to be placed among some holes, as a history that any search can take."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from common.errors import Contradiction
from common.rules.board import Board
from common.rules.codes import Codes, to_code
from common.rules.history import History, Row


class SmallGame:
    """The colours of `group` become 1, 2 and so on, and one more stands for all the others.

    That last colour is never guessed. Where `counts` knows of a colour that is absent from the
    holes, it comes before the last, as a blank. The history starts with a row for each colour's
    count, and the later rows have black counts alone.
    """

    def __init__(
        self, holes: NDArray[np.intp], counts: Mapping[int, int], group: Sequence[int]
    ) -> None:
        self.holes = holes
        blank = [colour for colour, count in counts.items() if not count][:1]
        self.colours = np.array([*group, *blank], dtype=np.int16)
        self.counts = np.array([counts[colour] for colour in self.colours.tolist()])
        rows = [
            Row((at,) * len(holes), count, 0) for at, count in enumerate(self.counts.tolist(), 1)
        ]
        others = self.counts.sum() < len(holes)
        self.history = History(Board(len(holes), len(self.colours) + others), tuple(rows))
        self.found = np.zeros(len(holes), dtype=np.int16)
        """The pegs that are proved, in the large game's colours, and 0 elsewhere."""

    @property
    def over(self) -> bool:
        return bool(np.count_nonzero(self.found) == self.counts.sum())

    @property
    def filler(self) -> int:
        """The colour to put where a code has the last one, in a guess that is to prove the code.

        It is the blank, or else a colour that is placed, or else one that must be proved later.
        """
        unplaced = self.counts - (self.found == self.colours[:, None]).sum(axis=1)
        return 1 + int(unplaced.argmin())

    def add(self, pegs: Codes, black: int) -> None:
        """Take a guess in the large game's colours, and its black count in these holes."""
        if not 0 <= black <= self.counts.sum():
            raise Contradiction
        uses = pegs == self.colours[:, None]
        self.history = self.history.add(to_code(1 + uses.argmax(axis=0)), black)
        # When every peg is hit, a colour that was given no hole to spare is in just those holes.
        if black == self.counts.sum():
            exact = uses[uses.sum(axis=1) == self.counts].any(axis=0)
            self.found[exact] = pegs[exact]
