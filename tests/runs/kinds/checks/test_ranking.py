"""PAR-2, the virtual best, the paired test and their figures, from records with known times."""

import json

import numpy as np
import pytest
from scipy.stats import ttest_1samp

from runs import draw_figures, load_results

TIMES = {"a": [1, 2, 3, 4, 5, 6, 7, None], "b": [0.5, 0.1, 2, 1, None, 1, 2, 3]}


def stored(folder, times, source="planted", limit=10, seed=1, verdict=lambda method, n: True):
    folder.mkdir(exist_ok=True)
    study = {"format": 1, "kind": "checks", "seed": seed, "time_limit": limit, "cells": []}
    (folder / "study.json").write_text(json.dumps(study))
    with (folder / "checks.jsonl").open("w") as file:
        for method, own in times.items():
            for n, seconds in enumerate(own):
                found = "satisfiable" if verdict(method, n) else "unsatisfiable"
                rows = 2 + n % 2 * 6 if source == "random" else 2
                record = {"source": source, "board": "3x3", "rows": rows, "method": method}
                record |= {"format": 1, "instance": n, "verdict": found if seconds else "unknown"}
                print(
                    json.dumps(record | {"seconds": seconds or limit, "build_seconds": 0.1}),
                    file=file,
                )
    return folder


def test_the_figures_of_a_cell(tmp_path):
    results = load_results(stored(tmp_path, TIMES))
    a, b = results.check_cells
    assert (a.par2, b.par2, a.virtual_best) == pytest.approx((48 / 8, 29.6 / 8, 14.6 / 8))
    assert (a.build_seconds, a.solve_seconds) == pytest.approx((0.1, 38 / 8 - 0.1))
    logs = np.log([(y or 20) / (x or 20) for x, y in zip(*TIMES.values(), strict=True)])
    gap = b.difference
    assert a.difference is None and (gap.baseline, gap.pairs, gap.censored) == ("a", 8, 2)
    assert (gap.mean, gap.ratio) == pytest.approx((b.par2 - a.par2, np.exp(logs.mean())))
    assert gap.p == gap.p_holm == pytest.approx(ttest_1samp(logs, 0).pvalue)
    ranked = [(row["method"], row["fastest"]) for row in results.as_json()["methods"]]
    assert ranked == [("virtual best", None), ("b", 7), ("a", 1)]
    assert load_results(tmp_path, "b").check_cells[0].difference.ratio == pytest.approx(
        1 / gap.ratio
    )


def test_one_wrong_answer_costs_a_method_every_comparison(tmp_path):
    times = {"liar": [0.001] * 8, **TIMES}
    results = load_results(stored(tmp_path, times, verdict=lambda m, n: (m, n) != ("liar", 0)))
    liar, a, b = results.check_cells
    assert (liar.wrong, liar.par2, liar.difference, b.difference.baseline) == (1, None, None, "a")
    assert a.virtual_best == pytest.approx(14.6 / 8)
    assert [(row["method"], row["par2"]) for row in results.as_json()["methods"]][-1] == (
        "liar",
        None,
    )


def test_folders_are_paired_by_instance_and_under_the_lower_limit(tmp_path):
    first = stored(tmp_path / "1", {"a": [1, None]})
    longer = stored(tmp_path / "2", {"b": [1, 50]}, limit=100)
    other = stored(tmp_path / "3", {"c": [1, 1]}, seed=2)
    _, b, c = load_results([first, longer, other]).check_cells
    assert (b.par2, b.difference.ratio, b.difference.p, c.difference) == (25.5, 1, 1, None)


@pytest.mark.filterwarnings("error")
def test_the_scatter_and_the_threshold_are_drawn(tmp_path):
    figures = draw_figures(stored(tmp_path, TIMES, "random", verdict=lambda m, n: n % 2 == 0))
    [panel] = figures["scatter"].axes
    points = [point for line in panel.lines[:2] for point in line.get_xydata().tolist()]
    assert sorted(points) == sorted(
        [x or 20, y or 20] for x, y in zip(*TIMES.values(), strict=True)
    )
    assert (panel.get_xlabel(), panel.get_xlim()) == ("a", panel.get_ylim())
    assert figures["threshold"].axes[0].lines[0].get_xydata().tolist() == [[2, 1], [8, 0]]
