import csv
import json

import pytest

from runs.registry import SOLVERS

CLASH = "1122 0 0\n1234 0 4\n"


def guesses(record):
    return ["".join(map(str, row["guess"])) for row in record["rows"]]


def test_score_reads_letters_without_a_palette(cli):
    assert cli("score", "WWBB", "WWWB").out == "3 black, 0 white\n"
    assert cli("score", "1234", "4321", "--black-only", "--json").json["white"] is None


def test_knuth_plays_the_game_of_his_paper(cli):
    record = cli("solve", "--secret", "3632", "--json").json
    assert guesses(record) == ["1122", "1344", "3526", "1462", "3632"]
    assert (record["format"], record["solver"], record["status"]) == (1, "knuth", "solved")


def test_a_stored_game_is_replayed_from_its_seed(cli, tmp_path):
    flags = ("--solver", "tests.toys.Any", "--codemaker", "noisy:rate=0.3", "--json")
    cli("compare", *flags, "--games", 1, "--seed", 4, "--out", tmp_path)
    stored = json.loads((tmp_path / "games.jsonl").read_text())
    secret = "".join(map(str, stored["secret"]))
    again = cli("solve", *flags, "--secret", secret, "--seed", stored["seed"]).json
    assert again["rows"] == stored["rows"]


def test_a_false_row_says_what_was_true(cli):
    flags = ("--solver", "simple", "--codemaker", "noisy:rate=1", "--secret", "1234", "--seed", 1)
    done = cli("solve", *flags, "--json")
    assert done.json["rows"][0]["true"] == {"black": 1, "white": 0}
    assert (done.code, done.json["status"]) == (0, "error")
    assert "Row 1 was false" in cli("solve", *flags).out


@pytest.mark.parametrize(
    ("flags", "status", "code"),
    [
        (("--solver", "tests.toys.Any", "--time-limit", 1e-9), "timeout", 3),
        (("--solver", "tests.toys.Lowest", "--max-guesses", 1), "out-of-guesses", 0),
        (("--solver", "tests.toys.Faulty"), "error", 4),
    ],
)
def test_a_lost_game_is_still_one_record(cli, flags, status, code):
    done = cli("solve", "--board", "2x2", "--secret", "21", *flags, "--json")
    assert (done.json["status"], done.code) == (status, code)


def test_a_trace_has_every_generation_and_changes_no_move(cli, tmp_path):
    game = ("solve", "--solver", "ga", "--secret", "3632", "--seed", 1, "--json")
    plain = cli(*game).json
    traced = cli(*game, "--trace", tmp_path / "t.csv", "--plot", tmp_path / "t.svg").json
    assert traced["rows"] == plain["rows"]
    rows = list(csv.DictReader((tmp_path / "t.csv").read_text().splitlines()))
    spent = {row["turn"]: int(row["evaluations"]) for row in rows}
    assert sum(spent.values()) == plain["evaluations"]
    assert {"best", "mean", "diversity", "eligible", "crossover"} <= rows[0].keys()
    assert "<svg" in (tmp_path / "t.svg").read_text()


@pytest.mark.parametrize("solver", [name for name in SOLVERS if name not in ("bayes", "tree")])
def test_a_hint_on_a_contradiction_says_so(cli, solver):
    done = cli("hint", "-", "--solver", solver, "--json", stdin=CLASH)
    assert (done.code, done.json["guess"]) == (1, None)


def test_a_hint_follows_the_history(cli):
    assert cli("hint", "-", "--json", stdin="1122 1 0\n1344 0 1").json["guess"] == [3, 5, 2, 6]
    assert "already broken: 1234" in cli("hint", "-", "--solver", "ga", stdin="1234 4 0").out


def test_bayes_hints_despite_a_contradiction(cli):
    found = cli("hint", "-", "--solver", "bayes", "--json", stdin=CLASH).json
    assert len(found["guess"]) == 4 and found["likeliest"]
    assert sum(found["wrong"]) >= 1


def test_solvers_lists_defaults_that_can_be_typed_back(cli):
    from runs import parse_solver
    from runs.registry import with_options

    listed = cli("solvers", "--json").json["solvers"]
    assert [entry["name"] for entry in listed] == list(SOLVERS)
    for entry in listed:
        defaults = {key: each["default"] for key, each in entry["options"].items()}
        assert entry["summary"] and all(each["help"] for each in entry["options"].values())
        assert parse_solver(with_options(entry["name"], defaults)) == parse_solver(entry["name"])


def test_compare_shows_skipped_and_lost_games(cli, tmp_path):
    (secrets := tmp_path / "secrets.txt").write_text("21\n1 1\n21\n")
    flags = ("--board", "2x2", "--secrets", secrets, "--jobs", 1)
    shown = cli("compare", *flags, "--solver", "tests.toys.Faulty").out
    assert "1/3" in shown and "lost 2 (error): ZeroDivisionError" in shown
    (cell,) = cli("compare", "--board", "8x12", "--solver", "knuth", "--json").json["cells"]
    assert (cell["games"], cell["mean"]) == (0, None) and "8x12" in cell["skipped"]


def test_python_takes_a_board_as_text():
    from common import Board, History
    from runs import solve

    assert solve("3x8", "simple", seed=1).game.history.board == Board(3, 8)
    assert History.parse("118 1 0", "3x8").board == Board(3, 8)


@pytest.mark.parametrize(("games", "too_few"), [(5, True), (6, False)])
def test_compare_says_when_the_games_are_too_few_for_a_small_p(cli, games, too_few):
    solvers = "--solver", "simple", "--solver", "random"
    done = cli("compare", "--board", "2x3", *solvers, "--games", games, "--jobs", 1, "--no-adjust")
    assert ("With so few games" in done.out) == too_few
