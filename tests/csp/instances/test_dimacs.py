from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from common import InputError
from csp.instances.dimacs import parse_cnf, parse_graph


@pytest.mark.parametrize(
    "text",
    [
        "c a path\nc\np edge 4 2\ne 1 2\ne 2 3\n",
        "c--- p edge 9 9\r\n\r\nP COL 4 2 \r\nE\t1\t2\r\nc between\r\n e 2  3\r\n\x1a",
        "p edges 4 2\rn 1 7\re 1 2 0.5\re 2 3 9",
        "p td 4 2\n1 2\n2 3 # PACE\n",
        "p edge 4 2\ne 1 2\ne 2 1\ne 2 3\ne 3 2\n",
        "p edge 4 4\ne 1 2\ne 2 1\ne 2 3\ne 3 2\n",
    ],
)
def test_graph_dialects(text):
    vertices, edges = parse_graph(text)
    assert (vertices, {tuple(sorted(edge)) for edge in edges}) == (4, {(1, 2), (2, 3)})


def test_edges_counted_twice_are_read_with_a_warning(caplog):
    assert parse_graph("p col 3 4\ne 1 2\ne 2 3") == (3, [(1, 2), (2, 3)])
    assert "4 edges are declared but 2" in caplog.text


@pytest.mark.parametrize(
    "text",
    [
        "c hello\np cnf 4 2\n1 -2 3 0\n2 3 -4 0\n",
        "p  cnf 4  2 \n 1 -2 3 0\n2 3 -4 0\n%\n0\n\n",
        "p cnf 4 2\n1 -2 3 0\n2 3 -4 0\n0\n",
        "p cnf 4 2\n1 -2\nc split\n3\n0 2 3 -4",
        "p cnf 4 2\r\n+1\t−2\t3\t0 c first\r\n2 3 -4 0",
    ],
)
def test_cnf_dialects(text):
    variables, clauses = parse_cnf(text)
    assert (variables, [clause for _, clause in clauses]) == (4, [[1, -2, 3], [2, 3, -4]])


@pytest.mark.parametrize(
    ("parse", "text", "message"),
    [
        (parse_graph, "", "line 1: expected the header"),
        (parse_graph, "c\ne 1 2", "line 2: expected the header"),
        (parse_graph, "p cnf 3 1", "line 1: expected the header 'p edge"),
        (parse_graph, "p edge -3 1", "line 1: .* negative"),
        (parse_graph, "p edge 3 3\ne 1 2", "line 1: 3 edges are declared but 1"),
        (parse_graph, "p edge 3 1\ne 0 1", "line 2: a vertex .* from 1 to 3"),
        (parse_graph, "p edge 3 1\ne 1", "line 2: an edge is written"),
        (parse_graph, "p edge 3 1\n\ne 1 2.5", "line 3: expected a whole number"),
        (parse_graph, "p edge 3 1\np edge 3 1", "line 2: an edge is written"),
        (parse_cnf, "p cnf 3 1\n1 2 4 0", "line 2: a literal"),
        (parse_cnf, "p cnf 3 1\n1 x 3 0", "line 2: expected a whole number"),
        (parse_cnf, "p cnf 3 2\n1 2 3\n1 2 -3", "line 1: 2 clauses .* end with 0"),
        (parse_cnf, "p cnf 3 1\n" + "9" * 5000, "line 2: expected a whole number"),
    ],
)
def test_faults_are_named_by_line(parse, text, message):
    with pytest.raises(InputError, match=message):
        parse(text)


@given(st.text("ec%n-012 \n", max_size=30))
def test_any_text_is_read_within_its_header_or_refused(body):
    with suppress(InputError):
        assert all(1 <= end <= 2 for edge in parse_graph(f"p edge 2 1\n{body}")[1] for end in edge)
    with suppress(InputError):
        [(_, clause)] = parse_cnf(f"p cnf 2 1\n{body}")[1]
        assert set(clause) <= {1, 2, -1, -2}
