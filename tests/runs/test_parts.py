"""PART.NAME=VALUE, from its text to its games, its folder and its figure."""

import math
import pickle
from typing import TYPE_CHECKING, Literal

import pytest

from common import Board, InputError, play
from common.parts import apart
from runs import compare, list_solvers, load_results, tune
from runs.kinds.games.figures.sweeps import find_sweeps
from runs.kinds.games.ranges import search_space
from runs.registry import describe, label_of, parse_solver
from runs.store.fingerprint import fingerprint
from runs.study.files import parse_study
from tests import toys

if TYPE_CHECKING:
    from common import Problem

OWN, HERE = "sampling:search=tests.toys.batches", f"sampling:search={__name__}"


def typed(problem, rng, depth: int, way: Literal["up", "down"] = "up", name: str = "", **more): ...
def untyped(problem: "Problem", rng, max_rate=1, on=True, step=toys.burn, other=None): ...


class Stateful:
    def __init__(self, rate=0.1): ...
    def __call__(self, problem, rng): ...


@pytest.mark.parametrize(
    ("text", "keywords"),
    [
        (f"{OWN},search.share=1,search.size=1e2", {"share": 1.0, "size": 100}),
        (f"{HERE}.typed,search.depth=2,search.name=7", {"depth": 2, "name": "7"}),
        (f"{HERE}.typed,search.depth=2,search.any=0.5", {"any": 0.5, "depth": 2}),
        (f"{HERE}.untyped,search.max-rate=0.5,search.on=no", {"max_rate": 0.5, "on": False}),
        (f"{HERE}.untyped,search.step=math.sin", {"step": math.sin}),
        (f"{HERE}.untyped,search.other=a.csv", {"other": "a.csv"}),
        (f"{HERE}.Stateful,search.rate=2", {"rate": 2.0}),
        ("sampling:search.tabu=off,search=cpsat", {"tabu": False}),
        ("knuth-sampled:search.steps=50", {"steps": 50}),
    ],
)
def test_a_value_is_read_by_its_annotation_or_its_default(text, keywords):
    solver = parse_solver(text)
    assert repr(dict(apart(solver.search)[1])) == repr(keywords)
    assert {parse_solver(label_of(solver)), pickle.loads(pickle.dumps(solver))} == {solver}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"{OWN},search.sise=3", r"batches\(problem, rng, size=20, share=0.5, note=None\) has no"),
        (f"{OWN},search.rng=3", r"it is tests.toys.batches\(problem, rng, size=20"),
        (f"{OWN},search.share=half", "search.share must be a number, not 'half'"),
        (f"{OWN},serch.size=3", "did you mean search"),
        (f"{OWN},search.size.x=3", "no parameter 'size.x'"),
        (f"{HERE}.typed,search.depth=1,search.way=left", "must be up, down"),
        (f"{HERE}.typed,search.way=up", "missing a required .*argument: 'depth'"),
        (f"{HERE}.untyped,search.max-rate=1,search.max_rate=2", "given twice"),
        (f"{HERE}.Stateful,search.speed=1", r"Stateful\(rate=0.1\) has no parameter 'speed'"),
        ("sampling:search=anneal,search.heat=2", "it has hot, cold, sweeps"),
        ("sampling:search=umda,search.kept=0", "search.kept must be a whole number from 1"),
        ("sampling:search.population=9", "search=ga has no parameter 'population', nor any"),
        ("ga:choose.share=0.5", "choose=expected-size has no parameter"),
    ],
)
def test_a_mistake_is_refused_with_the_true_parameters(text, message):
    with pytest.raises(InputError, match=message):
        parse_solver(text)


@pytest.mark.parametrize(
    ("solver", "usual", "other"),
    [
        ("ga:choose=tests.toys.nth", "choose.share=0", "choose.share=0.5"),
        ("sampling:search=umda", "search.kept=40", "search.kept=3"),
        ("sampling:search=walk", "search.walkers=32", "search.walkers=3"),
        ("ga:crossover=deap.tools.cxUniform", "crossover.indpb=0.5", "crossover.indpb=0.1"),
    ],
)
def test_the_value_reaches_the_part(solver, usual, other):
    def game(text):
        played = play(parse_solver(f"{text},eligible=9"), Board(5, 7), (5, 4, 2, 2, 7), seed=1)
        return played.history, played.evaluations

    assert game(solver) == game(f"{solver},{usual}") != game(f"{solver},{other}")


