import json
import os
import pty
import re
import signal
import time
from contextlib import suppress

import pytest

from tests.processes import start


def test_knuth_as_json(cli):
    began, answer = time.perf_counter(), cli("tree", "--json").json
    assert 0 < answer.pop("seconds") < time.perf_counter() - began
    assert answer == {
        "solver": "knuth",
        "board": "4x6",
        "repeats": True,
        "whites": True,
        "guess_repeats": False,
        "total": 5801,
        "secrets": 1296,
        "mean": 5801 / 1296,
        "worst": 5,
        "histogram": {"1": 1, "2": 6, "3": 62, "4": 533, "5": 694},
        "opening": [1, 1, 2, 2],
    }


def test_the_histogram_in_a_palette(cli):
    done = cli("tree", "--solver", "most-parts", "--palette", "RGBYWK", "--seed", 1)
    assert done.code == 0 and "opening RRGB" in done.out
    rows = re.findall(r"^ +(\d) +(\d+)", done.out, re.MULTILINE)
    assert [int(secrets) for _, secrets in rows] == [1, 12, 72, 635, 569, 7]
    assert "Total 5668 over 1296 secrets" in done.out and "below 3.8472" in done.out


def test_rules_and_export(cli, tmp_path):
    path = tmp_path / "tree.json"
    rules = "--board", "3x5", "--no-repeats", "--black-only"
    answer, saved = (
        cli("tree", *rules, "--export", path, "--json").json,
        json.loads(path.read_text()),
    )
    assert (saved["secrets"], saved["repeats"], saved["whites"]) == (60, False, False)
    assert saved["total"] == answer["total"] == sum(node["secrets"] for node in saved["nodes"])


def test_weights_give_a_second_mean(cli, tmp_path):
    (tmp_path / "weights.txt").write_text("1 1\n2 7\n3 2\n")
    arguments = "tree", "--board", "1x3", "--solver", f"optimal:weights={tmp_path}/weights.txt"
    answer = cli(*arguments, "--json").json
    assert answer["mean"] == 2 and answer["weighted_mean"] == pytest.approx(0.7 + 0.4 + 0.3)
    assert "weighted mean is 1.4000" in cli(*arguments).out


def test_what_a_users_solver_prints_stays_out_of_the_answer(cli, tmp_path, monkeypatch):
    (tmp_path / "talker.py").write_text(
        "from tests.toys import Lowest\n"
        "class Talker(Lowest):\n"
        "    def warm_up(self): print('noise')\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    done = cli("tree", "--board", "2x2", "--solver", "talker.Talker", "--json")
    assert done.json["total"] == 8 and "noise" in done.err


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--solver", "tree"], "tree:file="),
        (["--board", "2x800"], "force=true"),
        (["--board", "20x20"], "ga-tuned"),
        (["--board", "6x11", "--export", "tree.png"], ".json, .dot or .gv"),  # Before the walk.
    ],
)
def test_refusals(cli, arguments, words):
    done = cli("tree", *arguments, "--json")
    assert (done.code, done.out) == (2, "") and words in done.err


@pytest.mark.parametrize(
    ("arguments", "code", "words"),
    [
        (["--board", "2x800", "--solver", "knuth:force=true", "--time-limit", "1e-9"], 3, "time"),
        (["--board", "2x6", "--solver", "optimal:max-guesses=2"], 1, "within 2 guesses"),
    ],
)
def test_a_tree_that_is_not_found(cli, arguments, code, words):
    done = cli("tree", *arguments, "--json")
    assert done.code == code and done.json["total"] is None
    assert words in done.json["reason"] and words in done.err


def test_a_terminal_shows_progress_and_ctrl_c_stops_the_search():
    screen, terminal = pty.openpty()
    environment = os.environ | {"TERM": "xterm", "NO_COLOR": "1", "COLUMNS": "120"}
    arguments = "tree", "--board", "7x7", "--black-only", "--solver", "entropy", "--jobs", 1
    with start(*arguments, stderr=terminal, env=environment) as child:
        os.close(terminal)
        shown = b""
        try:
            while not re.search(rb"[1-9]\d*/823543", shown):  # Many minutes of work remain.
                shown += os.read(screen, 4096)
            child.send_signal(signal.SIGINT)
            with suppress(OSError):  # Linux ends a terminal's output with an error.
                while os.read(screen, 4096):
                    pass
            assert child.communicate()[0] == ""
        finally:
            child.kill()
            os.close(screen)
    assert child.returncode == 130
