"""OPB, the format of the pseudo-Boolean competitions."""

from collections.abc import Iterator

from csp.model.linear import Sum, System


def write(system: System, comments: list[str]) -> str:
    constraints = [line for total in system.sums for line in _lines(total)]
    header = f"#variable= {system.variables} #constraint= {len(constraints)}"
    return "".join([*(f"* {line}\n" for line in (header, *comments)), *constraints])


def _lines(total: Sum) -> Iterator[str]:
    def line(sign: int, relation: str, bound: int) -> str:
        terms = " ".join(f"{sign * weight:+} x{bit}" for bit, weight in total.weights.items())
        return f"{terms} {relation} {sign * bound} ;\n"

    if total.least is not None:
        yield line(1, "=" if total.least == total.most else ">=", total.least)
    if total.most is not None and total.most != total.least:
        yield line(-1, ">=", total.most)  # Strict OPB has no <=.
