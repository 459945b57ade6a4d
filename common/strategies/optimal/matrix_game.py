"""A zero-sum game given as a matrix, solved in fractions."""

from collections.abc import Sequence
from fractions import Fraction

Vector = tuple[Fraction, ...]


def equilibrium(costs: Sequence[Vector]) -> tuple[Vector, Vector]:
    """The best mix of rows for the player who pays `costs`, all positive, and of columns.

    The LP finds which rows and columns are played. Their shares are then worked out exactly.
    """
    from ortools.linear_solver import pywraplp  # type: ignore[import-untyped]

    lp = pywraplp.Solver.CreateSolver("GLOP")
    # A column's share over the value of the game, so the least sum is the greatest value.
    shares = [lp.NumVar(0, lp.infinity(), "") for _ in costs[0]]
    bounds = [lp.Add(sum(map(lambda x, cost: x * float(cost), shares, row)) >= 1) for row in costs]
    lp.Minimize(sum(shares))
    if lp.Solve() != lp.OPTIMAL:
        raise ArithmeticError("the LP of a matrix game was not solved")

    rows = [row for row, bound in enumerate(bounds) if bound.basis_status() != lp.BASIC]
    columns = [column for column, x in enumerate(shares) if x.basis_status() == lp.BASIC]
    square = [[costs[row][column] for column in columns] for row in rows]
    of_rows = dict(zip(rows, _equalising(list(zip(*square, strict=True))), strict=True))
    of_columns = dict(zip(columns, _equalising(square), strict=True))
    return (
        tuple(of_rows.get(row, Fraction(0)) for row in range(len(bounds))),
        tuple(of_columns.get(column, Fraction(0)) for column in range(len(shares))),
    )


def expected(mix: Sequence[Fraction], costs: Sequence[Fraction]) -> Fraction:
    return sum((share * cost for share, cost in zip(mix, costs, strict=True)), Fraction(0))


def _equalising(square: Sequence[Sequence[Fraction]]) -> list[Fraction]:
    """The mix of columns that makes every row cost the same, by Gauss-Jordan elimination."""
    rows = [[*row, Fraction(1)] for row in square]
    for at in range(len(rows)):
        rows[at:] = sorted(rows[at:], key=lambda row: row[at] == 0)
        pivot = [entry / rows[at][at] for entry in rows[at]]
        rows = [[a - row[at] * b for a, b in zip(row, pivot, strict=True)] for row in rows]
        rows[at] = pivot
    shares = [max(row[-1], Fraction(0)) for row in rows]  # The LP has a tolerance.
    return [share / sum(shares) for share in shares]
