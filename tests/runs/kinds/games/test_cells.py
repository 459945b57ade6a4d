"""Statistics from stored records, against SciPy and figures worked out directly."""

import json

import numpy as np
import pytest
from scipy import stats

from runs import compare, load_results
from runs.analysis.inference import holm
from tests.toys import Any, Faulty, Lowest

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
    # Only five pairs differ, which no test can tell from chance at 5%.
    assert gap.p == stats.binomtest(5, 5).pvalue > paired.pvalue and gap.ci == (0, 2)


def test_a_difference_over_many_games_is_nearly_students(tmp_path):
    ours, theirs = OTHER * 9 + KNUTH * 21, KNUTH * 6 + OTHER * 14 + KNUTH * 10
    gap = load_results(store(tmp_path, {"other": ours, "knuth": theirs})).cells[0].difference
    paired = stats.ttest_rel(ours, theirs)
    assert gap.ci == pytest.approx(paired.confidence_interval(), abs=0.001)
    assert gap.p == pytest.approx(paired.pvalue, rel=0.05)


def test_holm_steps_down_and_stays_monotone():
    corrected = holm({0: 0.01, 1: 0.04, 2: 0.03, 3: 0.005, 4: None})
    assert corrected == pytest.approx({0: 0.03, 1: 0.06, 2: 0.06, 3: 0.02})
    assert holm({0: 0.9, 1: 0.6}) == {0: 1, 1: 1} and holm({}) == {}


def test_every_reported_difference_is_in_the_correction(tmp_path):
    cells = load_results(store(tmp_path, {"a": KNUTH, "b": OTHER, "c": KNUTH})).cells
    assert cells[1].difference.baseline == "a"
    assert cells[1].difference.p_holm == pytest.approx(2 * cells[1].difference.p)
    assert cells[2].difference.p_holm == 1
    assert load_results(tmp_path, baseline="b").cells[0].difference.mean == -1


def test_a_lost_game_is_counted_and_penalised(tmp_path):
    games = {"knuth": [4, 4, 4], "quitter": [3, None, 3]}
    cell = load_results(store(tmp_path, games, max_guesses=8)).cells[1]
    assert (cell.games, cell.solved, cell.lost, cell.mean) == (3, 2, {"timeout": 1}, 5)
    assert (cell.penalty, cell.penalised_mean, cell.difference.mean) == (9, 5, 1)


def figures(folder):
    """Of the first solver, each being better when it is lower."""
    results = load_results(folder, baseline="base", adjust=False)
    cell, frame = results.cells[0], results.frame()
    rank = cell.difference.rank
    played = [cell.mean, cell.median, cell.worst, cell.estimate, -cell.share_won]
    framed = [results.summary()["mean"][0], frame[frame.solver == cell.solver].guesses.mean()]
    return np.array([*played, *framed, cell.difference.mean, rank.worse, -rank.better]), cell


@pytest.mark.parametrize("seed", range(10))
def test_losing_a_game_improves_no_figure(tmp_path, seed):
    rng = np.random.default_rng(seed)
    ours, theirs = rng.integers(1, 7, (2, 5)).tolist()
    before, _ = figures(store(tmp_path, {"a": ours, "base": theirs}, max_guesses=6))
    for hardest in np.argsort(ours)[::-1]:
        ours[hardest] = None
        after, cell = figures(store(tmp_path, {"a": ours, "base": theirs}, max_guesses=6))
        assert (after >= before).all() and after[0] > before[0]
        costs = [key for key in vars(cell) if "seconds" in key or "evaluations" in key]
        assert {getattr(cell, key) for key in (*costs, "scorings_per_game")} == {None}
        before = after


def test_no_loss_is_cheaper_than_a_win_under_a_higher_limit(tmp_path):
    capped = store(tmp_path / "capped", {"quitter": [2, None]}, max_guesses=2)
    quitter, knuth = load_results([capped, store(tmp_path / "free", {"knuth": KNUTH})]).cells
    assert quitter.mean > knuth.mean and quitter.difference is None
    foreign = store(tmp_path / "foreign", {"slow": [200, 200], "quitter": [200, None]})
    assert [cell.mean for cell in load_results(foreign).cells] == [200, 200.5]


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


