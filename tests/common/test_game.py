from dataclasses import dataclass

import pytest

from common import Board, Halving, InputError, Move, Solver, play
from tests.toys import Any, Lowest


@dataclass(frozen=True, kw_only=True)
class Stubborn(Solver):
    guess: tuple = (1, 1)

    def start(self, board, rng):
        return lambda history, deadline: Move(self.guess, evaluations=3)


def test_a_game_is_scored_counted_and_ended_by_the_loop():
    game = play(Stubborn(), Board(2, 2), (1, 2), max_guesses=4)
    assert (game.status, game.guesses, game.evaluations) == ("out-of-guesses", 4, 12)
    assert set(game.history.rows) == {((1, 1), 1, 0)}


@pytest.mark.parametrize(
    ("board", "guess", "named"),
    [(Board(2, 2, repeats=False), (1, 1), "repeats"), (Board(2, 2), (1, 3), "colours 1-2")],
)
def test_an_illegal_guess_loses_the_game(board, guess, named):
    game = play(Stubborn(guess=guess), board, (1, 2))
    assert (game.status, game.guesses) == ("error", 0) and named in game.reason


def test_every_solver_takes_an_opening():
    game = play(Any(opening="1-1-10-12"), Board(4, 12), (1, 2, 3, 4))
    assert game.history.guesses[0] == (1, 1, 10, 12) and game.status == "solved"
    with pytest.raises(InputError, match="opening does not suit 4x6"):
        play(Any(opening="1-1-10-12"), Board(), (1, 2, 3, 4))


def test_only_a_deterministic_solver_shares_decisions():
    shared = {}
    play(Any(), Board(), (3, 6, 3, 2), decisions=shared)
    assert not shared
    first, second = (play(Lowest(), Board(), (3, 6, 3, 2), decisions=shared) for _ in range(2))
    assert second.history == first.history and len(shared) == first.guesses
    assert second.cold_seconds > second.seconds and first.cold_seconds == first.seconds


def test_only_the_first_decisions_of_a_long_game_are_kept():
    board, decisions = Board(500, 2), {}
    first, second = (play(Halving(), board, (1, 2) * 250, decisions=decisions) for _ in range(2))
    assert first.status == "solved" and first.history == second.history
    assert 0 < len(decisions) < 10 < first.guesses
