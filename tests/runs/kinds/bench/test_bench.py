"""A bench from its positions to its report."""

import json
import math
import shutil
import zipfile
from itertools import islice

import numpy as np
import pytest

from common import Board, History, InputError, consistent_codes
from common.rules.codes import all_codes
from runs import bench, export_ioh, load_results, merge
from runs.kinds.bench.positions import positions_of
from runs.study.files import parse_study

IN_ORDER, SLOW, BROKEN, DAWDLING = (
    f"sampling:search=tests.runs.kinds.bench.searches.{name}"
    for name in ("in_order", "twice_as_slow", "broken", "dawdling")
)
RANDOM = "sampling:search=random"
SMALL = {
    "boards": "3x4",
    "solvers": {"a": IN_ORDER, "b": RANDOM},
    "positions": 12,
    "seed": 1,
    "jobs": 1,
}


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    solvers = {"order": IN_ORDER, 'ran"dom': RANDOM, "knuth": "knuth"}
    folder = tmp_path_factory.mktemp("bench")
    bench("4x4", solvers, positions=300, target=2, budget=200, seed=1, jobs=1, out=folder)
    return folder


def timeless(results):
    def without_seconds(fields):
        return {key: value for key, value in fields.items() if "seconds" not in key}

    return json.loads(json.dumps(results.as_json()["cells"]), object_hook=without_seconds)


@pytest.mark.parametrize(
    "board", [Board(4, 5), Board(3, 6, repeats=False), Board(4, 3, whites=False), Board(1, 2)]
)
def test_a_goal_is_the_target_or_all_that_fit(board):
    positions = list(islice(positions_of(board, 1, 3, 1000), 40))
    for before, (game, history, goal, fitting) in zip([None, *positions], positions, strict=False):
        count = len(consistent_codes(history))
        assert goal == min(3, count) > 0 and not history.won
        assert fitting == (count if count <= 150 else None)
        assert history.rows[:-1] == (before.history.rows if before and before.game == game else ())


@pytest.mark.parametrize("board", [Board(8, 12), Board(12, 12)])
def test_a_large_board_has_goals_within_reach(board):
    goals = [position.goal for position in islice(positions_of(board, 1, 5, 10**6), 25)]
    assert goals[0] == 5 and 1 <= min(goals) < 5


def test_every_figure_of_a_search_in_order_follows_from_the_list_of_codes(stored):
    results, board = load_results(stored), Board(4, 4)
    codes, first, last = all_codes(board).tolist(), [], []
    for run in results.records():
        if run["solver"] == "order":
            history = History(board, tuple(tuple(row.values()) for row in run["rows"]))
            places = [n for n, code in enumerate(codes, 1) if history.fits(code)][:2]
            first, last = [*first, places[0]], [*last, places[-1]]
    cell, first, last = results.bench_cells[0], np.array(first), np.array(last)
    assert (cell.positions, cell.reached) == (300, (last <= 200).sum()) and cell.reached < 300
    assert cell.ert == pytest.approx(np.minimum(last, 200).sum() / cell.reached)
    assert cell.ert_first == pytest.approx(np.minimum(first, 200).sum() / (first <= 200).sum())
    assert (cell.median, cell.median_first) == (np.median(last), np.median(first))
    assert cell.ert_ci[0] < cell.ert < cell.ert_ci[1]
    assert [at.reached for at in cell.budgets] == [
        (last <= at.evaluations).mean() for at in cell.budgets
    ]
    assert sum(turn.runs for turn in cell.turns) == 300 and cell.turns[0].turn == 2


def test_blind_draws_are_even_and_a_fixed_order_is_not(stored):
    order, random, knuth = load_results(stored).bench_cells
    assert order.evenness.ci[1] < 0.4 and random.evenness.ci[0] < 1 < random.evenness.ci[1]
    assert "no search" in knuth.skipped and knuth.positions == 0


def test_the_command_gives_the_ratio_and_compares_cpsat_by_time(cli):
    solvers = [word for name in (IN_ORDER, SLOW, "cpsat") for word in ("--solver", name)]
    done = cli(
        "bench", "--board", "3x5", *solvers, "--positions", 30, "--seed", 1, "--jobs", 1, "--json"
    )
    base, slow, cpsat = done.json["cells"]
    assert base["difference"] is None and (base["positions"], base["reached"]) == (30, 30)
    gap = slow["difference"]
    assert gap["baseline"] == IN_ORDER and gap["ci"][0] < gap["ratio"] < gap["ci"][1] < 2.1
    assert 1.8 < gap["ratio"] < 2 and gap["a12"] > 0.6 and gap["p"] <= gap["p_holm"] < 0.05
    assert cpsat["ert"] is None and cpsat["ert_seconds"] > 0
    assert cpsat["difference"]["measure"] == "seconds"


def test_common_streams_make_copies_equal():
    results = bench(**SMALL | {"solvers": {"a": RANDOM, "b": RANDOM}}, runs=2, common_streams=True)
    copy = results.bench_cells[1]
    assert (copy.positions, copy.runs, copy.difference.ratio, copy.difference.p) == (12, 24, 1, 1)


