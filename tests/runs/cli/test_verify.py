"""From `tree --improve` through `verify` to a stored tree at play."""

import json
import os
import signal
import time

import pytest

from common import Move, Solver
from tests.processes import start


@pytest.fixture
def stored(cli, tmp_path):
    path = tmp_path / "best tree.json"
    flags = "--board", "3x4", "--solver", "random", "--seed", 1, "--improve", 600
    answer = cli("tree", *flags, "--export", path, "--json").json
    assert answer["seed"] == 1 and answer["total_before"] > answer["total"] == 206
    return path


def test_exit_codes(cli, stored):
    assert (done := cli("verify", stored, "--json")).code == 0
    assert (done.json["verified"], done.json["total"], done.json["secrets"]) == (True, 206, 64)

    stored.write_text(stored.read_text().replace('"total": 206', '"total": 205'))
    assert (done := cli("verify", stored)).code == 1
    assert "Refuted by the secret 444: the total is 206, not 205" in done.out

    stored.write_text(stored.read_text()[:-20])
    assert (done := cli("verify", stored)).code == 2 and "not a tree in JSON" in done.err


def test_a_stored_tree_plays_in_compare_hint_and_assist(cli, stored):
    solver, board = ("--solver", f"tree:file={stored}"), ("--board", "3x4")
    boards = *board, "--board", "2x2"
    cells = cli("compare", *solver, *boards, "--games", "all", "--jobs", 1, "--json").json["cells"]
    assert (cells[0]["mean"], cells[0]["exact"]) == (206 / 64, True)
    assert "the tree is for 3x4" in cells[1]["skipped"]

    first, second = json.loads(stored.read_text())["nodes"][:2]
    row = f"{''.join(map(str, first['guess']))} {second['black']} {second['white']}\n"
    assert cli("hint", "-", *solver, *board, "--json", stdin=row).json["guess"] == second["guess"]
    done = cli("assist", *solver, *board, stdin=f"{second['black']} {second['white']}\n3 0\n")
    assert done.code == 0 and "".join(map(str, second["guess"])) in done.out.replace(" ", "")


def test_a_broken_tree_is_bad_input_before_the_first_game(cli, stored, tmp_path):
    (document := json.loads(stored.read_text()))["nodes"].pop()
    stored.write_text(json.dumps(document))
    solver, study, out = f"tree:file={stored}", tmp_path / "study.toml", tmp_path / "out"
    study.write_text(f"boards = ['3x4']\nsolvers = ['{solver}']")
    commands = ["compare", "--out", out], ["solve"], ["hint", "-"], ["assist"], ["tree"]
    for line in [["run", study, "--out", out]] + [
        [*command, "--board", "3x4", "--solver", solver] for command in commands
    ]:
        done = cli(*line, stdin="board 3x4\n")
        assert done.code == 2 and "has no branch" in done.err and not out.exists(), line


def test_the_tree_is_saved_although_the_reader_has_gone(tmp_path):
    reader, writer = os.pipe()
    os.close(reader)
    with start("tree", "--board", "2x2", "--export", tmp_path / "t.json", stdout=writer) as child:
        os.close(writer)
    assert child.returncode == 141 and json.loads((tmp_path / "t.json").read_text())["total"] == 8


def test_workers_end_with_a_killed_parent():
    flags = "--solver", "tests.runs.cli.test_verify.Stuck", "--jobs", 2
    with start("tree", *flags) as child:
        next(line for line in child.stderr if "stuck" in line)
        child.kill()
        child.communicate(timeout=120)  # The pipes close only when every worker has ended.
    assert child.returncode == -signal.SIGKILL


class Stuck(Solver):
    def start(self, board, rng):
        def move(history, deadline):
            if history.rows:
                print("stuck", flush=True)
                time.sleep(600)
            return Move((1, 1, 2, 2))

        return move


def test_ctrl_c_keeps_the_best_so_far_however_often_it_comes(cli, tmp_path):
    path = tmp_path / "tree.json"
    flags = "--board", "5x7", "--solver", "most-parts", "--improve", 3600, "--jobs", 1
    with start("tree", *flags, "--export", path, "--json") as child:
        try:
            reported = next(int(line.split()[1]) for line in child.stderr if "Total" in line)
            for number in (signal.SIGTERM, signal.SIGINT, signal.SIGINT):
                child.send_signal(number)
                time.sleep(0.01)
            answer = json.loads(child.communicate()[0])
        finally:
            child.kill()
    assert child.returncode == 130 and answer["total"] <= reported < answer["total_before"]
    assert cli("verify", path, "--json").json["total"] == answer["total"]
