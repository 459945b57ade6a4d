import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from common import Board, History, InputError
from runs import hint, list_work, load_study, run_study
from runs.study.files import parse_study, ready_studies

BASE = {"boards": '["4x6"]', "solvers": '["tests.toys.Any"]'}


def toml(**keys):
    return "\n".join(f"{key} = {value}" for key, value in (BASE | keys).items() if value)


def study_in(folder, text, **options):
    (folder / "study.toml").write_text(text)
    return load_study(folder / "study.toml", **options)


def test_lists_ranges_and_grids_expand():
    study = parse_study(
        """
        games = 7
        boards = [
            "4x6",
            { pegs = [6, 8], colours = [9, 12] },
            { pegs = { from = 2, to = 5, step = 2 }, colors = 5, no_repeats = true, games = "all" },
        ]
        solvers = [
            "knuth",
            { name = "ga", mutation = [0.01, 0.1], max_evaluations = 5000 },
            { name = "ga:population=9", label = "small", inversion = { from = 0.1, to = 0.3, step = 0.1 } },
        ]
        """  # noqa: E501
    )
    assert {str(board): games or study.games for board, games in study.boards.items()} == {
        **dict.fromkeys(["4x6", "6x9", "6x12", "8x9", "8x12"], 7),
        **dict.fromkeys(["2x5 no-repeats", "4x5 no-repeats"], "all"),
    }
    assert list(study.solvers) == [
        "knuth",
        "ga:mutation=0.01,max-evaluations=5000",
        "ga:mutation=0.1,max-evaluations=5000",
        *(f"small:inversion={rate}" for rate in (0.1, 0.2, 0.3)),
    ]
    last = study.solvers["small:inversion=0.3"]
    assert (last.population, last.inversion) == (9, 0.3)


