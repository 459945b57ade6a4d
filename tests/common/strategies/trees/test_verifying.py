import json
from collections import Counter

import pytest

from common import (
    Board,
    Contradiction,
    History,
    InputError,
    Knuth,
    Random,
    StoredTree,
    export_tree,
    play,
    read_tree,
    tree,
    verify_tree,
)
from runs import hint
from tests.common.strategies.plain import plain, small_boards

BOARD = Board(3, 4)


@pytest.fixture
def edited(tmp_path):
    """Exports Knuth's tree, lets a function change it, and gives its path."""

    def edit(change=lambda document: None):
        export_tree(tree(Knuth(), BOARD, jobs=1), path := tmp_path / "tree.json")
        change(document := json.loads(path.read_text()))
        path.write_text(json.dumps(document))
        return path

    return edit


def test_exported_trees_verify_and_play_as_they_were_walked(tmp_path):
    path = tmp_path / "tree.json"
    for board in [*small_boards(30), Board(3, 4, False, guess_repeats=True)]:
        export_tree(walked := tree(Random(), board, seed=1, jobs=1), path)
        assert verify_tree(read_tree(path))[:4] == (
            (walked.total, walked.secrets, walked.mean, walked.worst)
        )
        solver = StoredTree(file=path)
        games = Counter(play(solver, board, secret).guesses for secret in plain(board).codes)
        assert games == walked.histogram


def test_any_missing_node_is_refuted_by_a_secret_that_needs_it(edited):
    for number in range(1, len(read_tree(edited()).nodes)):
        path = edited(lambda document, number=number: document["nodes"].pop(number))
        found = verify_tree(read_tree(path))
        assert "has no branch" in found.reason and found.total is None
        with pytest.raises(InputError, match="no branch"):
            StoredTree(file=path)


@pytest.mark.parametrize(
    ("claim", "words"),
    [
        ({"total": 205}, "not 205"),
        ({"total": 999}, "not 999"),
        ({"worst": 3}, "'worst' is 4, not 3"),
        ({"max_guesses": 3}, "'max_guesses' is 3"),
        ({"guesses": "consistent"}, "is not consistent"),
        ({"mean": 3.0}, "'mean'"),
        ({"worst": 10**400}, "'worst'"),
        ({"opening": [4, 4, 4]}, "the opening is"),
        ({"secrets": 63}, "'secrets' is 64"),
        ({"histogram": {"1": 64}}, "histogram"),
    ],
)
def test_a_false_claim_is_refuted(edited, claim, words):
    found = verify_tree(read_tree(edited(lambda document: document.update(claim))))
    assert words in found.reason and found.secret in plain(BOARD).codes
    assert found.total == tree(Knuth(), BOARD).total


@pytest.mark.parametrize("change", [{"secrets": 9}, {"wins": False}, {"guess": [1, 1, 2]}])
def test_a_false_node_is_refuted(edited, change):
    assert not verify_tree(read_tree(edited(lambda d: d["nodes"][-1].update(change)))).verified


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda d: d.pop("nodes"), "no 'nodes'"),
        (lambda d: d.update(format=2), "format is 2"),
        (lambda d: d.update(guesses="ANY"), "did you mean any"),
        (lambda d: d.update(board="big"), "big"),
        (lambda d: d.update(total="206"), "total: expected a whole number, not '206'"),
        (lambda d: d["nodes"][1].pop("guess"), "entry 2 of 'nodes': the key guess is missing"),
        (lambda d: d["nodes"][1].update(black=-1), "black: expected a whole number >= 0"),
        (lambda d: d["nodes"].clear(), "one node must have no parent, not 0"),
        (lambda d: d["nodes"].append(7), "expected a table"),
        (lambda d: d["nodes"].append(d["nodes"][1]), "used twice"),
        (lambda d: d["nodes"].append(d["nodes"][1] | {"id": 999}), "same parent and feedback"),
        (lambda d: d["nodes"][1].update(parent=1), "parent's id is lower"),
        (lambda d: d["nodes"][1].update(black=4), "not a feedback"),
        (lambda d: d["nodes"][1].update(guess=[1, 2, 5]), "entry 2 of 'nodes'"),
        (lambda d: d["nodes"][1].update(guess=[1, 2]), "entry 2 of 'nodes'"),
        (lambda d: d.update(repeats=False), "repeats a colour"),
    ],
)
def test_a_malformed_file_is_bad_input(edited, change, words):
    with pytest.raises(InputError, match=words):
        read_tree(edited(change))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_by_an_editor(edited, encoding):
    before = read_tree(path := edited())
    path.write_text(json.dumps(json.loads(path.read_text()), indent=2), encoding, newline="\r\n")
    assert read_tree(path) == before


def test_hints_follow_the_tree_and_say_when_they_cannot(edited):
    solver, opening = StoredTree(file=edited()), tree(Knuth(), BOARD).opening
    history = History(BOARD).add(opening, 1, 0)
    assert hint(history, solver).guess == hint(history, Knuth()).guess
    with pytest.raises(InputError, match="left the tree: in row 1"):
        hint(History(BOARD).add((4, 4, 4), 1, 0), solver)
    with pytest.raises(InputError, match="cannot honour rules"):
        hint(history.with_rules("no 4"), solver)
    with pytest.raises(InputError, match="the tree is for 3x4, not 4x6"):
        hint(History(Board()), solver)
    with pytest.raises(Contradiction):
        hint(History(BOARD).add(opening, 2, 1), solver)
