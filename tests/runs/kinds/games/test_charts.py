"""Figures are read back from their lines, so that what is drawn is held against the records."""

from itertools import pairwise

import numpy as np
import pytest
from matplotlib.colors import to_hex
from matplotlib.text import Text

from common import Board
from common.strategies.bounds import lower_bound
from runs import compare, draw_figures, load_results
from runs.kinds.games.figures import best, forests, guesses
from runs.kinds.games.figures.basics import leading
from runs.kinds.games.figures.sweeps import find_sweeps
from runs.report.style import COLOURS, GREY, looks_of
from tests.toys import Any

pytestmark = pytest.mark.usefixtures("charts")  # For the house style.

KNUTH, GA, CPSAT = COLOURS[:3]
TRACE = [{"trace": [{"best": 2, "diversity": 0.5, "eligible": 0, "evaluations": 10}] * 2}]


def lines(panel, colour):
    return [line for line in panel.lines if to_hex(line.get_color()) == to_hex(colour)]


def dots(panel, colour, face=None):
    """The solver's filled marks, or those with another `face`."""
    return [
        tuple(point)
        for line in lines(panel, colour)
        if line.get_linestyle() == "None" and line.get_marker() != "x"
        if to_hex(line.get_markerfacecolor()) == to_hex(face or colour)
        for point in line.get_xydata()
    ]


def legend(chart):
    return [text.get_text() for text in chart.figure.legends[0].get_texts()]


def only(draw, folder):
    cells = [cell for cell in load_results(folder).cells if cell.games]
    [chart] = draw(cells, looks_of(cell.solver for cell in cells))
    return chart


@pytest.fixture
def scaling(stored_games):
    return stored_games(
        ("knuth", "4x6", [4, 5, 5, 4], {"seconds": 0.001}),
        ("ga", "4x6", [4, 4, 3, 5], {"seconds": 0.1}),
        ("knuth", "5x8", [6, 6, 6, 6], {"seconds": 2}),
        ("ga", "5x8", [5, 5, 5, None], {"seconds": 0.5}),
        ("knuth", "32x32", "too large"),
        ("ga", "32x32", [None] * 4, {"seconds": 60}),
    )


def test_guesses_by_size_has_means_losses_the_bound_and_credited_figures(scaling, charts):
    chart = charts(scaling, "guesses-by-size")
    top, ratios = chart.figure.axes
    small, middle = (pytest.approx(np.log2(codes), rel=0.01) for codes in (6**4, 8**5))
    least = lower_bound(Board(4, 6))
    assert dots(top, KNUTH) == [(small, 4.5), (middle, 6)]
    assert (dots(top, GA), dots(top, GA, "white")) == ([(small, 4)], [])
    crosses = [line.get_xdata()[0] for line in lines(top, GA) if line.get_marker() == "x"]
    assert crosses == [middle, pytest.approx(160, rel=0.01)]
    assert lines(top, GREY)[0].get_ydata()[0] == least
    assert dots(ratios, GA) == [(small, 4 / least)]
    assert sorted(y for _, y in dots(top, "black", "none")) == [4.39, 5.4856, 5.554, 5.618]
    assert {"Berghman's GA (paper)", "no figure: games lost"} <= set(legend(chart))
    assert "KBI 0806" in chart.caption and "github.com/mikemag" in chart.caption


def test_time_by_size_shows_the_limit_that_was_met(scaling, charts):
    [panel] = charts(scaling, "time-by-size").figure.axes
    assert [y for _, y in dots(panel, GA) + dots(panel, GA, "white")] == [0.1]
    assert list(lines(panel, GREY)[0].get_ydata()) == [60, 60]


def test_other_rules_get_no_published_figure_and_a_liar_no_bound(stored_games):
    noisy = {"codemaker": "noisy:rate=0.1"}
    folder = stored_games(("ga", Board(4, 6, False), [4, 5]), ("ga", "4x6", [7, 8], noisy))
    no_repeats, lied_to = only(forests.means, folder).figure.axes
    assert not lines(no_repeats, "black") + lines(lied_to, "black")
    assert (len(lines(no_repeats, GREY)), len(lines(lied_to, GREY))) == (1, 0)


def test_the_map_never_rewards_losing(scaling):
    fewest, quickest = only(best.best_map, scaling).figure.axes
    for panel, first, second in ((fewest, GA, KNUTH), (quickest, KNUTH, KNUTH)):
        assert [to_hex(tile.get_facecolor()) for tile in panel.patches][:2] == [first, second]
    assert [text.get_text() for text in fewest.texts] == ["≈4.00", "≈6.00"]


