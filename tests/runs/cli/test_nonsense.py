"""Every command, given nonsense, exits 2 with a message and no traceback."""

import os
import re
import subprocess
import sys

import pytest

from runs.cli.app import program
from tests.processes import ROOT, start

COMMANDS = program().commands
SOUND = {
    "score": ["1234", "1122"],
    "check": ["{history}"],
    "hint": ["{history}"],
    "export": ["{history}"],
    "review": ["{history}"],
    "run": ["classic", "--quick", "--out", "{folder}/out"],
    "report": [str(ROOT / "tests/released/0.1/games"), "--out", "{folder}/out"],
    "verify": ["{tree}"],
    "generate": ["planted"],
    "decode": ["cover", "{graph}", "--size", "1"],
}
NONSENSE = {
    "--board": ["0x6", "4x0", "4by6", "1000000000x6", "-4x6", ""],
    "--palette": ["a,a,b", ""],
    "--solver": ["nobody", "ga:population=1000000000000", "ga:mutation=nan", "knuth:opening=12"],
    "--codemaker": ["nobody", "noisy:rate=2"],
    "--seed": ["-1", "nan", "1" + "0" * 30],
    "--jobs": ["0", "-1"],
    "--time-limit": ["0", "-1", "nan", "inf"],
    "--max-guesses": ["0", "-1"],
    "--games": ["0", "-1", "nan", "1" + "0" * 30],
    "--runs": ["0", "-1"],
    "--rows": ["-1", "1" + "0" * 30],
    "--secret": ["9999", "12x"],
    "--secrets": ["{folder}/missing", "{binary}", "{nested}"],
    "--backend": ["nobody"],
    "--encoding": ["nobody"],
    "--feedback": ["nobody"],
    "--baseline": ["nobody"],
}
# Words for the cause, where the message need not repeat the flag's name or the value.
CAUSES = {
    "--board": "pegs|colours",
    "--solver": "population|mutation|opening",
    "--codemaker": "rate",
    "--max-guesses": "rows",
    "--secret": "colour|pegs",
    "--secrets": "missing|binary|line 1",
}
CASES = [
    (name, flag)
    for name, command in COMMANDS.items()
    for parameter in command.params
    for flag in parameter.opts
    if flag in NONSENSE
]


@pytest.fixture
def refuses(cli, tmp_path):
    files = {"history": b"1122 1 0\n", "binary": bytes(range(256)) * 9, "nested": b"[" * 99_999}
    files["tree"] = b"4(11: 0,0,1; 0,2(12); 1)"
    files["graph"] = b"p edge 2 1\ne 1 2\n"
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    paths = {name: tmp_path / name for name in files} | {"folder": tmp_path}

    def run(*arguments):
        done = cli(*(argument.format(**paths) for argument in arguments))
        assert (done.code, done.out) == (2, ""), (arguments, done)
        assert "Error: " in done.err and "Traceback" not in done.err
        return done.err

    return run


@pytest.mark.parametrize(("command", "flag"), CASES)
def test_a_nonsense_flag(refuses, command, flag):
    for value in NONSENSE[flag]:
        message = refuses(command, *SOUND.get(command, ()), f"{flag}={value}").split("Error: ")[1]
        named = [flag[2:].replace("-", "."), f"'{re.escape(value)}'", CAUSES.get(flag, flag)]
        assert re.search("|".join(named), message), (value, message)


def test_seed_and_jobs_go_with_any_command(cli):
    assert cli("score", "1122", "1234", "--seed", 1, "--jobs", 1).out == "1 black, 1 white\n"


@pytest.mark.parametrize("command", [name for name, flag in CASES if flag == "--board"])
def test_more_pegs_than_colours_without_repeats(refuses, command):
    assert "repeats" in refuses(command, *SOUND.get(command, ()), "--board=7x6", "--no-repeats")


@pytest.mark.parametrize("command", ["check", "hint", "export", "run", "report"])
@pytest.mark.parametrize("file", ["{folder}/missing.txt", "{binary}", "{nested}", "{folder}"])
def test_a_nonsense_file(refuses, command, file):
    refuses(command, file)


@pytest.mark.parametrize(
    "request_",
    [
        "compare --board 20x20 --games all --solver ga",
        "tree --board 8x8 --solver optimal",
        "tree --board 8x12 --solver knuth",
        "solve --board 8x12 --solver knuth",
        "value --board 8x8",
    ],
)
def test_work_that_cannot_finish_names_the_board(refuses, request_):
    assert request_.split()[2] in refuses(*request_.split())


def test_a_closed_pipe_is_quiet_and_is_not_a_verdict():
    for flags in ((), ("--json",)):
        read, write = os.pipe()
        os.close(read)
        process = start("score", "1234", "1122", *flags, stdout=write)
        os.close(write)
        assert (process.communicate()[1], process.returncode) == ("", 141)


def test_a_terminal_without_unicode_gets_the_answer(tmp_path):
    (file := tmp_path / "game.txt").write_text("🔴🔴🟢🟢 4 0\n", encoding="utf-8")
    ascii_only = os.environ | {"PYTHONIOENCODING": "ascii", "PYTHONUTF8": "0"}
    process = start("check", file, "--palette", "🔴🟢🔵", env=ascii_only)
    assert process.communicate()[0].isascii() and process.returncode == 0


def test_help_loads_no_heavy_library():
    script = "import sys, runs.cli; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True).split()
    assert not {"numpy", "numba", "ortools", "rich", "scipy"} & set(loaded)
