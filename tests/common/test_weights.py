import pickle

import pytest

from common import Board, InputError
from common.game.weights import as_weights, parse_weights
from common.rules.codes import all_codes

BOARD = Board(2, 2)


def on_board(weights, board=BOARD):
    return weights.of(all_codes(board), board).tolist()


@pytest.mark.parametrize(
    "text",
    [
        "11 2\n21 0.25\n",
        "# habits\n1 1 : 2  # the favourite\n\n2 1 : 1/4",
        'My survey\n\ncode,weight\n"11",2\n"21",2.5e-1\n,\n',
        "code;weight\r\n11;2\r\n21;0,25\r\n",
        "| code | weight |\n|---|---:|\n| 1-1 | 200 % |\n| 2-1 | 25% |",
        "1,1,2\n2,1,.25",
        "11,2\ncode,weight\n21,0.25",
        'Survey 2024\nWeight,Code,Notes\n2,11,"easy, so 1 in 3"\n"0,25",21,\n',
        "```\n11;2,000\n21;0,25\n```",
    ],
)
def test_spellings_of_one_file(text):
    assert on_board(parse_weights(text)) == [2, 0, 0.25, 0]


def test_a_star_weighs_every_other_code():
    assert on_board(parse_weights("* 1\n12 5")) == [1, 5, 1, 1]


def test_a_mapping_takes_codes_as_pegs_text_or_numbers():
    assert on_board(as_weights({(1, 1): 1, "12": 2, 21: 3.5})) == [1, 2, 3.5, 0]


def test_a_file_is_read_once_into_a_hashable_value(tmp_path):
    path = tmp_path / "weights.txt"
    path.write_text("22 3\n")
    weights = as_weights(str(path))
    path.unlink()
    assert {weights} == {pickle.loads(pickle.dumps(weights))}
    assert on_board(weights) == [0, 0, 0, 3]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("11 1\n12 -1", "line 2: a weight must be finite and at least 0"),
        ("11 nan", "line 1: a weight must be finite"),
        ("11 1e999", "line 1: a weight must be finite"),
        ("11 heavy\n12 1", "line 1: expected a code and then its weight"),
        ("11 1\n12", "line 2: expected a code and then its weight"),
        ("11;0,5\n12;1.500", "line 2: 1.500 could be in thousands; write 1500 or 1.5000"),
        ("11\t2\n12\t1,500", "line 2: 1,500 could be in thousands"),
        ("code,weight\n11,1,5", "line 2: expected"),
        ("11 1/0", "line 1: expected"),
        ("11 1\n\n13 1", "line 3: .*3"),
        ("11 1\n1 1 2", "line 2: 11 is listed twice"),
        ("* 1\n* 2", r"line 2: \* is listed twice"),
        ("11 0", "no code a weight above 0"),
        ("11 0\n12 0\n21 0\n22 0\n* 1", "no code a weight above 0"),
        ("", "no line has a code"),
    ],
)
def test_faults_are_named(text, cause):
    with pytest.raises(InputError, match=cause):
        on_board(parse_weights(text))


@pytest.mark.parametrize("weight", ["heavy", None, -1, float("nan"), 10**400])
def test_a_mapping_needs_real_weights(weight):
    with pytest.raises(InputError, match="the weight of '11'"):
        as_weights({"11": weight})


def test_a_code_must_keep_the_rules_of_the_board():
    weights = as_weights({"11": 1})
    assert weights.why_not(BOARD) is None
    assert "repeats a colour" in weights.why_not(Board(2, 2, repeats=False))
