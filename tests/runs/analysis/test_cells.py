"""Statistics from stored records, against SciPy and figures worked out directly."""

import json

import numpy as np
import pytest
from scipy import stats

from runs import compare, load_results
from runs.analysis.paired import holm
from tests.toys import Any, Lowest

KNUTH, OTHER = [4, 5, 4, 3, 5, 5, 4, 2], [5, 5, 6, 3, 7, 5, 5, 4]


def store(folder, games, **study):
    """A folder in which each solver took the given guesses; None is a timeout."""
    folder.mkdir(exist_ok=True)
    names = {"board": "4x6", "repeats": True, "whites": True, "codemaker": "honest"}
    costs = {"seconds": 2.0, "cold_seconds": 3.0, "evaluations": 10, "scorings": 0, "reason": None}
    with (folder / "games.jsonl").open("w") as file:
        for solver, lengths in games.items():
            for number, length in enumerate(lengths):
                game = {"solver": solver, "game": number, "rows": [{}] * (length or 1)}
                game["status"] = "solved" if length else "timeout"
                print(json.dumps({"format": 1} | names | costs | game), file=file)
    manifest = {"format": 1, "kind": "games", "seed": 1, "cells": [], "solvers": {}} | study
    (folder / "study.json").write_text(json.dumps(manifest))
    return folder


def test_a_cell_agrees_with_scipy(tmp_path):
    other, knuth = load_results(store(tmp_path, {"other": OTHER, "knuth": KNUTH})).cells
    assert (other.mean, other.median, other.worst) == (5, 5, 7)
    assert other.histogram == {3: 1, 4: 1, 5: 4, 6: 1, 7: 1}
    assert (other.seconds_per_game, other.evaluations_per_game) == (2, 10)
    assert other.ci == pytest.approx(stats.ttest_1samp(OTHER, 0).confidence_interval())
    paired = stats.ttest_rel(OTHER, KNUTH)
    gap = other.difference
    assert (gap.baseline, gap.mean, knuth.difference) == ("knuth", 1, None)
    assert (gap.p, *gap.ci) == pytest.approx((paired.pvalue, *paired.confidence_interval()))


def test_holm_steps_down_and_stays_monotone():
    assert holm([0.01, 0.04, 0.03, 0.005]) == pytest.approx([0.03, 0.06, 0.06, 0.02])
    assert holm([0.9, 0.6]) == [1, 1] and holm([]) == []


def test_every_reported_difference_is_in_the_correction(tmp_path):
    cells = load_results(store(tmp_path, {"a": KNUTH, "b": OTHER, "c": KNUTH})).cells
    assert cells[1].difference.baseline == "a"
    assert cells[1].difference.p_holm == pytest.approx(2 * cells[1].difference.p)
    assert cells[2].difference.p_holm == 1
    assert load_results(tmp_path, baseline="b").cells[0].difference.mean == -1


def test_a_lost_game_is_counted_and_penalised(tmp_path):
    games = {"knuth": [4, 4, 4], "quitter": [3, None, 3]}
    cell = load_results(store(tmp_path, games, max_guesses=8)).cells[1]
    assert (cell.games, cell.solved, cell.lost, cell.mean) == (3, 2, {"timeout": 1}, 3)
    assert (cell.penalty, cell.penalised_mean, cell.difference.mean) == (9, 5, 1)


def test_repeated_runs_of_a_secret_do_not_narrow_the_interval(tmp_path):
    once = load_results(store(tmp_path / "once", {"a": OTHER})).cells[0]
    thrice = load_results(store(tmp_path / "x3", {"a": np.repeat(OTHER, 3).tolist()}, runs=3))
    assert thrice.cells[0].ci == pytest.approx(once.ci)


def test_folders_are_paired_only_on_the_same_secrets(tmp_path):
    first = store(tmp_path / "one", {"knuth": KNUTH})
    same, other = (store(tmp_path / f"s{seed}", {"ga": OTHER}, seed=seed) for seed in (1, 2))
    cells = load_results([first, same, other, first]).cells
    assert [(cell.solver, bool(cell.difference)) for cell in cells] == [
        ("knuth", False),
        ("ga [s1]", True),
        ("ga [s2]", False),
    ]


def test_only_a_deterministic_solver_on_all_secrets_is_exact():
    boards, solvers = ["2x3", "2x4"], {"low": Lowest(), "any": Any()}
    results = compare(boards, solvers, games=9, seed=1, jobs=1)
    assert [cell.exact for cell in results.cells] == [True, False, False, False]
    assert results.cells[0].ci == (results.cells[0].mean,) * 2
    frame = results.frame()
    assert (frame.groupby(["board", "game"]).secret.agg(lambda c: len(set(map(str, c)))) == 1).all()
    means = frame.groupby(["board", "solver"]).guesses.mean()
    assert dict(results.summary().set_index(["board", "solver"])["mean"]) == dict(means)


def test_knuth_stays_the_baseline_when_folders_are_told_apart(tmp_path):
    folders = [store(tmp_path / name, {"ga": OTHER, "knuth": KNUTH}) for name in "ab"]
    assert load_results(folders).cells[0].difference.baseline == "knuth [a]"


def test_one_label_for_two_solvers_is_told_apart(tmp_path):
    compare("2x2", {"mine": Any()}, games=1, jobs=1, out=tmp_path / "a")
    compare("2x3", {"mine": Any(waste=1)}, games=1, jobs=1, out=tmp_path / "b")
    assert list(load_results([tmp_path / "a", tmp_path / "b"]).solvers) == ["mine [a]", "mine [b]"]


def test_a_list_of_secrets_is_the_same_however_it_grew(tmp_path):
    grown = store(tmp_path / "grown", {"knuth": KNUTH}, secrets={"8": 88, "4": 44})
    whole = store(tmp_path / "whole", {"ga": OTHER}, secrets={"8": 88})
    assert load_results([grown, whole]).cells[1].difference.pairs == 8
