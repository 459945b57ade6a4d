import json

import numpy as np
import pytest

from runs import load_results
from runs.analysis.inference import cost_interval


@pytest.fixture
def scaling(tmp_path):
    """Of cells that are (solver, board, each game's guesses or None if lost)."""

    def found(*cells):
        records = [
            {"format": 1, "board": board, "solver": solver, "game": at, "rows": [{}] * (n or 1)}
            | {"status": "solved" if n else "timeout", "seconds": 0}
            for solver, board, games in cells
            for at, n in enumerate(games)
        ]
        (tmp_path / "games.jsonl").write_text("".join(json.dumps(r) + "\n" for r in records))
        return load_results(tmp_path, adjust=False).scaling

    return found


def test_laws_crossings_and_limits(scaling):
    cells = [("square", f"{n}x{n}", [n * n] * 20) for n in (4, 8, 16)]
    cells += [("square", "32x32", [50, None]), ("square", "64x64", [None])]
    cells += [("line", f"{n}x{n}", [11 * n] * 20) for n in (4, 8, 16, 32, 64)]
    found = scaling(*cells)
    powers = {fit.solver: fit.growth.laws["power"].exponent for fit in found.fits}
    assert powers == pytest.approx({"square": 2, "line": 1})
    assert found.fits[0].boards == ["4x4", "8x8", "16x16"]  # Not the board with a loss.
    assert found.fits[0].lost_on == ["32x32", "64x64"]
    [crossing], [limit] = found.crossings, found.limits
    assert (crossing.solver, crossing.rival) == ("line", "square")
    assert (crossing.behind_on, crossing.ahead_on) == ("8x8", "16x16")
    assert crossing.size == pytest.approx(11)
    assert (limit.last, limit.fails_on, limit.reason) == ("16x16", "32x32", "won 1 of 2 games")


def test_noise_is_no_crossing(scaling):
    ours = [("a", f"{n}x{n}", [n, n + 4]) for n in (4, 8, 16)]
    theirs = [("b", f"{n}x{n}", [n + shift, n + 4]) for n, shift in ((4, 1), (8, -1), (16, 1))]
    assert scaling(*ours, *theirs).crossings == []


@pytest.mark.parametrize(
    ("boards", "series"),
    [
        ("4x6 5x8 8x12 12x12", {"n x n": "4x6 5x8 8x12 12x12"}),
        ("4x6 8x8 12x12 16x16 24x24", {"n x n": "8x8 12x12 16x16 24x24"}),
        ("2x2 4x4 8x8 4x2 8x2", {"n x n": "2x2 4x4 8x8", "n x 2": "2x2 4x2 8x2"}),
        ("4x6 4x8 4x10", {"4 x n": "4x6 4x8 4x10"}),
        ("4x6 4x8 5x8 6x9", {}),
        ("4x6 4x8 4x9 5x6 6x6", {"n x 6": "4x6 5x6 6x6", "4 x n": "4x6 4x8 4x9"}),
    ],
)
def test_a_law_is_fitted_only_along_a_ladder(scaling, boards, series):
    found = scaling(*(("a", board, [5, 6]) for board in boards.split()))
    assert {fit.series: " ".join(fit.boards) for fit in found.fits} == series


@pytest.mark.parametrize("games", [3, 10, 100])
def test_the_interval_of_a_skewed_cost_covers_its_mean(games):
    costs = np.random.default_rng(1).gamma(2, 1 / 2, (1000, games))
    found = [cost_interval(each.sum(), (each**2).sum(), games, games) for each in costs]
    assert 0.92 <= np.mean([low <= 1 <= high for low, high in found]) <= 0.97
