"""Long labels in tables, on a narrow screen."""

import pytest

from runs import bench, compare
from runs.cli.output import out
from runs.cli.views.studies import show_results
from tests.toys import Any, Lowest

LABELS = ["low", "sampling:search=mine.climb", "ga:" + ",".join(["mutation=0.03"] * 7)]


@pytest.fixture(scope="module", params=[None, 3])
def results(request):
    solvers = dict(zip(LABELS, [Lowest(), Any(), Any()], strict=True))
    return compare("3x4", solvers, games=20, seed=1, jobs=1, max_guesses=request.param)


@pytest.mark.parametrize("width", [40, 80, 100])
def test_labels_and_figures_are_never_broken(capsys, monkeypatch, width, results):
    monkeypatch.setattr(out, "width", width)
    show_results(results)
    shown = capsys.readouterr().out
    words = shown.split()
    for cell in results.cells[1:]:
        assert words.count(cell.solver) >= 2  # Again with its adjusted mean, or its ranks.
        won, mean = words[words.index(cell.solver) + 1 :][:2]
        assert (won, mean.rstrip("*")) == (f"{cell.solved}/20", f"{cell.mean:.3f}")
    assert all(len(line) <= max(width, 80) for line in shown.splitlines() if "/20" in line)


def test_a_bench_keeps_its_labels_whole_too(capsys, monkeypatch):
    solvers = dict.fromkeys(LABELS, "sampling:search=random")
    results = bench("4x6", solvers, positions=20, seed=1, jobs=1, baseline=LABELS[1])
    monkeypatch.setattr(out, "width", 80)
    show_results(results)
    shown = capsys.readouterr().out
    assert f"Against {LABELS[1]} " in shown and shown.splitlines().count(LABELS[2]) >= 2
