import json
import signal
from decimal import Decimal

import pytest

from common import Board, OutOfTime
from common.notation import format_history
from csp import generate
from tests.processes import ROOT, start

SAMPLES = ROOT / "tests" / "common" / "notation" / "samples"
INDEX = json.loads((SAMPLES / "index.json").read_text(encoding="utf-8"))
SEVEN = "1122 1 0\n1344 0 1\n3526 1 2\n"
SLIP = "1122 0 0\n3344 0 0\n5566 0 0\n"


@pytest.mark.parametrize("sample", INDEX, ids=lambda sample: sample["file"])
def test_every_sample_gets_its_answer(cli, sample):
    got = cli("check", SAMPLES / sample["file"], *sample["flags"], "--count", "--json")
    if line := sample.get("refused_at_line"):
        assert (got.code, got.out) == (2, "")
        assert f"line {line}" in got.err
        return
    assert (got.json["count"], got.json["count_exact"]) == (sample["count"], True)
    assert got.code == (0 if sample["count"] else 1)
    every = cli("check", SAMPLES / sample["file"], *sample["flags"], "--all", "--json").json
    assert len(every["codes"]) == sample["count"]
    assert got.json["code"] in (every["codes"] or [None])
    if sample["count"] == 1:
        assert got.json["code"] == sample["code"]


@pytest.mark.parametrize("backend", ["auto", "cpsat", "constraint", "enumerate"])
def test_all_lists_each_code_inside_one_object(cli, backend):
    got = cli("check", "-", "--all", "--json", "--backend", backend, stdin=SEVEN).json
    assert sorted(got["codes"])[:2] == [[3, 6, 3, 2], [3, 6, 6, 2]]
    assert (len(got["codes"]), got["count"], got["verdict"]) == (7, 7, "satisfiable")
    got = cli("check", "-", "--all", "--json", "--backend", backend, stdin=SLIP)
    assert (got.code, got.json["codes"], got.json["code"]) == (1, [], None)


def test_json_explains_when_asked(cli):
    assert "conflict" not in cli("check", "-", "--json", stdin=SLIP).json
    got = cli("check", "-", "--json", "--explain", "--secret", "3333", stdin=SLIP).json
    assert got["conflict"] == got["suspects"] == [1, 2, 3]
    assert got["repair"] == [{"row": 1, "black": 2, "white": 0}]
    assert (got["explanation_complete"], got["wrong_rows"], got["board"]) == (True, [2], "4x6")


def test_text_shows_the_rows_and_what_is_certain(cli):
    out = " ".join(cli("check", "-", stdin=SEVEN).out.split())
    for words in ("Board 4x6", "2 1344 0 1", "7 codes fit", "Peg 2 is 4, 5 or 6", "once: 2."):
        assert words in out
    assert "the only code that fits is 3632" in cli("check", "-", stdin=SEVEN + "1462 1 1").out


def test_text_blames_one_row_only_if_it_is_the_only_suspect(cli):
    out = cli("check", "-", stdin=SLIP).out
    assert "Rows 1, 2 and 3 cannot all be right" in out and "could be 1, 2 or 3" in out
    assert "it is row 2" in cli("check", "-", stdin="1122 1 1\n1243 3 1").out
    out = cli("check", "-", "--secret", "3333", stdin=SLIP).out
    assert "Row 2 is wrong for the secret 3333: it scores 2 black, 0 white" in out


def test_out_of_time_is_exit_3(cli):
    hard = format_history(generate("planted", Board(100, 100), 50, seed=1))
    got = cli("check", "-", "--time-limit", "0.1", "--json", stdin=hard)
    assert (got.code, got.json["verdict"], got.json["code"]) == (3, "unknown", None)
    assert "Unknown" in cli("check", "-", "--time-limit", "0.1", stdin=hard).out


def test_a_bad_secret_is_named(cli):
    got = cli("check", "-", "--secret", "1239", stdin=SEVEN)
    assert (got.code, got.out) == (2, "") and "--secret" in got.err