@pytest.mark.parametrize(
    ("text", "named"),
    [
        (toml(boards="{ pegs = 4.5, colours = 6 }"), "pegs: expected a whole number, not 4.5"),
        (toml(boards="{ pegs = { from = 4, to = 8, stp = 2 }, colours = 6 }"), "did you mean step"),
        (toml(gmaes="5"), "unknown key 'gmaes'; did you mean games"),
        (toml(games="0"), "games must be .* from 1"),
        (toml(games="true"), "games must be"),
        (toml(seed="-1"), "seed must be"),
        (toml(time_limit="nan"), "time limit must be"),
        (toml(boards=None), "boards is missing"),
        (toml(boards="[]"), "boards: the list is empty"),
        (toml(boards='["4x6", "4by6"]'), "boards: entry 2: .*4by6"),
        (toml(boards="[{ pegs = 4 }]"), "boards: entry 1: the key colours is missing"),
        (
            toml(boards="{ pegs = { from = 1, to = 1e9 }, colours = 2 }"),
            "pegs: a range has at most",
        ),
        (toml(boards='["20x20"]', games='"all"'), "too many to play"),
        (toml(solvers='["knuht"]'), "solvers: entry 1: .*did you mean knuth"),
        (toml(solvers='[{ name = "ga", mutation = [0.1, 7] }]'), "solvers: entry 1: ga: mutation"),
        (toml(solvers='["knuth:opening=12"]'), "opening does not suit 4x6"),
        (toml(baseline='"knuth"'), "unknown baseline"),
        (toml(codemaker='"liar"'), "codemaker: unknown codemaker"),
        (toml(kind='"check"'), "kind: .*did you mean checks"),
        (toml(kind='"checks"', solvers=None), "needs both boards and rows"),
        (toml(kind='"checks"', solvers=None, rows="3", backends='"smt"'), "smt"),
        (toml(quick="{ gmaes = 3 }"), "quick: unknown key 'gmaes'"),
        (toml(quick="{ games = 0 }"), "quick: games must be"),
        (toml(solvers='{ name = "ga", mutation = { from = 0.01, to = 0.1 } }'), "needs a `step`"),
        (toml(solvers='{ name = "ga", label = "" }'), "label: the label is empty"),
        (toml(boards="{ pegs = 2, colours = 2, games = 5 }", secrets='"s"'), "games or secrets"),
        (toml(palette='"RGB"'), "palette: the palette names 3 colours but the board 4x6 has 6"),
        ("games = 1\nboards = [", "not valid TOML"),
        ("a = " + "[" * 5000, "nested too deeply"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_mistake_is_named_by_its_key(text, named):
    with pytest.raises(InputError, match=named):
        parse_study(text)


_KEYS = ["games", "boards", "solvers", "pegs", "colours", "from", "to", "step", "name", "label"]
_KEYS += ["quick", "kind", "rows", "runs", "seed", "mutation", "codemakers", "time-limit"]
_VALUES = st.recursive(
    st.sampled_from(['"4x6"', '"ga"', '"all"', '"checks"', "true", "nan", "0.5", "1979-05-27"])
    | st.integers(-2, 9).map(str),
    lambda inner: (
        st.lists(inner, max_size=3).map(lambda items: f"[{', '.join(items)}]")
        | st.dictionaries(st.sampled_from(_KEYS), inner, max_size=3).map(
            lambda keys: "{" + ", ".join(f"{key} = {keys[key]}" for key in keys) + "}"
        )
    ),
    max_leaves=6,
)


@given(st.dictionaries(st.sampled_from(_KEYS), _VALUES, max_size=2))
def test_any_file_is_read_or_refused(keys):
    with suppress(InputError):
        assert parse_study(toml(**keys)).cells()


@pytest.mark.parametrize("name", ready_studies())
def test_a_ready_study_has_a_quick_size(name):
    full, quick = (list_work(load_study(name, quick=quick)) for quick in (False, True))
    assert 0 < sum(cell["tasks"] for cell in quick) < sum(cell["tasks"] for cell in full)


def test_a_dry_run_lists_the_work_and_writes_nothing(cli, tmp_path):
    (file := tmp_path / "s.toml").write_text(toml(boards='["4x6", "8x12"]', solvers='"knuth"'))
    cells = cli("run", file, "--dry-run", "--out", tmp_path / "out", "--json").json["cells"]
    assert [(cell["tasks"], bool(cell["skipped"])) for cell in cells] == [(100, False), (0, True)]
    assert not (tmp_path / "out").exists()


def test_a_solver_may_stand_beside_the_study(cli, tmp_path):
    (tmp_path / "beside.py").write_text("from tests.toys import Lowest\nclass Mine(Lowest): ...")
    (file := tmp_path / "s.toml").write_text(toml(solvers='"beside.Mine"', games="2"))
    assert cli("run", file, "--out", tmp_path / "out", "--json").json["cells"][0]["solved"] == 2
    stored = json.loads((tmp_path / "out" / "study.json").read_text())
    assert stored["versions"]["numpy"] and stored["machine"]["cores"]


def test_every_method_checks_the_same_instances(tmp_path):
    (tmp_path / "clash.txt").write_text("1122 4 0\n1123 4 0\n")
    text = """
        kind = "checks"
        seed = 1
        boards = ["3x4"]
        rows = [2, 6]
        families = ["planted", "misscored"]
        instances = 4
        folder = "."
        backends = ["enumerate", "cpsat"]
        encodings = ["unary", "textbook"]
    """
    results = run_study(study_in(tmp_path, text), tmp_path / "out", jobs=1)
    frame = results.frame()
    assert set(frame.method) == {"enumerate", "cpsat unary", "cpsat textbook"}
    assert (frame.groupby(["source", "rows", "instance"]).verdict.nunique() == 1).all()
    assert set(frame[frame.source == "planted"].verdict) == {"satisfiable"}
    assert [c.unsatisfiable for c in results.check_cells if c.source == "clash.txt"] == [1, 1, 1]
    assert {cell.setting for cell in results.check_cells} == {str(Board(3, 4)), "4x6"}

    (tmp_path / "clash.txt").write_text("1122 4 0\n1123 3 0\n")
    with pytest.raises(InputError, match=r"different file under the name 'clash\.txt'"):
        run_study(study_in(tmp_path, text), tmp_path / "out")


def test_a_file_in_a_solvers_option_starts_from_the_studys_folder(tmp_path):
    (tmp_path / "weights.txt").write_text("1234 1\n")
    (tmp_path / "study.toml").write_text(
        'boards = ["4x6"]\nsolvers = "optimal:weights=weights.txt"'
    )
    (solver,) = load_study(tmp_path / "study.toml").solvers.values()
    assert hint(History(Board()), solver).guess == (1, 2, 3, 4)


def test_a_boards_own_games_yield_only_to_the_quick_size(tmp_path):
    text = toml(boards='[{ pegs = 2, colours = 3, games = 500 }, "2x3"]', quick="{ games = 2 }")
    assert parse_study(text).boards == {Board(2, 3): 500}
    assert [cell["tasks"] for cell in parse_study(text, quick=True).cells()] == [2]
    (tmp_path / "list.txt").write_text("1234\n")
    listed = study_in(tmp_path, toml(secrets='"list.txt"', quick="{ games = 2 }"), quick=True)
    assert (listed.secrets, listed.games) == (None, 2)


@pytest.mark.parametrize("palette", ['"0-2"', '["0", "1", "2"]'])
def test_a_palette_names_the_colours_of_the_secrets(tmp_path, palette):
    (tmp_path / "list.txt").write_text("12\n20\n")
    study = study_in(tmp_path, toml(boards='"2x3"', palette=palette, secrets='"list.txt"'))
    assert study.secrets == [(2, 3), (3, 1)]
    assert [board.palette for board in study.boards] == [("0", "1", "2")]


def test_boards_of_n_by_n_and_of_fixed_colours():
    squares = '{ pegs = { from = 4, to = 20, times = 2 }, colours = "pegs" }'
    study = parse_study(toml(boards=f"[{squares}, {{ pegs = [10, 100], colours = 2 }}]"))
    assert [board.name for board in study.boards] == ["4x4", "8x8", "16x16", "10x2", "100x2"]


def by_board(opening):
    varied = f'{{ name = "simple:opening=11", label = "s", on.3X3 = {{ opening = {opening} }} }}'
    solvers = f'[{varied}, {{ name = "random", boards = "2x3" }}]'
    return parse_study(toml(boards='["2x3", "3x3"]', solvers=solvers, games=1, seed=1))


def test_a_solver_has_options_by_board_and_a_change_to_them_is_not_pooled(tmp_path):
    games = run_study(by_board(123), tmp_path, jobs=1).records()
    openings = {(game["solver"], game["board"]): game["rows"][0]["guess"] for game in games}
    assert openings.keys() == {("s", "2x3"), ("s", "3x3"), ("random", "2x3")}
    assert (openings["s", "2x3"], openings["s", "3x3"]) == ([1, 1], [1, 2, 3])
    assert len(run_study(by_board(123), tmp_path, jobs=1).cells) == 3
    with pytest.raises(InputError, match="a different solver under the name 's'"):
        run_study(by_board(122), tmp_path, jobs=1)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"boards": '[{ pegs = 4, colours = "n" }]'}, 'colours: give numbers, or "pegs"'),
        ({"boards": "[{ pegs = { from = 4, to = 8, times = 1 }, colours = 2 }]"}, "above 1"),
        ({"solvers": '[{ name = "ga", on.4x7 = { eligible = 9 } }]'}, "board '4x7'"),
        ({"solvers": '[{ name = "ga", boards = ["4x7"] }]'}, "board '4x7'"),
        ({"solvers": '[{ name = "ga", on.4x6 = { eligibel = 9 } }]'}, "on: 4x6: .*eligibel"),
        ({"solvers": '[{ name = "ga", on.4x6 = { opening = 12 } }]'}, "does not suit 4x6"),
        ({"solvers": '[{ name = "ga", on.big = { eligible = 9 } }]'}, "on: big: a board is"),
    ],
)
def test_a_mistake_about_sizes_is_named(keys, message):
    with pytest.raises(InputError, match=message):
        parse_study(toml(**keys))
