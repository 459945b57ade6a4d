from collections import Counter
from dataclasses import dataclass

import numpy as np
import pytest

from common import (
    Board,
    Entropy,
    ExpectedSize,
    InputError,
    Knuth,
    MostParts,
    Move,
    Optimal,
    OutOfTime,
    Simple,
    Solver,
    play,
    score,
    tree,
)
from common.strategies.trees.splitting import score_pairs
from tests.common.strategies.plain import LOOKAHEADS, plain, small_boards
from tests.toys import Lowest

# The board, the solver, and the known total and worst case. benchmarks/exact_totals.py has more.
KNOWN = [
    ("4x6", Knuth(opening="1122"), 5801, 5),
    ("4x6", Knuth(opening="1123"), 5803, 6),
    ("4x6", Knuth(opening="1122", guesses="consistent"), 5828, 6),
    ("4x6", Simple(opening="1111"), 7471, 9),
    ("4x6", Entropy(opening="1234"), 5722, 6),
    ("4x6", Entropy(opening="1123"), 5680, 6),
    ("4x6", ExpectedSize(opening="1123"), 5696, 6),
    ("4x6", MostParts(opening="1123"), 5668, 6),
    ("3x6", Knuth(opening="123"), 874, 5),
    ("4x4", Knuth(opening="1123"), 919, 4),
    ("4x7", Knuth(opening="1234"), 11613, 6),
    ("4x10", Knuth(opening="1234"), 58103, 7),
    ("5x5", Knuth(opening="11223"), 13867, 6),
    ("5x8", Knuth(opening="11223"), 183775, 7),
    ("6x6", Knuth(opening="111234"), 248146, 7),
    ("8x3", Knuth(opening="11122233"), 29615, 6),
    ("3x6", MostParts(opening="123"), 859, 5),
    ("4x7", MostParts(opening="1123"), 11388, 6),
    ("5x8", MostParts(opening="11223"), 181834, 8),
    ("6x6", MostParts(opening="112233"), 244179, 8),
]


@pytest.mark.parametrize(("size", "solver", "total", "worst"), KNOWN)
def test_known_totals(size, solver, total, worst):
    walked = tree(solver, Board.parse(size), jobs=1)
    assert (walked.total, walked.worst) == (total, worst)


def test_each_strategy_finds_its_published_opening():
    openings = [tree(kind(), Board(), jobs=1).opening for kind in (Knuth, ExpectedSize, MostParts)]
    assert openings == [(1, 1, 2, 2), (1, 1, 2, 3), (1, 1, 2, 3)]
    assert tree(Entropy(), Board(), jobs=1).opening == (1, 2, 3, 4)


def test_every_turn_matches_brute_force():
    rng = np.random.default_rng(5)
    # On the last board, a best guess can need two of the colours that no secret holds.
    for board in [*small_boards(220), Board(4, 6, repeats=False)]:
        truth = plain(board)
        for kind in [*LOOKAHEADS, Simple]:
            options = {"opening": truth.codes[rng.integers(board.size)]} if rng.integers(2) else {}
            if kind is not Simple and not rng.integers(3):
                options["guesses"] = "consistent"
            turns = tree(kind(**options), board, jobs=1).turns()
            found = [(turn.guess, turn.secrets) for turn in turns]
            assert found == list(truth.turns(kind(**options))), (board, kind(**options))


@dataclass(frozen=True, kw_only=True)
class Contrary(Knuth):
    """A subclass with a player of its own."""

    def start(self, board, rng):
        return Simple().start(board, rng)


@pytest.mark.parametrize("solver", [Entropy(), Simple(opening="312"), Lowest(), Contrary()])
@pytest.mark.parametrize("board", [Board(3, 4), Board(3, 5, False, False)], ids=str)
def test_the_tree_holds_the_games_that_the_solver_plays(solver, board):
    games = Counter(play(solver, board, secret).guesses for secret in plain(board).codes)
    assert tree(solver, board, jobs=1).histogram == games


def test_pairs_are_scored_as_the_scorer_does():
    secrets, guesses = np.random.default_rng(6).integers(1, 5, (2, 500, 5), np.int16)
    expected = list(map(score, secrets.tolist(), guesses.tolist()))
    assert list(zip(*score_pairs(secrets, guesses), strict=True)) == expected


def test_progress_only_rises_and_ends_at_the_total():
    reports = []
    tree(Knuth(), Board(6, 7), jobs=1, progress=lambda *report: reports.append(report))
    assert reports == sorted(reports) and len(set(reports)) > 20
    assert reports[-1] == (7**6, 7**6)


class Stubborn(Solver):
    deterministic = True

    def start(self, board, rng):
        return lambda history, deadline: Move((1, 1))


@pytest.mark.parametrize(
    ("solver", "board", "words"),
    [
        (Knuth(opening="1122"), Board(4, 6, repeats=False), "repeats a colour"),
        (Knuth(), Board(2, 1000), r"about 5\.0e14 .*ga-tuned.*force=true"),
        (Knuth(force=True), Board(20, 20), r"1\.0e26 secrets.*ga-tuned"),
        (Optimal(), Board(8, 8), "16,777,216"),
        (Stubborn(), Board(2, 2), r"does not find \d\d in 38 guesses"),
    ],
)
def test_refusals(solver, board, words):
    with pytest.raises(InputError, match=words):
        tree(solver, board)


@pytest.mark.parametrize("solver", [Knuth(), Simple(), Lowest()])
def test_the_time_limit(solver):
    with pytest.raises(OutOfTime):
        tree(solver, Board(), time_limit=1e-9)
