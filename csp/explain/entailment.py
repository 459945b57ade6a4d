"""What follows from some rows, rules and facts, and how sets of codes tell it."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache, reduce
from itertools import accumulate
from operator import and_

import numpy as np
from numpy.typing import NDArray

from common import Board, Deadline, History, Row, Rule
from common.rules.codes import all_codes, fits_row, rule_errors
from csp.explain.facts import Fact, possible_facts

Premise = Row | Rule | Fact
Set = NDArray[np.uint64]

_MOST_BITS = 2**28  # In the sets of all the facts of a board.
_CLUES_KEPT = 256
_WORDS_SAMPLED = 64


class Entailment(ABC):
    """Every method raises `OutOfTime` once the deadline has passed."""

    def __init__(self, board: Board, deadline: Deadline) -> None:
        self.board, self.deadline = board, deadline

    @abstractmethod
    def consequences(self, premises: Iterable[Premise], among: Sequence[Fact]) -> list[Fact] | None:
        """Those facts `among` these that follow, or None if no code keeps the `premises`."""

    @abstractmethod
    def needed(
        self, fixed: Iterable[Premise], spare: Sequence[Collection[Premise]], goal: Sequence[Fact]
    ) -> list[int]:
        """The places of the groups in `spare` that stay if each in turn is dropped where it can be.

        With `fixed` they still give all of `goal` or, if that is empty, a contradiction.
        """


def is_small(board: Board) -> bool:
    """Whether `BySets` can hold the board."""
    return board.size * 2 * board.pegs * board.colours <= _MOST_BITS


class BySets(Entailment):
    """The codes that keep a premise are a set, with a bit for each code of the board."""

    def __init__(self, board: Board, deadline: Deadline) -> None:
        super().__init__(board, deadline)
        self._codes = np.asfortranarray(all_codes(board))
        self._all = _packed(np.ones(board.size, np.bool_))
        self._places = {fact: place for place, fact in enumerate(possible_facts(board))}
        self._breaking = np.empty((len(self._places), len(self._all)), np.uint64)
        for fact, place in self._places.items():
            if fact.holds:
                self._breaking[self._places[fact.opposite]] = keeping = self._listed(fact)
                self._breaking[place] = self._all & ~keeping
        self._keeping_clue = lru_cache(_CLUES_KEPT)(self._listed)

    def consequences(self, premises: Iterable[Premise], among: Sequence[Fact]) -> list[Fact] | None:
        codes = self._keeping(premises)
        if not len(words := np.flatnonzero(codes != 0)):
            return None
        # A few of the codes refute most facts, which spares a pass over all for each of those.
        places, some = [self._places[f] for f in among], words[:: 1 + len(words) // _WORDS_SAMPLED]
        refuted = np.bitwise_or.reduce(self._breaking.take(some, axis=1) & codes[some], 1).tolist()
        return [
            fact
            for fact, place in zip(among, places, strict=True)
            if not (refuted[place] or (self._breaking[place] & codes).max())
        ]

    def needed(
        self, fixed: Iterable[Premise], spare: Sequence[Collection[Premise]], goal: Sequence[Fact]
    ) -> list[int]:
        against = self._keeping(fixed) & (~self._keeping(goal) if goal else self._all)
        self.deadline.check()
        groups = [reduce(and_, map(self._set, group)) for group in spare]
        # For each group, the counterexamples that the groups after it do not rule out.
        survivors = list(accumulate(reversed(groups[1:]), and_, initial=against))
        places, kept = [], self._all
        for place, group in enumerate(groups):
            if (survivors.pop() & kept).max():
                places.append(place)
                kept = kept & group
        return places

    def count(self, premises: Iterable[Premise]) -> int:
        return int(np.bitwise_count(self._keeping(premises)).sum())

    def most_even(self, premises: Iterable[Premise], facts: Sequence[Fact]) -> Fact:
        """Of `facts`, the one that comes nearest to halving the codes that keep `premises`."""
        words = np.flatnonzero((codes := self._keeping(premises)) != 0)
        breaking = self._breaking.take(words, axis=1)[[self._places[fact] for fact in facts]]
        counts = np.bitwise_count(breaking & codes[words]).sum(axis=1)
        return facts[int(abs(counts - np.bitwise_count(codes).sum() / 2).argmin())]

    def _keeping(self, premises: Iterable[Premise]) -> Set:
        self.deadline.check()
        return reduce(and_, map(self._set, premises), self._all)

    def _set(self, premise: Premise) -> Set:
        if isinstance(premise, Fact):
            # A fact and its opposite are neighbours.
            return np.asarray(self._breaking[self._places[premise] ^ 1])
        return self._keeping_clue(premise)

    def _listed(self, premise: Premise) -> Set:
        self.deadline.check()
        if isinstance(premise, Row):
            return _packed(fits_row(self._codes, premise))
        if isinstance(premise, Rule):
            return _packed(rule_errors(self._codes, History(self.board, (), (premise,))) == 0)
        pegs = self._codes[:, premise.peg - 1, None] if premise.peg else self._codes
        return _packed((pegs == premise.colour).sum(axis=1, dtype=np.int16) >= premise.times)


def _packed(keeps: NDArray[np.bool_]) -> Set:
    return np.packbits(np.pad(keeps, (0, -len(keeps) % 64))).view(np.uint64)
