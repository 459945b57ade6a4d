"""Nothing is lost and nothing is doubled, on real processes and files."""

import json
import os
import resource
import signal

import pytest

from common import InputError
from runs import compare, load_results
from tests.processes import games_in, lines_in, start, wait_until
from tests.toys import Any, Faulty, Lowest

STUDY = ("compare", "--board", "3x4", "--solver", "tests.toys.Any:pause=0.003", "--games", 80)


@pytest.fixture(scope="module")
def undisturbed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("undisturbed")
    compare("3x4", STUDY[4], games=80, seed=5, jobs=1, out=folder)
    return games_in(folder)


def test_jobs_change_no_game(tmp_path, undisturbed):
    compare("3x4", STUDY[4], games=80, seed=5, jobs=2, out=tmp_path)
    assert games_in(tmp_path) == undisturbed
    assert [game["game"] for game in undisturbed] == list(range(80))


@pytest.mark.parametrize(("sent", "code"), [(signal.SIGKILL, -9), (signal.SIGINT, 130)])
def test_a_stopped_study_resumes_with_its_stored_seed(cli, tmp_path, undisturbed, sent, code):
    process = start(*STUDY, "--seed", 5, "--out", tmp_path)
    wait_until(lambda: lines_in(tmp_path / "games.jsonl") >= 3)
    process.send_signal(sent)
    _, errors = process.communicate(timeout=60)  # Workers hold standard error, so they ended too.
    assert (process.returncode, "Traceback" in errors) == (code, False)
    kept = (tmp_path / "games.jsonl").read_bytes()
    assert kept.count(b"\n") < 80

    assert cli(*STUDY, "--out", tmp_path, "--json").json["cells"][0]["games"] == 80
    assert games_in(tmp_path) == undisturbed
    assert (tmp_path / "games.jsonl").read_bytes().startswith(kept[: kept.rindex(b"\n")])


def test_a_full_disk_is_reported_and_resumed(cli, tmp_path, undisturbed):
    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (9000, 9000))

    env = os.environ | {"PYTHONDONTWRITEBYTECODE": "1"}  # The limit would cut .pyc files short.
    process = start(*STUDY, "--seed", 5, "--out", tmp_path, env=env, preexec_fn=limit_file_size)
    _, errors = process.communicate(timeout=120)
    assert process.returncode == 2
    assert "games.jsonl" in errors and "run again to resume" in errors
    assert cli(*STUDY, "--out", tmp_path).code == 0
    assert games_in(tmp_path) == undisturbed


@pytest.mark.parametrize(("cut", "tail", "left"), [(1, b"", 5), (40, b"", 4), (40, b"\0" * 99, 4)])
def test_a_torn_last_line_is_played_again(tmp_path, cut, tail, left):
    compare("2x3", Any(), games=5, seed=1, jobs=1, out=tmp_path)
    whole, file = games_in(tmp_path), tmp_path / "games.jsonl"
    file.write_bytes(file.read_bytes()[:-cut] + tail)
    assert load_results(tmp_path).cells[0].games == left
    compare("2x3", Any(), games=6, jobs=1, out=tmp_path)
    assert games_in(tmp_path)[:5] == whole and len(games_in(tmp_path)) == 6


def test_a_gap_in_the_middle_is_filled(tmp_path):
    compare("2x3", Any(), games=5, seed=1, jobs=1, out=tmp_path)
    whole, file = games_in(tmp_path), tmp_path / "games.jsonl"
    lines = file.read_bytes().splitlines(keepends=True)
    file.write_bytes(b"".join(lines[:1] + lines[2:]))
    compare("2x3", Any(), games=5, jobs=1, out=tmp_path)
    assert games_in(tmp_path) == whole


