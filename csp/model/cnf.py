"""DIMACS CNF, through PySAT's cardinality encodings."""

import math
from collections.abc import Iterator
from importlib.util import find_spec
from typing import NamedTuple

from common import InputError
from common.limits import MAX_EXPORTED_CLAUSES
from csp.model.constraints import Linear
from csp.model.pseudo_boolean import PseudoBoolean


class AtMost(NamedTuple):
    """At most `bound` literals are true, each counted as many times as its weight."""

    weights: dict[int, int]
    bound: int

    @property
    def literals(self) -> list[int]:
        return [literal for literal, weight in self.weights.items() for _ in range(weight)]

    def cheapest(self) -> tuple[int, str]:
        """About how many clauses the smaller of two encodings takes, and its name in PySAT."""
        n = sum(self.weights.values())
        counter = 2 * (self.bound + 1) * (n - self.bound)
        totalizer = round(n * (8 + 1.6 * math.sqrt(self.bound)))  # Fitted to PySAT's output.
        return min((counter, "seqcounter"), (totalizer, "kmtotalizer"))


def require_pysat(work: str = "CNF") -> None:
    if not find_spec("pysat"):
        raise InputError(
            f"{work} needs PySAT: install the sat extra, or run pip install python-sat"
        )


def write(system: PseudoBoolean, comments: list[str]) -> str:
    variables, clauses, blocks = system.variables, 0, []
    for block, variables in clause_blocks(system):  # noqa: B007
        clauses += len(block)
        blocks.append("".join(" ".join(map(str, clause)) + " 0\n" for clause in block))
    header = [*(f"c {line}\n" for line in comments), f"p cnf {variables} {clauses}\n"]
    return "".join(header + blocks)


def clause_blocks(system: PseudoBoolean) -> Iterator[tuple[list[list[int]], int]]:
    """The clauses of one bound at a time, each with the number of variables so far."""
    require_pysat()
    from pysat.card import CardEnc, EncType

    limits = [limit for total in system.sums for limit in _limits(total)]
    if (needed := sum(limit.cheapest()[0] for limit in limits)) > MAX_EXPORTED_CLAUSES:
        raise InputError(
            f"the CNF would take about {needed:,} clauses and the limit is "
            f"{MAX_EXPORTED_CLAUSES:,}; opb and cpsat are far smaller"
        )
    variables = system.variables
    for limit in limits:
        encoding = getattr(EncType, limit.cheapest()[1])
        made = CardEnc.atmost(limit.literals, limit.bound, top_id=variables, encoding=encoding)
        yield made.clauses, (variables := max(variables, made.nv))


def _limits(total: Linear) -> Iterator[AtMost]:
    """Weights are made positive, since -x is (not x) - 1."""
    weights = {bit if weight > 0 else -bit: abs(weight) for bit, weight in total.terms.items()}
    shift = sum(weight for literal, weight in weights.items() if literal < 0)
    if total.most is not None:
        yield AtMost(weights, total.most + shift)
    if total.least is not None:
        negated = {-literal: weight for literal, weight in weights.items()}
        yield AtMost(negated, sum(weights.values()) - total.least - shift)
