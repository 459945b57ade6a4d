from itertools import product

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from common import InputError
from common.rules.codes import consistent_codes, to_code
from csp import OneInThree


@st.composite
def formulas(draw):
    variables = draw(st.integers(2, 5))
    literals = [sign * v for v in range(1, variables + 1) for sign in (1, -1)]
    clause = st.lists(st.sampled_from(literals), min_size=3, max_size=3, unique=True)
    return variables, draw(st.lists(clause, max_size=4))


@given(formulas())
@example((0, []))
@example((1, []))
@example((2, [[1, -1, 2]]))
@example((2, [[1, -1, 2], [1, -1, -2]]))
@example((3, [[1, 2, 3], [1, 2, 3], [-1, -2, -3]]))
def test_the_codes_are_the_assignments(formula):
    variables, clauses = formula
    assignments = product(*[(v, -v) for v in range(1, variables + 1)])
    wanted = {true for true in assignments if all(len({*c} & {*true}) == 1 for c in clauses)}
    problem = OneInThree(variables, clauses)
    codes = consistent_codes(problem.history)
    assert problem.history.board.colours == 2
    assert {tuple(problem.decode(to_code(code))) for code in codes} == wanted
    assert len(codes) == len(wanted) * 2 ** max(0, 3 - variables)


@pytest.mark.parametrize("clause", [[], [1, 2], [1, 1, 2], [1, 2, 3, -1], [1, 2, 0], [1, 2, -4]])
def test_bad_clauses(clause):
    with pytest.raises(InputError, match="literal"):
        OneInThree(3, [clause])


def test_a_bad_clause_is_named_by_its_line(tmp_path):
    (tmp_path / "f.cnf").write_text("p cnf 3 2\n1 2 3 0\n\n1\n2 0\n")
    with pytest.raises(InputError, match="line 4: a clause needs three distinct"):
        OneInThree.read(tmp_path / "f.cnf")
