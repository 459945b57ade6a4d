"""A CP-SAT model as linear constraints on Booleans, which OPB and CNF can both express."""

from collections import Counter
from collections.abc import Iterable
from itertools import count, islice, pairwise
from typing import Any, NamedTuple

from csp.model.cpsat import Model


class Sum(NamedTuple):
    """`least <= sum(weight * variable) <= most`. A bound that cannot fail is None."""

    weights: dict[int, int]
    least: int | None
    most: int | None


class System:
    """Booleans numbered from 1, the pegs' first, and the sums that they must meet."""

    def __init__(self, model: Model) -> None:
        numbers = count(1)
        self.sums: list[Sum] = []
        self._bits = {cell.index: [next(numbers)] for peg in model.at for cell in peg.values()}
        for index, variable in enumerate(model.cp.proto.variables):
            if index not in self._bits:
                lowest, highest = variable.domain
                assert lowest == 0
                # An integer is a run of true bits and then false ones.
                self._bits[index] = list(islice(numbers, highest))
                for lower, higher in pairwise(self._bits[index]):
                    self.sums.append(Sum({lower: 1, higher: -1}, 0, None))
        self.variables = next(numbers) - 1
        for constraint in model.cp.proto.constraints:
            self._translate(constraint)

    def _translate(self, constraint: Any) -> None:
        unless = [~literal for literal in constraint.enforcement_literal]
        if constraint.has_bool_and():
            for literal in constraint.bool_and.literals:
                self._count([*unless, literal], 1, len(unless) + 1)
        elif constraint.has_exactly_one() and not unless:
            self._count(constraint.exactly_one.literals, 1, 1)
        elif constraint.has_linear() and not unless:
            linear = constraint.linear
            self._add(zip(linear.vars, linear.coeffs, strict=True), *linear.domain)
        else:
            raise NotImplementedError(f"no translation of {constraint}")

    def _count(self, literals: Iterable[int], least: int, most: int) -> None:
        """CP-SAT writes the negation of variable i as ~i, and "not x" is 1 - x."""
        terms = [(literal, 1) if literal >= 0 else (~literal, -1) for literal in literals]
        negated = sum(weight < 0 for _, weight in terms)
        self._add(terms, least - negated, most - negated)

    def _add(self, terms: Iterable[tuple[int, int]], least: int, most: int) -> None:
        totals: Counter[int] = Counter()
        for index, weight in terms:
            totals.update(dict.fromkeys(self._bits[index], weight))
        weights = {bit: weight for bit, weight in totals.items() if weight}
        lowest = sum(weight for weight in weights.values() if weight < 0)
        highest = sum(weights.values()) - lowest
        if least > highest or most < lowest:
            self.sums += [Sum({1: 1}, 1, None), Sum({1: 1}, None, 0)]  # A plain contradiction.
        elif least > lowest or most < highest:
            bounds = least if least > lowest else None, most if most < highest else None
            self.sums.append(Sum(weights, *bounds))
