from itertools import combinations

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from common import InputError
from csp import VertexCover, check


@st.composite
def graphs(draw):
    vertices = draw(st.integers(1, 5))
    ends = st.integers(1, vertices)
    return vertices, draw(st.lists(st.tuples(ends, ends), max_size=7))


def covers(chosen, edges):
    return all(a in chosen or b in chosen for a, b in edges)


@settings(max_examples=20)
@given(graphs())
@example((0, []))
@example((3, []))
@example((1, [(1, 1)]))
@example((4, [(1, 1), (2, 2), (1, 2)]))
@example((5, [(1, 2), (2, 1), (1, 2), (2, 3), (1, 3)]))
def test_every_size_against_brute_force(graph):
    vertices, edges = graph
    everyone = range(1, vertices + 1)
    subsets = (chosen for k in range(vertices + 1) for chosen in combinations(everyone, k))
    least = next(len(chosen) for chosen in subsets if covers(chosen, edges))
    for size in {0, max(least - 1, 0), least, vertices, vertices + 2}:
        problem = VertexCover(vertices, edges, size)
        answer = check(problem.history, jobs=1)
        assert answer.verdict == ("satisfiable" if size >= least else "unsatisfiable")
        if answer.code:
            cover = problem.decode(answer.code)
            assert covers(cover, edges)
            assert len(cover) == min(size, vertices)


def test_the_rows_of_one_edge():
    assert VertexCover(2, [(2, 1), (1, 2)], 1).history.rows == (
        ((5, 5, 5, 5, 5, 5, 5, 5), 0, 0),
        ((4, 4, 4, 5, 5, 5, 5, 5), 3, 0),
        ((3, 1, 2, 5, 5, 5, 5, 5), 0, 2),
        ((4, 4, 4, 1, 2, 5, 5, 5), 3, 1),
    )


def test_only_a_witness_decodes():
    problem = VertexCover(2, [(1, 2)], 1)
    assert problem.decode((4, 4, 4, 4, 4, 2, 3, 4)) == [2]
    with pytest.raises(InputError, match="row 3"):
        problem.decode((4, 4, 4, 4, 4, 2, 4, 4))


@pytest.mark.parametrize(
    ("vertices", "edges", "size", "message"),
    [
        (2, [(1, 3)], 1, "vertex"),
        (2, [(0, 1)], 1, "vertex"),
        (3, [(1, 2, 3)], 1, "two ends"),
        (2, [], -1, "cover size"),
        (6000, [], 1, "pegs"),
        (90, list(combinations(range(1, 91), 2)), 1, "limit"),
    ],
)
def test_bad_problems(vertices, edges, size, message):
    with pytest.raises(InputError, match=message):
        VertexCover(vertices, edges, size)
