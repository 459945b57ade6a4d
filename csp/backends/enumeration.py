"""Enumeration in NumPy: partial codes grow a peg at a time, and hopeless ones are dropped."""

from collections.abc import Callable, Generator, Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from common import Code, Deadline, History
from common.limits import MAX_ENUMERATION_CELLS
from common.rules.codes import Codes, rule_weights, to_code
from csp.backends.base import Backend
from csp.count.by_stages import Counted, count_by_stages, suits_stages
from csp.count.merging import alike, merged
from csp.explain.closest import Closest

_CELLS_AT_ONCE = 2**20
_CELLS_WAITING = 2**26
_CELLS_TO_FORECAST = 10**7


def enumerable(history: History) -> bool:
    return history.board.pegs * _cells_to_grow(history) <= MAX_ENUMERATION_CELLS


def _cells_to_grow(history: History) -> int:
    """The size of the arrays in which one partial code gets its next peg."""
    pegs, colours = history.board.pegs, history.board.colours
    return colours * (pegs + colours + len(history) + len(history.rules))


class Enumeration(Backend):
    """Gives codes lowest first. It works depth first on batches, so memory stays bounded."""

    name = "enumerate"

    def __init__(self) -> None:
        self._counted: dict[History, Counted | None] = {}

    def by_stages(self, history: History, deadline: Deadline) -> Counted | None:
        """The count by stages, made once, or None where that method does not suit."""
        if not suits_stages(history):
            return None
        if history not in self._counted:
            self._counted[history] = count_by_stages(history, deadline)
        return self._counted[history]

    def batches(self, history: History, deadline: Deadline) -> Generator[Codes]:
        for leaves in _Tree(history).leaves(deadline):
            yield leaves.codes

    def count(self, history: History, deadline: Deadline) -> Iterator[int]:
        if counted := self.by_stages(history, deadline):
            yield counted.total
            return
        total = 0
        for leaves in _Tree(history).leaves(deadline, merge=True):
            yield (total := total + int(leaves.weights.sum()))

    def approach(self, history: History, closest: Closest, deadline: Deadline) -> None:
        tree = _Tree(history)
        for leaves in tree.leaves(deadline, slips=lambda: closest.slips):
            wrong = tree.hopeless(leaves.black, leaves.shared, 0)
            slips = wrong.sum(axis=1)
            fewest = np.flatnonzero(slips == slips.min())
            # One code for each different repair.
            repairs = np.hstack([wrong, wrong * leaves.black, wrong * leaves.shared])[fewest]
            for index in fewest[np.sort(alike(repairs)[0])]:
                deadline.check()
                closest.add(to_code(leaves.codes[index]))


class Forecast(NamedTuple):
    """About how many `partials` enumeration would grow, over how many `cells`, to `leaves` codes.

    `codes` are up to two that fit, if the forecast met any.
    """

    partials: float
    cells: float
    leaves: float
    codes: list[Code]


