import numpy as np
import pytest

from common import Board, InputError
from runs import plot_trace, solve
from runs.kinds.games.convergence import Curves, searches


def move(best, evaluations=10):
    return {
        "trace": [
            {"best": value, "evaluations": n * evaluations, "operators": {"mutation": 1}}
            for n, value in enumerate(best, 1)
        ]
    }


def test_curves_are_the_best_so_far_and_keep_searches_that_ended():
    curves = Curves()
    for search in searches([move([4, 0]), move([6, 2, 8, 1], evaluations=100)]):
        curves.add(search)
    generations, best = curves.by_generations.mean("best")
    assert (list(generations), list(best)) == ([1, 2, 3, 4], [5, 1, 1, 0.5])
    costs, best = curves.by_evaluations.mean("best")
    assert (costs[0], best[0], best[-1]) == (100, 3, 0.5)
    assert best[np.searchsorted(costs, 250)] == 1
    assert curves.operators == {"mutation": 6}


def test_a_long_search_keeps_its_end_in_few_points():
    curves = Curves()
    curves.add(next(searches([move(range(20_000, 0, -1))])))
    generations, best = curves.by_generations.mean("best")
    assert len(generations) < 100 and best[-1] == 1


@pytest.mark.parametrize("trace", ["text", 5, [1], [{"best": "x"}], [{"best": [1]}], [{}], None])
def test_a_user_s_other_details_are_passed_over(trace):
    assert [search.turn for search in searches([{"trace": trace}, move([1])])] == [2]


def test_a_real_game_is_drawn(tmp_path):
    game = solve(Board(), "ga", seed=1, trace=True).game
    found = list(searches(game.details))
    assert sum(search.evaluations[-1] for search in found) == game.evaluations > 0
    plot_trace(game.details, tmp_path / "game.SVG")
    drawn = (tmp_path / "game.SVG").read_text(encoding="utf-8")
    assert all(f">{words}<" in drawn for words in ("best fitness", "Diversity", "crossover"))


def test_a_game_without_generations_says_so(tmp_path, caplog):
    plot_trace([{}], tmp_path / "game.png")
    assert (tmp_path / "game.png").read_bytes().startswith(b"\x89PNG")
    assert "No generations" in caplog.text


@pytest.mark.parametrize(("name", "message"), [("a.gif", ".svg"), ("no/a.svg", "folder")])
def test_a_bad_path(tmp_path, name, message):
    with pytest.raises(InputError, match=message):
        plot_trace([move([1])], tmp_path / name)
