"""Figures handed to a program, the charts of a scaling study, and the paper's intervals."""

import math
from dataclasses import asdict

import numpy as np
import pytest
from matplotlib.figure import Figure

from common import InputError
from runs import compare, draw_figure, load_results, plot_trace
from runs.kinds.games.convergence import Curves, searches
from tests.toys import Any, Lowest

TRACE = [{"trace": [{"best": 2, "diversity": 0.5, "eligible": 0, "evaluations": 10}] * 2}]


def marks(panel):
    return [y for line in panel.lines if line.get_zorder() == 3 for y in line.get_ydata()]


def published(panel):
    return [line for line in panel.lines if line.get_color() == "black"]


def test_a_figure_has_its_width_and_keeps_real_text_outside_the_house_style(stored_games, tmp_path):
    figure = draw_figure(stored_games(("$a", "4x6", [4, 5])), "means", width="column")
    assert isinstance(figure, Figure) and figure.get_figwidth() == pytest.approx(3.33)
    figure.savefig(tmp_path / "a.pdf")
    assert b"/Type3" not in (tmp_path / "a.pdf").read_bytes() and "KBI" in figure.caption
    assert plot_trace(TRACE, width=4).get_figwidth() == 4


def test_published_marks_lie_under_the_data_or_are_left_out(stored_games):
    folder = stored_games(("ga", "4x6", [4, 5]), ("ga", "5x8", [5, 6]))
    panel = draw_figure(folder, "guesses-by-size").axes[0]
    ours = {*panel.lines, *panel.collections} - {*published(panel)}
    assert max(m.get_zorder() for m in published(panel)) < min(m.get_zorder() for m in ours)
    for name in ("guesses-by-size", "means"):
        bare = draw_figure(folder, name, published=False)
        assert not any(map(published, bare.axes)) and "published" not in bare.caption


@pytest.mark.parametrize(
    ("asked", "message"),
    [
        ({"name": "maens"}, "means"),
        *(({"name": "means", "width": w}, "inches") for w in ("wide", 0, 84, math.nan, None)),
    ],
)
def test_a_bad_request(stored_games, asked, message):
    with pytest.raises(InputError, match=message):
        draw_figure(stored_games(("ga", "4x6", [4])), **asked)


def test_each_ladder_has_its_rates_on_log_axes_with_intervals(stored_games):
    squares = [("a", f"{n}x{n}", [2 * n - 1, 2 * n + 1]) for n in (4, 16, 64)]
    results = load_results(stored_games(*squares, *(("a", f"{n}x2", [n] * 2) for n in (4, 16, 64))))
    per_peg, time = draw_figure(results, "scaling").axes
    assert marks(per_peg) == [2, 2, 2] and per_peg.collections and time.collections
    assert {per_peg.get_xscale(), per_peg.get_yscale(), time.get_yscale()} == {"log"}
    assert marks(draw_figure(results, "bits-by-size").axes[0]) == [1, 2, 3]
    assert marks(draw_figure(results, "evaluations-by-size-2-colours").axes[0]) == [10] * 3


def test_the_command_takes_a_width_and_reports_the_laws(cli, stored_games):
    folder = stored_games(("ga", "4x6", [4]))
    done = cli("report", folder, "--width", "column", "--no-published", "--json")
    assert done.json["scaling"]["fits"] == []
    drawn = (folder / "figures" / "means.svg").read_text("utf-8")
    assert 'width="239.76pt"' in drawn and "Berghman" not in drawn
    folder = stored_games(*(("a", f"{n}x{n}", [n * n] * 9) for n in (4, 8, 16, 32)), name="laws")
    results = load_results(folder)
    growth = asdict(results.scaling)["fits"][0]["growth"]
    [laws] = (each for each in results.findings("games").tables() if each.name == "laws")
    row = laws.values()[0]
    assert growth["best"] == row["best"] == "power"
    assert growth["laws"]["power"]["exponent"] == float(row["power"]) == pytest.approx(2)


def test_the_paper_s_interval_comes_from_its_games_and_our_spread(stored_games):
    choosers = {"ga": "expected-size", "lossy": "expected-size", "any": "random", "e": "entropy"}
    solvers = {s: {"class": "Genetic", "options": {"choose": c}} for s, c in choosers.items()}
    cells = [("ga", "8x12", [7, 9] * 500), ("lossy", "8x12", [1, 30, None])]
    cells += [("any", "4x6", [4, 5] * 500), ("e", "4x6", [4, 5])]
    tables = load_results(stored_games(*cells, solvers=solvers)).findings("games").tables()
    [table] = (each for each in tables if each.name == "paper")
    chance, ga, lossy = table.rows
    assert (chance["paper"], ga["paper"], lossy["difference"]) == (4.59, 8.366, None)
    assert ga["paper_margin"] == pytest.approx(1.96 / 100**0.5, rel=0.01)
    assert ga["difference"] == pytest.approx(-0.366)
    assert ga["difference_margin"] == pytest.approx(1.96 * (1 / 100 + 1 / 1000) ** 0.5, rel=0.01)


def test_a_band_takes_a_game_as_one_observation():
    bests, once, thrice = [10, 11, 15, 12], Curves(), Curves()
    for best in bests:
        move = {"trace": [{"best": best}]}
        once.add(*searches([move]))
        thrice.add(*searches([move] * 3))
    reach = 3.1824 * np.std(bests, ddof=1) / 2
    for curves in (once, thrice):
        band = np.ravel(curves.by_generations.band("best"))
        assert band == pytest.approx([12 - reach, 12 + reach], rel=1e-4)


def test_a_long_label_leaves_room_for_the_data_in_one_column():
    solvers = {"low": Lowest(), "sampling:search=mine.climb,eligible=2": Any()}
    results = compare("3x3", solvers, games=9, seed=1, jobs=1)
    figure = draw_figure(results, "differences", width="column")
    [panel] = figure.axes
    assert panel.get_position().width > 0.4
    assert panel.xaxis.label.get_window_extent().x1 <= figure.bbox.x1
