import pytest
from hypothesis import given
from hypothesis import strategies as st

from common import Board, History, InputError, OutOfTime
from csp import FAMILIES, generate, planted_secret

seeds = st.integers(0, 2**63 - 1)


@st.composite
def boards(draw):
    pegs, colours = draw(st.integers(1, 4)), draw(st.integers(1, 5))
    return Board(pegs, colours, pegs > colours or draw(st.booleans()), draw(st.booleans()))


@given(boards(), st.integers(0, 6), seeds)
def test_planted_rows_fit_the_secret_and_more_rows_extend_them(board, rows, seed):
    history = generate("planted", board, rows, seed)
    assert len(history) == rows
    assert history.fits(planted_secret(board, seed))
    assert all(board.as_code(guess) for guess in history.guesses)
    assert generate("planted", board, rows + 3, seed).rows[:rows] == history.rows


@given(st.sampled_from(["misscored", "swapped"]), boards(), st.integers(1, 6), seeds)
def test_a_slip_changes_the_feedback_of_one_planted_row(family, board, rows, seed):
    history = generate(family, board, rows, seed)
    assert history.guesses == generate("planted", board, rows, seed).guesses
    assert len(history.wrong_rows(planted_secret(board, seed))) == 1


@pytest.mark.parametrize(("family", "change"), [("misscored", (0, -1)), ("swapped", (1, -1))])
def test_the_kind_of_slip(family, change):
    board, slipped = Board(16, 16), set()
    for seed in range(10):
        history, secret = generate(family, board, 36, seed), planted_secret(board, seed)
        [number] = history.wrong_rows(secret)
        row = history.rows[number - 1]
        black, white = board.score(secret, row.guess)
        assert (row.black - black, row.white - white) == change
        slipped.add(number)
    assert len(slipped) > 3


def assert_consistent(history, secret):
    assert history.fits(secret)
    assert secret not in history.guesses
    for played, guess in enumerate(history.guesses):
        assert History(history.board, history.rows[:played]).fits(guess)


@given(boards(), st.integers(0, 6), seeds)
def test_every_consistent_guess_fits_the_rows_before_it(board, rows, seed):
    history = generate("consistent", board, rows, seed)
    assert len(history) <= rows
    assert_consistent(history, planted_secret(board, seed))


@pytest.mark.parametrize("board", [Board(10, 10), Board(9, 12, repeats=False, whites=False)])
def test_consistent_on_boards_too_large_to_list(board):
    history = generate("consistent", board, 4, 1)
    assert len(history) == 4
    assert_consistent(history, planted_secret(board, 1))
    assert history == generate("consistent", board, 4, 1)


def test_consistent_runs_out_of_time():
    with pytest.raises(OutOfTime):
        generate("consistent", Board(60, 60), 60, 1, time_limit=0.01)


@pytest.mark.parametrize("family", FAMILIES)
def test_the_seed_decides(family):
    first, again, other = (generate(family, Board(5, 6), 3, seed) for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize(
    ("family", "pegs", "rows", "seed", "message"),
    [
        ("plantd", 4, 1, 1, "did you mean planted"),
        ("planted", 4, -1, 1, "rows"),
        ("swapped", 4, 0, 1, "from 1"),
        ("planted", 4, 1, -1, "seed"),
        ("planted", 10_000, 100_000, 1, "limit"),
    ],
)
def test_bad_requests(family, pegs, rows, seed, message):
    with pytest.raises(InputError, match=message):
        generate(family, Board(pegs, 6), rows, seed)
