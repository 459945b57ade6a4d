"""Why a deduction from several clues holds: suppose otherwise, and take the clues one at a time."""

from functools import cache
from typing import NamedTuple

from csp.explain.deduction import Clues, Deducer, Deduction
from csp.explain.entailment import BySets
from csp.explain.facts import Fact

_MOST_LINES = 30  # A longer argument helps nobody.
_MOST_ROUNDS = 4


class Refutation(NamedTuple):
    """If `supposed`, a `chain` that ends in a contradiction, or else in two `cases`."""

    supposed: Fact
    chain: list[Deduction]
    cases: list["Refutation"]

    @property
    def lines(self) -> int:
        return len(self.chain) + sum(case.lines for case in self.cases)


class Arguer(Deducer):
    """Prefers, of the deductions from several clues, those that have a short argument."""

    logic: BySets

    def __init__(self, logic: BySets) -> None:
        super().__init__(logic)
        self._plain = Deducer(logic)
        self._rounds = cache(self._rounds_to_refute)

    def easiest(self, options: list[Deduction], known: list[Fact]) -> Deduction:
        if len(options[0].clues) <= 1 or not options[0].facts:
            return super().easiest(options, known)

        def promise(option: Deduction) -> tuple[int, int, int]:
            """A fact that rules out many codes saves other hard deductions."""
            left = self.logic.count([*known, *option.facts])
            return len(option.clues), self._rounds(option), left

        return min(options, key=promise)

    def _rounds_to_refute(self, deduction: Deduction) -> int:
        """A quick forecast of the argument's length: how often each clue must be read."""
        clues, given, (fact,) = deduction
        known = [*given, fact.opposite]
        for rounds in range(_MOST_ROUNDS):
            before = set(known)
            for clue in clues:
                sought = self.unsaid(self.facts, known)
                if (facts := self.logic.consequences([clue, *known], sought)) is None:
                    return rounds
                known = self.strongest(known + facts)
            if set(known) == before:
                break
        return _MOST_ROUNDS

    def argument(self, deduction: Deduction) -> list[Refutation]:
        """The cases that rule out all else. There are none if no argument is short enough."""
        clues, given, facts = deduction
        for most in range(1, min(len(clues), 3)):
            suppositions = [fact.opposite for fact in facts] or self._split(given)
            if cases := self._refuted(clues, given, suppositions, most, _MOST_LINES):
                return cases
        return []

    def _refuted(
        self, clues: Clues, given: tuple[Fact, ...], suppositions: list[Fact], most: int, lines: int
    ) -> list[Refutation]:
        """Each supposition refuted from `most` clues at a time, or none if `lines` are too few."""
        refutations = []
        for supposed in suppositions:
            start, cases = (*given, supposed), []
            chain = list(self._plain.forward(clues, start, most))
            if not chain or chain[-1].facts:
                known = (*start, *(fact for each in chain for fact in each.facts))
                # Every case takes a line, so the depth is bounded too.
                if lines < 2 or not (
                    cases := self._refuted(clues, known, self._split(known), most, lines - 3)
                ):
                    return []
                if idle := [case for case in cases if case.supposed not in _premises(case)]:
                    chain, cases = chain + idle[0].chain, idle[0].cases
            chain = _needed_by(chain, cases) if cases else self._plain.backward(chain, start)
            refutations.append(Refutation(supposed, chain, cases))
            if (lines := lines - refutations[-1].lines) < 0:
                return []
        return refutations

    def _split(self, known: tuple[Fact, ...]) -> list[Fact]:
        """A fact and its opposite, which halve the codes that keep what is `known`."""
        fact = self.logic.most_even(known, [fact for fact in self.facts if fact.holds])
        return [fact, fact.opposite]


def _needed_by(chain: list[Deduction], cases: list[Refutation]) -> list[Deduction]:
    """`chain` without the facts that `cases` can do without."""
    needed, kept = set[Fact]().union(*map(_premises, cases)), []
    for deduction in reversed(chain):
        if facts := tuple(fact for fact in deduction.facts if fact in needed):
            kept.append(deduction._replace(facts=facts))
            needed.update(deduction.given)
    return kept[::-1]


def _premises(case: Refutation) -> set[Fact]:
    own = {fact for deduction in case.chain for fact in deduction.given}
    return own.union(*map(_premises, case.cases))
