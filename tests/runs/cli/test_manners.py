"""What a newcomer meets first: help, completion, missing extras and an unwritable cache."""

import re
import subprocess
import sys

import pytest

from runs import load_results
from runs.cli.app import program
from runs.registry import SOLVERS
from tests.processes import ROOT


def test_help_gives_every_command_a_whole_sentence(cli):
    lines = cli("--help").out.partition("Commands:\n")[2].splitlines()
    assert len(lines) == len(program().commands)
    assert [line for line in lines if line.endswith("...") or not line.endswith(".")] == []


def test_solvers_gives_defaults_for_all_and_meanings_for_one(cli):
    overview, one = cli("solvers").out, cli("solvers", "ga").out
    assert all(f"\n{name}: " in "\n" + overview for name in SOLVERS)
    assert "population=150" in overview and "Codes in a generation" not in overview
    assert "Codes in a generation" in one and "knuth" not in one


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("solve --solver ga", ["ga", "ga-tuned"]),
        ("compare --solver ga --solver kn", ["knuth", "knuth-sampled"]),
        ("tree --solver op", ["optimal"]),
        ("solvers ba", ["bayes"]),
        ("solve --codemaker n", ["noisy"]),
        ("run sc", ["scaling"]),
        ("run cl", []),  # The shell then offers the file.
    ],
)
def test_bash_completes_names(cli, monkeypatch, tmp_path, typed, offered):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "clever.toml").touch()
    monkeypatch.setenv("_CODEBREAKER_COMPLETE", "complete_bash")
    monkeypatch.setenv("COMP_WORDS", f"codebreaker {typed}")
    monkeypatch.setenv("COMP_CWORD", str(len(typed.split())))
    assert cli().out.split() == offered


@pytest.mark.parametrize(
    ("module", "command", "advice"),
    [
        ("optuna", "tune", "tune extra, or run pip install optuna"),
        ("distributed", "compare --solver simple --scheduler=", "pip install 'dask[distributed]'"),
    ],
)
def test_a_missing_extra_says_what_to_install(cli, monkeypatch, module, command, advice):
    monkeypatch.setitem(sys.modules, module, None)
    done = cli(*command.split())
    assert done.code == 2 and advice in done.err


def test_compiling_is_announced_where_no_cache_can_be_written():
    # Code from -c has no file, so Numba finds no cache folder, as in a read-only install.
    script = """
import logging
from common.compiled.kernel import kernel
logging.getLogger("codebreaker").setLevel("INFO")
logging.basicConfig()
print(kernel(lambda n: n + 1)(1))
"""
    done = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True)
    assert done.stdout == "2\n" and "set NUMBA_CACHE_DIR" in done.stderr


def test_an_argument_that_the_locale_cannot_decode_is_named_as_such(cli):
    palette = "rot,grün".encode().decode("ascii", "surrogateescape")
    done = cli("solve", "--palette", palette)
    assert done.code == 2 and "PYTHONUTF8=1" in done.err


def test_p_is_explained_only_where_it_is_shown(cli):
    flags = ("compare", "--board", "2x2", "--games", 2, "--jobs", 1, "--solver", "simple")
    assert "paired test" not in cli(*flags).out
    assert "paired test" in cli(*flags, "--solver", "random").out


def test_printed_results_say_what_they_hold():
    shown = repr(load_results(ROOT / "tests/released/0.1/games"))
    assert re.fullmatch(r"<Results, seed \d+, [1-9]\d* cells: see \.summary\(\)>", shown)
