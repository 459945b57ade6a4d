"""How each command that reads a history takes --marks and shows what was skipped."""

import json

import pytest

GAME = "It never has a pair\n1122 +\n1344 ~\n3526 +~~\n"
SKIPPED = [{"line": 1, "text": "It never has a pair"}]


@pytest.fixture
def game(tmp_path):
    (tmp_path / "game.txt").write_text(GAME)
    return tmp_path / "game.txt"


def test_check_shows_and_lists_skipped_lines(cli, game):
    assert "Skipped line 1: 'It never has a pair'" in cli("check", game, "--marks", "+~").out
    answer = cli("check", game, "--marks", "+~", "--count", "--json").json
    assert (answer["count"], answer["skipped"]) == (7, SKIPPED)


@pytest.mark.parametrize("command", ["hint", "export", "assist"])
def test_the_other_readers_warn_of_them(cli, game, command):
    assert "--marks" in cli(command, game).err
    got = cli(command, game, "--marks", "+~", "--json")
    assert "Warning: skipped line 1: 'It never has a pair'" in got.err
    assert json.loads(got.out)["skipped"] == SKIPPED


def test_assist_takes_the_marks_in_answers_and_warns_on_loading(cli, game):
    got = cli("assist", "--marks", "+~", "--json", stdin=f"load {game}\n1462 +~\n")
    assert "skipped line 1" in got.err
    assert [(row["black"], row["white"]) for row in json.loads(got.out)["rows"]][2:] == [
        (1, 2),
        (1, 1),
    ]


def test_check_names_the_reading_under_which_a_code_would_fit(cli):
    white_first = "1122 0 1\n1344 1 0\n3526 2 1\n3632 0 4\n"
    assert "--feedback wb" in cli("check", "-", stdin=white_first).out
    assert json.loads(cli("check", "-", "--json", stdin=white_first).out)["fits_under"] == ["wb"]
    assert "--feedback" not in cli("check", "-", stdin="1122 0 0\n3344 0 0\n5566 0 0").out
