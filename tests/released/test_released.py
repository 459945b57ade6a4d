"""What a release stored still opens.

Each numbered folder belongs to one release, and `trees/` has files named by their release. Add to
them; never edit or regenerate what is there.
"""

import json
import shutil
from pathlib import Path

import pytest

from common import StoredTree, read_tree, tree
from runs import load_results
from runs.report.figures import all_charts

STUDIES = sorted(Path(__file__).parent.glob("*/*.toml"))
TREES = sorted(Path(__file__).with_name("trees").glob("*.json"))
# Solvers whose seeded moves have changed. Their stored records are never pooled with new ones.
OTHER_MOVES = {
    ("0.2", "games"): "sampling:search=walk,eligible=4",
    ("0.2", "runs"): "sampling:search=walk",
}


@pytest.fixture
def release(source, tmp_path):
    return shutil.copytree(source, tmp_path / "release")


every_study = pytest.mark.parametrize(
    ("source", "kind"),
    [(study.parent, study.stem) for study in STUDIES],
    ids=[f"{study.parent.name} {study.stem}" for study in STUDIES],
)


def agrees(now, then):
    """Equal, but for rounding and for keys that were added since."""
    if isinstance(then, dict):
        return all(agrees(now[key], then[key]) for key in then)
    if isinstance(then, list):
        return len(now) == len(then) and all(map(agrees, now, then))
    return now == (pytest.approx(then) if isinstance(then, float) else then)


def an_interval_of_no_width_from_equal_games(now, then):
    """Three games of one length do not make the mean certain."""
    if then["ci"] == [then["mean"]] * 2 and not then["exact"]:
        assert now["ci"][0] < then["mean"] < now["ci"][1]
        then["ci"] = now["ci"]


def a_p_below_what_so_few_pairs_can_show(now, then):
    """The t-test overstated the evidence in a few whole numbers."""
    if (gap := then["difference"]) and gap["pairs"] < 6:
        for name in ("p", "p_holm"):
            assert now["difference"][name] >= gap[name]
            gap[name] = now["difference"][name]


def an_a12_of_pairs_and_a_t_test_on_ranks(now, then):
    if gap := then["difference"]:
        assert (now["difference"]["a12"], now["difference"]["p"]) == (pytest.approx(15 / 36), 1)
        gap |= {name: now["difference"][name] for name in ("a12", "p", "p_holm")}


def figures_that_a_lost_game_improved(now, then):
    """Guesses were those of the won games alone, and costs those of games that ended early."""
    if then["lost"]:
        assert now["mean"] == pytest.approx(then["penalised_mean"])
        assert now["worst"] == then["penalty"] and now["median"] >= (then["median"] or 0)
        then |= {key: now[key] for key in ("mean", "ci", "median", "worst")}
        then |= {key: None for key in then if key.endswith(("_per_game", "_ci"))}


# What a release printed wrongly. Each checks the corrected figure, and accepts that one alone.
CORRECTIONS = {
    ("0.2", "runs"): [an_a12_of_pairs_and_a_t_test_on_ranks],
    ("0.1", "games"): [
        figures_that_a_lost_game_improved,
        an_interval_of_no_width_from_equal_games,
        a_p_below_what_so_few_pairs_can_show,
    ],
    ("0.2", "games"): [figures_that_a_lost_game_improved],
}


@every_study
def test_a_stored_study_opens_whole(source, release, kind):
    stored = list(map(json.loads, (release / kind / f"{kind}.jsonl").read_text().splitlines()))
    assert stored and agrees(list(load_results(release / kind).records()), stored)
    printed = json.loads((release / f"{kind}.json").read_text())
    cells = json.loads(json.dumps(load_results(release / kind).as_json()))["cells"]
    for now, then in zip(cells, printed["cells"], strict=True):
        for allow in CORRECTIONS.get((source.name, kind), ()):
            allow(now, then)
    assert agrees(cells, printed["cells"])


@every_study
def test_a_stored_study_has_its_tables_and_figures(source, kind):
    results = load_results(source / kind, adjust=False)
    assert all(table.csv() for table in results.findings(*results.kinds).tables())
    assert [chart.name for chart in all_charts(results)]


@every_study
def test_a_stored_study_resumes(cli, source, release, kind):
    file = release / kind / f"{kind}.jsonl"
    first, *rest = file.read_text().splitlines(keepends=True)
    file.write_text("".join(rest))
    run = "run", release / f"{kind}.toml", "--out", release / kind, "--jobs", 1
    if label := OTHER_MOVES.get((source.name, kind)):
        refused = cli(*run)
        assert refused.code == 2 and f"--replay {label}" in refused.err
        run += "--replay", label
    assert cli(*run).code == 0
    *kept, again = [line for line in file.read_text().splitlines(True) if f'"{label}"' not in line]
    assert kept == [line for line in rest if f'"{label}"' not in line]
    if label:
        aside = (release / kind / "set-aside.jsonl").read_text().splitlines()
        stored = [line for line in rest if line not in kept]
        assert stored and len(aside) == len(stored)
        assert all(map(agrees, map(json.loads, aside), map(json.loads, stored)))
    timeless = {key: value for key, value in json.loads(first).items() if "seconds" not in key}
    assert agrees(json.loads(again), timeless)


@pytest.mark.parametrize("path", TREES, ids=lambda path: path.stem)
def test_a_stored_tree_verifies_and_plays(cli, path):
    total = json.loads(path.read_text())["total"]
    done = cli("verify", path, "--json")
    assert (done.code, done.json["total"]) == (0, total)
    assert tree(StoredTree(file=path), read_tree(path).board, jobs=1).total == total
