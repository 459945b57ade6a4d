"""A chain of small deductions, after Bogaerts, Gamba and Guns's step-wise explanations.

Forward, the easiest deduction is always made next, and one from several clues only where no single
clue gives anything. Backward, each keeps only the facts that a later one needs, and gets the
lightest premises for those.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, partial
from itertools import combinations
from math import comb
from typing import NamedTuple

from common import Row, Rule
from csp.explain.entailment import Entailment, Premise
from csp.explain.facts import Fact, possible_facts, restatements

Clues = tuple[Row | Rule, ...]

_ROUNDABOUT = 3  # What it adds to the load of a deduction if no clue mentions its fact.
_MOST_SUBSETS = 2000  # With more of one size, a set of clues is found by dropping some from all.


class Deduction(NamedTuple):
    """`facts` follow from the `clues` and the facts `given`. With none, those contradict."""

    clues: Clues
    given: tuple[Fact, ...]
    facts: tuple[Fact, ...]

    @classmethod
    def of(cls, premises: Sequence[Premise], facts: tuple[Fact, ...]) -> "Deduction":
        clues = tuple(each for each in premises if not isinstance(each, Fact))
        return cls(clues, tuple(each for each in premises if isinstance(each, Fact)), facts)

    @property
    def load(self) -> int:
        """The things to hold in mind. All that is given of one peg or colour is one such thing."""
        subjects = {
            "absent" if fact.bars_a_colour else (fact.peg, None if fact.peg else fact.colour)
            for fact in self.given
        }
        asides = sum(map(self.is_aside, self.given)) if self.clues else 0
        is_roundabout = any(self.is_aside(f) and not f.settles_a_peg for f in self.facts)
        return len(self.clues) + len(subjects) + min(asides, 2) + _ROUNDABOUT * is_roundabout

    def is_aside(self, fact: Fact) -> bool:
        """Whether `fact` is about what no clue mentions, and so bears on them by a detour."""
        if not self.clues:
            return all(fact.colour != each.colour for each in self.given)
        return not any(_mentions(clue, fact) for clue in self.clues)


_Tried = dict[Deduction, Deduction]
"""By their clues and fact, the deductions that were weighed on an earlier turn."""


def _mentions(clue: Row | Rule, fact: Fact) -> bool:
    if isinstance(clue, Rule):
        is_sum = any(weight != 1 for _, weight in clue.weights)
        return fact.settles_a_peg if is_sum else True
    if fact.peg and not fact.holds:
        return clue.guess[fact.peg - 1] == fact.colour
    is_full = (clue.black or 0) + (clue.white or 0) == len(clue.guess)
    return fact.colour in clue.guess or fact.settles_a_peg or is_full


class Deducer:
    """Makes and shortens chains of deductions on one board."""

    def __init__(self, logic: Entailment) -> None:
        self.logic = logic
        facts = list(possible_facts(logic.board))
        always = set(logic.consequences((), facts) or ())
        self.facts = [fact for fact in facts if fact not in always]
        self.restatements = cache(partial(restatements, board=logic.board))

    def forward(self, clues: Clues, given: Sequence[Fact], most: int) -> Iterator[Deduction]:
        """Deductions from up to `most` clues each, until a contradiction or there is no other."""
        known, tried = list(given), _Tried()
        sought = self.unsaid(self.facts, given)
        while not self._is_solved(clues, known := self.strongest(known)[::-1]):
            if not (options := self._options([(), *zip(clues)], known, sought, tried)):
                options = self._hard_options(clues, most, known, sought, tried)
            if not options:
                return
            best = self.easiest([each for each in options if not each.facts] or options, known)
            if best.facts and len(best.clues) <= 1:
                facts = self.logic.consequences([*best.clues, *best.given], sought)
                alike = (f for f in facts or () if best._replace(facts=(f,)).load <= best.load)
                best = best._replace(facts=tuple(self.strongest(alike)))
            yield best
            if not best.facts:
                return
            known += best.facts
            sought = self.unsaid(sought, best.facts)

    def _is_solved(self, clues: Clues, known: list[Fact]) -> bool:
        is_whole = sum(fact.settles_a_peg for fact in known) >= self.logic.board.pegs
        return is_whole and self.logic.consequences([*clues, *known], ()) is not None

    def _hard_options(
        self, clues: Clues, most: int, known: list[Fact], sought: list[Fact], tried: _Tried
    ) -> list[Deduction]:
        """The deductions from the fewest clues, of which there are from two to `most`."""
        if (certain := self.logic.consequences([*clues, *known], sought)) == []:
            return []
        for size in range(2, most + 1):
            is_few = comb(len(clues), size) <= _MOST_SUBSETS
            subsets = combinations(clues, size) if is_few else [clues]
            if options := self._options(subsets, known, certain or sought, tried):
                return options
        return []

    def _options(
        self, subsets: Iterable[Clues], known: list[Fact], sought: list[Fact], tried: _Tried
    ) -> list[Deduction]:
        """A deduction for each new fact of each subset."""
        options = []
        for clues in subsets:
            facts = self.logic.consequences([*clues, *known], sought)
            for goal in [()] if facts is None else [(fact,) for fact in facts]:
                if (key := Deduction(clues, (), goal)) not in tried:
                    tried[key] = self.tightened(Deduction(clues, tuple(known), goal))
                options.append(tried[key])
        return options

    def easiest(self, options: list[Deduction], known: list[Fact]) -> Deduction:
        """The lightest, and of those the one that says the most."""
        return min(options, key=lambda each: (each.load, -sum(map(self._strength, each.facts))))

    def backward(self, chain: list[Deduction], given: Sequence[Fact] = ()) -> list[Deduction]:
        """What the end of a finished `chain` needs of it."""
        needed, kept = self._conclusions(chain), list[Deduction]()
        for place in reversed(range(len(chain))):
            deduction = chain[place]
            facts = tuple(fact for fact in deduction.facts if fact in needed)
            if facts or not deduction.facts:
                deduction = deduction._replace(facts=facts)
                if len(deduction.clues) <= 1:  # The others were chosen for their short argument.
                    deduction = self._lightest(deduction, chain[:place], given)
                kept.append(self._citing_few(deduction, chain[:place], given))
                needed.update(kept[-1].given)
        return kept[::-1]

    def without_repeats(self, chain: list[Deduction]) -> list[Deduction]:
        """`chain` less what nothing uses, settles no peg and follows from the other facts."""
        for last in chain[::-1]:
            rest = [each for each in chain if each is not last]
            used = {fact for each in rest for fact in each.given}
            if last.facts and not any(fact in used or fact.settles_a_peg for fact in last.facts):
                others = [fact for each in rest for fact in each.facts]
                if self.logic.consequences(others, last.facts) == list(last.facts):
                    chain = rest
        return chain

    def _conclusions(self, chain: list[Deduction]) -> set[Fact]:
        """The pegs that are settled, and any facts that those and the others do not give."""
        if not (chain and chain[-1].facts):
            return set()
        facts = [fact for deduction in chain for fact in deduction.facts]
        settled = [fact for fact in facts if fact.settles_a_peg]
        others = sorted((f for f in reversed(facts) if not f.settles_a_peg), key=self._strength)
        places = self.logic.needed(settled, [[fact] for fact in others], facts)
        return {*settled, *(others[place] for place in places)}

    def _lightest(
        self, deduction: Deduction, earlier: list[Deduction], given: Sequence[Fact]
    ) -> Deduction:
        """`deduction` from its own facts or from the strongest known, whichever are lighter."""
        known = sorted([*given, *(f for each in earlier for f in each.facts)], key=self._strength)
        choices = deduction, deduction._replace(given=tuple(known))
        return min(map(self.tightened, choices), key=lambda each: each.load)

    def _citing_few(
        self, deduction: Deduction, earlier: list[Deduction], given: Sequence[Fact]
    ) -> Deduction:
        """A step is cited whole, so its other facts may make another step, or a clue, spare."""
        while True:
            cited = [each.facts for each in earlier if set(each.facts) & set(deduction.given)]
            groups = [*((clue,) for clue in deduction.clues), *cited]
            free = [fact for fact in deduction.given if fact in given]
            if len(places := self.logic.needed(free, groups, deduction.facts)) == len(groups):
                return deduction
            left = [*free, *(premise for place in places for premise in groups[place])]
            deduction = self.tightened(Deduction.of(left, deduction.facts))

    def tightened(self, deduction: Deduction) -> Deduction:
        """`deduction` with no premise to spare. Of the facts, the first are dropped first."""
        clues, given, facts = deduction
        # One clue often stands in for many facts. Of several clues, none should stay for that.
        premises = [*clues, *given] if len(clues) > 1 else [*given, *clues]
        left = [premises[place] for place in self.logic.needed((), list(zip(premises)), facts)]
        return Deduction.of(left, facts)

    def strongest(self, facts: Iterable[Fact]) -> list[Fact]:
        """`facts`, the strongest first, without those that restate part of another."""
        kept, said = list[Fact](), set[Fact]()
        for fact in sorted(facts, key=lambda f: (self._strength(f), f.settles_a_peg), reverse=True):
            if fact not in said:
                kept.append(fact)
                said |= self.restatements(fact)
        return kept

    def unsaid(self, facts: Iterable[Fact], known: Iterable[Fact]) -> list[Fact]:
        """Those of `facts` that no single one of `known` gives."""
        said = set[Fact]().union(*map(self.restatements, known))
        return [fact for fact in facts if fact not in said]

    def _strength(self, fact: Fact) -> int:
        return len(self.restatements(fact))
