"""The kinds of constraint that a model is made of. Each has a name, which exports keep."""

from collections.abc import Iterable
from typing import NamedTuple

from csp.model.variables import Variable

Terms = dict[Variable, int]
"""A weighted sum of variables."""


class Linear(NamedTuple):
    """`least <= terms <= most`. None is no bound."""

    name: str
    terms: Terms
    least: int | None = None
    most: int | None = None


class ExactlyOne(NamedTuple):
    name: str
    booleans: list[Variable]


class Implies(NamedTuple):
    name: str
    premise: Variable
    conclusion: Variable


class Minimum(NamedTuple):
    """`target = min(variable, constant)`. Only the textbook baseline has it."""

    name: str
    target: Variable
    variable: Variable
    constant: int


Constraint = Linear | ExactlyOne | Implies | Minimum


def total(plus: Iterable[Variable], minus: Iterable[Variable] = ()) -> Terms:
    """The sum of some distinct variables, less the sum of others."""
    return dict.fromkeys(plus, 1) | dict.fromkeys(minus, -1)


def equation(name: str, terms: Terms, value: int) -> Linear:
    return Linear(name, terms, value, value)
