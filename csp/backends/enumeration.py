"""Enumeration in NumPy: partial codes grow a peg at a time, and hopeless ones are dropped."""

from collections.abc import Callable, Generator, Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from common import Deadline, History
from common.rules.codes import Codes, to_code
from csp.backends.base import Backend
from csp.explain.closest import Closest

_CELLS_AT_ONCE = 2**20
_CELLS_WAITING = 2**26


class Enumeration(Backend):
    """Gives codes lowest first. It works depth first on batches, so memory stays bounded."""

    name = "enumerate"

    def batches(self, history: History, deadline: Deadline) -> Generator[Codes]:
        for leaves in _Tree(history).leaves(deadline):
            yield leaves.codes

    def count(self, history: History, deadline: Deadline) -> Iterator[int]:
        total = 0
        for leaves in _Tree(history).leaves(deadline, merge=True):
            yield (total := total + leaves.weights.sum())

    def approach(self, history: History, closest: Closest, deadline: Deadline) -> None:
        tree = _Tree(history)
        for leaves in tree.leaves(deadline, slips=lambda: closest.slips):
            wrong = tree.hopeless(leaves.black, leaves.shared, 0)
            slips = wrong.sum(axis=1)
            fewest = np.flatnonzero(slips == slips.min())
            # One code for each different repair.
            repairs = np.hstack([wrong, wrong * leaves.black, wrong * leaves.shared])[fewest]
            for index in fewest[np.sort(_alike(repairs)[0])]:
                deadline.check()
                closest.add(to_code(leaves.codes[index]))


class _Partials(NamedTuple):
    """Partial codes of one length, one a row, with their scores so far against each guess."""

    codes: Codes
    black: NDArray[np.int16]
    shared: NDArray[np.int16]
    counts: NDArray[np.int16]
    weights: NDArray[Any]  # How many partial codes each stands for.

    def take(self, which: Any) -> "_Partials":
        return _Partials(*(part[which] for part in self))

    def merged(self) -> "_Partials":
        """Partial codes with the same scores and counts have the same futures: keep one."""
        firsts, kinds = _alike(np.hstack([self.black, self.shared, self.counts]))
        weights = np.zeros(len(firsts), dtype=object)
        np.add.at(weights, kinds, self.weights)
        return self.take(firsts)._replace(weights=weights)


class _Tree:
    def __init__(self, history: History) -> None:
        self._board = board = history.board
        rows = history.rows
        self._guesses = np.array(history.guesses, dtype=np.int16).reshape(-1, board.pegs).T
        # Where white is not known, what is shared is of no interest and stays at zero.
        self._has_white = np.array([row.white is not None for row in rows], dtype=np.bool_)
        self._guessed = np.zeros((board.colours, len(rows)), dtype=np.int16)
        for colours in self._guesses:
            self._guessed[colours - 1, np.arange(len(rows))] += self._has_white
        self._told_apart = self._guessed.max(axis=1, initial=0 if board.repeats else 1)
        self._black = np.array([row.black or 0 for row in rows], dtype=np.int16)
        self._white = np.array([row.white or 0 for row in rows], dtype=np.int16)
        self._has_black = np.array([row.black is not None for row in rows], dtype=np.bool_)

    def leaves(
        self, deadline: Deadline, slips: Callable[[], int] = lambda: 0, merge: bool = False
    ) -> Iterator[_Partials]:
        """The whole codes that get at most `slips()` rows wrong."""
        pegs, colours, rows = self._board.pegs, self._board.colours, len(self._black)
        cells = min(_CELLS_AT_ONCE, _CELLS_WAITING // pegs)
        step = max(1, cells // (colours * (pegs + colours + rows)))
        codes, black, shared, counts = (
            np.zeros((1, n), np.int16) for n in (0, rows, rows, colours)
        )
        weights = np.ones(1, dtype=object if merge else np.int8)
        stack = [_Partials(codes, black, shared, counts, weights)]
        while stack:
            deadline.check()
            parents = stack.pop()
            if len(parents.codes) > step:
                stack.append(parents.take(slice(step, None)))
            children = self._grow(parents.take(slice(step)), slips())
            if len(children.codes) and children.codes.shape[1] == pegs:
                yield children
            elif len(children.codes):
                stack.append(children.merged() if merge else children)

    def hopeless(self, black: NDArray[Any], shared: NDArray[Any], left: int) -> NDArray[np.bool_]:
        """The rows that `left` more pegs cannot put right."""
        blacks, whites = self._black - black, self._white - (shared - black)
        keys = blacks + whites
        wrong_black = self._has_black & ((blacks < 0) | (blacks > left))
        wrong_white = (abs(whites) > left) | self._has_black & ((keys < 0) | (keys > left))
        return np.asarray(wrong_black | self._has_white & wrong_white)

    def _grow(self, parents: _Partials, slips: int) -> _Partials:
        board, peg = self._board, parents.codes.shape[1]
        colours = np.arange(1, board.colours + 1, dtype=np.int16)
        black = parents.black[:, None] + (self._guesses[peg] == colours[:, None])
        shared = parents.shared[:, None] + (parents.counts[:, :, None] < self._guessed)
        alive = self.hopeless(black, shared, board.pegs - peg - 1).sum(axis=2) <= slips
        if not board.repeats:
            alive &= parents.counts == 0
        parent, colour = np.nonzero(alive)
        codes = np.hstack([parents.codes[parent], colours[colour, None]])
        counts, added = parents.counts[parent], (np.arange(len(parent)), colour)
        counts[added] += counts[added] < self._told_apart[colour]
        return _Partials(codes, black[alive], shared[alive], counts, parents.weights[parent])


def _alike(table: NDArray[Any]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The first of each kind of row in `table`, and each row's kind."""
    rows = np.ascontiguousarray(table).view(f"V{table.shape[1] * table.itemsize}").ravel()
    _, firsts, kinds = np.unique(rows, return_index=True, return_inverse=True)
    return firsts, kinds
