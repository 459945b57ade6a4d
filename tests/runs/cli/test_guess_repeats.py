import itertools
import json

import pytest

from common import Board, History, InputError, Move, Solver, lower_bound, play
from common.game.imperfect import Misses
from common.notation import BoardFlags, format_history, parse_history
from common.rules.codes import all_codes, to_code
from common.strategies.bounds import losing_feedbacks
from runs import load_results

BOARD = Board(4, 4, repeats=False, guess_repeats=True)
FLAGS = "--board", "4x4", "--no-repeats", "--guess-repeats"


class Ones(Solver):
    def start(self, board, rng):
        return lambda history, deadline: Move((1,) * board.pegs)


def test_only_guesses_may_repeat():
    assert play(Ones(), BOARD, (1, 2, 3, 4), max_guesses=2).status == "out-of-guesses"
    assert play(Ones(), Board(4, 4, repeats=False), (1, 2, 3, 4)).status == "error"
    with pytest.raises(InputError, match="repeats a colour"):
        play(Ones(), BOARD, (1, 1, 2, 3))
    with pytest.raises(InputError, match="goes with no-repeats"):
        Board(guess_repeats=True)


@pytest.mark.parametrize("whites", [True, False])
@pytest.mark.parametrize("size", ["1x1", "1x3", "2x2", "2x3", "3x3", "3x4", "4x4", "4x6"])
def test_liars_and_bounds_know_every_feedback(size, whites):
    board = Board.parse(size, repeats=False, whites=whites, guess_repeats=True)
    secret = to_code(all_codes(board)[0])
    guesses = set(itertools.product(range(1, board.colours + 1), repeat=board.pegs)) - {secret}
    misses = {board.score(secret, guess) for guess in guesses}
    assert set(Misses(board)) == misses
    assert losing_feedbacks(board) >= len(misses)
    assert lower_bound(board) <= lower_bound(Board.parse(size, repeats=False, whites=whites))


def test_a_history_keeps_the_rule():
    history = History(BOARD).add((1, 1, 2, 2), 1, 1)
    assert parse_history(format_history(history)) == history
    flags = BoardFlags("4x4", guess_repeats=True)
    assert parse_history("no-repeats\n1122 1 1", flags) == history


def test_a_printed_game_reads_back(cli):
    printed = cli("solve", *FLAGS, "--solver", "halving:opening=1122", "--json").out
    assert json.loads(printed)["guess_repeats"] is True
    assert parse_history(printed).board == BOARD


@pytest.mark.parametrize(
    "command",
    ["value", "tree --solver optimal", "tree --solver optimal:guesses=consistent,opening=1122"],
)
def test_no_optimum_is_claimed(cli, command):
    ended = cli(*command.split(), *FLAGS)
    assert ended.code == 2
    assert "guess-repeats" in ended.err


def test_a_study_keeps_the_two_rules_apart_on_the_same_secrets(cli, tmp_path):
    board = "pegs = 4, colours = 5, no-repeats = true"
    (study := tmp_path / "study.toml").write_text(
        f"seed = 1\ngames = 3\nsolvers = ['halving']\n"
        f"boards = [{{{board}}}, {{{board}, guess-repeats = true}}]\n"
    )
    for _ in ("play", "resume"):
        assert cli("run", study, "--out", tmp_path / "out", "--jobs", "1").code == 0
    results = load_results(tmp_path / "out")
    assert [(cell.guess_repeats, cell.solved) for cell in results.cells] == [(False, 3), (True, 3)]
    assert results.cells[1].setting == "4x5 no-repeats guess-repeats"
    assert len({(game["game"], *game["secret"]) for game in results.records()}) == 3
