"""Halving: knowing how many pegs lie in a group of cells, ask how many lie in one half of it."""

import math
from collections import deque
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from common.errors import Contradiction
from common.rules.codes import Codes
from common.search.weighing.scale import Prior, Scale
from common.strategies.halving.layouts import Cells, Holes, Layout, lowest

# A guess runs out of holes before the scale runs out of room. These three share the holes out.
# Asking open questions again in all the holes must add this much variance to the black count.
_PRICE = 0.4
# Where too few holes are free for half of a group, this share of it is still worth asking about.
_LEAST_SHARE = 0.36
# Groups under way at once. With few, the pegs that they find rule out cells of the later ones.
_WAITING = 8


class Group(NamedTuple):
    """Cells of one line, among which lie so many `pegs`."""

    line: int
    holes: Holes
    pegs: int


class Question(NamedTuple):
    """How many of a group's `pegs` lie in the `first` of its two halves?"""

    line: int
    first: Holes
    second: Holes
    pegs: int


class Weighing(NamedTuple):
    """The questions of one guess. A sign of -1 asks for the second half of an open question."""

    signs: dict[Question, int]
    fresh: dict[Question, Prior]


class Placing:
    """Groups wait until a guess has room for a question on them.

    That question stays open on the scale until it is settled, and then leaves two groups.
    """

    def __init__(self, layout: Layout, capacity: int) -> None:
        self._layout, self._capacity = layout, capacity
        self._scale = Scale[Question](capacity)
        self._waiting: list[Group] = []
        self._backlog: deque[Group] = deque()
        self._weighing = Weighing({}, {})
        self._unsettled = layout.unsettled  # As it was when the groups were last narrowed.

    def add(self, line: int, pegs: int) -> None:
        """Learn that so many `pegs` lie on a line."""
        self._backlog += self._undecided(Group(line, (1 << self._layout.board.pegs) - 1, pegs))

    def plan(self) -> Codes | None:
        """A guess whose black count tells something new, unless none can be filled."""
        self._follow_up()
        if not (self._waiting or self._scale.questions):
            return None
        for weighing in self._weighings():
            asked = weighing.signs | dict.fromkeys(weighing.fresh, 1)
            guess = self._layout.guess(self._half(*each) for each in asked.items())
            if guess is not None:
                self._weighing = weighing
                return guess
        return None

    def learn(self, black: int) -> None:
        """Take what the questions of the planned guess scored together."""
        signs, fresh = self._weighing
        for line, first, second, pegs in fresh:
            self._waiting.remove(Group(line, first | second, pegs))
        # The second half holds the group's pegs less those in the first.
        self._scale.weigh(signs, fresh, black - sum(each.pegs for each in signs if signs[each] < 0))

    def reopen(self) -> None:
        """Start again from the groups, because pegs have been found by other means."""
        for line, first, second, pegs in self._scale.questions:
            self._waiting.append(Group(line, first | second, pegs))
        self._scale = Scale(self._capacity)

    def _undecided(self, *groups: Group) -> list[Group]:
        """Strike the empty groups and settle the full ones. Return what is left of the others."""
        layout, undecided = self._layout, []
        for line, holes, pegs in groups:
            pegs -= (holes & layout.found[line]).bit_count()
            holes = layout.possible(line, holes)
            if not 0 <= pegs <= holes.bit_count():
                raise Contradiction
            if pegs == 0:
                layout.strike(line, holes)
            elif pegs == holes.bit_count():
                layout.settle(line, holes)
            else:
                undecided.append(Group(line, holes, pegs))
        return undecided

    def _follow_up(self) -> None:
        """Draw what follows, until nothing does: each peg found rules out cells of other groups."""
        while True:
            for (line, first, second, pegs), answer in self._scale.take_settled().items():
                halves = Group(line, first, answer), Group(line, second, pegs - answer)
                self._waiting += self._undecided(*halves)
            while self._backlog and len(self._waiting) < _WAITING:
                self._waiting += self._undecided(self._backlog.popleft())
            if self._unsettled == self._layout.unsettled:
                return
            self._unsettled = self._layout.unsettled
            self._waiting = self._undecided(*self._waiting)
            self._scale.bound([self._span(each) for each in self._scale.questions])

    def _weighings(self) -> Iterator[Weighing]:
        """The best weighing and then, should no guess hold that, each question on its own."""
        claims = [(self._claim(each, 1), self._claim(each, -1)) for each in self._scale.questions]
        whole = self._layout.claim(1, self._layout.unsettled).bit_count()
        signs = self._scale.choose(claims, _PRICE / whole)
        fresh = self._fresh(sum(self._claim(*each) for each in signs.items()))
        yield Weighing(signs, fresh)
        yield from (Weighing({}, {each: prior}) for each, prior in fresh.items())
        yield from (
            Weighing({each: sign}, {}) for each in self._scale.questions for sign in (1, -1)
        )

    def _fresh(self, claimed: int) -> dict[Question, Prior]:
        """New questions on cells that are not `claimed`, for the densest groups first."""
        layout = self._layout
        fresh: dict[Question, Prior] = {}
        for line, holes, pegs in sorted(self._waiting, key=_cells_a_peg):
            size = holes.bit_count()
            first = lowest(layout.clear_of(claimed, line, holes), size // 2)
            if first.bit_count() >= max(1, int(_LEAST_SHARE * size)):
                prior = _hypergeometric(size, pegs, first.bit_count())
                if self._scale.has_room(fresh, prior):
                    fresh[Question(line, first, holes ^ first, pegs)] = prior
                    claimed |= layout.claim(line, first)
        return fresh

    def _half(self, question: Question, sign: int) -> Cells:
        holes = question.first if sign > 0 else question.second
        return Cells(question.line, self._layout.possible(question.line, holes))

    def _claim(self, question: Question, sign: int) -> int:
        return self._layout.claim(*self._half(question, sign))

    def _span(self, question: Question) -> tuple[int, int]:
        first, second = (self._half(question, sign).holes.bit_count() for sign in (1, -1))
        return question.pegs - second, first


def _cells_a_peg(group: Group) -> float:
    return group.holes.bit_count() / group.pegs


@lru_cache(maxsize=4096)
def _hypergeometric(cells: int, pegs: int, asked: int) -> Prior:
    """How many of `pegs`, spread at random over `cells`, lie among so many `asked` ones."""
    least, most = max(0, pegs - (cells - asked)), min(pegs, asked)
    logs = [
        -sum(math.lgamma(n + 1) for n in (x, asked - x, pegs - x, cells - asked - pegs + x))
        for x in range(least, most + 1)
    ]
    return Prior.from_logs(least, logs)
