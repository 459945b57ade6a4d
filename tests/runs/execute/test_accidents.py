"""No accident becomes a finding, and results know the code that made them."""

import json
import os
import resource
import shutil
import subprocess
import sys

import pytest

from common import InputError
from runs import compare, load_results, load_study, run_study
from runs.study.plan import RAN_OUT
from tests.processes import ROOT, games_in, lines_in, start
from tests.runs.oddities import Slow, Spoiler
from tests.toys import Any

MINE = """
from tests.toys import Any

WASTE = 0

class Mine(Any):
    def start(self, board, rng):
        return Any(waste=WASTE).start(board, rng)
"""
SCRIPT = """
from dataclasses import dataclass
from common import Move, Solver, consistent_codes, option, to_code
from runs import compare

INDEX = 0

@dataclass(frozen=True, kw_only=True)
class Mine(Solver):
    step: int = option(1, "The order of the codes")

    def start(self, board, rng):
        return lambda history, _: Move(to_code(consistent_codes(history)[:: self.step][INDEX]))

print(compare("2x2", Mine(), games=2, jobs=1, out="out", adjust=False).cells[0].solved)
"""


def set_aside(folder):
    return list(map(json.loads, (folder / "set-aside.jsonl").read_text().splitlines()))


@pytest.fixture
def mine(tmp_path, monkeypatch):
    """Writes the user's module, with an edit."""
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "__pycache__").touch()  # Bytecode would hide an edit within the same second.
    yield lambda old="", new="": (tmp_path / "mine.py").write_text(MINE.replace(old, new))
    sys.modules.pop("mine", None)


def test_a_typo_stops_its_cell_and_is_played_again_once_mended(cli, mine, tmp_path):
    study = ("compare", "--board", "2x3", "--solver", "mine.Mine", "--games", 40, "--jobs", 1)
    mine("=WASTE", "=WATSE")
    broken = cli(*study, "--out", out := tmp_path / "out")
    assert broken.code == 4 and "NameError" in broken.err and lines_in(out / "games.jsonl") == 5
    mine()
    mended = cli(*study, "--out", out, "--json")
    assert mended.code == 0 and mended.json["cells"][0]["solved"] == 40
    assert [game["set_aside"] for game in set_aside(out)] == ["error"] * 5


def test_a_rare_error_is_told_and_tried_again(cli, tmp_path):
    study = ("compare", "--board", "2x2", "--solver", "tests.toys.Faulty", "--games", "all")
    for _ in range(2):
        done = cli(*study, "--jobs", 1, "--json", "--out", tmp_path)
        assert done.code == 0 and "Errors ended 1 of the games" in done.err
    assert (lines_in(tmp_path / "games.jsonl"), len(set_aside(tmp_path))) == (4, 1)


def test_a_loss_to_false_feedback_is_a_result(tmp_path):
    for _ in range(2):
        results = compare(
            "2x3", "simple", codemaker="noisy:rate=0.9", games=9, seed=1, out=tmp_path
        )
    assert results.cells[0].lost["error"] >= 5 and not results.failed
    assert not (tmp_path / "set-aside.jsonl").exists()


def test_no_solver_spoils_another_or_its_own_next_game():
    solvers = {does: Spoiler(does=does) for does in ("leak", "nothing", "raise")}
    results = compare("2x2", solvers, games=5, seed=1, jobs=1)
    assert [cell.solved for cell in results.cells[:2]] == [5, 5]
    reasons = {game["reason"] and game["reason"][:29] for game in results.records()}
    assert reasons == {None, "AssertionError: its own fault"}


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux holds a process to RLIMIT_AS")
def test_a_solver_that_eats_the_memory_harms_no_other():
    def limit_memory():
        resource.setrlimit(resource.RLIMIT_AS, (2_500_000 * 1024,) * 2)

    solvers = ("--solver", "tests.runs.oddities.Hoarder", "--solver", "tests.toys.Any")
    process = start(
        "compare", *solvers, "--games", 1, "--jobs", 1, "--json", preexec_fn=limit_memory
    )
    hoarder, other = json.loads(process.communicate(timeout=300)[0])["cells"]
    assert ("MemoryError" in hoarder["error"], other["solved"], process.returncode) == (True, 1, 4)


@pytest.mark.parametrize(("does", "named"), [("fail-to-warm", "library"), ("die-warming", "died")])
def test_a_failed_warm_up_loses_no_game(tmp_path, does, named):
    results = compare("2x2", {"a": Spoiler(does=does)}, jobs=1, out=tmp_path)
    [cell] = load_results(tmp_path).cells
    assert (cell.games, cell.lost, results.failed) == (0, {}, ["a"])
    assert "warm-up failed" in cell.skipped and named in cell.skipped


def test_a_higher_time_limit_plays_only_the_timeouts_again(tmp_path, caplog):
    both, study = {"a": Slow(), "b": Slow()}, {"games": "all", "seed": 1, "out": tmp_path}
    first = compare("2x2", both, time_limit=0.1, jobs=1, **study)
    assert [cell.lost for cell in first.cells] == [{"timeout": 1}] * 2
    lines = (tmp_path / "games.jsonl").read_text().splitlines()

    assert compare("2x2", {"a": Slow()}, time_limit=30, **study).cells[0].solved == 4
    assert [cell.solved for cell in load_results(tmp_path).cells] == [4, 3]
    assert load_results(tmp_path).cells[1].difference is None
    assert "1 of the timeouts had only 0.1 s" in caplog.text
    assert compare("2x2", both, time_limit=30, **study).cells[1].solved == 4
    assert (tmp_path / "games.jsonl").read_text().splitlines()[:6] == [
        line for line in lines if '"solved"' in line
    ]
    assert [(game["solver"], game["time_limit"]) for game in set_aside(tmp_path)] == [
        ("a", 0.1),
        ("b", 0.1),
    ]


