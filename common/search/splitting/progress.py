"""How far a large game has come: what has been brought into play, and what has settled."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import NDArray

from common.rules.board import Board
from common.rules.codes import UNKNOWN, Codes, colour_counts, given_counts, to_array
from common.rules.history import History
from common.scoring.distance import Floats
from common.scoring.measures import plogp

TURNS_TO_SETTLE = 3
# A colour of fewer bits comes into all holes at once, so that the white key pegs can count it.
_RARE_BITS = 20


@dataclass(frozen=True)
class Progress:
    """A cell is a colour in a hole. Counted colour by colour, the first `cells` are in play.

    The `facts` are each peg's colour and then each colour's count, as the last sample had them. A
    peg of a colour that is not in play has minus the `top`. A fact settles once the samples have
    agreed on it for some `turns`.
    """

    board: Board
    cells: int
    facts: NDArray[np.int16]
    turns: Floats

    @classmethod
    def start(cls, board: Board) -> Self:
        facts = np.zeros(board.pegs + board.colours + 1, np.int16)
        cells = board.pegs + (board.colours > 1)  # One colour alone makes no guess.
        return cls(board, cells, facts, np.zeros(len(facts)))

    @property
    def top(self) -> int:
        """The last colour in play."""
        return -(-self.cells // self.board.pegs)

    @property
    def reached(self) -> NDArray[np.bool_]:
        """The holes in which the `top` colour is in play."""
        return np.arange(self.board.pegs) <= (self.cells - 1) % self.board.pegs

    @property
    def pegs(self) -> Codes:
        """The settled pegs, and 0 elsewhere."""
        return self._settled[: self.board.pegs].clip(0)

    @property
    def counts(self) -> NDArray[np.int16]:
        """The settled counts by colour, and `UNKNOWN` elsewhere."""
        return self._settled[self.board.pegs :]

    @property
    def _settled(self) -> NDArray[np.int16]:
        return np.where(self.turns >= TURNS_TO_SETTLE, self.facts, UNKNOWN)

    def counted(self, history: History) -> Self:
        """With the counts that need no search: those of one-colour rows, and what they leave."""
        board, counts = self.board, self.counts
        for guess, black, _ in history.rows:
            if guess.count(guess[0]) == board.pegs:
                counts[guess[0]] = black or 0
        if board.pegs == board.colours and not board.repeats:
            counts[1:] = 1
        counts[0] = 0
        if len(last := np.flatnonzero(counts == UNKNOWN)) == 1:
            counts[last] = max(0, board.pegs - counts.clip(0).sum())
        facts, turns, known = self.facts.copy(), self.turns.copy(), np.flatnonzero(counts >= 0)
        facts[board.pegs + known], turns[board.pegs + known] = counts[known], np.inf
        return replace(self, facts=facts, turns=turns)

    def proved(self, history: History) -> Self:
        """With the pegs of rows that drew every black key peg that the known counts allow."""
        guesses, counts = to_array(history.guesses, self.board), self.counts
        used = colour_counts(guesses, self.board)
        most = np.where(counts == UNKNOWN, used, np.minimum(used, counts))
        full = most.sum(axis=1) == given_counts(history)[:, 0]
        rows, holes = np.take_along_axis(full[:, None] & (most == used), guesses, axis=1).nonzero()
        facts, turns = self.facts.copy(), self.turns.copy()
        facts[holes], turns[holes] = guesses[rows, holes], np.inf
        return replace(self, facts=facts, turns=turns)

    def after(self, sample: Codes, guesses: Codes, weight: float) -> Self:
        """With what `sample` agrees on, which counts as `weight` turns."""
        board, top = self.board, self.top
        facts = np.hstack((np.where(sample > top, -top, sample), colour_counts(sample, board)))
        agreed = (facts == facts[0]).all(axis=0)
        # Until a row has had a peg of a colour to spare, the search has only guessed its count.
        tested = colour_counts(guesses, board).max(axis=0, initial=0) > facts[0, board.pegs :]
        agreed[board.pegs :] &= tested | (self.counts != UNKNOWN)
        turns = np.where(facts[0] == self.facts, self.turns, 0) + weight
        return replace(self, facts=facts[0], turns=np.where(agreed, turns, 0))

    def doubting(self) -> Self:
        """Without the agreement on facts that have not settled."""
        return replace(self, turns=np.where(self.turns >= TURNS_TO_SETTLE, self.turns, 0))

    def widened(self, more: float, least: float, most: float, last: int | None = None) -> Self:
        """With `more` bits in play, from `least` to `most` in all, and no colour past `last`."""
        bits, pegs = self._bits(), self.board.pegs
        wanted = np.clip(bits[self.cells - 1] + more, least, most)
        cells = int(bits.searchsorted(wanted, side="right"))
        start = max(1, cells // pegs) * pegs
        if bits[: start + pegs][-1] - bits[start - 1] < min(_RARE_BITS, most / 3):
            cells = (cells + pegs // 2) // pegs * pegs
        cells = cells if last is None else min(cells, last * pegs)
        return replace(self, cells=max(cells, self.cells))

    def _bits(self) -> Floats:
        """The bits in play up to each cell, judged by the settled facts alone.

        A cell asks whether its hole has its colour, given that it has none of the earlier ones.
        """
        board, counts = self.board, self.counts[1:]
        unknown = counts == UNKNOWN
        usual = (board.pegs - counts[~unknown].sum()) / max(1, unknown.sum())
        placed = colour_counts(self.pegs[None], board)[0, 1:]
        left = (np.where(unknown, usual, counts) - placed).clip(0)
        onward = left[::-1].cumsum()[::-1]
        share = left / onward.clip(1)
        asked = -(plogp(share) + plogp(1 - share)) * onward / max(1, onward[0])
        bits = asked[:, None] * (self.pegs == 0)
        bits[: self.top] *= self._settled[: board.pegs] != -self.top
        if board.colours > 1:  # The first colour tells nothing until the second joins it.
            bits[:2] = [0 * bits[0], bits[0] + bits[1]]
        total: Floats = bits.cumsum()
        return total
