"""Shards and seeds, merged."""

import json
import shutil
from dataclasses import replace

import pytest

from common import Board, InputError
from runs import CheckStudy, compare, load_results, merge, run_study
from tests.processes import games_in
from tests.toys import Any, Lowest

SOLVERS = {"low": Lowest(), "any": Any()}


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    root = tmp_path_factory.mktemp("played")
    for name, seed, shard in (("whole", 1, None), ("a", 1, "1/2"), ("b", 1, "2/2"), ("c", 2, None)):
        compare("2x3", SOLVERS, games="all", seed=seed, shard=shard, jobs=1, out=root / name)
    return root


@pytest.fixture
def folders(played, tmp_path, monkeypatch):
    monkeypatch.chdir(copy := shutil.copytree(played, tmp_path / "copy"))
    return copy


def figures(cells):
    return [{key: cell[key] for key in cell if "seconds" not in key} for cell in cells]


def edit(file, old, new):
    assert old in file.read_text()
    file.write_text(file.read_text().replace(old, new, 1))


def test_merged_shards_equal_the_undivided_run(cli, folders):
    assert sorted(len(games_in(folders / name)) for name in "ab") == [8, 10]
    assert load_results("a").cells[1].difference.pairs == len(games_in(folders / "a")) // 2
    assert "of the study's 18 games are missing" in cli("merge", "a", "--out", "m").err
    merged = cli("merge", "b", "--out", "m", "--json")
    assert games_in(folders / "m") == games_in(folders / "whole") and not merged.err
    whole = json.loads(json.dumps(load_results("whole").as_json()))
    assert figures(merged.json["cells"]) == figures(whole["cells"])
    assert compare("2x3", SOLVERS, games="all", out="m").cells[0].exact


def test_seeds_pool_and_overlaps_count_once(cli, folders):
    merge(["c", "a"], "some")
    pooled = merge(["some", "whole", "b", "c"], "all")
    assert pooled.seeds == [1, 2] and [cell.games for cell in pooled.cells] == [18, 18]
    assert pooled.cells[1].difference.pairs == 18
    alone = [load_results(name).cells[1].mean for name in ("whole", "c")]
    assert pooled.cells[1].mean == pytest.approx(sum(alone) / 2)
    merge(["whole", "c"], "direct")
    assert games_in(folders / "direct") == games_in(folders / "all")
    assert "Seeds 1, 2" in cli("merge", "all", "--out", "all").out
    with pytest.raises(InputError, match="pools several seeds"):
        compare("2x3", SOLVERS, out="all")


def test_two_half_deals_are_not_exact(tmp_path):
    for seed in (1, 2):
        compare("2x2", Lowest(), games=2, seed=seed, jobs=1, out=tmp_path / str(seed))
    [cell] = merge([tmp_path / "1", tmp_path / "2"], tmp_path / "m").cells
    assert (cell.games, cell.exact) == (4, False)


def test_a_result_goes_before_an_error_which_is_set_aside(folders):
    edit(folders / "a/games.jsonl", '"solved", "reason": null', '"error", "reason": "OSError: "')
    merge("whole", "a")
    assert games_in(folders / "a") == games_in(folders / "whole")
    assert json.loads((folders / "a/set-aside.jsonl").read_text())["status"] == "error"


@pytest.mark.parametrize(
    ("file", "old", "new", "named"),
    [
        ("study.json", '"time_limit": 60.0', '"time_limit": 9', "time-limit 9, not 60"),
        ("study.json", '"max_guesses": null', '"max_guesses": 9', "max-guesses 9"),
        ("study.json", '"waste": 0', '"waste": 1', "different solver under the name 'any'"),
        ("study.json", '"fingerprint": "', '"fingerprint": "0', "code of 'low' has changed"),
        ("games.jsonl", '"rows": [', '"rows": [{}, ', "did not run the same code"),
    ],
)
def test_unlike_studies_are_refused_and_nothing_is_written(folders, file, old, new, named):
    edit(folders / "a" / file, old, new)
    with pytest.raises(InputError, match=named):
        merge(["a", "whole"], "m")
    assert not list((folders / "m").glob("*.json*"))


def test_shards_from_other_copies_of_the_lab_merge_once_they_are_replayed(folders):
    edit(folders / "b/study.json", '"lab": "', '"lab": "0')
    edit(folders / "b/study.json", '"numpy": "', '"numpy": "0')
    edit(folders / "b/study.json", '"python": "3', '"python": "4')
    with pytest.raises(InputError, match=r"versions of numpy, the lab\. .* --harmless any"):
        merge(["a", "b"], "m")
    assert merge(["a", "b"], "excused", harmless=SOLVERS).cells[0].games == 9
    compare("2x3", SOLVERS, games="all", shard="2/2", jobs=1, out="b")
    assert merge(["a", "b"], "m").cells[0].games == 9


def test_a_harmless_change_merges(folders):
    edit(folders / "a/study.json", '"fingerprint": "', '"fingerprint": "0')
    merge(["a", "b"], "m", harmless="low")
    assert merge("a", "m").cells[0].games == 9


def test_a_shard_of_a_study_file_gets_a_folder_of_its_own(cli, folders):
    (folders / "codes.txt").write_text("11\n12\n13\n21\n22\n")
    keys = 'boards = "2x3"\nsolvers = "simple"\nsecrets = "codes.txt"\ngames = 4\nshard = "2/2"'
    (folders / "mine.toml").write_text(keys)
    assert cli("run", "mine.toml", "--seed", 1, "--jobs", 1).code == 0
    assert len(games_in(folders / "results/mine-2-of-2")) == 2


def test_checks_are_sharded_and_merged_too(tmp_path):
    study = CheckStudy(
        boards=[Board(3, 4)], rows=[2, 5], instances=3, backends=["enumerate"], seed=1
    )
    for share in "12":
        run_study(replace(study, shard=f"{share}/2"), tmp_path / share, jobs=1)
    merged, whole = (
        merge([tmp_path / "1", tmp_path / "2"], tmp_path / "m"),
        run_study(study, jobs=1),
    )
    ours, theirs = (sorted(figures(each.records()), key=str) for each in (merged, whole))
    assert ours == theirs and len(ours) == 6


@pytest.mark.parametrize(
    ("flags", "named"),
    [(["1/2"], "needs a seed"), (["0/2", "--seed", 1], "I from 1"), (["3", "--seed", 1], "I/N")],
)
def test_a_bad_shard_is_refused(cli, flags, named):
    done = cli("compare", "--solver", "tests.toys.Any", "--shard", *flags)
    assert done.code == 2 and named in done.err