def test_copies_of_a_secret_are_one_observation():
    solvers = {"low": Lowest(), "slow": Any(waste=2)}
    low, slow = compare("2x3", solvers, secrets=[(3, 2)] * 30, seed=1, jobs=1).cells
    assert (low.ci, slow.ci, slow.difference.ci, slow.difference.p) == (None,) * 4
    assert (slow.difference.pairs, slow.difference.rank.p) == (30, None)


def test_copying_a_list_of_secrets_changes_no_statistic(tmp_path):
    secrets, solvers = [(1, 1), (3, 2), (2, 3), (3, 3), (1, 2)], {"a": Lowest(), "b": Any()}
    once = compare("2x3", solvers, secrets=secrets, jobs=1).cells[0]
    compare("2x3", solvers, secrets=secrets * 6, jobs=1, out=tmp_path)
    for _ in ("with study.json", "without"):
        often = load_results(tmp_path, baseline="b").cells[0]
        assert often.ci == pytest.approx(once.ci) and often.difference.p > 0.06
        (tmp_path / "study.json").unlink(missing_ok=True)


def test_a_fixed_strategy_plays_one_game_against_the_adversary():
    solvers = {"low": Lowest(), "simple": "simple:opening=222", "any": Any()}
    results = compare("3x3", solvers, games=20, codemaker="adversary", seed=1, jobs=1)
    low, simple, chance = results.cells
    assert (low.ci, simple.ci, simple.difference.ci, simple.difference.p) == (None,) * 4
    assert chance.ci[0] < chance.ci[1] and chance.difference.p is not None


def test_by_rank_a_loss_is_simply_worst(cli, tmp_path):
    games = {"knuth": [4, 4, 4, None, 4, 4, None], "b": [5, 5, 5, 5, 5, 4, None]}
    for limit in (8, 200):
        gap = load_results(store(tmp_path, games, max_guesses=limit)).cells[1].difference
        assert gap.mean == pytest.approx((8 - limit) / 7)
        assert (gap.rank.better, gap.rank.tied, gap.rank.worse) == (1, 2, 4)
        assert gap.rank.p == gap.rank.p_holm == pytest.approx(stats.binomtest(1, 5).pvalue)
    few = ("--solver", "tests.toys.Lowest", "--solver", "tests.toys.Any", "--max-guesses", 2)
    assert "By rank" in cli("compare", "--board", "2x3", *few, "--games", 9, "--jobs", 1).out


def test_an_error_counts_as_lost_and_is_compared_with_nothing(cli, tmp_path):
    solvers = {"faulty": Faulty(), "low": Lowest(), "any": Any()}
    results = compare("2x2", solvers, games=4, seed=1, jobs=1, out=tmp_path)
    faulty, low, other = results.cells
    assert (faulty.errors, faulty.difference, faulty.share_won) == (1, None, 0.75)
    assert faulty.mean > low.mean and "ZeroDivisionError" in faulty.error
    assert (low.difference, other.difference.baseline) == (None, "low")
    assert not any(cell.difference for cell in load_results(tmp_path, baseline="faulty").cells)
    frame = results.frame()
    assert list(results.summary().errors) == [1, 0, 0]
    assert frame.error.sum() == 1 and frame.error.equals(frame.guesses == faulty.penalty)
    assert "ERROR: a fault ended 1 game of faulty" in cli("report", tmp_path).out
    assert "a fault ended" in (tmp_path / "report.html").read_text()
    assert "ZeroDivisionError" in (tmp_path / "tables" / "errors.csv").read_text()


def test_being_fooled_by_false_feedback_is_a_loss_and_no_error():
    solvers, liar = ["simple", "random"], "noisy:rate=1"
    cell = compare("3x4", solvers, games=4, codemaker=liar, seed=1, jobs=1).cells[1]
    assert cell.lost["error"] and not cell.errors and cell.difference.pairs == 4
