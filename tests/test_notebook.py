"""The example notebook runs in a real kernel, and what a notebook shows is short and is text."""

import re
from html.parser import HTMLParser

import nbformat
import pytest
from nbclient import NotebookClient

from common import Board, History
from csp import check
from runs import compare, solve, trace_frame
from tests.processes import ROOT

MARKUP = "<b>$a&amp;$"


class Shown(HTMLParser):
    def __init__(self, thing):
        super().__init__()
        self.tags, self.texts = set(), []
        self.feed(thing._repr_html_())

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        assert tag != "table" or "mathjax_ignore" in dict(attributes)["class"]

    def handle_data(self, data):
        self.texts.append(data)


@pytest.fixture(scope="module")
def results():
    solvers = {MARKUP: "ga:generations=3", "simple": "simple"}
    return compare("3x4", solvers, games=3, seed=1, jobs=1, trace=True, adjust=False)


def test_the_notebook_goes_from_an_idea_to_a_significant_answer_and_a_figure(tmp_path):
    notebook = nbformat.read(ROOT / "examples" / "idea.ipynb", as_version=4)
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert not any(cell.outputs or cell.execution_count for cell in code)
    NotebookClient(notebook, timeout=300, resources={"metadata": {"path": tmp_path}}).execute()
    _, game, table, answer, figure = (cell.outputs[-1] if cell.outputs else None for cell in code)
    assert "solved in" in game.data["text/html"] and "<td>100/100</td>" in table.data["text/html"]
    gap, p = map(float, re.search(r": (\S+) guesses, p = (\S+)", answer.text).groups())
    assert gap < 0 and p < 0.05
    assert "image/png" in figure.data and (tmp_path / "typical.pdf").is_file()


def test_users_text_stays_text(results):
    history = History(Board(1, 2, palette=(MARKUP, "b"))).add((1,), 1, None)
    game = solve(history.board, "simple", (1,))
    for thing in (results, history, game, game.game, check(history, certain=True, jobs=1)):
        shown = Shown(thing)
        assert MARKUP in shown.texts and "table" in shown.tags and "b" not in shown.tags
    assert Shown(history).texts[-4:] == ["1", MARKUP, "1", "?"]


def test_an_answer_shows_the_rows_to_recheck():
    answer = check(History.parse("1122 1 0\n1344 0 1\n1111 2 0"), explain=True, jobs=1)
    texts = Shown(answer).texts
    assert "unsatisfiable" in texts
    assert texts[texts.index("Rows in conflict") + 1] == ", ".join(map(str, answer.conflict))


def test_a_history_shows_its_rules():
    assert Shown(History(Board()).with_rules("no 5")).texts[0] == "History on 4x6; no 5"


def test_traced_and_long_games_print_briefly():
    traced = solve("4x6", "ga", seed=1, trace=True)
    assert len(repr(traced)) < 200 and len(repr(traced.game.moves)) < 1000
    assert f"solved in {traced.game.guesses} guesses" in repr(traced)
    long = History(Board(500, 2), [((1,) * 500, 7, 0)] * 300)
    assert len(long._repr_html_()) < 10_000 and "60 of 300 rows" in long._repr_html_()
    last = trace_frame(traced.game.details).groupby("turn").last()
    assert last.evaluations.sum() == traced.game.evaluations and "crossover" in last


def test_frames_have_the_size_as_numbers_and_traces_are_tidy(results):
    games, traces = results.frame(), results.traces()
    for frame in (games, results.summary(), traces):
        numbers = frame.select_dtypes("number")
        assert {*numbers[["pegs", "colours", "bits"]].itertuples(index=False)} == {(3, 4, 6)}
        assert "evaluations" in numbers
    assert not traces.duplicated(["solver", "game", "turn", "generation"]).any()
    spent = traces.groupby(["game", "turn"]).evaluations.last().sum()
    assert spent == games[games.solver == MARKUP].evaluations.sum()
