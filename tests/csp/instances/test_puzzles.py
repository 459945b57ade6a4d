import pytest

from common import Board, OutOfTime
from csp import check, generate_puzzle, planted_secret, puzzle_difficulty
from tests.csp.brute import fitting

BOARDS = [Board(3, 5), Board(3, 5, repeats=False), Board(4, 3, whites=False), Board(1, 4)]


def without_each_row(puzzle):
    numbers = range(1, len(puzzle) + 1)
    return [puzzle.only(n for n in numbers if n != spare) for spare in numbers]


@pytest.mark.parametrize("board", [*BOARDS, Board(2, 1), Board(2, 2, repeats=False)], ids=str)
def test_one_code_fits_and_no_row_is_spare(board):
    for seed in range(8):
        puzzle, secret = generate_puzzle(board, seed), planted_secret(board, seed)
        assert fitting(puzzle) == [secret] and secret not in puzzle.guesses
        assert all(len(fitting(rest)) > 1 for rest in without_each_row(puzzle))
        assert puzzle == generate_puzzle(board, seed)


def test_a_board_too_large_to_list():
    puzzle = generate_puzzle("8x8", 1)
    assert check(puzzle, unique=True, jobs=1).unique
    assert not any(check(rest, unique=True, jobs=1).unique for rest in without_each_row(puzzle))
    assert puzzle_difficulty(puzzle) is None


def test_the_difficulty_is_that_of_the_steps():
    puzzle = generate_puzzle("4x6", 3)
    steps = check(puzzle, steps=True).steps
    assert puzzle_difficulty(puzzle) == (len(steps), max(len(step.rows) for step in steps))


def test_the_time_limit_ends_a_hopeless_search():
    with pytest.raises(OutOfTime):
        generate_puzzle("60x60", 1, time_limit=0.1)