def forecast(history: History, deadline: Deadline) -> Forecast:
    """Grow a random sample of each level of the tree, in which each stands for those dropped."""
    tree, rng, cells = _Tree(history), np.random.default_rng(0), _cells_to_grow(history)
    width = max(1, _CELLS_TO_FORECAST // (history.board.pegs * cells))
    sample, stands_for, partials = tree.root(np.int8), 1.0, 0.0
    for _ in range(history.board.pegs):
        deadline.check()
        partials += stands_for * len(sample.codes)
        if (size := len((sample := tree.grow(sample, 0)).codes)) > width:
            sample = sample.take(rng.choice(size, width, replace=False))
            stands_for = min(stands_for * size / width, 1e100)
    codes = list(map(to_code, sample.codes[:2]))
    return Forecast(partials, partials * cells, stands_for * len(sample.codes), codes)


class _Partials(NamedTuple):
    """Partial codes of one length, one a row, with their scores so far against each guess."""

    codes: Codes
    black: NDArray[np.int16]
    shared: NDArray[np.int16]
    counts: NDArray[np.int16]
    sums: NDArray[np.int32]  # Those that the rules bound.
    weights: NDArray[Any]  # How many partial codes each stands for.

    def take(self, which: Any) -> "_Partials":
        return _Partials(*(part[which] for part in self))

    def merged(self) -> "_Partials":
        """Partial codes with the same scores and counts have the same futures: keep one."""
        state: list[NDArray[Any]] = [self.black, self.shared, self.counts]
        if self.sums.size:  # Even an empty one would widen the others to its type.
            state.append(self.sums)
        firsts, weights = merged(np.hstack(state), self.weights)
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
        self._rules, self._cells_to_grow = _Rules(history), _cells_to_grow(history)

    def root(self, weight: type) -> _Partials:
        """The code with no pegs yet."""
        widths = 0, len(self._black), len(self._black), self._board.colours
        codes, black, shared, counts = (np.zeros((1, width), np.int16) for width in widths)
        return _Partials(codes, black, shared, counts, self._rules.no_sums, np.ones(1, weight))

    def leaves(
        self, deadline: Deadline, slips: Callable[[], int] = lambda: 0, merge: bool = False
    ) -> Iterator[_Partials]:
        """The whole codes that get at most `slips()` rows wrong.

        With `merge`, an empty batch says that a level was too wide to merge at once.
        """
        pegs = self._board.pegs
        step = max(1, min(_CELLS_AT_ONCE, _CELLS_WAITING // pegs) // self._cells_to_grow)
        stack = [self.root(object if merge else np.int8)]
        while stack:
            deadline.check()
            parents = stack.pop()
            if len(parents.codes) > step:
                stack.append(parents.take(slice(step, None)))
                if merge:
                    yield parents.take(slice(0))
            children = self.grow(parents.take(slice(step)), slips())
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

    def grow(self, parents: _Partials, slips: int) -> _Partials:
        board, peg = self._board, parents.codes.shape[1]
        colours = np.arange(1, board.colours + 1, dtype=np.int16)
        black = parents.black[:, None] + (self._guesses[peg] == colours[:, None])
        shared = parents.shared[:, None] + (parents.counts[:, :, None] < self._guessed)
        alive = self.hopeless(black, shared, board.pegs - peg - 1).sum(axis=2) <= slips
        if not board.repeats:
            alive &= parents.counts == 0
        sums = parents.sums[:, None] + self._rules.gains(peg)
        if len(self._rules):
            alive &= self._rules.within_reach(sums, peg)
        parent, colour = np.nonzero(alive)
        codes = np.hstack([parents.codes[parent], colours[colour, None]])
        counts, added = parents.counts[parent], (np.arange(len(parent)), colour)
        counts[added] += counts[added] < self._told_apart[colour]
        weights = parents.weights[parent]
        return _Partials(codes, black[alive], shared[alive], counts, sums[alive], weights)


class _Rules:
    """The sums that the rules bound, a rule to a column. Pegs count from 0."""

    def __init__(self, history: History) -> None:
        board, rules = history.board, history.rules
        weights = [rule_weights(rule, board) for rule in rules]
        self._weights = np.array(weights, dtype=np.int32).reshape(-1, board.colours).T
        pegs = np.array([rule.peg or 0 for rule in rules])
        self._weighed = (pegs == 0) | (pegs == np.arange(1, board.pegs + 1)[:, None])
        later = self._weighed.sum(axis=0) - self._weighed.cumsum(axis=0)
        self._least = [rule.least for rule in rules] - later * self._weights.max(axis=0)
        self._most = [rule.most for rule in rules] - later * self._weights.min(axis=0)
        self.no_sums = np.zeros((1, len(rules)), dtype=np.int32)

    def __len__(self) -> int:
        return self.no_sums.size

    def gains(self, peg: int) -> NDArray[np.int32]:
        return np.asarray(self._weights * self._weighed[peg])

    def within_reach(self, sums: NDArray[np.int32], peg: int) -> NDArray[np.bool_]:
        """Whether the pegs after `peg` could bring every sum within its bounds."""
        return np.asarray(((self._least[peg] <= sums) & (sums <= self._most[peg])).all(axis=-1))
