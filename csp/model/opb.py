"""OPB, the format of the pseudo-Boolean competitions."""

from collections.abc import Iterator

from csp.model.constraints import Linear
from csp.model.pseudo_boolean import PseudoBoolean


def write(system: PseudoBoolean, comments: list[str]) -> str:
    constraints = [line for total in system.sums for line in _lines(total)]
    header = f"#variable= {system.variables} #constraint= {len(constraints)}"
    return "".join([*(f"* {line}\n" for line in (header, *comments)), *constraints])


def _lines(total: Linear) -> Iterator[str]:
    def line(sign: int, relation: str, bound: int) -> str:
        terms = " ".join(f"{sign * weight:+} x{bit}" for bit, weight in total.terms.items())
        return f"{terms} {relation} {sign * bound} ;\n"

    if total.least is not None:
        yield line(1, "=" if total.least == total.most else ">=", total.least)
    if total.most is not None and total.most != total.least:
        yield line(-1, ">=", total.most)  # Strict OPB has no <=.