def test_resumed_and_sharded_benches_equal_the_undivided_one(tmp_path):
    whole = timeless(bench(**SMALL))
    bench(**SMALL | {"positions": 5, "solvers": {"a": IN_ORDER}}, out=tmp_path / "grown")
    assert timeless(bench(**SMALL, out=tmp_path / "grown")) == whole
    for share in "12":
        bench(**SMALL, shard=f"{share}/2", out=tmp_path / share)
    assert timeless(merge([tmp_path / "1", tmp_path / "2"], tmp_path / "both")) == whole
    assert timeless(bench(**SMALL, replay="b", out=tmp_path / "both")) == whole
    assert len((tmp_path / "both" / "set-aside.jsonl").read_text().splitlines()) == 12
    bench(**SMALL | {"seed": 2}, out=tmp_path / "other")
    pooled = merge([tmp_path / "both", tmp_path / "other"], tmp_path / "pooled").bench_cells[1]
    assert (pooled.positions, pooled.difference.pairs) == (24, 24)
    assert load_results([tmp_path / "both", tmp_path / "other"]).bench_cells[3].difference is None
    for change in ({"target": 2}, {"budget": 99}, {"common_streams": True}):
        with pytest.raises(InputError, match=f"with {next(iter(change)).replace('_', '-')}"):
            bench(**SMALL, **change, out=tmp_path / "both")


def test_a_fault_measures_nothing_and_a_timeout_is_a_miss(cli):
    solvers = [word for name in (RANDOM, BROKEN, DAWDLING) for word in ("--solver", name)]
    done = cli("bench", *solvers, "--positions", 2, "--time-limit", 0.1, "--jobs", 1, "--json")
    _, broken, dawdling = done.json["cells"]
    assert done.code == 4 and (broken["errors"], broken["runs"], broken["difference"]) == (
        2,
        0,
        None,
    )
    assert "broken raised KeyError" in broken["error"]
    assert (dawdling["timeouts"], dawdling["reached"], dawdling["ert"]) == (2, 0, None)


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ("games = 5", "unknown key 'games'"),
        ("target = 0", "target"),
        ("target = 9\nbudget = 5", "the budget must be a whole number from 9"),
        ("baseline = 'gaa'", "did you mean ga"),
    ],
)
def test_a_mistake_in_a_study_file_is_named(keys, cause):
    with pytest.raises(InputError, match=cause):
        parse_study(f"kind = 'bench'\nboards = '4x6'\nsolvers = 'ga'\n{keys}")


def test_a_damaged_run_is_named(stored, tmp_path):
    file = shutil.copytree(stored, tmp_path / "copy") / "runs.jsonl"
    file.write_text(file.read_text().replace('"found_at": [', '"found_at": ["x", ', 1))
    with pytest.raises(InputError, match=r"runs\.jsonl, line \d+: found_at"):
        load_results(file.parent)


def test_the_report_has_the_figures_and_tables(cli, stored, tmp_path):
    report = cli("report", stored, "--out", tmp_path, "--baseline", 'ran"dom', "--json").json
    assert report["cells"][0]["difference"]["baseline"] == 'ran"dom'
    figures = {path.stem for path in (tmp_path / "figures").iterdir()}
    assert figures == {"ecdf-evaluations", "ecdf-seconds", "fixed-budget", "ert-by-turn", "ratios"}
    assert len(report["tables"]) == 7 and "600 runs" in (tmp_path / "report.html").read_text()


def read_plainly(folder):
    """As iohinspector does, it starts a run at each row of evaluation 1."""
    for path in folder.rglob("*.json"):
        index = json.loads(path.read_text())
        [scenario] = index["scenarios"]
        lines = (path.parent / scenario["path"]).read_text().splitlines()
        rows = np.loadtxt([line for line in lines if line[0].isdigit()], ndmin=2)
        runs = np.split(rows, np.flatnonzero(rows[:, 0] == 1))[1:]
        for entry, run in zip(scenario["runs"], runs, strict=True):
            yield index["algorithm"]["name"], entry["evals"], run


def read_by_iohinspector(folder):
    """It is not among the extras, because two of its dependencies install a package `tests`."""
    manager = pytest.importorskip("iohinspector").DataManager()
    manager.add_folder(str(folder))
    rows = manager.load(monotonic=False, include_meta_data=True).to_pandas()
    for (label, spent, _), run in rows.groupby(["algorithm_name", "evals", "data_id"]):
        yield label, spent, run[["evaluations", "raw_y"]].to_numpy()


@pytest.mark.parametrize("read", [read_plainly, read_by_iohinspector])
def test_the_export_gives_its_readers_every_run_and_the_same_ert(tmp_path, read):
    pytest.importorskip("ioh")
    solvers = {'ran"dom': RANDOM, "walk": "sampling:search=walk"}
    results = bench("4x4", solvers, positions=60, target=2, budget=100, seed=1, jobs=1)
    zipfile.ZipFile(export_ioh(results, tmp_path / "ioh.zip")).extractall(tmp_path / "ioh")
    runs = list(read(tmp_path / "ioh"))
    assert all(run[-1, 0] == spent and (np.diff(run[:, 1]) <= 0).all() for _, spent, run in runs)
    for cell in results.bench_cells:
        spent, left = np.transpose([run[-1] for label, _, run in runs if label == cell.solver])
        assert len(left) == cell.runs > cell.reached == (left == 0).sum()
        assert math.isclose(spent.sum() / cell.reached, cell.ert)
