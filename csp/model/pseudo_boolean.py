"""A model as linear constraints on Booleans alone, which OPB states and CNF can encode."""

from collections.abc import Iterator
from itertools import count, islice, pairwise

from csp.model.constraints import ExactlyOne, Implies, Linear, equation, total
from csp.model.formulation import Model


class PseudoBoolean:
    """Booleans numbered from 1, the pegs' first, and `sums` of them whose every bound can fail.

    An integer becomes a run of true Booleans and then false ones.
    """

    def __init__(self, model: Model) -> None:
        numbers = count(1)
        self._bits = [list(islice(numbers, highest)) for highest in model.variables.highest]
        self.variables = next(numbers) - 1
        self.sums = [
            Linear("integers_in_unary", total([lower], minus=[higher]), least=0)
            for bits in self._bits
            for lower, higher in pairwise(bits)
        ]
        for constraint in model.constraints:
            match constraint:
                case Linear():
                    self._add(constraint)
                case ExactlyOne(name, booleans):
                    self._add(equation(name, total(booleans), 1))
                case Implies(name, premise, conclusion):
                    self._add(Linear(name, total([conclusion], minus=[premise]), least=0))
                case _:
                    raise TypeError(f"{constraint.name} is not linear")

    def _add(self, constraint: Linear) -> None:
        name, terms, least, most = constraint
        weights = {bit: terms[term] for term in sorted(terms) for bit in self._bits[term]}
        lowest = sum(weight for weight in weights.values() if weight < 0)
        highest = sum(weights.values()) - lowest
        least = None if least is None or least <= lowest else least
        most = None if most is None or most >= highest else most
        if (least is not None and least > highest) or (most is not None and most < lowest):
            # It can never hold, which not every format can say in one line.
            self.sums += [Linear(name, {1: 1}, least=1), Linear(name, {1: 1}, most=0)]
        elif (least, most) != (None, None):
            self.sums.append(Linear(name, weights, least, most))


def write_opb(system: PseudoBoolean, comments: list[str]) -> str:
    """In the format of the pseudo-Boolean competitions."""
    constraints = [line for total in system.sums for line in _opb_lines(total)]
    header = f"#variable= {system.variables} #constraint= {len(constraints)}"
    return "".join([*(f"* {line}\n" for line in (header, *comments)), *constraints])


def _opb_lines(total: Linear) -> Iterator[str]:
    def line(sign: int, relation: str, bound: int) -> str:
        terms = " ".join(f"{sign * weight:+} x{bit}" for bit, weight in total.terms.items())
        return f"{terms} {relation} {sign * bound} ;\n"

    if total.least is not None:
        yield line(1, "=" if total.least == total.most else ">=", total.least)
    if total.most is not None and total.most != total.least:
        yield line(-1, ">=", total.most)  # Strict OPB has no <=.