def test_a_timeout_by_the_wall_clock_is_played_again(tmp_path):
    study = {"games": 1, "seed": 1, "jobs": 1, "out": tmp_path}
    compare("2x2", {"a": Any()}, **study)
    game = json.loads((file := tmp_path / "games.jsonl").read_text())
    del game["clock"]
    file.write_text(json.dumps(game | {"status": "timeout", "reason": RAN_OUT, "rows": []}) + "\n")
    assert compare("2x2", {"a": Any()}, **study).cells[0].solved == 1
    assert set_aside(tmp_path)[0]["set_aside"] == "wall time"


def test_an_interrupted_replay_is_told_of(tmp_path, caplog):
    study = {"games": "all", "seed": 1, "jobs": 1, "out": tmp_path}
    compare("2x2", {"a": Slow()}, time_limit=0.1, **study)
    lines = (file := tmp_path / "games.jsonl").read_text().splitlines(keepends=True)
    file.write_text("".join(line for line in lines if '"timeout"' not in line))
    assert load_results(tmp_path).cells[0].share_won == 1
    assert "1 of the study's 4 games are missing" in caplog.text
    assert compare("2x2", {"a": Slow()}, time_limit=30, **study).cells[0].solved == 4


def test_changed_code_is_refused_with_the_ways_on(cli, mine, tmp_path):
    out = tmp_path / "out"
    study = ("compare", "--board", "2x3", "--solver", "mine.Mine", "--jobs", 1, "--out", out)
    mine()
    assert cli(*study, "--games", 3, "--seed", 1).code == 0
    first = games_in(out)
    mine("WASTE = 0", "WASTE = 0  # None.")
    assert cli(*study, "--games", 3).code == 0

    mine("WASTE = 0", "WASTE = 1 - 1")
    refused = cli(*study, "--games", 4)
    assert refused.code == 2 and games_in(out) == first
    for words in (
        "has changed (mine)",
        "--replay mine.Mine",
        "another label",
        "--harmless mine.Mine",
    ):
        assert words in refused.err
    assert "did you mean mine.Mine" in cli(*study, "--replay", "mine.Min").err
    assert cli(*study, "--games", 4, "--harmless", "mine.Mine").code == 0
    assert cli(*study, "--games", 4).code == 0 and games_in(out)[:3] == first

    mine("WASTE = 0", "WASTE = 2")
    assert cli(*study, "--games", 3, "--replay", "mine.Mine").code == 0
    assert games_in(out) != first and len(games_in(out)) == 3
    assert [game["set_aside"] for game in set_aside(out)] == ["replay"] * 4
    now = load_results(out).solvers["mine.Mine"]["code"]["fingerprint"]
    assert set_aside(out)[0]["fingerprint"] != now


def test_a_scripts_own_solver_resumes_until_it_is_edited(tmp_path):
    def run(text):
        (tmp_path / "script.py").write_text(text)
        command = [sys.executable, "script.py"]
        environment = os.environ | {"PYTHONPATH": str(ROOT)}
        return subprocess.run(
            command, cwd=tmp_path, env=environment, capture_output=True, text=True
        )

    assert run(SCRIPT).stdout == "2\n"
    assert run("# A comment.\n" + SCRIPT.replace("games=2", "games=3")).stdout == "3\n"
    assert "has changed (Mine.start)" in run(SCRIPT.replace("[INDEX]", "[INDEX + 0]")).stderr
    assert (
        "now differs in its rows, at number 1"
        in run(SCRIPT.replace("INDEX = 0", "INDEX = -1")).stderr
    )


def test_code_that_is_edited_during_a_run_stops_it(mine):
    mine()
    with pytest.raises(InputError, match="mine is not the code that this run began with"):
        solvers = [Any(), "mine.Mine"]
        compare("2x2", solvers, games=1, jobs=1, progress=lambda *_: mine("= 0", "= 1"))


def test_a_failed_check_is_no_timeout(tmp_path):
    study = load_study(ROOT / "tests/released/0.1/checks.toml")
    folder = shutil.copytree(ROOT / "tests/released/0.1/checks", tmp_path / "checks")
    first, *rest = (file := folder / "checks.jsonl").read_text().splitlines(keepends=True)
    failed = json.loads(first) | {"verdict": "unknown", "reason": "MemoryError: "}
    file.write_text("".join([json.dumps(failed) + "\n", *rest]))
    cell = load_results(folder).check_cells[0]
    assert (cell.errors, cell.unknown, cell.reason) == (1, 0, None)
    assert not any(cell.errors for cell in run_study(study, folder, jobs=1).check_cells)
    assert len(set_aside(folder)) == 1


def test_the_first_secrets_of_a_file_are_played(cli, tmp_path):
    (file := tmp_path / "secrets.txt").write_text("12\n33\n21\n")
    study = ("compare", "--board", "2x3", "--solver", "tests.toys.Any", "--secrets", file)
    for games in (2, 1):
        done = cli(*study, "--games", games, "--out", tmp_path, "--jobs", 1, "--json")
        assert done.json["cells"][0]["games"] == games
    assert [game["secret"] for game in games_in(tmp_path)] == [[1, 2], [3, 3]]
    assert "from 1 to 3, not 4" in cli(*study, "--games", 4).err
