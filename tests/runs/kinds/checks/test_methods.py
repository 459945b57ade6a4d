"""A user's back ends and encodings in a study."""

import json
import sys

import pytest

from common import Board, History, InputError
from common.notation import read_history
from csp import check
from runs import CheckStudy, load_results, run_study
from tests.csp import methods

GENERATED = {"boards": [Board(3, 3)], "rows": [2], "instances": 4, "seed": 1}


def test_the_referee_catches_each_kind_of_wrong_answer(tmp_path):
    def fickle(history, deadline):  # No worker can import it, as with a notebook's function.
        return None if history.board.pegs == 2 else methods.guesses(history, deadline)

    one = History(Board(2, 3)).add((1, 1), 1, 0).with_rules("no 2")
    backends = {"cpsat": "cpsat", "sat": "sat", "fickle": fickle}
    study = CheckStudy(**GENERATED, files={"one": one}, backends=backends, encodings=methods.encode)
    results = run_study(study, tmp_path, jobs=1)
    frame = results.frame()
    caught = frame[frame.wrong]
    assert set(caught.method) == {"fickle"} and set(caught.source) == {"planted", "one"}
    assert not frame.status.eq("error").any()
    for cell in results.check_cells:
        assert (cell.par2 is None) == (cell.build_seconds is None) == (cell.method == "fickle")
        assert (cell.difference is not None) == (cell.method == "sat")

    files = list((tmp_path / "wrong").iterdir())
    histories = list(map(read_history, files))
    assert len(files) == len(caught) and one in histories
    assert all(check(each).code and not each.fits((1, 1, 1)) for each in histories if each != one)
    alerts = " ".join(alert.text for alert in results.alerts())
    assert "against the guess" in alerts and "found one. See wrong/fickle-one-" in alerts


def test_faults_and_changed_code_are_treated_as_for_games(tmp_path, cli, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")
    (tmp_path / "s.toml").write_text(
        'kind = "checks"\nboards = "1x2"\nrows = 0\ninstances = 2\nbackends = "changing.decide"'
    )

    def run(body, *flags):
        (tmp_path / "changing.py").write_text(f"def decide(history, deadline):\n    {body}\n")
        monkeypatch.delitem(sys.modules, "changing", raising=False)
        return cli("run", "s.toml", "--out", "out", "--jobs", 1, *flags)

    def codes():
        return [record["code"] for record in load_results("out").records()]

    assert "ZeroDivisionError: division by zero (changing.py, line 2)" in run("1 / 0").out
    assert run("return [1]").code == 0 and codes() == [[1], [1]]
    refused = run("return [2]")
    assert refused.code == 2 and "the code of 'changing.decide' has changed" in refused.err
    assert codes() == [[1], [1]]
    assert run("return [2]", "--replay", "changing.decide").code == 0 and codes() == [[2], [2]]


def test_an_answer_after_the_limit_is_undecided():
    def slow(history, deadline):
        while not deadline.passed:
            pass
        return methods.decide(history, deadline)

    study = CheckStudy(**GENERATED, backends=slow, time_limit=0.005)
    record = study.runner(study.cells()[0]).perform(None, 1, study.time_limit)
    assert (record["verdict"], record["status"]) == ("unknown", "timeout")
    assert json.loads(json.dumps(record)) == record


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"backends": [lambda h, d: None, lambda h, d: ()]}, "would both be called"),
        ({"backends": [lambda history: None]}, "cannot be called with 2"),
        ({"backends": ["sat:solver=nobody"]}, "unknown SAT solver"),
        ({"backends": ["sat"], "encodings": ["unary"]}, "belong to cpsat"),
        ({"backends": []}, "no backends"),
        ({"backends": ["sat"], "baseline": "sta"}, "did you mean sat"),
    ],
)
def test_a_study_is_refused_before_it_runs(settings, message):
    with pytest.raises(InputError, match=message):
        CheckStudy(**GENERATED, **settings)
