import numpy as np
import pytest

from common import Board, Contradiction, Deadline, History, Row, play
from common.rules.codes import to_array
from common.scoring.costs import GuessCost
from csp import CpSat, planted_secret
from tests.csp.brute import fitting


def move(solver, history):
    return solver.start(history.board, np.random.default_rng(0))(history, Deadline())


@pytest.mark.parametrize(
    "board",
    [
        Board(1, 1),
        Board(1, 5),
        Board(5, 1),
        Board(8, 12),
        Board(5, 5, False),
        Board(5, 4, True, False),
    ],
    ids=str,
)
@pytest.mark.parametrize("solver", [CpSat(), CpSat(samples=4, tabu=False)], ids=["one", "four"])
def test_every_guess_fits_the_rows_before_it(solver, board):
    game = play(solver, board, planted_secret(board, 1), seed=1)
    rows = game.history.rows
    assert game.status == "solved"
    assert all(History(board, rows[:turn]).fits(row.guess) for turn, row in enumerate(rows))


@pytest.mark.parametrize("whites", [True, False])
def test_openings_are_as_varied_as_secrets(whites):
    board = Board(8, 12, whites=whites)
    player = CpSat().start(board, np.random.default_rng(0))
    colours = [len(set(player(History(board), Deadline()).guess)) for _ in range(30)]
    assert np.mean(colours) == pytest.approx(12 * (1 - (11 / 12) ** 8), abs=0.6)


def test_a_game_with_hard_turns_follows_from_its_seed():
    board = Board(18, 18)
    first, again = (play(CpSat(), board, planted_secret(board, 1), seed=5) for _ in range(2))
    assert first.status == "solved"
    assert first.history == again.history


def test_enough_samples_give_the_best_consistent_guess():
    history = History.parse("1122 1 0\n1344 0 1\n3526 1 2")
    codes = to_array(fitting(history), history.board)
    costs = GuessCost("entropy", codes, history.board, Deadline())(codes)
    made = move(CpSat(samples=60, choose="entropy"), history)
    assert made.scorings == len(codes) ** 2 == 49
    assert costs[fitting(history).index(made.guess)] == costs.min() < costs.max()


def test_no_code_is_a_contradiction():
    with pytest.raises(Contradiction):
        move(CpSat(), History(Board(), (Row((1, 2, 3, 4), 3, 1),)))


def test_a_board_too_large_to_model_is_skipped():
    assert "too large to model" in CpSat().why_not(Board(5000, 5000))
