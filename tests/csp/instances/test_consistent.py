from itertools import product

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from common import InputError
from csp import ConsistentOneInThree, fitting_codes


@st.composite
def formulas(draw):
    variables = draw(st.integers(2, 4))
    literals = st.sampled_from([sign * v for v in range(1, variables + 1) for sign in (1, -1)])
    clause = st.lists(literals, min_size=3, max_size=3, unique=True)
    return variables, draw(st.lists(clause, max_size=3))


@settings(max_examples=40)
@given(formulas())
@example((3, [[1, 2, 3], [1, 2, -3], [1, 2, 3], [2, 1, -1]]))
def test_every_guess_fits_the_rows_before_it(formula):
    rows = ConsistentOneInThree(*formula).history.rows
    assert all(row.fits(later.guess) for at, row in enumerate(rows) for later in rows[at + 1 :])


@settings(max_examples=20)
@given(formulas())
@example((1, []))
@example((3, [[1, 2, 3], [1, 2, -3]]))
@example((4, [[1, 2, 3], [1, 2, 4], [1, -1, 3]]))
def test_the_codes_that_fit_are_the_assignments_that_brute_force_finds(formula):
    variables, clauses = formula
    assignments = product(*[(v, -v) for v in range(1, variables + 1)])
    expected = {a for a in assignments if all(len(set(a) & set(c)) == 1 for c in clauses)}
    problem = ConsistentOneInThree(variables, clauses)
    codes = fitting_codes(problem.history, backend="cpsat", time_limit=600)
    assert {tuple(problem.decode(code)) for code in codes} == expected


def test_a_formula_too_large_is_refused():
    with pytest.raises(InputError, match="squared"):
        ConsistentOneInThree(200, [])
