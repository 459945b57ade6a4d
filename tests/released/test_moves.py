"""A seeded game is the one that the release played, move for move and count for count.

`moves/` has a file for each release. A solver whose play changes on purpose needs a new revision.
"""

import json
from pathlib import Path

import pytest

from common import Board, play
from runs import parse_codemaker, parse_solver

FILES = sorted(Path(__file__).with_name("moves").glob("*.jsonl"))
GAMES = [json.loads(line) for file in FILES for line in file.read_text().splitlines()]


def code(text):
    return tuple(map(int, text.split("-")))


@pytest.mark.parametrize("then", GAMES, ids="{0[solver]} {0[board]} {0[seed]}".format)
def test_a_seeded_game_replays(then):
    game = play(
        parse_solver(then["solver"]),
        Board.parse(then["board"], repeats=then["repeats"], whites=then["whites"]),
        code(then["secret"]),
        seed=then["seed"],
        codemaker=parse_codemaker(then["codemaker"]),
        time_limit=600,
    )
    assert game.history.guesses == tuple(map(code, then["guesses"].split())), game.reason
    counts = game.status, game.evaluations, game.scorings
    assert counts == (then["status"], then["evaluations"], then["scorings"])
