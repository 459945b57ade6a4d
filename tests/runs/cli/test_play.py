import re

import pytest

from common import Board, score
from common.notation import format_code, parse_code
from runs import solve
from runs.study.secrets import draw_secret

SECRET = draw_secret(Board(), 1)
TYPED = format_code(SECRET, Board())


@pytest.fixture
def play(cli):
    def run(lines, *flags):
        done = cli("play", "--seed", 1, *flags, stdin="".join(f"{line}\n" for line in lines))
        assert done.code == 0, done
        return done

    return run


def answers(secret, rows=12):
    """What an honest person types while knuth breaks `secret`."""
    game = solve(Board(), "knuth", secret, max_guesses=rows).game
    return [f"{row.black} {row.white}" for row in game.history.rows]


def test_guesses_are_scored_and_typos_cost_no_row(play):
    done = play(["1122", "12x4", "123", "", "hnit", "1 3 4 4", TYPED], "--json")
    (game,) = done.json["games"]
    guesses = [(1, 1, 2, 2), (1, 3, 4, 4), SECRET]
    assert game["solved"] and [tuple(row["guess"]) for row in game["rows"]] == guesses
    assert [(row["black"], row["white"]) for row in game["rows"]] == [
        score(SECRET, guess) for guess in guesses
    ]
    assert done.err.count("Sorry") == 3 and "did you mean hint?" in done.err
    assert "--palette" not in done.err


@pytest.mark.parametrize(("flags", "rows"), [((), 12), (("--rows", 6), 6)])
def test_the_code_is_shown_only_when_the_rows_run_out(play, flags, rows):
    before, _, after = play(["1111"] * 20, *flags).out.partition("The code was ")
    assert before.count("> 1111") == rows and TYPED not in before
    assert after.startswith(TYPED) and "> 1111" not in after


def test_a_hint_counts_and_costs_no_row(play):
    out = play(["1122", "hint"]).out
    assert "256 codes fit. Try 2344." in out and "Guess 3 of" not in out


def test_a_game_ends_with_its_review(play, cli):
    out = play(["1111", "1344", TYPED]).out
    rows = "".join(
        f"{code} {score(SECRET, parse_code(code, Board())).brief}\n"
        for code in ("1111", "1344", TYPED)
    )
    reviewed = cli("review", "-", stdin=rows).out.removeprefix("standard input\n")
    assert out.endswith(reviewed) and "Row 1 cost the most." in reviewed


def test_blanks_repeats_and_bulls_and_cows(play):
    done = play(["1_2_", "give up"], "--blanks", "--json").json
    assert (done["board"], done["games"][0]["rows"][0]["guess"]) == ("4x7", [1, 7, 2, 7])
    assert "repeats a colour" in play(["1122"], "--no-repeats").out
    out = play(["0012", "0123"], "--bulls-and-cows").out
    assert "4x10 no-repeats" in out and re.search(r"1  0123 .* \d bulls?, \d cows?", out)


def test_a_match_swaps_the_roles_and_pays_the_codemaker(play):
    second = format_code(draw_secret(Board(), 1, 2), Board())
    lines = ["1122", TYPED, "", *answers((3, 6, 3, 2)), "1111", "give up", "9999", "1122"]
    done = play(lines, "--games", 4, "--rows", 8, "--json")
    assert [game["breaker"] for game in done.json["games"]] == ["person", "computer"] * 2
    assert done.json["points"] == {"computer": 2 + 9, "person": 5 + 1}
    assert f"The code was {second}" in done.err and "I win the match" in done.err


@pytest.mark.parametrize("lines", [["3632"], ["", "1 0", "0 1"]])
def test_an_unbroken_code_earns_one_point_more(play, lines):
    done = play(["1111", "1111", *lines], "--games", 2, "--rows", 2, "--json")
    assert done.json["points"] == {"person": 3, "computer": 3} and "a draw" in done.err


def test_false_feedback_in_the_last_row_must_be_mended(play):
    lines = [TYPED, "", "1 0", "3 1", "fix 2 0 1"]
    done = play(lines, "--games", 2, "--rows", 2, "--json")
    assert "Row 2 cannot be right" in done.err
    assert done.json["games"][1]["rows"][1] == {"guess": [1, 3, 4, 4], "black": 0, "white": 1}


def test_a_match_has_an_even_number_of_games(cli):
    done = cli("play", "--games", 3)
    assert done.code == 2 and "even" in done.err


def test_help_is_given_at_every_prompt(play):
    out = play(["help", TYPED, "help", "", "help"], "--games", 2).out
    assert out.count("so do Ctrl-D") == 3 and "Sorry" not in out


def test_a_solver_without_a_hint_does_not_end_the_game(play):
    out = play(["hint", "rows"], "--board", "2x3", "--solver", "optimal:max-guesses=1").out
    assert "I have no guess: no strategy" in out and "No rows yet" in out
