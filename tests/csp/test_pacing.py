import pytest
from hypothesis import given

from common import Board, History, play
from csp import CpSat, planted_secret
from csp.pacing import needs_pacing, paced
from tests.csp.brute import fitting, histories


@given(history=histories(secrets=2).filter(lambda h: h.board.repeats and h.board.whites))
def test_pacing_keeps_a_code_if_there_is_one_and_adds_none(history):
    kept = set(fitting(paced(history, range(history.board.colours, 0, -1))))
    every = set(fitting(history))
    assert kept <= every
    assert bool(kept) == bool(every)


def test_a_colour_stays_for_those_never_guessed():
    # Four colours are in play already, which is ahead of the pace.
    history = History.parse("1234 0 0")
    assert fitting(paced(history, [1, 2, 3, 4, 6, 5])) == [(6, 6, 6, 6)]


@pytest.mark.parametrize(
    ("board", "expected"),
    [
        (Board(32, 32), True),
        (Board(100, 6), True),
        (Board(24, 24), False),
        (Board(10, 1000), False),
        (Board(32, 32, repeats=False), False),
        (Board(32, 32, whites=False), False),
    ],
    ids=str,
)
def test_only_large_boards_with_repeats_and_whites_are_paced(board, expected):
    assert needs_pacing(board) == expected


def test_a_large_game_meets_few_colours_at_a_time_and_stays_consistent():
    board = Board(32, 32)
    secret = planted_secret(board, 1)
    rows = play(CpSat(split="never"), board, secret, seed=1, max_guesses=8).history.rows
    assert all(History(board, rows[:turn]).fits(row.guess) for turn, row in enumerate(rows))
    assert len(rows) == 8
    assert 5 <= len({colour for row in rows for colour in row.guess}) <= 10
    opening = play(
        CpSat(pacing=False, split="never"), board, secret, seed=1, max_guesses=1
    ).history.rows[0]
    assert len(set(opening.guess)) > 10
