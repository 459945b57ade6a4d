"""`optimal` as people use it: published totals, the commands, limits and interruptions."""

import pickle
import signal
import subprocess
import sys
from fractions import Fraction

import numpy as np
import pytest

from common import Board, History, InputError, Optimal, OutOfTime, play, tree
from common.strategies.optimal import cache, memo
from common.strategies.optimal.integer_weights import whole_weights
from tests.exhaustive import Exhaustive
from tests.processes import ROOT


@pytest.mark.parametrize(
    ("board", "total"),
    [("2x6", 132), ("3x4", 206), ("3x6", 854), ("4x4", 905), ("5x3", 816)],
)
def test_published_totals(board, total):
    assert tree(Optimal(), Board.parse(board)).total == total


@pytest.mark.parametrize(
    ("solver", "total", "worst"),
    [
        ("optimal", 5625, 6),
        ("optimal:max-guesses=5", 5626, 5),
        ("optimal:max-guesses=least", 5626, 5),
        ("optimal:guesses=consistent", 5660, 6),
    ],
)
def test_the_classic_board(cli, solver, total, worst):
    answer = cli("tree", "--solver", solver, "--json").json
    assert (answer["total"], answer["worst"], answer["opening"]) == (total, worst, [1, 1, 2, 3])


@pytest.mark.parametrize("options", ["max-guesses=4", "max-guesses=5,guesses=consistent"])
@pytest.mark.parametrize("command", [["tree"], ["solve", "--secret", "1123"], ["hint", "-"]])
def test_an_impossible_bound_is_unsatisfiable(cli, command, options):
    done = cli(*command, "--solver", f"optimal:{options}", stdin="board 4x6\n")
    assert done.code == 1 and "no strategy finds every secret of 4x6" in done.out + done.err


def test_games_played_one_by_one_add_up_to_the_optimum():
    board, solver = Board(3, 4), pickle.loads(pickle.dumps(Optimal()))
    assert sum(play(solver, board, code).guesses for code in Exhaustive(board).codes) == 206


def test_the_memo_never_changes_a_choice(monkeypatch):
    board = Board(4, 4)
    roomy = list(tree(Optimal(), board).turns())
    monkeypatch.setattr(cache, "_latest", [])
    monkeypatch.setattr(memo, "_MOST_SLOTS", 2)
    assert list(tree(Optimal(), board).turns()) == roomy


def test_weights_from_a_file_steer_a_hint(cli, tmp_path):
    (file := tmp_path / "habits.csv").write_text("code,weight\n6543,3\n6534,1\n")
    done = cli("hint", "-", "--solver", f"optimal:weights={file}", "--json", stdin="1122 0 0")
    assert (done.json["guess"], done.json["mean"]) == ([6, 5, 4, 3], 1.25)
    done = cli("tree", "--board", "4x5", "--solver", f"optimal:weights={file}")
    assert done.code == 2 and "habits.csv, line 2" in done.err


@pytest.mark.parametrize(
    ("real", "whole"),
    [
        ([0.1, 0.3, 0, 2 / 3], [3, 9, 0, 20]),
        ([1e308, 1e308], [1, 1]),
        ([5e-324, 0], [1, 0]),
        ([1, 10**11 + 1], [1, 10**11 + 1]),
        ([1e-300, 1], [1, 2**39]),
    ],
)
def test_weights_become_whole_numbers(real, whole):
    assert whole_weights(np.array(real, float)).tolist() == whole


def test_a_hint_for_contradictory_rows_is_unsatisfiable(cli):
    done = cli("hint", "-", "--solver", "optimal", "--json", stdin="1111 1 0\n1111 2 0")
    assert (done.code, done.json["guess"]) == (1, None)


def test_a_hint_on_a_large_board_is_refused_only_while_many_codes_fit(cli):
    board, secret = Board(5, 8), (8, 3, 3, 1, 6)
    history = History(board)
    for guess in [(1, 1, 2, 2, 3), (4, 4, 5, 5, 6), (7, 1, 3, 6, 8)]:
        history = history.add(guess, *board.score(secret, guess))
    with pytest.raises(
        InputError, match=r"32,768 secrets.*(hours|days); use entropy, or add force=true"
    ):
        Optimal().plan(History(board))
    done = cli("hint", "-", "--board", "5x8", "--solver", "optimal", stdin="11223 1 1")
    assert done.code == 2 and "codes fit" in done.err and "force=true" in done.err
    exhaustive = Exhaustive(board, consistent=True)
    secrets = tuple(filter(history.fits, exhaustive.codes))
    plan = Optimal(guesses="consistent").plan(history)
    assert plan.mean == Fraction(exhaustive.cost(secrets), 40)
    rows = "\n".join(f"{''.join(map(str, guess))} {b} {w}" for guess, b, w in history.rows)
    done = cli("hint", "-", "--board", "5x8", "--solver", "optimal", "--json", stdin=rows)
    assert done.code == 0 and 2 < done.json["mean"] <= plan.mean


@pytest.mark.parametrize("board", [Board(8, 8), Board(10_000, 10_000, False, False)], ids=str)
def test_force_does_not_lift_the_limit_on_memory(board):
    assert "years, and does not fit in memory" in Optimal(force=True).why_not(board)


def test_too_many_codes_for_the_table_are_refused():
    with pytest.raises(InputError, match="159,201 codes fit"):
        Optimal(force=True).plan(History(Board(2, 400)).add((1, 1), 0, 0))


def test_weights_without_symmetry_count_as_more_work():
    board, weights = Board(4, 9), {"1234": 5, "*": 1}
    assert "add force=true" in Optimal(weights=weights).why_not(board)
    assert Optimal(weights=weights, opening="1234").why_not(board) is None


def test_known_boards_are_not_refused():
    boards = [Board(4, 10, repeats=False), Board(4, 8), Board(5, 5), Board(10_000, 1, whites=False)]
    assert [Optimal().why_not(board) for board in boards] == [None] * 4


@pytest.mark.parametrize(
    ("solver", "board"),
    [
        (Optimal(), Board(3, 6, whites=False)),
        (Optimal(weights={"1123": 3, "4321": 2, "2442": 4, "*": 1}), Board(4, 4)),
    ],
    ids=["even", "weighted"],
)
def test_a_search_cut_short_leaves_nothing_false_behind(solver, board, monkeypatch):
    monkeypatch.setattr("common.compiled.threads.POLL_SECONDS", 0.001)
    empty, limit = History(board), 0.002
    while True:
        try:
            interrupted = solver.plan(empty, time_limit=limit)
            break
        except OutOfTime:
            limit *= 1.5
    monkeypatch.setattr(cache, "_latest", [])
    assert limit > 0.002 and interrupted == solver.plan(empty)


def test_the_time_limit_ends_a_game(cli):
    done = cli(
        "solve", "--black-only", "--solver", "optimal:force=true", "--time-limit", 0.2, "--json"
    )
    assert (done.code, done.json["status"]) == (3, "timeout")


def test_ctrl_c_stops_the_search():
    script = """if True:
        import signal
        signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job ignores it.
        from common.compiled import threads
        from common.strategies.optimal import cache
        from runs.cli import main
        cache.warm_up(False)
        wait = threads.wait
        threads.wait = lambda *both: print("searching", flush=True) or wait(*both)
        main("tree --black-only --solver optimal:force=true".split())
    """
    settings = {"cwd": ROOT, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", script], **settings) as process:
        try:
            assert "searching\n" in process.stderr
            process.send_signal(signal.SIGINT)
            assert "Traceback" not in process.communicate(timeout=120)[1]
            assert process.returncode == 130
        finally:
            process.kill()
