"""A command runs no stray file, and replaces no stored result."""

import subprocess
import sys
from pathlib import Path

import pytest

from runs import compare
from tests.toys import Any

STRAYS = ("colorama", "lxml", "psutil", "cloudpickle", "sitecustomize", "pyarrow", "optional")
MINE = """
import pandas
from common import Random

class Mine(Random):
    def start(self, board, rng):
        import helper
        return super().start(board, rng)
"""


def test_only_a_named_module_and_its_imports_load_from_the_folder(tmp_path):
    (study := tmp_path / "study").mkdir()
    (study / "s.toml").write_text(
        'boards = "2x3"\nsolvers = ["beside.Mine", "mine.Mine"]\ngames = 1'
    )
    for folder, name in ((tmp_path, "mine"), (study, "beside")):
        (folder / f"{name}.py").write_text(MINE)
        (folder / "helper.py").write_text("")
        for stray in STRAYS:
            (folder / f"{stray}.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'a').write('x')")
    for command in (
        "run study/s.toml --jobs 1 --out .",
        "report .",
        "tree --board 4x6 --solver mine.Mine --jobs 2",
    ):
        program = Path(sys.executable).with_name("codebreaker")
        done = subprocess.run([program, *command.split()], cwd=tmp_path, capture_output=True)
        assert done.returncode == 0, done.stderr.decode()
        assert not (tmp_path / "ran").exists(), command


@pytest.mark.parametrize(
    "command",
    [
        "solve --solver ga --trace",
        "generate planted --rows 2 --out",
        "tree --board 2x2 --export",
    ],
)
def test_no_output_replaces_stored_results(cli, stored, command):
    before = {path: path.read_bytes() for path in stored.iterdir()}
    for name in ("games.jsonl", "study.json", "link.json", "set-aside.jsonl"):
        refused = cli(*command.split(), stored / name)
        assert (refused.code, refused.out) == (2, ""), name  # Before any work is done.
    assert "where a study stores its results" in cli(*command.split(), stored / "link.json").err
    assert {path: path.read_bytes() for path in stored.iterdir()} == before


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    compare("2x2", Any(), games=2, jobs=1, out=(folder := tmp_path_factory.mktemp("stored")))
    (folder / "link.json").symlink_to("games.jsonl")
    return folder
