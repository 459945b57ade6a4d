"""The part of a large game that is in play, as a history that any search can take."""

from collections.abc import Iterator

import numpy as np
from numpy.random import Generator

from common.errors import Contradiction
from common.rules.board import Board
from common.rules.codes import UNKNOWN, Codes, colour_counts, to_array, to_code
from common.rules.history import History, Row
from common.scoring.measures import plogp
from common.search.splitting.progress import Progress


class Window:
    """The open holes and the colours in play, which are numbered afresh.

    The first colour may be a blank, which stands for all that have no peg left to find. The last
    may stand for the `others`, which have not been brought in and are never guessed. The rows give
    the known counts, and then what the game's rows say of the open holes.
    """

    def __init__(self, history: History, progress: Progress) -> None:
        board, top = history.board, progress.top
        guesses = to_array(history.guesses, board)
        # A row waits until all its colours are in play. Rows of one colour gave the counts.
        usable = (guesses.max(axis=1) <= top) & (guesses != guesses[:, :1]).any(axis=1)
        self.guesses = guesses[usable]
        self._counts, self._counted = progress.counts, progress.counts != UNKNOWN
        # A hole stays open while it holds part of a row's white count on a colour not yet counted.
        settled = self._counted[progress.pegs] & self._counted[self.guesses].all(axis=0)
        settled &= progress.pegs > 0
        settled[0] &= not settled.all()
        self._closed = np.where(settled, progress.pegs, 0)
        self._left = self._counts - colour_counts(self._closed[None], board)[0]
        self._left[0] = 0
        self._holes, self._top, self._board = np.flatnonzero(~settled), top, board

        colours = np.arange(1, top + 1, dtype=np.int16)
        spent = self._counted[colours] & (self._left[colours] == 0)
        self._colours = np.concatenate((colours[spent][:1], colours[~spent]))
        self.others = board.colours - top
        self._numbers = np.ones(board.colours + 1, dtype=np.int16)
        self._numbers[self._colours] = np.arange(1, len(self._colours) + 1)
        self._numbers[top + 1 :] = len(self._colours) + 1

        self.pegs = np.where(progress.pegs, self._numbers[progress.pegs], 0)[self._holes]
        """Those of the open holes that have settled, and 0 elsewhere."""
        self.palette = np.where(progress.reached[self._holes] | spent[-1], 0, -1)
        self.palette = np.maximum(1, self.palette + len(self._colours))
        """How many of the colours a guess may try in each hole."""

        small = Board(len(self._holes), len(self._colours) + bool(self.others), whites=board.whites)
        rows = [*self._count_rows(small)]
        for at in np.flatnonzero(usable):
            rows += self._rows_of(guesses[at], history.rows[at])
        self.history = History(small)._with(tuple(rows))

    def narrow(self, codes: Codes) -> Codes:
        """Codes of the game as codes of the window."""
        return self._numbers.take(codes.take(self._holes, axis=1))

    def widen(self, codes: Codes, rng: Generator) -> Codes:
        """The reverse. Pegs of the other colours get one of them at random."""
        pegs = self._colours.take(codes - 1, mode="clip")
        if (other := codes > len(self._colours)).any():
            pegs[other] = self._top + 1 + rng.integers(self.others, size=other.sum())
        whole = np.tile(self._closed, (len(codes), 1))
        whole[:, self._holes] = pegs
        return whole

    def probes(self, codes: Codes) -> Codes:
        """Guesses that would prove the pegs of `codes`. The first colour fills the other holes."""
        return np.where(codes > self.palette, 1, codes)

    def doubt(self, codes: Codes) -> float:
        """The entropy of `codes`, hole by hole, in what a guess can ask."""
        asked = np.minimum(codes, self.palette + 1)[:, self.palette > 1]
        return float(-plogp(colour_counts(asked.T, self.history.board) / len(codes)).sum())

    def _count_rows(self, small: Board) -> Iterator[Row]:
        left = self._left[self._counted]
        if (left < 0).any() or left.sum() > small.pegs:
            raise Contradiction
        for number, colour in enumerate(self._colours, 1):
            if self._counted[colour]:
                yield Row(
                    (number,) * small.pegs, int(self._left[colour]), 0 if small.whites else None
                )

    def _rows_of(self, guess: Codes, row: Row) -> list[Row]:
        """What `row` says of the open holes, if anything."""
        counted, part = self._counted, guess[self._holes]
        used, inside = (np.bincount(each, minlength=len(counted)) for each in (guess, part))
        black, white = (row.black or 0) - int((guess == self._closed).sum()), None
        if row.white is not None:
            shared = (row.black or 0) + row.white - np.minimum(used, self._counts)[counted].sum()
            if not 0 <= shared <= used[~counted].sum():
                raise Contradiction
            if used[~counted].any():
                white = int(shared + np.minimum(inside, self._left)[counted].sum() - black)
        live = inside[~counted | (self._left > 0)].sum()
        if not (0 <= black <= live and 0 <= (white or 0) <= live - black):
            raise Contradiction
        return [Row(to_code(self._numbers[part]), black, white)] if live else []
