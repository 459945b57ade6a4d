"""The examples in the README and the docs run, and print what they show.

A page's blocks run in order in one empty folder. `python` blocks share a namespace. In a `console`
block, the lines under each `$` command must appear in its output, in order: `...` stands for
anything, and seconds and spacing are not compared. A block marked `file=NAME` is saved, not run.
"""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.processes import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(r"^```(\w+)(?: file=(\S+))?\n(.*?)^```$", re.MULTILINE | re.DOTALL)
NUMBER = r"\d[\d,]*(\.\d+)?(e[+-]?\d+)?"
SECONDS = re.compile(r"\bs/(game|check)|\b[sS]econds\b|\b(Median|Slowest|Mean) s\b|CPU ms")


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


def run(command, folder):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    environment = os.environ | {"PATH": path, "COLUMNS": "80", "PYTHONUTF8": "1"}
    shell = isinstance(command, str)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "stdin": subprocess.DEVNULL}
    return subprocess.run(command, shell=shell, cwd=folder, env=environment, text=True, **pipes)


def check_console(block, folder):
    for example in re.split(r"^\$ ", block.replace("\\\n", ""), flags=re.MULTILINE)[1:]:
        command, *shown = example.splitlines()
        done = run(command, folder)
        refused = any(line.startswith("Error:") for line in shown)
        assert done.returncode in ((2,) if refused else (0, 1)), f"{command}\n{done.stdout}"
        assert "Traceback" not in done.stdout, f"{command}\n{done.stdout}"
        rest = plain("\n".join(timeless(done.stdout.splitlines())))
        for piece in (plain(piece) for line in timeless(shown) for piece in line.split("...")):
            assert piece in rest, f"{command} does not print {piece!r}:\n{done.stdout}"
            rest = rest[rest.index(piece) + len(piece) :]


def test_a_stale_mean_fails_and_another_time_does_not(tmp_path):
    table = "Solver   Mean  s/game\nknuth   4.476   0.012\nTook 0.25 s.\n"
    (tmp_path / "table").write_text(table)
    check_console("$ cat table\n" + table.replace("0.012", "9.999").replace("25", "5"), tmp_path)
    with pytest.raises(AssertionError, match=r"4\.477"):
        check_console("$ cat table\n" + table.replace("4.476", "4.477"), tmp_path)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_examples(page, tmp_path):
    script = []
    for language, name, block in BLOCK.findall(page.read_text(encoding="utf-8")):
        if name:
            (tmp_path / name).write_text(block, encoding="utf-8")
        elif language == "console":
            check_console(block, tmp_path)
        elif language == "python":
            script.append(block)
    (tmp_path / "page.py").write_text("\n".join(script), encoding="utf-8")
    done = run([sys.executable, "page.py"], tmp_path)
    assert done.returncode == 0, done.stdout


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    text = BLOCK.sub("", page.read_text(encoding="utf-8"))
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)", text):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
