"""Entailment on a board too large to list: each premise is an assumption of one SAT solver."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from itertools import chain

from pysat.card import CardEnc, EncType, ITotalizer
from pysat.solvers import Solver

from common import Board, Deadline, Row, Rule
from csp.explain.entailment import Entailment, Premise
from csp.explain.facts import Fact, possible_facts
from csp.model.cnf import AtMost

_CONFLICTS_AT_ONCE = 2000  # The deadline is checked between such slices.


class BySat(Entailment):
    """Unlike an exported model, it has a literal for every fact and can switch each clue off."""

    def __init__(self, board: Board, deadline: Deadline) -> None:
        super().__init__(board, deadline)
        self._solver, self._literals = Solver("glucose4"), dict[Premise, int]()
        facts = [fact for fact in possible_facts(board) if fact.holds]
        for literal, fact in enumerate(facts, 1):
            self._literals |= {fact: literal, fact.opposite: -literal}
        self._top = len(facts)
        self._pegs, colours = range(1, board.pegs + 1), range(1, board.colours + 1)
        for peg in self._pegs:
            self._bound([self._has(peg, colour) for colour in colours], 1, 1)
        for colour in colours:
            self._count(colour)
        # This follows from the rest, but only by a pigeonhole argument, at which SAT is poor.
        self._bound(
            [self._literals[fact] for fact in facts if not fact.peg], board.pegs, board.pegs
        )

    def consequences(self, premises: Iterable[Premise], among: Sequence[Fact]) -> list[Fact] | None:
        assumed = list(map(self._literal, premises))
        if not self._solve(assumed):
            return None
        found, left = [], self._true(among)
        while left:
            if self._solve([*assumed, -self._literals[left[0]]]):
                left = self._true(left)
            else:
                found.append(left.pop(0))
        return found

    def needed(
        self, fixed: Iterable[Premise], spare: Sequence[Collection[Premise]], goal: Sequence[Fact]
    ) -> list[int]:
        assumed = list(map(self._literal, fixed))
        groups = [list(map(self._literal, group)) for group in spare]
        denials = [[-self._literals[fact]] for fact in goal] or [[]]
        places = list(range(len(spare)))
        for place in range(len(spare)):
            rest = [*assumed, *chain.from_iterable(groups[at] for at in places if at != place)]
            if not any(self._solve(rest + denial) for denial in denials):
                places.remove(place)
        return places

    def _solve(self, assumed: list[int]) -> bool:
        while True:
            self.deadline.check()
            self._solver.conf_budget(_CONFLICTS_AT_ONCE)
            # Unless it expects an interrupt, PySAT takes Ctrl-C and raises an error of its own.
            if (verdict := self._solver.solve_limited(assumed, expect_interrupt=True)) is not None:
                return bool(verdict)

    def _true(self, facts: Sequence[Fact]) -> list[Fact]:
        """Those that hold of the code that was just found."""
        model = self._solver.get_model()
        return [f for f in facts if model[abs(self._literals[f]) - 1] == self._literals[f]]

    def _has(self, peg: int, colour: int) -> int:
        return self._literals[Fact(peg, colour, 1, True)]

    def _count(self, colour: int) -> None:
        """Define the facts about how often `colour` occurs."""
        cells = [self._has(peg, colour) for peg in self._pegs]
        if not self.board.repeats:
            self._bound(cells, 0, 1)
        more, fewer = self._totals(cells), self._totals([-cell for cell in cells])
        for times in self._pegs if self.board.repeats else [1]:
            literal = self._literals[Fact(None, colour, times, True)]
            self._solver.append_formula([[-more[times - 1], literal], [-fewer[-times], -literal]])

    def _totals(self, literals: list[int]) -> list[int]:
        """For each n from 1, a literal that is forced true once n of `literals` are."""
        self.deadline.check()
        with ITotalizer(literals, ubound=len(literals), top_id=self._top) as totalizer:
            self._solver.append_formula(totalizer.cnf.clauses)
            self._top = max(self._top, totalizer.top_id)
            return list(totalizer.rhs)

    def _literal(self, premise: Premise) -> int:
        if premise not in self._literals:
            self._literals[premise] = self._top = switch = self._top + 1
            if isinstance(premise, Row):
                self._score(premise, switch)
            elif isinstance(premise, Rule):
                pegs = [premise.peg] if premise.peg else self._pegs
                cells = [
                    self._has(p, c) for p in pegs for c, n in premise.weights for _ in range(n)
                ]
                self._bound(cells, premise.least, premise.most, switch)
        return self._literals[premise]

    def _score(self, row: Row, switch: int) -> None:
        """The n-th peg of a colour in the guess earns a key peg if the secret has n of it."""
        guess, black, white = row
        blacks = [self._has(peg, colour) for peg, colour in enumerate(guess, 1)]
        facts = (
            Fact(None, c, n + 1, True) for c, used in Counter(guess).items() for n in range(used)
        )
        keys = [self._literals[fact] for fact in facts if fact in self._literals]
        if black is not None:
            self._bound(blacks, black, black, switch)
        if black is not None and white is not None:
            self._bound(keys, black + white, black + white, switch)
        elif white is not None:
            total = white + len(blacks)
            self._bound(keys + [-each for each in blacks], total, total, switch)

    def _bound(self, literals: list[int], least: int, most: int, switch: int | None = None) -> None:
        """Require from `least` to `most` of `literals`, if `switch` is true or not given."""
        unless = [-switch] if switch else []
        for some, bound in (
            (literals, most),
            ([-each for each in literals], len(literals) - least),
        ):
            self.deadline.check()
            if bound < 0:
                self._solver.add_clause(unless)
            elif bound < len(some):
                encoding = getattr(EncType, AtMost(Counter(some), bound).cheapest()[1])
                made = CardEnc.atmost(some, bound, top_id=self._top, encoding=encoding)
                self._solver.append_formula([clause + unless for clause in made.clauses])
                self._top = max(self._top, made.nv)