def test_a_solver_that_loses_the_hard_games_is_drawn_behind(stored_games, charts):
    solvers = {s: {"class": "S", "options": {"n": n}} for n, s in enumerate(("knuth", "ga", "c"))}
    cells = ("knuth", "4x6", [4, 5, 5]), ("ga", "4x6", [3, None, None], {"seconds": 1e-4})
    folder = stored_games(*cells, ("c", "4x6", [5]), solvers=solvers, max_guesses=5)
    drawn = {chart.name: chart.figure.axes[0] for chart in charts(folder)}
    assert dots(drawn["means"], GA, "white") == [(5, 1)]
    assert not lines(drawn["means"], "black") + lines(drawn["means"], GREY)  # They had no limit.
    assert [y for _, y in dots(drawn["sweeps"], GA, "white")] == [5]
    assert [line.get_marker() for line in lines(drawn["guesses-against-time"], GA)] == ["x"]


def test_boards_of_one_size_share_their_tick(stored_games, charts):
    folder = stored_games(*(("ga", board, [4, 5]) for board in ("4x4", "4x8", "6x4", "7x9")))
    ticks = charts(folder, "time-by-size").figure.axes[0].get_xticklabels()
    assert [tick.get_text() for tick in ticks] == ["4x4", "4x8, 6x4", "7x9"]


@pytest.mark.parametrize(("adjust", "word"), [(True, "(adjusted)"), (False, "(plain)")])
def test_an_axis_says_whether_its_means_are_adjusted(adjust, word):
    solvers = {"a": Any(), "b": Any(waste=1)}
    results = compare(["2x3", "2x4", "2x5"], solvers, games=4, seed=1, jobs=1, adjust=adjust)
    for name, figure in draw_figures(results).items():
        said = any(word in text.get_text() for text in figure.findobj(Text))
        assert said or name in ("ecdf", "time-by-size", "evaluations-by-size"), name


def test_the_ecdf_counts_lost_games(scaling):
    _, panel, hopeless = only(guesses.ecdf, scaling).figure.axes
    [ga], [knuth] = lines(panel, GA), lines(panel, KNUTH)
    assert (list(ga.get_ydata()), list(knuth.get_ydata())) == ([0, 0.75, 0.75], [0, 1, 1])
    assert (round(ga.get_xdata()[1]), round(knuth.get_xdata()[1])) == (5, 6)
    assert hopeless.texts[0].get_text() == "no game won"


def test_differences_are_paired_and_penalised(scaling):
    small, large = only(forests.differences, scaling).figure.axes
    assert (dots(small, KNUTH), dots(small, GA)) == ([(0, 0)], [(-0.5, 1)])
    assert dots(large, GA, "white") == [((3 * 5 + 100) / 4 - 6, 1)]


def test_a_difference_is_not_marked_for_the_losses_of_the_baseline(stored_games, charts):
    folder = stored_games(("knuth", "4x6", [4, None]), ("ga", "4x6", [5, 5]))
    [panel] = charts(folder, "differences").figure.axes
    assert (len(dots(panel, KNUTH, "white")), dots(panel, GA, "white")) == (1, [])


def test_guesses_against_time(scaling):
    small, _ = only(guesses.guesses_against_time, scaling).figure.axes
    assert dots(small, KNUTH) + dots(small, GA) == [(0.001, 4.5), (0.1, 4)]


def test_too_many_solvers_are_cut_by_rank_and_the_caption_says_so(stored_games):
    cells = load_results(stored_games(*((f"s{n}", "4x6", [30 - n]) for n in range(25)))).cells
    kept, words = leading(cells)
    assert [cell.solver for cell in kept] == [f"s{n}" for n in range(1, 25)]
    assert "24 of 25" in words


def test_many_solvers_get_a_panel_each_and_no_two_titles_meet(stored_games):
    labels = [f"ga:replacement=generation,tourname={n}" for n in range(10)]
    figure = only(guesses.ecdf, stored_games(*((s, "4x6", [4]) for s in labels))).figure
    figure.draw_without_rendering()
    titles = [
        text for panel in figure.axes for text in panel.findobj(Text) if "ga:" in text.get_text()
    ]
    boxes = [title.get_window_extent() for title in titles]
    assert len(boxes) == 10 and not any(a.overlaps(b) for a, b in pairwise(boxes))


def grid_of_solvers():
    return {
        f"ga:m={m},p={p}": {"class": "Genetic", "options": {"m": m, "p": p, "fixed": 1}}
        for m in (0.3, 0.01, 0.1)
        for p in (50, 150)
    }


def test_sweeps_vary_one_option_of_one_class():
    other = {"other": {"class": "Other", "options": {"m": 0.5, "p": 50, "fixed": 1}}}
    found = [sweep for each in find_sweeps(grid_of_solvers() | other) for sweep in each]
    assert [(sweep.option, sweep.held, [*sweep.values.values()]) for sweep in found] == [
        ("m", "p=50", [0.3, 0.01, 0.1]),
        ("m", "p=150", [0.3, 0.01, 0.1]),
        ("p", "m=0.3", [50, 150]),
        ("p", "m=0.01", [50, 150]),
        ("p", "m=0.1", [50, 150]),
    ]


