"""An exact count that lists no codes: dynamic programming over the colours.

Choosing how often each colour occurs settles black plus white, and a multinomial coefficient
counts the orders. What that misses are the special cells, which score a black or are closed. They
are put right by inclusion and exclusion: a special cell is an ordinary cell, plus itself, less an
ordinary cell. So each colour first pins some pegs to its special cells, with either sign, and then
takes some loose pegs. Pegs that nothing tells apart are chosen by binomials, and colours that
nothing tells apart are taken as one.

It suits one row on a large board, or a few pegs with very many colours.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from math import comb, perm
from operator import add, le
from typing import NamedTuple

import numpy as np

from common import Deadline, History
from common.rules.codes import rule_weights
from csp.model.domains import open_cells

Totals = tuple[int, ...]
"""Each row's blacks, then each row's black plus white, then the sums that the rules bound."""


class _Kind(NamedTuple):
    """Colours that nothing tells apart. A guessed colour is a kind of its own."""

    cells: tuple[tuple[int, Totals | None], ...]  # A group of pegs, and its gain; None if closed.
    guessed: tuple[int, ...]  # In each row.
    weights: tuple[int, ...]  # In each rule.
    colour: int | None  # If it is guessed: each such colour earns its key pegs by itself.


class _State(NamedTuple):
    unpinned: tuple[int, ...]  # In each group of pegs that a later colour can still pin.
    pinned: int
    totals: Totals


Ways = defaultdict[_State, Counter[int]]
"""For each state and number of loose pegs, the signed number of ways to get there."""


class TooMuchWork(Exception):
    """The count would take more steps than it was allowed."""


def count_by_colours(history: History, steps: int, deadline: Deadline) -> int:
    """The number of codes that fit. Raises `TooMuchWork` once it expects over `steps` steps."""
    return _Count(history, steps, deadline).run()


class _Count:
    def __init__(self, history: History, steps: int, deadline: Deadline) -> None:
        self._board, self._steps, self._deadline = history.board, steps, deadline
        # Closed cells say all that a row without key pegs, or a rule about one peg, has to say.
        self._rows = [row for row in history.rows if row[1:] not in ((0, 0), (0, None))]
        self._rules = [rule for rule in history.rules if rule.peg is None and rule.most]
        self._spend(self._board.pegs * self._board.colours * (len(self._rows) + 1) // 10)
        self._groups, self._kinds = self._classify(history)
        pegs = self._board.pegs
        blacks = [(0, pegs) if b is None else (b, b) for _, b, _ in self._rows]
        keys = [(0, pegs) if b is None or w is None else (b + w, b + w) for _, b, w in self._rows]
        bounds = [*blacks, *keys, *((rule.least, rule.most) for rule in self._rules)]
        self._least, self._most = [least for least, _ in bounds], [most for _, most in bounds]

    def run(self) -> int:
        ways: Ways = defaultdict(Counter)
        ways[_State(self._groups, 0, (0,) * len(self._most))][0] = 1
        kinds = list(self._kinds)
        for done, kind in enumerate(kinds, 1):
            before, later = self._steps, kinds[done:]
            ways = self._place(ways, kind, later)
            if (before - self._steps) * len(later) > self._steps:
                raise TooMuchWork
        pegs = self._board.pegs
        return sum(
            loose[pegs - state.pinned] for state, loose in ways.items() if self._fits(state.totals)
        )

    def _classify(self, history: History) -> tuple[tuple[int, ...], Counter[_Kind]]:
        """The size of each group of alike pegs, and the number of colours of each kind."""
        board, cells = self._board, open_cells(history)
        guesses = np.array([row.guess for row in self._rows], int).reshape(-1, board.pegs).T
        _, firsts, sizes = np.unique(
            np.hstack([guesses, np.packbits(cells, axis=1)]),
            axis=0,
            return_index=True,
            return_counts=True,
        )
        weights = [rule_weights(rule, board) for rule in self._rules]
        others = (0,) * (len(self._rows) + len(self._rules))
        kinds: Counter[_Kind] = Counter()
        for colour in np.flatnonzero(cells.any(axis=0)):
            self._deadline.check()
            hits, is_open = guesses == colour + 1, cells[firsts, colour]
            special = tuple(
                (group, (*hits[firsts[group]].tolist(), *others) if is_open[group] else None)
                for group in np.flatnonzero(hits[firsts].any(axis=1) | ~is_open).tolist()
            )
            guessed = tuple(hits.sum(axis=0).tolist())
            weighs = tuple(int(each[colour]) for each in weights)
            kinds[_Kind(special, guessed, weighs, int(colour) if any(guessed) else None)] += 1
        # The colours of one row come together, so that its total is soon settled. The colours
        # that are in none come last, when only one number of loose pegs is left to try.
        order = sorted(kinds, key=lambda kind: [not used for used in kind.guessed])
        return tuple(sizes.tolist()), Counter({kind: kinds[kind] for kind in order})

    def _place(self, ways: Ways, kind: _Kind, later: list[_Kind]) -> Ways:
        """The ways after `kind` has taken its pegs."""
        pegs, colours, repeats = self._board.pegs, self._kinds[kind], self._board.repeats
        most = pegs if repeats else min(pegs, colours)
        gains = [self._gain(kind, count) for count in range(most + 1)]
        namings = [colours**n if repeats else perm(colours, n) for n in range(most + 1)]
        needed = [least - gain for least, gain in zip(self._least, self._reach(later), strict=True)]
        pinnable = {group for each in later for group, _ in each.cells}
        after: Ways = defaultdict(Counter)
        for state, loose in ways.items():
            for (unpinned, pinned, totals), signed in self._pinnings(state, kind.cells, most):
                unpinned = tuple(n if at in pinnable else 0 for at, n in enumerate(unpinned))
                own, room = pinned - state.pinned, pegs - pinned
                counts = range(own, min(most, own + room - min(loose)) + 1)
                for count in counts if later else {own + room - had for had in loose} & {*counts}:
                    self._spend(len(loose) + len(totals) + len(unpinned) // 4)
                    reached = tuple(map(add, totals, gains[count]))
                    if all(map(le, needed, reached)) and all(map(le, reached, self._most)):
                        into, new = after[_State(unpinned, pinned, reached)], count - own
                        factor = signed * namings[count]
                        for had, number in loose.items():
                            if had + new <= room:
                                into[had + new] += number * factor * comb(had + new, new)
        return after

    def _pinnings(
        self, state: _State, cells: tuple[tuple[int, Totals | None], ...], most: int
    ) -> list[tuple[_State, int]]:
        """Each way to pin at most `most` more pegs to `cells`, with its signed multiplicity."""
        ways = {state: 1}
        for group, gain in cells:
            more: Counter[_State] = Counter()
            for before, number in ways.items():
                spare = most - (before.pinned - state.pinned)
                for after, signed in self._pin(before, group, gain, spare):
                    more[after] += number * signed
            ways = more
        return [(after, number) for after, number in ways.items() if number]

    def _pin(
        self, state: _State, group: int, gain: Totals | None, most: int
    ) -> Iterator[tuple[_State, int]]:
        """Of the pegs pinned, `real` have the cell itself and the rest the cell to subtract."""
        unpinned, pinned, totals = state
        size = unpinned[group]
        for real in range(min(size, most) + 1 if gain else 1):
            if real and gain and not all(map(le, totals := (*map(add, totals, gain),), self._most)):
                return
            for pins in range(real, min(size, most) + 1):
                self._spend(len(totals) + len(unpinned) // 4 + 10)
                left = (*unpinned[:group], size - pins, *unpinned[group + 1 :])
                signed = comb(size, pins) * comb(pins, real) * (-1) ** (pins - real)
                yield _State(left, pinned + pins, totals), signed

    def _gain(self, kind: _Kind, count: int) -> Totals:
        """What `count` pegs of `kind` add to the totals, wherever they are."""
        rows = zip(self._rows, kind.guessed, strict=True)
        keys = (0 if row.white is None else min(count, used) for row, used in rows)
        return (*[0] * len(self._rows), *keys, *(count * weight for weight in kind.weights))

    def _reach(self, kinds: list[_Kind]) -> list[int]:
        """At least as much as `kinds` can add to each total."""
        self._spend(len(kinds) * len(self._most))
        guessed = [sum(kind.guessed[row] for kind in kinds) for row in range(len(self._rows))]
        weights = [sum(kind.weights[at] for kind in kinds) for at in range(len(self._rules))]
        return [*guessed, *guessed, *(weight * self._board.pegs for weight in weights)]

    def _fits(self, totals: Totals) -> bool:
        """The bounds on the totals leave open only a white count that was given alone."""
        scores = zip(self._rows, totals, totals[len(self._rows) :], strict=False)
        return all(row.white in (None, keys - black) for row, black, keys in scores)

    def _spend(self, steps: int) -> None:
        self._deadline.check()
        self._steps -= steps
        if self._steps < 0:
            raise TooMuchWork
