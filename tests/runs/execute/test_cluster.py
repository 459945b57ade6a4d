"""A real Dask scheduler and real workers, on loopback."""

import json
import shutil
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

    def launch(*arguments, cwd=ROOT):
        command = [sys.executable, "-m", "dask", *arguments, *LOOPBACK]
        command += ["--scheduler-file", tmp_path / "scheduler.json"]
        started.append(subprocess.Popen(command, cwd=cwd, stderr=subprocess.DEVNULL))
        return started[-1]

    yield launch
    for process in started:
        process.kill()
        process.wait()


@pytest.fixture
def cluster(tmp_path):
    """A scheduler in this process, with no workers yet."""
    from distributed import LocalCluster

    private = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "protocol": "tcp"}
    with LocalCluster(
        n_workers=0, threads_per_worker=1, processes=False, local_directory=tmp_path, **private
    ) as made:
        yield made


def without_lab(tmp_path):
    """A working folder in which the lab cannot be imported."""
    (folder := tmp_path / "bare").mkdir()
    (folder / "runs.py").write_text("raise ModuleNotFoundError('runs')")
    return folder


def test_a_lost_worker_changes_no_game_and_a_lost_scheduler_gets_one_message(dask, tmp_path):
    scheduler = dask("scheduler", "--port", "0", cwd=without_lab(tmp_path))
    file, out = tmp_path / "scheduler.json", tmp_path / "cluster"
    worker = ("worker", "--nthreads", "1", "--no-nanny", "--local-directory", tmp_path)
    doomed = dask(*worker)
    wait_until(lambda: file.exists() and file.read_text().strip().endswith("}"))
    solvers = ["tests.toys.Any:pause=0.1", "tests.toys.Faulty:fault=die"]
    (study := tmp_path / "study.toml").write_text(
        f'seed = 2\ngames = 8\nboards = ["2x2"]\nsolvers = {json.dumps(solvers)}'
    )
    address = json.loads(file.read_text())["address"]
    process = start("run", study, "--out", out, "--scheduler", address, "--no-adjust")
    try:
        wait_until(lambda: lines_in(out / "games.jsonl") >= 2 or process.poll())
        doomed.kill()
        assert lines_in(out / "games.jsonl") < 16
        next(line for line in process.stderr if "Lost the last worker" in line)
        dask(*worker)
        _, errors = process.communicate(timeout=180)
    finally:
        process.kill()
    assert process.returncode == 0, errors

    compare("2x2", solvers, games=8, seed=2, out=tmp_path / "local")
    assert games_in(out) == games_in(tmp_path / "local")
    stored = json.loads((out / "study.json").read_text())
    [recorded] = stored["workers"]
    assert recorded["lab"] == stored["lab"] and recorded["versions"]["distributed"]

    long = ("--solver", solvers[0], "--games", 999, "--out", out := tmp_path / "long")
    process = start("compare", *long, "--scheduler", address)
    wait_until(lambda: lines_in(out / "games.jsonl") or process.poll())
    scheduler.kill()
    _, errors = process.communicate(timeout=120)
    assert (process.returncode, "Traceback" in errors) == (2, False)
    assert "lost the scheduler" in errors


def test_an_unfit_worker_plays_nothing_and_is_named(dask, cluster, cli, tmp_path):
    address, out, copy = cluster.scheduler_address, tmp_path / "out", tmp_path / "copy"
    (tmp_path / "scheduler.json").write_text(json.dumps({"address": address}))
    for package in ("common", "csp", "evo", "runs"):
        shutil.copytree(ROOT / package, copy / package, ignore=shutil.ignore_patterns("*.nb?"))
    with (copy / "common/seeds.py").open("a") as seeds:
        seeds.write("derive_seed = hash\n")
    (edited := tmp_path / "edited").mkdir()
    shutil.copytree(
        ROOT / "tests", edited / "tests", ignore=lambda _, names: {*names} - {"toys.py"}
    )
    (toys := edited / "tests/toys.py").write_text(toys.read_text().replace("0 <", "1 <"))
    (old := tmp_path / "old/dask-2020.1.dist-info").mkdir(parents=True)
    (old / "METADATA").write_text("Name: dask\nVersion: 2020.1\n")
    for named, folder in [
        ("has another copy of the lab", copy),
        ("lacks this version of the lab", without_lab(tmp_path)),
        ("Dask 2020.1/", old.parent),
        ("tests.toys is not the code", edited),
    ]:
        settings = ("--nthreads", "1", "--no-nanny", "--local-directory", tmp_path)
        worker = dask("worker", *settings, cwd=folder)
        done = cli("compare", "--solver", "tests.toys.Any", "--scheduler", address, "--out", out)
        worker.kill()
        worker.wait()
        wait_until(lambda: not cluster.scheduler.workers)
        assert (done.code, lines_in(out / "games.jsonl")) == (2, 0) and named in done.err


def test_a_scheduler_that_is_not_there_is_bad_input(cli):
    from dask import config

    with socket.socket() as reserved, config.set({"distributed.comm.timeouts.connect": 0.3}):
        reserved.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{reserved.getsockname()[1]}"
        done = cli("compare", "--solver", "tests.toys.Any", "--scheduler", address)
    assert done.code == 2 and f"cannot reach a Dask scheduler at {address}" in done.err


def test_an_adaptive_cluster_grows(cluster):
    sizes = set()
    cluster.adapt(minimum=0, maximum=2, interval="200ms")
    compare(
        "2x2",
        "tests.toys.Any:pause=0.05",
        games=40,
        scheduler=cluster.scheduler_address,
        progress=lambda *_: sizes.add(len(cluster.workers)),
    )
    assert max(sizes) == 2


def test_a_proof_runs_on_a_cluster(cluster, cli):
    cluster.scale(1)
    spread = "--scheduler", cluster.scheduler_address
    answer = cli("tree", "--board", "3x6", "--solver", "optimal", *spread, "--json").json
    assert (answer["total"], answer["proved"]) == (854, True)
