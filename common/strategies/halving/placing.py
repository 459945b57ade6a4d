"""Halving: knowing how many pegs lie in a group of cells, ask how many lie in one half of it."""

from collections import deque
from collections.abc import Iterator
from functools import lru_cache
from math import lgamma
from typing import NamedTuple

from common.errors import Contradiction
from common.rules.codes import Codes
from common.strategies.halving.layouts import Cells, Holes, Layout, lowest
from common.strategies.halving.weighing.scale import Prior, Scale, pack_claims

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


class Question:
    """How many of a group's `pegs` lie in the `first` of its two halves?"""

    def __init__(self, layout: Layout, group: Group, first: Holes) -> None:
        self.line, holes, self.pegs = group
        self.first, self.second = first, holes ^ first
        self.narrow(layout)

    def narrow(self, layout: Layout) -> None:
        """Drop the cells that are ruled out, and note what the halves claim and can hold."""
        self.first = first = layout.possible(self.line, self.first)
        self.second = second = layout.possible(self.line, self.second)
        self.claims = layout.claim(self.line, first), layout.claim(self.line, second)
        self.packed = pack_claims(*self.claims, layout.claim_bits)
        self.claimed = self.claims[0] | self.claims[1]
        self.span = self.pegs - second.bit_count(), first.bit_count()

    @property
    def group(self) -> Group:
        return Group(self.line, self.first | self.second, self.pegs)

    def half(self, sign: int) -> Cells:
        return self.line, self.first if sign > 0 else self.second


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
            guess = self._layout.guess([each.half(sign) for each, sign in asked.items()])
            if guess is not None:
                self._weighing = weighing
                return guess
        return None

    def learn(self, black: int) -> None:
        """Take what the questions of the planned guess scored together."""
        signs, fresh = self._weighing
        for question in fresh:
            self._waiting.remove(question.group)
        # The second half holds the group's pegs less those in the first.
        self._scale.weigh(signs, fresh, black - sum(each.pegs for each in signs if signs[each] < 0))

    def reopen(self) -> None:
        """Start again from the groups, because pegs have been found by other means."""
        self._waiting += [each.group for each in self._scale.questions]
        self._scale = Scale(self._capacity)

    def _undecided(self, *groups: Group) -> list[Group]:
        """Strike the empty groups and settle the full ones. Return what is left of the others."""
        layout, undecided = self._layout, []
        for group in groups:
            line, holes, pegs = group
            pegs -= (holes & layout.found[line]).bit_count()
            holes = layout.possible(line, holes)
            if 0 < pegs < holes.bit_count():
                undecided.append(group if holes == group.holes else Group(line, holes, pegs))
            elif pegs == 0:
                layout.strike(line, holes)
            elif pegs == holes.bit_count():
                layout.settle(line, holes)
            else:
                raise Contradiction
        return undecided

    def _follow_up(self) -> None:
        """Draw what follows, until nothing does: each peg found rules out cells of other groups."""
        while True:
            for each, answer in self._scale.take_settled().items():
                first = Group(each.line, each.first, answer)
                second = Group(each.line, each.second, each.pegs - answer)
                self._waiting += self._undecided(first, second)
            while self._backlog and len(self._waiting) < _WAITING:
                self._waiting += self._undecided(self._backlog.popleft())
            if self._unsettled == self._layout.unsettled:
                return
            self._unsettled = self._layout.unsettled
            self._waiting = self._undecided(*self._waiting)
            for question in self._scale.questions:
                if question.claimed & self._layout.taken:
                    question.narrow(self._layout)
            self._scale.bound([each.span for each in self._scale.questions])

    def _weighings(self) -> Iterator[Weighing]:
        """The best weighing and then, should no guess hold that, each question on its own."""
        whole = self._layout.claim(1, self._layout.unsettled).bit_count()
        signs = self._scale.choose([each.packed for each in self._scale.questions], _PRICE / whole)
        fresh = self._fresh(sum(each.claims[sign < 0] for each, sign in signs.items()))
        yield Weighing(signs, fresh)
        yield from (Weighing({}, {each: prior}) for each, prior in fresh.items())
        yield from (
            Weighing({each: sign}, {}) for each in self._scale.questions for sign in (1, -1)
        )

    def _fresh(self, claimed: int) -> dict[Question, Prior]:
        """New questions on cells that are not `claimed`, for the densest groups first."""
        layout = self._layout
        fresh: dict[Question, Prior] = {}
        for group in sorted(self._waiting, key=_cells_a_peg):
            size, free = group.holes.bit_count(), layout.clear_of(claimed, group.line, group.holes)
            asked = min(free.bit_count(), size // 2)
            if asked >= max(1, int(_LEAST_SHARE * size)):
                prior = _hypergeometric(size, group.pegs, asked)
                if self._scale.has_room(fresh, prior):
                    question = Question(layout, group, lowest(free, asked))
                    fresh[question] = prior
                    claimed |= question.claims[0]
                    if not self._scale.has_room(fresh, _hypergeometric(2, 1, 1)):
                        break  # No question has fewer answers than that.
        return fresh


def _cells_a_peg(group: Group) -> float:
    return group.holes.bit_count() / group.pegs


@lru_cache(maxsize=4096)
def _hypergeometric(cells: int, pegs: int, asked: int) -> Prior:
    """How many of `pegs`, spread at random over `cells`, lie among so many `asked` ones."""
    least, most = max(0, pegs - (cells - asked)), min(pegs, asked)
    rest = cells - asked - pegs
    logs = [
        -(lgamma(x + 1) + lgamma(asked - x + 1) + lgamma(pegs - x + 1) + lgamma(rest + x + 1))
        for x in range(least, most + 1)
    ]
    return Prior.from_logs(least, logs)
