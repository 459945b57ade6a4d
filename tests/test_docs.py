"""The examples in the README and the docs run, end as they say, and print what they show.

A page's blocks run in one empty folder. A block marked `file=NAME` is saved, not run. In a
`console` block, the lines under each `$` command must appear in its output, in order: `...` stands
for anything, and seconds and spacing are not compared. A command must exit with 0, unless it ends
in `# Exits with N.` or shows a failure. The `python` blocks run last, as one script.
"""

import io
import os
import re
import runpy
import shlex
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from unittest.mock import patch

import pytest

from runs import load_study, run_study, write_report
from runs.cli import main
from runs.study.kind import KINDS
from tests.processes import ROOT

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(r"^```(\w+)(?: file=(\S+))?\n(.*?)^```$", re.MULTILINE | re.DOTALL)
NUMBER = r"\d[\d,]*(\.\d+)?(e[+-]?\d+)?"
SECONDS = re.compile(r"\bs/(game|check)|\b[sS]econds\b|\b(Median|Slowest|Mean) s\b|CPU ms")
PIPE = re.compile(r" \| (?=codebreaker )")
FAILURES = {"Impossible": 1, "Unsatisfiable": 1, "Error": 2, "Out of time": 3}

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "80")
    yield
    forget_modules_in(tmp_path)


def forget_modules_in(folder):
    """A new process would import the reader's files afresh."""
    for path in folder.glob("*.py"):
        if getattr(sys.modules.get(path.stem), "__file__", None) == str(path):
            del sys.modules[path.stem]


def plain(text):
    text = re.sub(rf"{NUMBER} s\b", "# s", text)
    return " ".join(re.sub("─+", "─", text).split())


def timeless(lines):
    """`lines`, with each number masked that ends where a table's column of seconds does."""
    edges = []
    for line in lines:
        for number in reversed(list(re.finditer(NUMBER, line))):
            if number.end() in edges:
                line = line[: number.start()] + "#" + line[number.end() :]
        edges = [title.end() for title in SECONDS.finditer(line)] or (edges if line else [])
        yield line


def run(command, stdin, folder):
    """The exit code and all the output. The lab runs in this process, which has its kernels."""
    if not command.startswith("codebreaker "):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        done = subprocess.run(command, shell=True, input=stdin, encoding="utf-8", **pipes)
        return done.returncode, done.stdout
    forget_modules_in(folder)
    output = io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True)
    with (
        patch.dict(os.environ),
        patch("sys.stdin", io.TextIOWrapper(io.BytesIO(stdin.encode()), "utf-8")),
        redirect_stdout(output),
        redirect_stderr(output),
        pytest.raises(SystemExit) as stopped,
    ):
        main(shlex.split(command, comments=True)[1:])
    return stopped.value.code or 0, output.buffer.getvalue().decode()


def exit_code(command, shown):
    if stated := re.search(r"# Exits with (\d+)", command):
        return int(stated[1])
    return max((FAILURES.get(line.partition(":")[0], 0) for line in shown), default=0)


def check_console(block, folder):
    for example in re.split(r"^\$ ", block.replace("\\\n", ""), flags=re.MULTILINE)[1:]:
        command, *shown = example.splitlines()
        code, output = 0, ""
        for stage in PIPE.split(command):
            assert code == 0, f"{command}\n{output}"
            code, output = run(stage, output, folder)
        assert code == exit_code(command, shown), f"{command} exits with {code:d}:\n{output}"
        assert "Traceback" not in output, f"{command}\n{output}"
        rest = plain("\n".join(timeless(output.splitlines())))
        for piece in (plain(piece) for line in timeless(shown) for piece in line.split("...")):
            assert piece in rest, f"{command} does not print {piece!r}:\n{output}"
            rest = rest[rest.index(piece) + len(piece) :]


def test_a_stale_mean_fails_and_another_time_does_not(tmp_path):
    table = "Solver   Mean  s/game\nknuth   4.476   0.012\nTook 0.25 s.\n"
    (tmp_path / "table").write_text(table)
    check_console("$ cat table\n" + table.replace("0.012", "9.999").replace("25", "5"), tmp_path)
    with pytest.raises(AssertionError, match=r"4\.477"):
        check_console("$ cat table\n" + table.replace("4.476", "4.477"), tmp_path)


@pytest.mark.parametrize(("blacks", "comment"), [(2, ""), (1, "# Exits with 1.")])
def test_another_exit_code_than_the_one_shown_fails(blacks, comment, tmp_path):
    command = rf"$ printf '1122 1 0\n1122 {blacks} 0\n' | codebreaker check - {comment}"
    with pytest.raises(AssertionError, match="exits with"):
        check_console(command, tmp_path)


@each_page
def test_examples(page, tmp_path, monkeypatch):
    script = []
    for language, name, block in BLOCK.findall(page.read_text(encoding="utf-8")):
        if name:
            (tmp_path / name).write_text(block, encoding="utf-8")
        elif language == "console":
            check_console(block, tmp_path)
        elif language == "python":
            script.append(block)
    (tmp_path / "page.py").write_text("\n".join(script), encoding="utf-8")
    monkeypatch.syspath_prepend(tmp_path)  # As Python does for a script.
    runpy.run_path(str(tmp_path / "page.py"), run_name="__main__")


@each_page
def test_linked_files_exist(page):
    """`make docs` checks the anchors, but not the links to source files."""
    text = BLOCK.sub("", page.read_text(encoding="utf-8"))
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", text)
    assert not [target for target in targets if not (page.parent / target).exists()]


def test_the_architecture_page_makes_a_kind_of_study(tmp_path, monkeypatch):
    blocks = BLOCK.findall((ROOT / "docs" / "architecture.md").read_text(encoding="utf-8"))
    (tmp_path / "blanks.py").write_text(next(b for _, name, b in blocks if name == "blanks.py"))
    (tmp_path / "study.toml").write_text('kind = "blanks"\nseed = 1\ndraws = 400')
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setitem(KINDS, "blanks", "blanks:BLANKS")
    results = run_study(load_study("study.toml"), "out", jobs=1)
    assert results.summary().blank.item() == pytest.approx((5 / 6) ** 4, abs=0.08)
    assert "blanks" in [table.stem for table in write_report("out").tables]