def test_a_folder_grows_without_changing_earlier_games(tmp_path):
    grown, fresh = tmp_path / "grown", tmp_path / "fresh"
    compare("2x3", {"any": Any()}, games=4, runs=2, seed=3, jobs=1, out=grown)
    first = (grown / "games.jsonl").read_bytes()
    for folder in (grown, fresh):
        solvers = {"low": Lowest(), "any": Any()}
        compare(["2x2", "2x3"], solvers, games="all", runs=2, seed=3, jobs=1, out=folder)
    assert (grown / "games.jsonl").read_bytes().startswith(first)
    assert games_in(grown) == games_in(fresh)

    fewer = compare("2x3", {"any": Any()}, games=1, runs=2, out=grown)
    assert [cell.games for cell in fewer.cells] == [2] == [len(fewer.frame())]
    assert sorted(cell.games for cell in load_results(grown).cells) == [8, 8, 18, 18]


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    folder = tmp_path_factory.mktemp("stored")
    compare("2x3", {"a": Any()}, secrets=[(1, 2), (3, 3)], seed=1, jobs=1, out=folder)
    return folder


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ({"seed": 2}, "seed 1, not 2"),
        ({"codemaker": "noisy:rate=0.1"}, "codemaker honest"),
        ({"time_limit": 5}, "time-limit 60"),
        ({"max_guesses": 9}, "max-guesses the default, not 9"),
        ({"runs": 2}, "runs 1"),
        ({"secrets": None}, "other secrets"),
        ({"secrets": [(1, 2), (3, 2), (1, 1)]}, "other secrets"),
        ({"solvers": {"a": Any(waste=1)}}, "different solver under the name 'a'"),
    ],
)
def test_another_study_is_refused_and_nothing_changes(stored, change, named):
    before = {path: path.read_bytes() for path in stored.glob("*.json*")}
    asked = {"solvers": {"a": Any()}, "secrets": [(1, 2), (3, 3)]} | change
    with pytest.raises(InputError, match=named):
        compare("2x3", **asked, out=stored)
    assert {path: path.read_bytes() for path in before} == before


def test_a_list_of_secrets_may_grow(tmp_path):
    secrets = [(1, 2), (3, 3), (1, 2)]
    compare("2x3", Any(), secrets=secrets[:2], jobs=1, out=tmp_path)
    compare("2x3", Any(), secrets=secrets, jobs=1, out=tmp_path)
    assert [tuple(game["secret"]) for game in games_in(tmp_path)] == secrets
    assert compare("2x3", Any(), secrets=secrets[:2], out=tmp_path).cells[0].games == 2
    with pytest.raises(InputError, match="other secrets"):
        compare("2x3", Any(), secrets=[(2, 2)], out=tmp_path)


@pytest.mark.parametrize(
    ("name", "content", "named"),
    [
        ("games.jsonl", "{}\n", "records but no study.json"),
        ("study.json", '{"mine": 1}', "not written by codebreaker"),
        ("study.json", '{"format": 99}', "later version"),
        ("study.json", '{"format": 1}', "damaged"),
    ],
)
def test_foreign_files_are_never_overwritten(tmp_path, name, content, named):
    (tmp_path / name).write_text(content)
    with pytest.raises(InputError, match=named):
        compare("2x2", Any(), out=tmp_path)
    assert (tmp_path / name).read_text() == content


@pytest.mark.parametrize(
    ("spoil", "named"),
    [
        (lambda lines: ["oops\n", lines[1]], "line 1: damaged.*delete that line"),
        (lambda lines: [line.replace("\n", "\r") for line in lines], "end in CR alone"),
        (lambda lines: ['{"format": "1"}\n'], "line 1: format must be a number, not '1'"),
        (lambda lines: [lines[0], lines[0]], "line 2: game 0 is stored twice"),
        (
            lambda lines: [lines[0], json.dumps({"format": 1}) + "\n"],
            "line 2: the key board is missing",
        ),
    ],
)
def test_damage_is_named_by_line(stored, tmp_path, spoil, named):
    lines = (stored / "games.jsonl").read_text().splitlines(keepends=True)
    (tmp_path / "games.jsonl").write_text("".join(spoil(lines)))
    with pytest.raises(InputError, match=named):
        load_results(tmp_path)


def test_a_faulty_solver_costs_one_game(tmp_path):
    solvers = {fault: Faulty(fault=fault) for fault in ("hang", "raise", "exit", "die")}
    results = compare("2x2", solvers, games="all", seed=1, time_limit=0.2, out=tmp_path)
    lost = {g["solver"]: (g["secret"], g["status"]) for g in games_in(tmp_path) if g["reason"]}
    assert lost == {name: ([2, 1], "timeout" if name == "hang" else "error") for name in solvers}
    assert [(cell.games, cell.solved) for cell in results.cells] == [(4, 3)] * 4
    assert "ZeroDivisionError" in results.cells[1].reasons["error"]


def test_a_second_writer_is_refused(tmp_path):
    def intrude(*_):
        with pytest.raises(InputError, match="another process is writing"):
            compare("2x2", Any(), games=2, out=tmp_path)

    compare("2x2", Any(), games=1, jobs=1, out=tmp_path, progress=intrude)
    assert lines_in(tmp_path / "games.jsonl") == 1
