import pytest

from common import Board, Contradiction, InputError, OutOfTime
from csp import parse_witness

BOARD = Board(3, 2)


@pytest.mark.parametrize(
    "text",
    [
        "2 1 2\n",
        '{"verdict": "satisfiable", "code": [2, 1, 2], "seconds": 0.1}',
        "c 12 conflicts\ns SATISFIABLE\nv -1 2 3 -4\nv -5 6 7 0\n",
        "c Answer: 1\r\nv -x1 x2 x3 -x4 -x5 x6 x7\r\ns SATISFIABLE\r\n",
        "SAT\n-1 2 3 -4 -5 6 7 0\n",
        "sat\n-1 2 3 -4 -5 6 7 0\n",
        "  s SATISFIABLE\n  v -1 2 3 -4 -5 6 7 0\n",
        "UNSAT core extraction is off\ns SATISFIABLE\nv -1 2 3 -4 -5 6 7 0\n",
    ],
)
def test_spellings(text):
    assert parse_witness(text, BOARD) == (2, 1, 2)


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("s UNSATISFIABLE", Contradiction),
        ('{"verdict": "unsatisfiable", "code": null}', Contradiction),
        ("unsat", Contradiction),
        ("s UNKNOWN", OutOfTime),
        ("s TIMEOUT", OutOfTime),
        ('{"verdict": "unknown", "code": null}', OutOfTime),
        ("", InputError),
        ("s SATISFIABLE", InputError),
        ("s SATISFIABLE\nv 1 2 3 0", InputError),
        ("s SATISFIABLE\nv 1 3 5 0\nv 2 4 6 0", InputError),
        ('{"verdict": "satisfiable", "code": [[1], 1, 1]}', InputError),
        ('{"a":' * 100_000, InputError),
    ],
    ids=lambda value: str(value)[:30],
)
def test_text_without_a_witness(text, error):
    with pytest.raises(error):
        parse_witness(text, BOARD)


@pytest.mark.parametrize(
    ("output", "cause"),
    [
        ("c reading\ns UNSUPPORTED\n", "says UNSUPPORTED"),
        ("c reading\ns SATISFIABLE\n", "printed no model"),
        ("SAT\n", "printed no model"),
        ("c reading the file\nc out of memory\n", "only comments"),
        ("v 1 -2 0\n", "no line such as s SATISFIABLE"),
    ],
)
def test_output_without_an_answer_is_named(output, cause):
    with pytest.raises(InputError, match=cause):
        parse_witness(output, Board(2, 2))


def test_an_answer_is_read_however_long_its_count():
    text = '{"verdict": "satisfiable", "code": [2, 1, 2], "count": ' + "9" * 5000 + "}"
    assert parse_witness(text, BOARD) == (2, 1, 2)
