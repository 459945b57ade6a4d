"""Which small games to play, and the counting of colours that sets them up."""

import math
from collections.abc import Callable, Iterable

import numpy as np
from numpy.typing import NDArray

from common.errors import Contradiction
from common.rules.board import Board
from common.rules.codes import Codes
from common.search.splitting.small_game import SmallGame
from common.search.weighing.census import Census
from common.search.weighing.inquiry import Inquiry

Holes = NDArray[np.intp]
Counts = dict[int, int]
"""How often colours occur in some holes."""

# With few colours, many pegs hold few bits, but make dense equations that are as hard to search.
_MOST_PEGS = 16


class SplitPlan:
    """Places the rarest colours first, in small games whose answer holds at most `bits`.

    `guess_in(game)` gives the next guess of a small game: one of its colours for each of its holes.
    """

    def __init__(self, board: Board, bits: int, guess_in: Callable[[SmallGame], Codes]) -> None:
        self._bits, self._guess_in, self._whites = bits, guess_in, board.whites
        self._census = Census(board)
        self._frame = np.ones(board.pegs, dtype=np.int16)  # What the holes out of play hold.
        self._placed = np.zeros(board.pegs, dtype=np.bool_)

    def secret(self) -> Inquiry[Codes]:
        """Count colours until they fill a small game, play it, and so on to the last."""
        census, everywhere = self._census, np.arange(len(self._frame))
        while not census.complete:
            holes, counts = self._still_open(everywhere, census.counts)
            group = _group(counts, len(holes), self._bits)
            if group and group != _present(counts):
                yield from self._play(SmallGame(holes, counts, group), 0)
            else:
                yield from census.ask()
        yield from self._place(*self._still_open(everywhere, census.counts), 0)
        return self._frame

    def _place(self, holes: Holes, counts: Counts, elsewhere: int) -> Inquiry[None]:
        """Fill `holes`, while the frame scores `elsewhere` in the other holes that are open."""
        while len(present := _present(counts)) > 1:
            if not (group := _group(counts, len(holes), self._bits)):
                return (yield from self._halve(holes, counts, elsewhere))
            yield from self._play(SmallGame(holes, counts, group), elsewhere)
            holes, counts = self._still_open(holes, counts)
        if sum(counts.values()) != len(holes):
            raise Contradiction
        self._frame[holes], self._placed[holes] = present, True

    def _halve(self, holes: Holes, counts: Counts, elsewhere: int) -> Inquiry[None]:
        """Even the rarest colour is too common for one small game, so count each in two halves."""
        first, second = np.array_split(holes, 2)
        base, *others = _present(counts)
        self._frame[holes] = base
        gains = {base: 0}
        for colour in others:
            black = yield from self._black(first, colour)
            gains[colour] = black - elsewhere - counts[base]
        of_base, odd = divmod(len(first) - sum(gains.values()), len(gains))
        in_first = counts | {colour: of_base + gain for colour, gain in gains.items()}
        in_second = {colour: count - in_first[colour] for colour, count in counts.items()}
        if odd or min(*in_first.values(), *in_second.values()) < 0:
            raise Contradiction
        yield from self._place(first, in_first, elsewhere + in_second[base])
        yield from self._place(second, in_second, elsewhere)

    def _play(self, game: SmallGame, elsewhere: int) -> Inquiry[None]:
        while not game.over:
            pegs = self._guess_in(game)
            game.add(pegs, (yield from self._black(game.holes, pegs)) - elsewhere)
        filled = game.holes[game.found > 0]
        self._frame[filled], self._placed[filled] = game.found[game.found > 0], True

    def _black(self, holes: Holes, pegs: Codes | int) -> Inquiry[int]:
        """Play `pegs` in `holes`. Returns the black count, less that of the pegs already placed.

        Those pegs' holes have nothing more to tell, so the white count uses them to count colours.
        """
        guess = self._frame.copy()
        guess[holes] = pegs
        counting = self._whites and not self._census.complete
        if counting:
            self._census.lay(guess, np.flatnonzero(self._placed))
        feedback = yield guess
        if counting:
            self._census.learn(guess, feedback)
        return feedback.black - int((guess == self._frame)[self._placed].sum())

    def _still_open(self, holes: Holes, counts: Counts) -> tuple[Holes, Counts]:
        """Those of `holes` that are not yet filled, and the `counts` in them."""
        placed = self._frame[holes[self._placed[holes]]].tolist()
        return holes[~self._placed[holes]], counts | dict.fromkeys(placed, 0)


def _present(counts: Counts) -> list[int]:
    """The colours that occur, rarest first."""
    return sorted(filter(counts.__getitem__, counts), key=counts.__getitem__)


def _group(counts: Counts, holes: int, bits: int) -> list[int]:
    """The most colours, rarest first, that make a small game; none if no such game is small."""
    present = _present(counts)
    for size in range(min(len(present), _MOST_PEGS + 1), 0, -1):
        pegs = [counts[colour] for colour in present[:size]]
        # The commonest colour fills the holes that the others leave, at no cost to the search.
        sought = sum(pegs) - (pegs[-1] if sum(pegs) == holes else 0)
        # One colour alone can only be told from a colour that is absent.
        playable = size > 1 or len(present) < len(counts)
        if (
            playable
            and sum(pegs) <= holes
            and sought <= _MOST_PEGS
            and _information(holes, pegs) <= bits
        ):
            return present[:size]
    return []


def _information(holes: int, pegs: Iterable[int]) -> float:
    """The bits in the places of so many `pegs` of each colour."""
    bits = 0.0
    for count in pegs:
        bits, holes = bits + math.log2(math.comb(holes, count)), holes - count
    return bits
