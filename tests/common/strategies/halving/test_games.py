import itertools

import numpy as np
import pytest

from common import Board, Contradiction, Deadline, Halving, History, Noisy, OutOfTime, play
from common.rules.codes import all_codes, random_codes, to_code
from common.strategies.halving.game import hole_order
from common.strategies.halving.matching import complete
from runs import hint


def kinds(pegs, colours):
    for whites in (True, False):
        yield Board(pegs, colours, whites=whites)
        if pegs <= colours:
            yield Board(pegs, colours, False, whites)
            yield Board(pegs, colours, False, whites, guess_repeats=True)


def boards(*sizes):
    every = [board for size in sizes for board in kinds(*map(int, size.split("x")))]
    return pytest.mark.parametrize("board", every, ids=str)


def won(board, secret, **options):
    game = play(Halving(**options), board, secret)
    assert game.status == "solved", (secret, game.reason)
    assert len(set(game.history.guesses)) == game.guesses
    return game


def drawn(board, count=1):
    return list(map(to_code, random_codes(board, count, np.random.default_rng(7))))


def player_on(board):
    return Halving().start(board, np.random.default_rng())


@boards("1x1", "1x2", "1x7", "5x1", "2x2", "7x2", "2x6", "3x3", "5x3", "3x5", "4x4")
def test_every_secret_of_a_small_board_is_broken(board):
    for secret in all_codes(board):
        won(board, to_code(secret))


@pytest.mark.parametrize("guess_repeats", [False, True])
def test_every_permutation_of_five_is_broken(guess_repeats):
    for secret in itertools.permutations(range(1, 6)):
        won(Board(5, 5, False, guess_repeats=guess_repeats), secret)


@boards("1x300", "300x1", "70x2", "70x3", "70x9", "9x70", "8x8", "13x14", "33x33")
def test_random_and_orderly_secrets_are_broken_whatever_the_capacity(board):
    rising = tuple(peg % board.colours + 1 for peg in range(board.pegs))
    orderly = [rising, rising[::-1], tuple(sorted(rising))]
    if board.repeats:
        orderly.append((board.colours // 2 + 1,) * board.pegs)
    for secret, capacity in zip(drawn(board, 2) + orderly, itertools.cycle((2, 2**10))):
        won(board, secret, capacity=capacity)


def test_a_permutation_with_a_peg_on_every_diagonal_is_broken():
    board = Board(41, 41, repeats=False, whites=False)
    secret = tuple((2 * hole_order(board) % 41 + 1).tolist())
    game = won(board, secret)
    assert {row.black for row in game.history.rows[:40]} == {1}
    assert game.guesses < 10 * 41  # By swaps alone it would be quadratic.


@pytest.mark.parametrize(
    ("board", "most"),
    [
        (Board(100, 100), 220),
        (Board(100, 100, repeats=False, whites=False), 300),
        (Board(100, 100, repeats=False, whites=False, guess_repeats=True), 220),
        (Board(1000, 2), 260),
    ],
    ids=str,
)
def test_questions_share_guesses(board, most):
    assert won(board, drawn(board)[0]).guesses <= most


@boards("9x9")
def test_a_new_player_resumes_a_game_and_an_old_one_follows_an_undo(board):
    rows, old = won(board, drawn(board)[0]).history.rows, player_on(board)
    for played in reversed(range(len(rows))):
        for player in (old, player_on(board)):
            assert player(History(board, rows[:played]), Deadline()).guess == rows[played].guess


@boards("9x9")
def test_the_opening_and_a_row_without_counts_are_passed_over(board):
    secret, opening = drawn(board, 2)
    own = won(board, secret).history
    assert won(board, secret, opening=opening).history.guesses == (opening, *own.guesses)
    unanswered = History(board).add(own.guesses[0], None)
    assert player_on(board)(unanswered, Deadline()).guess == own.guesses[0]


def test_a_long_replay_stops_at_the_deadline_and_can_go_on():
    board = Board(20, 20)
    *rows, last = won(board, drawn(board)[0]).history.rows
    player, history = player_on(board), History(board, tuple(rows))
    with pytest.raises(OutOfTime):
        player(history, Deadline(1e-9))
    assert player(history, Deadline()).guess == last.guess


@boards("4x4", "7x2", "7x3", "3x6", "12x12")
def test_lies_end_in_a_win_or_a_true_contradiction(board):
    for seed, secret in enumerate(drawn(board, 15)):
        game = play(Halving(), board, secret, seed=seed, codemaker=Noisy(rate=0.2))
        if game.status != "solved":
            assert isinstance(game.fault, Contradiction), game.reason
            assert not game.history.fits(secret)
            if board.size < 3000:
                assert not any(game.history.fits(to_code(code)) for code in all_codes(board))


@pytest.mark.parametrize("board", [Board(9, 9), Board(60, 60, False, guess_repeats=True)], ids=str)
def test_hints_lead_from_an_opening_to_the_secret(board):
    secret, foreign = drawn(board, 2)
    own = won(board, secret).history.rows
    history = History(board, ((foreign, *board.score(secret, foreign)), *own[:-3]))
    while not history.won:
        guess = hint(history, Halving(opening=foreign)).guess
        history = history.add(guess, *board.score(secret, guess))
    assert history.rows[1:] == own
    assert hint(history, "halving").guess == secret


def test_a_hint_on_a_small_board_notices_a_contradiction_among_foreign_rows():
    with pytest.raises(Contradiction):
        hint(History.parse("1234 0 0\n4321 1 0"), "halving")


def test_a_long_game_is_printed_by_its_ends(cli):
    shown = cli("solve", "--board", "400x2", "--solver", "halving", "--seed", 1).out
    assert "Rows 4 to " in shown and "Solved in" in shown
    assert len(shown) < 12_000


def test_a_matching_is_found_whenever_there_is_one():
    rng = np.random.default_rng(0)
    for _ in range(200):
        allowed, guess = rng.random((4, 6)) < 0.4, np.array([0, 3, 0, 0], dtype=np.int16)
        ways = [
            (a, 3, b, c)
            for a, b, c in itertools.permutations((1, 2, 4, 5), 3)
            if allowed[0, a] and allowed[2, b] and allowed[3, c]
        ]
        assert to_code(guess) in ways if complete(guess, allowed) else not ways
