"""A model as CP-SAT takes it. Importing this module loads OR-Tools."""

from collections.abc import Iterable
from copy import copy
from typing import Self

from ortools.sat.python.cp_model import INT_MAX, INT_MIN, CpModel

from common import Code, Deadline
from csp.model.building import building
from csp.model.constraints import Constraint, ExactlyOne, Implies, Linear, Minimum
from csp.model.formulation import Model
from csp.model.variables import Variable

Literal = int
"""A Boolean variable, or `~variable` for its negation."""


class _Bare(CpModel):
    def _add_pre_pep8_methods(self) -> None:
        """OR-Tools gives each model its methods' old names, which takes as long as a search."""


class CpSatModel:
    """Variables keep their numbers in CP-SAT. A search may add to the model as it goes."""

    def __init__(self, model: Model, deadline: Deadline, empty: CpModel | None = None) -> None:
        self.cp, self.variables, self._deadline = empty or _Bare(), model.variables, deadline
        self.add(model.constraints)

    @building()
    def add(self, constraints: Iterable[Constraint], when: Literal | None = None) -> None:
        """Require `constraints`, if `when` is true or not given."""
        proto = self.cp.proto
        for constraint in constraints:
            self._deadline.check()
            made = proto.constraints.add()
            made.name = constraint.name
            match constraint:
                case Linear(_, terms, least, most):
                    made.linear.vars.extend(ordered := sorted(terms))
                    made.linear.coeffs.extend([terms[variable] for variable in ordered])
                    made.linear.domain.append(INT_MIN if least is None else least)
                    made.linear.domain.append(INT_MAX if most is None else most)
                case ExactlyOne(_, booleans):
                    made.exactly_one.literals.extend(booleans)
                case Implies(_, premise, conclusion):
                    made.enforcement_literal.append(premise)
                    made.bool_and.literals.append(conclusion)
                case Minimum(_, target, variable, constant):  # As -target = max(-variable, -c).
                    for side, term in (
                        (made.lin_max.target, target),
                        (made.lin_max.exprs.add(), variable),
                    ):
                        side.vars.append(term)
                        side.coeffs.append(-1)
                    made.lin_max.exprs.add().offset = -constant
                    continue  # It defines a variable, so it always holds.
            if when is not None:
                made.enforcement_literal.append(when)
        for highest in self.variables.highest[len(proto.variables) :]:
            self._deadline.check()
            proto.variables.add().domain.extend((0, highest))

    def switch(self, name: str, constraints: Iterable[Constraint]) -> Variable:
        """A new Boolean that, if true, requires `constraints`."""
        self.add(constraints, when=(switch := self.variables.new(name)))
        return switch

    def require_any(self, literals: Iterable[Literal]) -> None:
        clause = list(literals)  # Making them may add constraints, which then come first.
        self.cp.proto.constraints.add().bool_or.literals.extend(clause)

    def exclude(self, code: Code) -> None:
        if len(cells := self.variables.has(code)) == len(code):
            self.require_any(~cell for cell in cells)

    def hint(self, values: dict[Variable, int]) -> None:
        """Have the search try these values first, in this order."""
        self.cp.clear_hints()
        self.cp.proto.solution_hint.vars.extend(list(values))
        self.cp.proto.solution_hint.values.extend(list(values.values()))

    def maximise(self, booleans: list[Variable]) -> None:
        self.cp.maximize(sum(map(self.cp.get_bool_var_from_proto_index, booleans)))

    def copy(self) -> Self:
        twin = copy(self)
        twin.cp, twin.variables = _Bare(), self.variables.copy()
        twin.cp.proto.copy_from(self.cp.proto)
        return twin

    def text(self) -> str:
        for variable, name in zip(self.cp.proto.variables, self.variables.names(), strict=True):
            variable.name = name
        return str(self.cp.proto)
