"""A hint uses the user's rows, or is refused with the reason."""

import pytest

from common import Board, Contradiction, History, InputError, Knuth, export_tree, tree
from csp import generate, planted_secret
from runs import hint
from runs.registry import SOLVERS

SPLIT = [f"{name}:split=always,split-bits=8" for name in ("ga-tuned", "cpsat", "sampling")]
REFUSING = ["halving", "halving:opening=1234", "tree"]
USING = [name for name in SOLVERS if name not in ("bayes", *REFUSING)]


@pytest.mark.parametrize("solver", [*USING, *SPLIT, "knuth:opening=12", "bayes:rate=0"])
def test_one_foreign_row_that_leaves_one_code_gives_that_code(solver):
    history = History(Board(2, 4)).add((3, 4), 0, 2)
    assert hint(history, solver, seed=1).guess == (4, 3)


@pytest.mark.parametrize("solver", SPLIT)
def test_a_split_game_uses_a_foreign_row_among_its_own(solver):
    board = Board(8, 16)
    history, secret = History(board), planted_secret(board, 1)
    for _ in range(3):
        guess = hint(history, solver, seed=1).guess
        history = history.add(guess, *board.score(secret, guess))
    near = (board.colours, *secret[1:])
    history = history.add(near, *board.score(secret, near))
    whole = solver.replace("always", "never")
    assert hint(history, solver, seed=1).guess == hint(history, whole, seed=1).guess


@pytest.mark.parametrize("solver", REFUSING)
def test_a_fixed_plan_refuses_a_foreign_row(solver, tmp_path):
    if solver == "tree":
        export_tree(tree(Knuth(), Board(4, 4), jobs=1), tmp_path / "tree.json")
        solver = f"tree:file={tmp_path / 'tree.json'}"
    with pytest.raises(InputError, match="row 1"):
        hint(History(Board(4, 4)).add((4, 3, 4, 2), 1, 1), solver)


def test_the_default_on_a_large_board_does_not_pass_over_rows():
    board = Board(70, 70)
    foreign = generate("planted", board, 2, seed=1)
    with pytest.raises(InputError, match=r"cannot use row 1.*cpsat"):
        hint(foreign)
    assert foreign.fits(hint(foreign, "cpsat", seed=1).guess)
    for guess in (foreign.guesses[0], hint(History(board)).guess):
        with pytest.raises(Contradiction):
            hint(History(board).add(guess, 1, 0).add(guess, 2, 0))
    with pytest.raises(Contradiction):
        hint(foreign.add((1,) * 70, 70, 0))


def test_assist_says_why_it_has_no_guess_and_goes_on_after_an_undo(cli):
    done = cli("assist", "--solver", "halving", stdin="4342 1 1\nundo\n")
    assert "I have no guess: halving cannot use row 1" in done.out
    assert done.out.count("Guess 1:") == 2
