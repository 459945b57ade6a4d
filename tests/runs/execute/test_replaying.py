"""A resume pools no games of different code, wherever the change lies."""

import json
import shutil

import pytest

from common import Board, InputError
from runs import CheckStudy, bench, compare, load_results, load_study, run_study
from tests.processes import ROOT, games_in
from tests.runs.oddities import Moody
from tests.toys import Any


def edit_lines(file, change):
    records = list(map(json.loads, file.read_text().splitlines()))
    file.write_text("".join(json.dumps(change(each)) + "\n" for each in records))


def test_a_change_outside_the_source_is_refused_with_both_ways_on(tmp_path, monkeypatch):
    def run(mood, board="2x3", **more):
        (file := tmp_path / "mood.txt").write_text(mood)
        return compare(
            board, {"a": Moody(file=str(file))}, seed=1, jobs=1, out=tmp_path, **more
        ).cells[0]

    run("0", games=4)
    stored = {path: path.read_bytes() for path in tmp_path.glob("*.json*")}
    for more in ({"games": 4}, {"games": 6}, {"board": "2x2"}):
        with pytest.raises(
            InputError, match=r"(?s)on 2x3 now differs in its rows, at number 2.*--replay a"
        ):
            run("1", **more)
    with pytest.raises(InputError, match="now fails with ValueError"):
        run("broken", games=4)
    assert {path: path.read_bytes() for path in stored} == stored

    run("1", games=6, harmless="a")
    assert run("1", games=8).games == 8  # The excuse is remembered, but covers no later change.
    with pytest.raises(InputError, match=r"game [4-7] on 2x3 now differs"):
        run("2", games=9)
    run("2", games=2, replay="a")
    assert len(games_in(tmp_path)) == 2
    with pytest.raises(InputError, match=r"game [01] on 2x3 now differs"):
        run("0", games=2)
    monkeypatch.setenv("MOOD", "1")
    with pytest.raises(InputError, match=r"game [01] on 2x3 now differs"):
        run("2", games=2)


def test_a_folder_without_a_fingerprint_is_replayed(tmp_path):
    release = shutil.copytree(ROOT / "tests/released/0.1", tmp_path / "release")
    edit_lines(release / "games/games.jsonl", lambda game: game | {"evaluations": 7})
    with pytest.raises(InputError, match="now differs in its evaluations"):
        run_study(load_study(release / "games.toml"), release / "games", jobs=1)


def test_benches_and_checks_are_replayed(tmp_path):
    def searches():
        return bench(
            "3x4", "sampling:search=random", positions=3, seed=1, jobs=1, out=tmp_path / "b"
        )

    def checks():
        study = CheckStudy(boards=[Board(3, 4)], rows=[1], instances=2, backends=["enumerate"])
        return run_study(study, tmp_path / "c", jobs=1)

    for run, file, change in [
        (searches, "b/runs.jsonl", {"evaluations": 10**6}),
        (checks, "c/checks.jsonl", {"code": [9, 9, 9]}),
    ]:
        assert list(run().records()) == list(run().records())
        edit_lines(tmp_path / file, lambda record, change=change: record | change)
        with pytest.raises(InputError, match=f"now differs in its {next(iter(change))}"):
            run()


def test_revisions_that_a_release_kept_apart_stay_apart(tmp_path):
    def as_released(game):
        del game["clock"]
        return game | {"revision": 2} if game["game"] >= 3 else game

    study = {"seed": 1, "jobs": 1, "out": (out := tmp_path / "out")}
    compare("2x3", {"a": Any()}, games=5, **study)
    edit_lines(out / "games.jsonl", as_released)
    manifest = json.loads((out / "study.json").read_text())
    manifest["cells"][0]["revision"] = 2
    (out / "study.json").write_text(json.dumps(manifest))

    def games(results):
        return {cell.solver: cell.games for cell in results.cells}

    assert games(load_results(out)) == {"a": 2, "a [revision 1]": 3}
    assert games(compare("2x3", {"a": Any()}, games=6, **study)) == {"a": 6}
    assert games(load_results(out)) == {"a": 6, "a [revision 1]": 3}