def test_a_sweep_runs_in_the_order_of_its_values(stored_games, charts):
    solvers = grid_of_solvers()
    folder = stored_games(*((s, "4x6", [n]) for n, s in enumerate(solvers, 3)), solvers=solvers)
    [panel] = charts(folder, "sweeps").figure.axes  # Two values of p are no sweep.
    assert [label.get_text() for label in panel.get_xticklabels()] == ["0.01", "0.1", "0.3"]
    drawn = {line.get_label(): list(line.get_ydata()) for line in lines(panel, "#888888")}
    assert drawn == {"p=50": [5, 7, 3], "p=150": [6, 8, 4]}


def test_cactus_and_hardness_count_the_undecided_as_slowest(stored_checks, charts):
    yes, no, unknown = "satisfiable", "unsatisfiable", ("unknown", 0.001)
    folder = stored_checks(
        ("cpsat", "misscored", 8, [(no, 4), (yes, 2), unknown]),
        ("cpsat", "misscored", 4, [(yes, 1), (yes, 0.5), (yes, 0.25)]),
        ("cpsat", "misscored", 12, [(no, 8), unknown, unknown]),
    )
    cactus, hardness = charts(folder)
    assert list(cactus.figure.axes[0].lines[0].get_ydata()) == [0.25, 0.5, 1, 2, 4, 8]
    assert legend(cactus) == ["cpsat: 6 of 9"]
    panel, shares = hardness.figure.axes
    assert (dots(panel, CPSAT), dots(panel, CPSAT, "white")) == ([(4, 0.5)], [(8, 4)])
    assert shares.lines[0].get_xydata().tolist() == [[4, 1], [8, 0.5], [12, 0]]


def assert_fits(chart):
    """No value lies outside its panel, and nothing hangs over the edge of the figure."""
    figure = chart.figure
    figure.draw_without_rendering()
    for panel in figure.axes:
        for line in panel.lines:
            if line.get_transform() is panel.transData:
                for values, limits in zip(
                    line.get_xydata().T, panel.viewLim.get_points().T, strict=True
                ):
                    assert not any((values < min(limits)) | (values > max(limits))), chart.name
    used, paper = figure.get_tightbbox(), figure.bbox_inches.padded(0.05)
    assert paper.contains(*used.min) and paper.contains(*used.max), chart.name


@pytest.mark.filterwarnings("error")
def test_every_chart_of_a_grid_with_long_labels_fits(stored_games, charts):
    labels = [f"mine.solvers.evolution.Strategy:crossover=deap.tools.cx,size={n}" for n in (1, 2)]
    cells = [
        (
            label,
            f"{pegs}x{colours}",
            [pegs + n, None if pegs == 5 else 7, 9],
            {"seconds": 10.0 ** (n - pegs), "details": TRACE * (colours * pegs == 24)},
        )
        for pegs in (4, 5)
        for colours in (6, 8)
        for n, label in enumerate(labels)
    ]
    cells += [(labels[0], "4x6", [None], {"codemaker": "drifting:rate=0.1"})]
    solvers = {label: {"class": "S", "options": {"size": label[-1]}} for label in labels}
    names = []
    for chart in charts(stored_games(*cells, solvers=solvers)):
        assert_fits(chart)
        names.append(chart.name)
    assert len(set(names)) == len(names) == 13


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("verdict", ["satisfiable", "unknown"])
def test_check_charts_fit_however_the_panels_differ(stored_checks, charts, verdict):
    sources = {"quick": 0.0, "slow": 100}
    cells = [("a", s, rows, [(verdict, rows * t)]) for s, t in sources.items() for rows in (1, 2)]
    cactus, hardness = charts(stored_checks(*cells))
    assert_fits(cactus)
    assert_fits(hardness)


@pytest.mark.filterwarnings("error")
def test_a_study_with_no_game_won_is_drawn(stored_games, charts):
    cells = [(solver, board, [None]) for solver in "ab" for board in ("1x1", "200x200")]
    for chart in charts(stored_games(*cells)):
        assert_fits(chart)


def test_the_lower_bound_stands_clear_of_the_frame(stored_games):
    least = lower_bound(Board())  # About 3.85, and so just within the margin of these two means.
    chart = only(forests.means, stored_games(("a", "4x6", [4]), ("b", "4x6", [6])))
    low, high = chart.figure.axes[0].get_xlim()
    assert least - low > 0.05 * (high - low)


@pytest.mark.filterwarnings("error")
def test_charts_fit_one_column(stored_games, charts):
    labels = [f"mine.solvers.evolution.Strategy:crossover=deap.tools.cx,size={n}" for n in (1, 2)]
    cells = [
        (label, f"{n}x{n + 2}", [n, None if n == 40 else 7, 9], {"details": TRACE * (n == 4)})
        for n in (4, 40, 400)
        for label in labels
    ]
    for chart in charts(stored_games(*cells), width="column"):
        assert chart.figure.get_figwidth() == pytest.approx(3.33)
        assert_fits(chart)