def test_a_study_file_has_grids_of_parameters():
    study = parse_study(f"""
        boards = ["3x3", "4x4"]
        [[solvers]]
        name = "{OWN}"
        label = "mine"
        search.share = {{ from = 0.1, to = 0.2, step = 0.1 }}
        search.size = 7
        on.4x4.search.size = 9
        [[solvers]]
        name = "sampling"
        search = "umda"
        "search.kept" = [5, 6]
    """)
    umda = [f"sampling:search=umda,search.kept={kept}" for kept in (5, 6)]
    assert [*study.solvers] == ["mine:search.share=0.1", "mine:search.share=0.2", *umda]
    on_4x4 = study.solver_on(Board(4, 4), "mine:search.share=0.2")
    assert on_4x4.search.keywords == {"share": 0.2, "size": 9}
    with pytest.raises(InputError, match="quote a parameter"):
        parse_study('[[solvers]]\nsearch = "umda"\nsearch.kept = 5')


def test_sweeps_see_parameters_and_their_defaults():
    labels = [f"{OWN},search.size=5", OWN, f"{OWN},search.size=80"]
    solvers = {label: describe(parse_solver(label)) for label in labels}
    [sweep] = (sweep for each in find_sweeps(solvers) for sweep in each)
    assert (sweep.option, [*sweep.values.values()], sweep.held) == ("search.size", [5, 20, 80], "")
    assert len({fingerprint(parse_solver(label)).digest for label in labels}) == 3
    assert list_solvers(labels[0])[0].options["search.size"]["default"] == 5


def test_a_folder_tells_values_apart_and_outlives_a_fault(tmp_path):
    def run(**solvers):
        return compare("3x3", solvers, games=2, seed=1, jobs=1, adjust=False, out=tmp_path)

    good, bad = run(good=OWN, bad=f"{OWN},search.note=fail,search.share=0.25").cells
    line = toys.batches.__code__.co_firstlineno + 3
    assert good.won_all and f"share is 0.25 (toys.py, line {line})" in bad.error
    with pytest.raises(InputError, match="a different solver under the name 'good'"):
        run(good=f"{OWN},search.size=5")
    assert load_results(tmp_path, adjust=False).cells[0] == good


def test_tune_holds_a_parameter_with_no_default_against_the_value_given():
    given = "sampling:search.batch_size=30,search=tests.toys.sized,eligible=2"
    small = {"trials": 2, "games": 2, "test_games": 2, "seed": 1, "jobs": 1, "adjust": False}
    tuned = tune("3x3", given, vary=["search.batch-size=2..9"], **small)
    winner = parse_solver(tuned.solver)
    assert 2 <= winner.search.keywords["batch_size"] <= 9 and winner.eligible == 2
    assert tuned.default.solver == given and tuned.default.won_all


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("import json\njson.loads('')", r"JSONDecodeError: .* \(broken.py, line 2\)"),
        ("import broken_helper", r"ZeroDivisionError: .* \(broken_helper.py, line 3\)"),
        ("import no_such_library", r"ModuleNotFoundError: .* \(broken.py, line 1\)"),
        ("raise SystemExit(1)", r"SystemExit: 1 \(broken.py, line 1\)"),
        ("\ndef f(:", r"SyntaxError: [^(]* \(broken.py, line 2\)"),
    ],
)
def test_a_module_that_fails_on_import_is_named_with_its_line(tmp_path, monkeypatch, text, cause):
    (tmp_path / "broken.py").write_text(text)
    (tmp_path / "broken_helper.py").write_text("\n\n1 / 0")
    monkeypatch.chdir(tmp_path)
    with pytest.raises(InputError, match=f"cannot import 'broken.f': {cause}$"):
        parse_solver("sampling:search=broken.f")


def test_tune_searches_a_parameter():
    space = search_space(OWN, ["search.share=0.05..0.5", "search.size=2..9", "search.note=a/b"])
    assert (space["search.share"].high, space["search.size"].step) == (0.5, 1)
    for vary, message in (
        (["search.sise=1..2"], "size=20, share=0.5"),
        (["search.size"], "needs a range"),
        (["search.share=a..b"], "must be a number"),
    ):
        with pytest.raises(InputError, match=message):
            search_space(OWN, vary)
    with pytest.raises(InputError, match="while search is"):
        search_space("knuth-sampled", ["search=walk/umda", "search.steps=1..9"])
    small = {"trials": 2, "games": 2, "test_games": 2, "seed": 1, "jobs": 1, "adjust": False}
    tuned = tune("3x3", "sampling:search=random", vary=["search.batch=2..9"], **small)
    assert 2 <= parse_solver(tuned.solver).search.keywords["batch"] <= 9
