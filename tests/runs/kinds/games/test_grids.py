"""A grid of boards, from stored games to its law, its tables and its figures."""

import json
from dataclasses import asdict
from itertools import islice, product

import numpy as np
import pytest

from runs import load_results
from runs.kinds.games.laws import of_scaling


def guesses(pegs, colours):
    return 1 + 2 * pegs + colours


@pytest.fixture
def grid(stored_games):
    """One law holds exactly, except on 8x12: a quick win and a loss would bend it there."""
    boards = product([4, 5, 6, 8], [4, 6, 8, 12])
    games = {(n, k): [guesses(n, k)] * 2 for n, k in boards} | {(8, 12): [3, None]}
    cells = (("a", f"{n}x{k}", own) for (n, k), own in games.items())
    return load_results(stored_games(*cells), adjust=False)


def test_the_law_is_in_the_results_the_json_and_the_tables(grid):
    fit = grid.scaling.grids[0]
    assert (fit.measure, len(fit.boards), fit.lost_on) == ("guesses", 15, ["8x12"])
    assert (fit.growth.best, fit.law.formula) == ("linear", "1 + 2 n + 1 k")
    stored = json.loads(json.dumps(asdict(grid.scaling), allow_nan=False))["grids"][0]["growth"]
    assert stored["laws"]["linear"]["coefficients"] == pytest.approx([1, 2, 1])
    laws, forms, *_ = of_scaling(grid.scaling)
    assert "| a | guesses | 15 | 8x12 | linear | 1 + 2 n + 1 k | 0.0% |" in laws.markdown()
    assert [row["name"] for row in forms.values() if row["may_fit"]] == ["linear"]
    in_colours = {f.series: f.growth for f in grid.scaling.fits if f.measure == "guesses"}["5 x n"]
    assert in_colours.laws["linear"].formula == "11 + 1 n" and "logarithmic" in in_colours.laws


def test_a_grids_law_stands_in_for_its_undecided_ladders(grid):
    laws, _, ladders, *_ = of_scaling(grid.scaling)
    assert "picked by these same errors" in laws.note
    named = [fit.series for fit in grid.scaling.fits if fit.growth.best]
    assert [row["series"] for row in ladders.values()] == named
    assert len(named) < len(grid.scaling.fits)


def test_a_grid_leads_with_its_curves_and_its_map(grid, charts):
    by_colours, by_pegs, heat = islice(charts(grid), 3)
    for chart, law, ends in (
        (by_colours, lambda k: guesses(8, k), (4, 8)),  # No curve reaches the board with a loss.
        (by_pegs, lambda n: guesses(n, 12), (4, 6)),
    ):
        sizes, means = chart.figure.axes[-1].lines[0].get_data()
        assert (sizes[0], sizes[-1]) == ends and means == pytest.approx(law(sizes))
        assert chart.figure.legends[0].get_texts()[0].get_text() == "a (0.0%)"
    panel = heat.figure.axes[0]
    tiles = panel.collections[0].get_array()
    assert tiles[1].tolist() == [15, 17, 19, 23] and tiles.mask.sum() == tiles.mask[3, 3] == 1
    assert panel.texts[0].get_text() == "13.00\n+0.0%" and len(panel.texts) == 15


def test_a_ladder_has_its_law_drawn_up_to_its_first_loss(stored_games, charts):
    cells = [("a", f"{n}x2", [n * n // 4] * 2) for n in (4, 6, 8, 12, 16)]
    chart = charts(stored_games(*cells, ("a", "18x2", [None])), "guesses-by-size")
    [(bits, means)] = (line.get_data() for line in chart.figure.axes[0].lines if line.get_alpha())
    assert bits[[0, -1]] == pytest.approx([4, 16]) and means == pytest.approx(np.square(bits) / 4)
