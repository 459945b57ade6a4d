"""How each command that reads a history takes its flags, and shows what was skipped."""

import json

import pytest

GAME = "Good luck\n1122 +\n1344 ~\n3526 +~~\n"
SKIPPED = [{"line": 1, "text": "Good luck"}]


@pytest.fixture
def game(tmp_path):
    (tmp_path / "game.txt").write_text(GAME)
    return tmp_path / "game.txt"


def test_check_shows_and_lists_skipped_lines(cli, game):
    assert "Skipped line 1: 'Good luck'" in cli("check", game, "--marks", "+~").out
    answer = cli("check", game, "--marks", "+~", "--count", "--json").json
    assert (answer["count"], answer["skipped"]) == (7, SKIPPED)


@pytest.mark.parametrize("command", ["hint", "export", "assist"])
def test_the_other_readers_warn_of_them(cli, game, command):
    assert "--marks" in cli(command, game).err
    got = cli(command, game, "--marks", "+~", "--json")
    assert "Warning: skipped line 1: 'Good luck'" in got.err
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


@pytest.mark.parametrize("command", ["check", "hint", "export", "assist"])
def test_each_reader_takes_a_template_and_passes_over_prose_when_told(cli, game, command):
    game.write_text("Es gerade\nTipp 1122: daneben 0, Treffer 1\n")
    row = ["--row", "tipp {guess}: daneben {white}, treffer {black}"]
    assert "line 1: cannot read 'Es gerade'" in cli(command, game, *row).err
    got = cli(command, game, *row, "--rows-only", "--json")
    assert json.loads(got.out)["skipped"] == [{"line": 1, "text": "Es gerade"}]


def test_a_stated_secret_is_checked_as_the_flag_would_be(cli):
    rows = "1122 1 0\n1344 1 1\n"
    stated = cli("check", "-", "--count", "--json", stdin=f"Secret: 3632\n{rows}").json
    flagged = cli("check", "-", "--count", "--json", "--secret", "3632", stdin=rows).json
    assert stated["wrong_rows"] == flagged["wrong_rows"] == [2]
    assert stated["count"] == flagged["count"]
