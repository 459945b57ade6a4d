"""Trees in other people's forms: Knuth's notation and Graphviz."""

from collections import defaultdict

import pytest

from common import Board, InputError, Knuth, StoredTree, export_tree, read_tree, tree, verify_tree

KNUTH = "4(11: 0,0,1; 0,2(12); 1)"
GRAPHVIZ = """digraph T { root=1
1 [label="11 - 0"] 2 [label="22"] 3 [label="12"] 4 [label="21"]
1 -> 2 [label="00"] 1 -> 3 [label="10"] 3 -> 4 [label="02"] }"""
BOARDS = [Board(3, 4), Board(3, 5, repeats=False), Board(3, 3, whites=False), Board(1, 3)]


@pytest.fixture
def saved(tmp_path):
    def save(text, encoding="utf-8"):
        (tmp_path / "tree.txt").write_text(text, encoding, newline="")
        return tmp_path / "tree.txt"

    return save


def in_knuths_notation(walked):
    board, children = walked.board, defaultdict(dict)
    for turn in (turns := list(walked.turns())):
        children[turn.parent][turn.black, turn.white or 0] = turn

    def written(turn):
        if turn is None or turn.secrets <= 2:
            return str(turn.secrets if turn else 0)
        whites = (
            (lambda black: range(board.pegs - black, -1, -1)) if board.whites else lambda _: [0]
        )
        rows = [
            ",".join(written(children[turn.id].get((black, white))) for white in whites(black))
            for black in range(board.pegs)
        ]
        return f"{turn.secrets}({''.join(map(str, turn.guess))}: {';'.join(rows)};{turn.wins:d})"

    return written(turns[0])


@pytest.mark.parametrize(
    "text",
    [
        KNUTH,
        "# Two by two\r\n4 (11: 0, 0, 1;\r\n 2; 1)\r\n",
        "4(11: 0,0,1; 0,2A; 1)\n\nA = (12: 1,0,0; 0,0; 1)",
        "4(11x)",
        "4(00: 0,0,1; 0,2(01); 1)",
        GRAPHVIZ,
        "// A title\n" + GRAPHVIZ.replace('"10"', '"1b, 0w",color=red').replace("] ", "];\n"),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_every_spelling_of_one_tree(saved, text, encoding):
    found = verify_tree(stored := read_tree(saved(text, encoding)))
    assert (stored.board.name, found.verified, found.total) == ("2x2", True, 8)


@pytest.mark.parametrize("board", BOARDS, ids=str)
def test_knuths_notation_shows_its_board_and_can_be_played(saved, board):
    walked = tree(Knuth(), board, jobs=1)
    path = saved(in_knuths_notation(walked))
    assert read_tree(path).board == read_tree(path, board).board == board
    assert tree(StoredTree(file=path), board).histogram == walked.histogram


@pytest.mark.parametrize(
    "board",
    [*BOARDS, Board(2, 11), Board(1, 12), Board(2, 3, palette=("blue", "green", "red"))],
    ids=str,
)
def test_the_labs_own_drawing_reads_back(board, tmp_path):
    export_tree(walked := tree(Knuth(), board, jobs=1), tmp_path / "tree.dot")
    found = verify_tree(stored := read_tree(tmp_path / "tree.dot"))
    assert (stored.board, found.verified, found.total) == (board, True, walked.total)


@pytest.mark.parametrize(
    ("text", "flags", "reason"),
    [
        ("4(11: 0,0,0; 0,2; 1)", "", "no branch for 0B 0W"),
        ("4(11: 0,0,2; 0,2; 1)", "", "1 secrets reach node 1, not 2"),
        ("4(11: 1,0,1; 0,2; 1)", "", "0 secrets reach"),
        ("4(11: 0,0,1; 0,2; 0)", "", "whether its guess wins"),
        ("9(11)", "", "no branch"),
        (GRAPHVIZ, "--board 2x3", "no branch"),
    ],
)
def test_a_false_tree_is_refuted(cli, saved, text, flags, reason):
    done = cli("verify", saved(text), *flags.split())
    assert done.code == 1 and reason in done.out


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("4(11: 0,0,1;\n0,2; 1", "line 2: expected a closing bracket, not the end"),
        ("4(11: 0,1; 0,2; 1)", r"need \[3, 2, 1\] children"),
        ("4(11: 0,0,1; 0,3; 1)", "expected a guess in brackets"),
        ("4(11: 0,0,1; 0,2B; 1)", "'B' must be defined"),
        ("4(11: 0,0,1; 0,2A; 1) A = (11: 0,0,0; 0,2A; 0)", "used only once"),
        ("5(11)", "5 secrets"),
        ("99999999999(11)", "at most 10,000,000 secrets"),
        (GRAPHVIZ.replace('"02"', '"win"'), "the edge '3 -> 4' needs a feedback"),
        (GRAPHVIZ.replace('4 [label="21"]', ""), "node '4' has no label"),
        (GRAPHVIZ.replace("}", '2 -> 4 [label="10"] }'), "not a tree"),
        (GRAPHVIZ.replace("1 -> 3", "4 -> 3"), "circle"),
        (GRAPHVIZ.replace('"21"', '"211"'), "does not fit"),
        (GRAPHVIZ.replace('"22"', '"22'), "do not pair up"),
        (GRAPHVIZ.replace('"22"]', '"22"'), "do not pair up"),
        (GRAPHVIZ.partition(" 2 [")[0], "do not pair up"),
    ],
)
def test_a_malformed_tree_is_refused_with_its_cause(saved, text, cause):
    with pytest.raises(InputError, match=cause):
        read_tree(saved(text))


def test_a_file_that_names_its_board_takes_no_other(cli, tmp_path):
    export_tree(tree(Knuth(), Board(2, 2)), path := tmp_path / "tree.json")
    assert cli("verify", path, "--board", "2x2").code == 0
    done = cli("verify", path, "--board", "2x3")
    assert done.code == 2 and "it is for 2x2" in done.err
