"""One game's luck, row by row, from the codes that fitted before each row.

Few codes are listed. Many are stood for by an exactly uniform sample, with the secret put among
them: it is one more uniform draw, so nothing sets it apart and its luck averages to zero at any
size of sample. Which of the two a row gets, and how much work, depends on earlier rows alone.
"""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from common import Board, Code, History, Row
from common.compiled.memory import VECTOR_BYTES
from common.compiled.splitmix import stream_from
from common.rules.codes import Codes, all_codes, to_array
from common.search.listing.arrangements import count_arrangements
from common.search.listing.multisets import all_multisets, could_fit
from runs.analysis.luck.fitting import Hits, draw_fitting, list_fitting
from runs.analysis.luck.value import row_luck
from runs.analysis.luck.weights import TERMS

_SAMPLE = 4096
_LISTED = 65_536

Multisets = tuple[Codes, NDArray[np.float64]]
"""With the number of arrangements of each."""


def game_luck(
    history: History, seed: int, drawn: int = _SAMPLE, most_listed: int = _LISTED
) -> NDArray[np.float64]:
    """The luck of a game that was won, in each of V's terms.

    Past `most_listed` codes, `seed` chooses samples of up to `drawn`.
    """
    board, guesses = history.board, to_array(history.guesses, history.board)
    finder, rules = Finder(board, history.rows[-1].guess, seed), (board.colours, board.whites)
    listed, luck = None, np.zeros(TERMS)
    for guess, row in zip(guesses[:, None], history.rows, strict=True):
        feedback = (row.black or 0) * (board.pegs + 1) + (row.white or 0)
        if listed is None:
            listed = finder.listing(most_listed)
        if listed is None:
            sample, stands_for = finder.sample(drawn)
            terms, part = row_luck(guess, feedback, sample, stands_for, *rules)
            finder.add(row, len(part) * stands_for)
        else:
            terms, listed = row_luck(guess, feedback, listed, 1.0, *rules)
        luck += terms
    return luck


def warm_up() -> None:
    """Compile the kernels, on a game whose first row is sampled and whose second is listed."""
    game_luck(History(Board(2, 2)).add((1, 2), 0, 2).add((2, 1), 2, 0), 0, drawn=1, most_listed=3)


class Finder:
    """The codes that fit the rows so far, as arrangements of the multisets that do."""

    def __init__(self, board: Board, secret: Code, seed: int) -> None:
        self._board, self._secret, self._rng = board, secret, np.random.default_rng(seed)
        self._multisets, self._arrangements = _all_multisets(board)
        self._hits: Hits = np.zeros((board.pegs * (board.colours + 1) + 1, VECTOR_BYTES), np.uint8)
        self._rows, self._size = 0, float(board.size)
        self._work = int(700 * board.size ** (1 / 3))

    def add(self, row: Row, size: float) -> None:
        """Take in a row, which leaves about `size` codes."""
        board, self._size = self._board, size
        if self._rows < VECTOR_BYTES:
            self._hits[np.arange(board.pegs) * (board.colours + 1) + row.guess, self._rows] = 1
            self._hits[-1, self._rows] = row.black or 0
        if board.whites and not self._rows:
            keys = (row.black or 0) + (row.white or 0)
            self._multisets, self._arrangements = _opened(board, tuple(sorted(row.guess)), keys)
        elif board.whites:
            self._multisets, self._arrangements = _kept(self._multisets, self._arrangements, row)
        self._rows += 1

    def listing(self, most: int = _LISTED) -> Codes | None:
        """All the codes, if they are few and can be found."""
        if not self._rows:
            return _all_codes(self._board) if self._size <= min(most, _SAMPLE) else None
        if self._rows > VECTOR_BYTES or self._size > most:
            return None
        codes = list_fitting(self._multisets, self._hits, 2 * most, 40 * self._work)
        return codes if len(codes) else None

    def sample(self, wanted: int = _SAMPLE) -> tuple[Codes, float]:
        """Some of the codes, the secret too, and how many each stands for."""
        work = self._work if self._rows <= VECTOR_BYTES else 0  # The secret alone has no luck.
        edges, stream = self._arrangements.cumsum(), stream_from(self._rng)
        drawn, tries = draw_fitting(self._multisets, edges, self._hits, wanted, work, stream)
        codes = np.insert(drawn, self._rng.integers(len(drawn) + 1), self._secret, axis=0)
        return codes, max(1.0, edges[-1] / (tries + 1))


_all_codes = lru_cache(maxsize=1)(all_codes)


@lru_cache(maxsize=1)
def _all_multisets(board: Board) -> Multisets:
    return all_multisets(board), count_arrangements(all_multisets(board))


@lru_cache(maxsize=16)
def _opened(board: Board, colours: Code, keys: int) -> Multisets:
    """What a first row leaves, which depends on neither its order nor the colours of its keys."""
    return _kept(*_all_multisets(board), Row(colours, 0, keys))


def _kept(multisets: Codes, arrangements: NDArray[np.float64], row: Row) -> Multisets:
    kept = np.flatnonzero(could_fit(multisets, row))
    return multisets.take(kept, axis=0), arrangements[kept]
