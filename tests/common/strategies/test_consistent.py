from collections import Counter

import numpy as np
import pytest
from scipy.stats import chisquare

from common import Board, Contradiction, Deadline, History, Knuth, OutOfTime, Random, Simple, play
from common.rules.codes import score_codes
from common.search.listing import arrangements
from common.search.listing.multisets import all_multisets, could_fit
from common.search.listing.sieve import Sieve
from tests.common.strategies.plain import any_history, plain, player, small_boards


def test_both_match_brute_force_on_any_history():
    rng, contradictions = np.random.default_rng(3), 0
    for board in small_boards(400):
        truth, simple, random = plain(board), player(Simple(), board), player(Random(), board)
        for rows in range(5):
            history = any_history(board, rng, rows, lies=0.2)
            fitting = [truth.codes[code] for code in truth.left_by(history)]
            if fitting:
                assert simple(history) == fitting[0], history
                assert random(history) in fitting, history
                continue
            contradictions += 1
            for hint in (simple, random):
                with pytest.raises(Contradiction):
                    hint(history)
    assert contradictions > 50


@pytest.mark.parametrize(
    "board", [Board(4, 16), Board(6, 8, False), Board(9, 3, True, False)], ids=str
)
def test_arrangements_come_in_order_where_they_take_many_batches(board):
    rng, truth = np.random.default_rng(4), plain(board)
    sieve = Sieve(all_multisets(board), could_fit)
    for rows in (0, 1, 1, 2):
        history = any_history(board, rng, rows)
        multisets = sieve.codes[sieve.left_by(history, Deadline())]
        listed = np.concatenate(list(arrangements.arrangements(history, multisets)))
        assert np.array_equal(listed, truth.array[truth.left_by(history)])


@pytest.mark.parametrize(
    ("history", "count"),
    [
        (History(Board(3, 4), [((1, 1, 2), 1, None)]), 27),
        (History(Board(4, 3), [((1, 1, 2, 2), 2, None)]), 24),
        # So few among so many that the list ends before a draw hits one.
        (History(Board(9, 9, False), [(range(1, 10), 7, 2)], ["peg 1 is 2 or 3 or 4"]), 3),
    ],
    ids=["sieved", "drawn", "listed"],
)
def test_random_is_uniform_by_every_method(history, count):
    hint = player(Random(), history.board)
    drawn = Counter(hint(history) for _ in range(15 * count))
    assert len(drawn) == count and all(map(history.fits, drawn))
    assert chisquare(list(drawn.values())).pvalue > 0.001


@pytest.mark.parametrize("solver", [Simple(), Random()])
def test_a_board_too_large_to_list_is_played_with_consistent_guesses(solver):
    game = play(solver, Board(8, 12), (12, 3, 3, 7, 1, 9, 3, 10), time_limit=600)
    assert game.status == "solved"
    for played, guess in enumerate(game.history.guesses):
        assert History(game.history.board, game.history.rows[:played]).fits(guess)


@pytest.mark.parametrize("solver", [Simple(), Random(), Knuth()])
@pytest.mark.parametrize("board", [Board(1, 500), Board(3, 20, whites=False)], ids=str)
def test_a_long_game_reads_each_row_once(solver, board, monkeypatch):
    read = []
    monkeypatch.setattr(
        "common.rules.codes.score_codes", lambda *both: read.append(both[1]) or score_codes(*both)
    )
    game = play(solver, board, (board.colours,) * board.pegs)
    assert game.status == "solved" and game.guesses > 10
    assert tuple(read) == game.history.guesses[:-1]


@pytest.mark.parametrize("solver", [Simple(), Random()])
def test_limits(solver):
    assert "cpsat" in solver.why_not(Board(16, 16))
    assert "cpsat" in solver.why_not(Board(10_000, 10_000))
    history = History(Board(4, 6), (((1, 1, 2, 2), 1, 0),))
    with pytest.raises(OutOfTime):
        solver.start(history.board, np.random.default_rng(0))(history, Deadline(1e-9))
