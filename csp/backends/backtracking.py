"""A model for python-constraint: a variable for each peg. It shares nothing with the others."""

from collections import Counter
from collections.abc import Callable, Generator, Iterator, Sequence
from typing import Any

from constraint import AllDifferentConstraint, BacktrackingSolver, Constraint, Problem

from common import Code, Deadline, History, Row, Rule
from common.rules.codes import Codes, to_array
from csp.backends.base import Backend
from csp.explain.closest import Closest

Placed = dict[int, int]
"""The colours of the pegs chosen so far."""


class Backtracking(Backend):
    name = "constraint"

    def batches(self, history: History, deadline: Deadline) -> Generator[Codes]:
        for code in _solutions(history, lambda: 0, deadline):
            yield to_array([code], history.board)

    def approach(self, history: History, closest: Closest, deadline: Deadline) -> None:
        for code in _solutions(history, lambda: closest.slips, deadline):
            closest.add(code)


def _solutions(history: History, slips: Callable[[], int], deadline: Deadline) -> Iterator[Code]:
    board, problem = history.board, Problem(BacktrackingSolver())
    pegs = list(range(board.pegs))
    problem.addVariables(pegs, list(range(board.colours, 0, -1)))  # The last is tried first.
    if not board.repeats:
        problem.addConstraint(AllDifferentConstraint(), pegs)
    problem.addConstraint(_RowsFit(history.rows, slips, deadline), pegs)
    for rule in history.rules:
        problem.addConstraint(_RuleHolds(rule), pegs if rule.peg is None else [rule.peg - 1])
    for solution in problem.getSolutionIter():
        yield tuple(solution[peg] for peg in pegs)


class _RowsFit(Constraint):  # type: ignore[misc]
    """At most `slips()` rows are wrong. It also minds the deadline, which the library lacks."""

    def __init__(self, rows: Sequence[Row], slips: Callable[[], int], deadline: Deadline) -> None:
        self._rows, self._slips, self._deadline = rows, slips, deadline

    def __call__(
        self, pegs: Sequence[int], domains: Any, placed: Placed, forwardcheck: Any = False
    ) -> bool:
        self._deadline.check()
        spare, held = self._slips(), Counter(placed.values())
        filled = []  # Guesses that have all their black pegs.
        for row in self._rows:
            self._deadline.check()
            black = sum(row.guess[peg] == colour for peg, colour in placed.items())
            shared = sum(min(count, row.guess.count(colour)) for colour, count in held.items())
            if not _reachable(row, black, shared, len(pegs) - len(placed)):
                if (spare := spare - 1) < 0:
                    return False
            elif black == row.black:
                filled.append(row.guess)
        if forwardcheck and spare == 0:
            for peg in set(pegs) - placed.keys():
                for colour in {guess[peg] for guess in filled}.intersection(domains[peg]):
                    domains[peg].hideValue(colour)
                if not domains[peg]:
                    return False
        return True


class _RuleHolds(Constraint):  # type: ignore[misc]
    def __init__(self, rule: Rule) -> None:
        self._rule, self._weights = rule, dict(rule.weights)

    def __call__(
        self, pegs: Sequence[int], domains: Any, placed: Placed, forwardcheck: Any = False
    ) -> bool:
        choices = ([placed[peg]] if peg in placed else domains[peg] for peg in pegs)
        weights = [[self._weights.get(colour, 0) for colour in colours] for colours in choices]
        least, most = sum(map(min, weights)), sum(map(max, weights))
        return bool(least <= self._rule.most and most >= self._rule.least)


def _reachable(row: Row, black: int, shared: int, left: int) -> bool:
    """Whether `left` more pegs could give the row's feedback. Each adds at most one to a score."""
    if row.black is not None and not black <= row.black <= black + left:
        return False
    if row.white is None:
        return True
    if row.black is None:
        return abs(shared - black - row.white) <= left
    return shared <= row.black + row.white <= shared + left
