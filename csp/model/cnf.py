"""DIMACS CNF, through PySAT's cardinality encodings."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from common import InputError
from common.limits import MAX_EXPORTED_CLAUSES
from csp.model.constraints import Linear
from csp.model.pseudo_boolean import PseudoBoolean


class AtMost(NamedTuple):
    """At most `bound` of `literals` are true. One that is listed twice counts twice."""

    literals: list[int]
    bound: int

    def cheapest(self) -> tuple[int, str]:
        """About how many clauses the smaller of two encodings takes, and its name in PySAT."""
        n = len(self.literals)
        counter = 2 * (self.bound + 1) * (n - self.bound)
        totalizer = round(n * (8 + 1.6 * math.sqrt(self.bound)))  # Fitted to PySAT's output.
        return min((counter, "seqcounter"), (totalizer, "kmtotalizer"))


def write(system: PseudoBoolean, comments: list[str]) -> str:
    try:
        from pysat.card import CardEnc, EncType
    except ImportError:
        raise InputError(
            "CNF needs PySAT: install the sat extra, or run pip install python-sat"
        ) from None
    limits = [limit for total in system.sums for limit in _limits(total)]
    if (needed := sum(limit.cheapest()[0] for limit in limits)) > MAX_EXPORTED_CLAUSES:
        raise InputError(
            f"the CNF would take about {needed:,} clauses and the limit is "
            f"{MAX_EXPORTED_CLAUSES:,}; opb and cpsat are far smaller"
        )
    variables, clauses, blocks = system.variables, 0, []
    for limit in limits:
        encoding = getattr(EncType, limit.cheapest()[1])
        made = CardEnc.atmost(limit.literals, limit.bound, top_id=variables, encoding=encoding)
        variables, clauses = max(variables, made.nv), clauses + len(made.clauses)
        blocks.append("".join(" ".join(map(str, clause)) + " 0\n" for clause in made.clauses))
    header = [*(f"c {line}\n" for line in comments), f"p cnf {variables} {clauses}\n"]
    return "".join(header + blocks)


def _limits(total: Linear) -> Iterator[AtMost]:
    """A weight repeats its literal, and -x is (not x) - 1."""
    terms = total.terms.items()
    literals = [bit if weight > 0 else -bit for bit, weight in terms for _ in range(abs(weight))]
    shift = sum(literal < 0 for literal in literals)
    if total.most is not None:
        yield AtMost(literals, total.most + shift)
    if total.least is not None:
        yield AtMost([-literal for literal in literals], len(literals) - total.least - shift)
