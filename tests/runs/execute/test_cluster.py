"""A real Dask scheduler and real workers, on loopback."""

import json
import socket
import subprocess
import sys

import pytest

from runs import compare
from tests.processes import ROOT, games_in, lines_in, start, wait_until

LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")


@pytest.fixture
def dask(tmp_path):
    started = []

    def launch(*arguments):
        command = [sys.executable, "-m", "dask", *arguments, *LOOPBACK]
        command += ["--scheduler-file", tmp_path / "scheduler.json"]
        started.append(subprocess.Popen(command, cwd=ROOT, stderr=subprocess.DEVNULL))
        return started[-1]

    yield launch
    for process in started:
        process.kill()
        process.wait()


def test_a_cluster_that_loses_a_worker_plays_the_same_games(dask, tmp_path):
    dask("scheduler", "--port", "0")
    file, out = tmp_path / "scheduler.json", tmp_path / "cluster"
    worker = ("worker", "--nthreads", "1", "--no-nanny", "--local-directory", tmp_path)
    doomed = dask(*worker)
    wait_until(lambda: file.exists() and file.read_text().strip().endswith("}"))
    solvers = ["tests.toys.Any:pause=0.03", "tests.toys.Faulty:fault=die"]
    (study := tmp_path / "study.toml").write_text(
        f'seed = 2\ngames = 8\nboards = ["2x2"]\nsolvers = {json.dumps(solvers)}'
    )
    address = json.loads(file.read_text())["address"]
    process = start("run", study, "--out", out, "--scheduler", address)
    try:
        wait_until(lambda: lines_in(out / "games.jsonl") >= 2 or process.poll())
        doomed.kill()
        assert lines_in(out / "games.jsonl") < 16
        dask(*worker)
        _, errors = process.communicate(timeout=180)
    finally:
        process.kill()
    assert process.returncode == 0, errors

    compare("2x2", solvers, games=8, seed=2, out=tmp_path / "local")
    assert games_in(out) == games_in(tmp_path / "local")


def test_a_lost_scheduler_gets_one_message(dask, tmp_path):
    scheduler, file = dask("scheduler", "--port", "0"), tmp_path / "scheduler.json"
    wait_until(lambda: file.exists() and file.read_text().strip().endswith("}"))
    address = json.loads(file.read_text())["address"]
    process = start("compare", "--solver", "tests.toys.Any", "--scheduler", address)
    assert "Waiting for workers" in process.stderr.readline()
    scheduler.kill()
    _, errors = process.communicate(timeout=120)
    assert (process.returncode, "Traceback" in errors) == (2, False)
    assert "lost the scheduler" in errors


def test_a_scheduler_that_is_not_there_is_bad_input(cli, monkeypatch):
    monkeypatch.setattr("runs.execute.cluster._SECONDS_TO_CONNECT", 0.3)
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{reserved.getsockname()[1]}"
        done = cli("compare", "--solver", "tests.toys.Any", "--scheduler", address)
    assert done.code == 2 and f"cannot reach a Dask scheduler at {address}" in done.err
