import json
import logging
import math

import pytest

from common import (
    Board,
    InputError,
    Interrupted,
    Knuth,
    Optimal,
    Random,
    Simple,
    StoredTree,
    export_tree,
    read_tree,
    tree,
)
from tests.common.strategies.plain import small_boards, verified_total

AMPLE = 600  # Seconds. On these boards the search ends by itself.


def improved_until(total, solver, board, caplog):
    """The tree that Ctrl-C leaves, once a total of at most `total` has been reported."""

    def interrupt(record):
        if record.getMessage().startswith("Total") and int(record.getMessage().split()[1]) <= total:
            raise KeyboardInterrupt

    logging.getLogger("codebreaker").addFilter(interrupt)
    try:
        with caplog.at_level(logging.INFO, "codebreaker"), pytest.raises(Interrupted) as stopped:
            tree(solver, board, seed=1, improve=AMPLE, jobs=1)
    finally:
        logging.getLogger("codebreaker").removeFilter(interrupt)
    return stopped.value.tree


@pytest.mark.parametrize(("colours", "optimum"), [(6, 5625), (7, 11228)])
def test_a_tree_improves_to_the_known_optimum(colours, optimum, tmp_path, caplog):
    best = improved_until(optimum, Knuth(), Board(4, colours), caplog)
    assert best.total_before > verified_total(best, tmp_path) == optimum


def test_small_boards_improve_to_their_optimum(tmp_path):
    for board in small_boards(36):
        improved = tree(Random(), board, seed=1, improve=AMPLE, jobs=2)
        assert verified_total(improved, tmp_path) == tree(Optimal(), board).total, board


@pytest.mark.parametrize("options", [{"opening": "111"}, {"guesses": "consistent"}])
def test_it_keeps_to_what_the_solver_was_told(options):
    board = Board(3, 6)
    improved = tree(Knuth(**options), board, improve=AMPLE)
    assert improved.total == tree(Optimal(**options), board).total > tree(Optimal(), board).total


def test_an_optimum_keeps_its_depth_bound():
    improved = tree(Optimal(max_guesses=4), Board(4, 4), improve=AMPLE)
    assert (improved.total, improved.worst) == (improved.total_before, 4)


PROMISES = ("guesses", "max_guesses")


def improved_from_file(walked, folder, change=lambda document: None):
    export_tree(walked, path := folder / "first.json")
    change(document := json.loads(path.read_text()))
    path.write_text(json.dumps(document))
    improved = tree(StoredTree(file=path), walked.board, improve=AMPLE, jobs=1)
    assert verified_total(improved, folder) == improved.total
    return improved


@pytest.mark.parametrize("recorded", [True, False])
@pytest.mark.parametrize(
    ("board", "promise"),
    [(Board(4, 4), {"max_guesses": 4}), (Board(3, 6), {"guesses": "consistent"})],
)
def test_a_file_keeps_its_promises_even_if_it_records_none(tmp_path, board, promise, recorded):
    def forget(document):
        for name in () if recorded else PROMISES:
            del document[name]

    improved = improved_from_file(bound := tree(Optimal(**promise), board), tmp_path, forget)
    assert improved.total == bound.total
    assert promise.items() <= read_tree(tmp_path / "tree.json").claims.items()


def test_within_its_own_worst_case_a_tree_improves_to_that_optimum(tmp_path):
    for board in [*small_boards(30), Board(2, 7), Board(4, 4)]:
        walked = tree(Knuth(), board, jobs=1)
        improved = improved_from_file(walked, tmp_path, lambda each: each.pop("max_guesses"))
        assert improved.worst <= walked.worst
        assert improved.total == tree(Optimal(max_guesses=walked.worst), board).total, board


@pytest.mark.parametrize("seconds", [1e-9, 0.003, 0.03])
def test_a_search_cut_short_leaves_a_whole_tree_and_no_worse(seconds, tmp_path):
    improved = tree(Simple(), Board(4, 7), improve=seconds)
    assert verified_total(improved, tmp_path) <= improved.total_before
    assert improved.total_before == tree(Simple(), Board(4, 7)).total


def test_a_large_board_is_improved_with_a_sample_of_the_guesses(tmp_path, caplog):
    best = improved_until(math.inf, Simple(opening="1-2-3-4"), Board(4, 10), caplog)
    assert verified_total(best, tmp_path) < 58103  # Knuth's total.


def test_a_branch_too_large_for_one_table_is_forked(tmp_path, caplog):
    solver = Knuth(opening="1-1-1-1", guesses="consistent")  # It leaves 10,000 secrets in one part.
    best = improved_until(math.inf, solver, Board(4, 11), caplog)
    assert verified_total(best, tmp_path) < best.total_before


@pytest.mark.parametrize("seconds", [0, -1, float("nan"), "1"])
def test_a_bad_time_is_refused(seconds):
    with pytest.raises(InputError, match="the time for improving"):
        tree(Knuth(), Board(), improve=seconds)
