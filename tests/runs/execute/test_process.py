"""Worker processes that are paused, ended or orphaned, and solvers that fork."""

import os
import signal
import subprocess
import sys
import time

import pytest

from runs import compare
from tests.processes import start, wait_until
from tests.runs.oddities import Awkward
from tests.toys import Any

NAME = "tests.runs.oddities.Awkward"


def test_a_stalled_solver_is_an_accident_and_is_stopped_with_what_it_forked():
    results = compare("1x1", Awkward(does="fork"), games=1, time_limit=0.01, jobs=1)
    [cell] = results.cells
    assert (cell.errors, results.failed) == (1, [cell.solver]) and "waited far longer" in cell.error


def test_a_terminated_worker_gets_one_more_try(tmp_path):
    solvers = [Awkward(does="terminate-once", mark=str(tmp_path / "m")), Awkward(does="terminate")]
    once, always = compare("1x1", solvers, games=1, jobs=1).cells
    assert (once.solved, always.lost) == (1, {"error": 1})


def test_numpy_in_a_trace_does_not_lose_the_game():
    [game] = compare("1x1", Awkward(does="nothing"), games=1, trace=True, jobs=1).records()
    assert (game["status"], game["details"]) == ("solved", [{"sizes": [0, 1]}])


def test_loading_numpy_is_not_charged_to_a_game():
    assert compare("1x1", Awkward(does="sort"), games=1, jobs=1).cells[0].reasons == {}


def test_a_long_reason_takes_one_short_line(cli):
    shown = cli("compare", "--board", "1x1", "--games", 1, "--solver", f"{NAME}:does=rant").out
    assert "long long" in shown and "\x1b" not in shown and len(shown) < 1500


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux ends a child with its parent")
def test_a_killed_study_leaves_no_worker_behind(tmp_path):
    solver = f"{NAME}:does=hold-the-gil,mark={tmp_path / 'mark'}"
    process = start("compare", "--board", "1x1", "--games", 1, "--solver", solver)
    wait_until((tmp_path / "mark").exists)
    time.sleep(0.2)
    process.kill()
    process.communicate(timeout=60)  # The worker holds standard error until it ends.
    assert process.returncode == -signal.SIGKILL


def test_a_busy_machine_times_no_game_out():
    cell = compare("2x2", Any(pause=0.15), games=2, time_limit=0.1, jobs=1).cells[0]
    assert cell.solved == 2


def test_results_without_a_folder_leave_neither_files_nor_a_warning(tmp_path):
    script = "import runs; assert list(runs.compare('1x1', 'random', games=1, jobs=1).records())"
    command = [sys.executable, "-W", "always::ResourceWarning", "-c", script]
    environment = os.environ | {"TMPDIR": str(tmp_path)}
    done = subprocess.run(command, env=environment, capture_output=True, text=True, check=True)
    assert "TemporaryDirectory" not in done.stderr and not list(tmp_path.glob("codebreaker-*"))


def test_a_worker_has_the_current_folder_and_random_numbers_of_its_own(tmp_path, monkeypatch):
    def seen(folder):
        (tmp_path / folder).mkdir()
        monkeypatch.chdir(tmp_path / folder)
        [game] = compare("1x1", Awkward(does="look-around"), games=1, trace=True).records()
        return game["details"][0]["seen"]

    folders, draws = zip(seen("a"), seen("b"), strict=True)
    assert folders == ("a", "b") and draws[0] != draws[1]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has a fork server")
def test_a_fork_server_that_is_killed_costs_no_game(tmp_path):
    solver = Awkward(does="end-the-server", mark=str(tmp_path / "mark"))
    assert compare("1x1", solver, games=1, jobs=1).cells[0].solved == 1


def test_without_a_fork_server_a_death_costs_one_game_too(monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    results = compare("2x2", "tests.toys.Faulty:fault=die", games="all", jobs=1)
    monkeypatch.undo()
    assert results.cells[0].solved == 3 and "exit code -9" in results.cells[0].error
