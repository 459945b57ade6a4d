import json

import pytest

from tests.processes import ROOT

GAME = "1122 0 1\n1344 0 2\n4516 4 0\n"
ROWS = [["1122", 0, 1], ["1344", 0, 2], ["4516", 4, 0]]
KEYS = {"before", "after", "consistent", "bits", "expected_bits", "best", "loss", "exact"}


def test_one_game(cli):
    answer = cli("review", "-", "--json", stdin=GAME).json
    (game,) = answer["games"]
    assert all(row.keys() >= KEYS for row in game["rows"])
    assert [row["after"] for row in game["rows"]] == [256, 46, 1]
    total = pytest.approx(sum(row["loss"] for row in game["rows"]))
    assert (game["loss"], answer["mean_loss"], answer["ci"]) == (total, total, None)


@pytest.mark.parametrize("form", ["lines", "fenced", "list", "object"])
def test_many_games_in_json_keep_their_players(cli, form):
    games = [
        {"model": name, "rows": ROWS[start:]} for name, start in (("a", 0), ("b", 1), ("a", 2))
    ]
    texts = {
        "lines": "\r\n\r\n".join(map(json.dumps, games)),
        "fenced": "```json\n" + ",\n".join(map(json.dumps, games)) + "\n```",
        "list": json.dumps(games, indent=1),
        "object": json.dumps({"board": "4x6", "games": games}),
    }
    answer = cli("review", "-", "--json", stdin=texts[form]).json
    assert [(g["player"], len(g["rows"])) for g in answer["games"]] == [
        ("a", 3),
        ("b", 2),
        ("a", 1),
    ]
    assert {each["player"]: each["games"] for each in answer["players"]} == {"a": 2, "b": 1}
    assert answer["ci"][0] < answer["mean_loss"] < answer["ci"][1]


def test_a_row_on_each_line_is_one_game(cli):
    rows = [json.dumps({"guess": list(map(int, g)), "black": b, "white": w}) for g, b, w in ROWS]
    (game,) = cli("review", "-", "--json", stdin="\n".join(rows)).json["games"]
    assert len(game["rows"]) == 3


def test_a_study_is_read_by_its_file_or_its_folder(cli, tmp_path):
    solvers = ("--solver", "simple", "--solver", "optimal")
    cli("compare", "--board", "3x3", *solvers, "--games", 27, "--jobs", 1, "--out", tmp_path)
    answer = cli("review", tmp_path / "games.jsonl", "--json").json
    assert answer == cli("review", tmp_path, "--json").json
    best, worst = answer["players"]
    assert (best["player"], best["mean_loss"], best["won"]) == ("optimal", 0, 27)
    out = cli("review", tmp_path).out
    assert f"{worst['mean_loss']:.3f}" in out and "The costliest guesses" in out
    assert "Could win" not in out and cli("review", tmp_path, "--each").out.count("Could win") == 54


@pytest.mark.parametrize("release", ["0.1", "0.2"])
def test_released_studies_are_read_whole(cli, release):
    path = ROOT / "tests" / "released" / release / "games" / "games.jsonl"
    assert len(cli("review", path, "--json").json["games"]) == len(path.read_text().splitlines())


def test_what_play_prints_is_read(cli):
    played = cli("play", "--seed", 1, "--json", stdin="1122\n1344\n4516\n").out
    (game,) = cli("review", "-", "--json", stdin=played).json["games"]
    assert (game["player"], game["won"]) == ("person", True)


def test_a_contradiction_is_named_and_other_files_are_still_reviewed(cli, tmp_path):
    (tmp_path / "good").write_text(GAME)
    (tmp_path / "bad").write_text("1122 0 0\n1111 1 0\n3456 4 0\n")
    done = cli("review", tmp_path / "bad", tmp_path / "good")
    assert done.code == 0 and "No code fits after row 2" in done.out and "1/2" in done.out


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (json.dumps({"rows": ROWS}) + '\n{"rows": [["11', "standard input: line 2: "),
        (json.dumps({"rows": ROWS}) + '\n{"rows": [["1122", 5, 0]]}', "standard input, line 2: "),
        ('{"games": []}', "holds no games"),
        ("1122 9 9", "standard input: line 1: "),
    ],
)
def test_a_bad_game_is_named(cli, text, message):
    done = cli("review", "-", stdin=text)
    assert done.code == 2 and message in done.err


def test_assist_ends_with_the_review(cli):
    out = cli("assist", "--seed", 1, stdin=GAME).out
    assert cli("review", "-", stdin=GAME).out.removeprefix("standard input\n") in out