@pytest.mark.parametrize("backend", ["cpsat", "enumerate"])
def test_codes_are_streamed_until_ctrl_c(tmp_path, backend):
    (file := tmp_path / "open.txt").write_text("board 20x9\n")
    with start("check", file, "--all", "--backend", backend, "--time-limit", 1000) as process:
        assert any(line.strip().isdigit() for line in process.stdout)
        process.send_signal(signal.SIGINT)
        _, errors = process.communicate(timeout=120)
    assert process.returncode == 130 and "Traceback" not in errors


def test_rules_come_from_flags_and_lines(cli):
    text = SEVEN + "rule no 4\n"
    got = cli("check", "-", "--rule", "peg 2 is 6", "--all", "--json", stdin=text).json
    assert got["rules"] == ["no 4", "peg 2 is 6"]
    assert got["codes"] == [[3, 6, 3, 2], [3, 6, 6, 2], [6, 6, 2, 3]]
    hint = cli(
        "hint", "-", "--rule", "sum is 14", "--rule", "peg 2 is 6", "--json", stdin=text
    ).json
    assert (hint["guess"], len(hint["rules"])) == ([3, 6, 3, 2], 3)
    assert cli("export", "-", "--rule", "no 5", "--json", stdin=SEVEN).json["rules"] == ["no 5"]
    refused = cli("check", "-", "--rule", "peg 1 is even", stdin=SEVEN)
    assert refused.code == 2 and "'sum is 14'" in " ".join(refused.err.split())


def test_a_conflict_names_a_rule_and_a_repair_changes_rows(cli):
    text = "1111 1 0\nrule no 1\n"
    got = cli("check", "-", "--explain", "--secret", "1222", "--json", stdin=text).json
    assert (got["conflict"], got["conflict_rules"], got["broken_rules"]) == (
        [1],
        ["no 1"],
        ["no 1"],
    )
    assert got["repair"] == [{"row": 1, "black": 0, "white": 0}]
    assert "Row 1 and the rule 'no 1' cannot both be right" in cli("check", "-", stdin=text).out


def test_assist_honours_rules_or_says_that_it_cannot(cli, tmp_path):
    (file := tmp_path / "game.txt").write_text(SEVEN + "rule no 4\n")
    typed = "rule sum is 14\nrule peg 2 is 6\nfix 1 1 0\nquit\n"
    got = cli("assist", file, "--save", tmp_path / "kept.txt", stdin=typed)
    assert "(1 code fits)" in got.out
    assert (tmp_path / "kept.txt").read_text().count("rule ") == 3
    refused = cli("assist", file, "--solver", "bayes", stdin="quit\n")
    assert refused.code == 2 and "cannot honour rules" in refused.err


def test_a_huge_count_stays_exact_in_json(cli):
    out = cli("check", "-", "--count", "--json", stdin="board 5000x10\nrule no 1\n").out
    assert json.loads(out, parse_int=Decimal)["count"] == 9**5000


def test_a_count_out_of_reach_is_estimated(cli):
    text = format_history(generate("planted", Board(20, 20), 3, seed=1))
    got = cli("check", "-", "--count", "--time-limit", 5, "--json", stdin=text).json
    low, high = got["count_estimate"]["ci"]
    assert not got["count_exact"] and got["count"] < low < got["count_estimate"]["value"] < high
    out = cli("check", "-", "--count", "--time-limit", 5, stdin=text).out
    assert "95% interval" in out and "--count" not in out


@pytest.mark.parametrize("flags", [[], ["--explain"]])
def test_an_unfinished_repair_is_no_advice(cli, monkeypatch, flags):
    def cut_short(_, history, closest, deadline):
        closest.add((3, 3, 3, 3))
        raise OutOfTime

    monkeypatch.setattr("csp.backends.enumeration.Enumeration.approach", cut_short)
    out = " ".join(cli("check", "-", *flags, stdin=SLIP).out.split())
    assert "fits all but row 2. A nearer one may exist" in out and "Scoring" not in out
    assert ("--explain" in out) == (not flags)
