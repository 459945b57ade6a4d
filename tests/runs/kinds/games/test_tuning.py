from importlib.metadata import version

import pytest

from tests.processes import lines_in

TUNE = ("tune", "--board", "2x3", "--solver", "tests.toys.Any", "--jobs", 1, "--games", 20)


def test_tune_finds_the_better_option_and_resumes(cli, tmp_path):
    search = (*TUNE, "--vary", "waste=0..3", "--test-games", 10, "--out", tmp_path, "--json")
    first = cli(*search, "--trials", 5, "--seed", 1).json
    stored = (tmp_path / "training" / "games.jsonl").read_bytes()
    again = cli(*search, "--trials", 10).json
    assert again["solver"] == "tests.toys.Any:waste=0"
    assert again["trials"].items() >= first["trials"].items()
    assert (tmp_path / "training" / "games.jsonl").read_bytes().startswith(stored)
    assert lines_in(tmp_path / "training" / "games.jsonl") == 20 * len(again["trials"])
    assert again["winner"]["difference"]["pairs"] == again["default"]["games"] == 10
    assert again["winner"]["adjusted"] and again["trials"] != again["plain_trials"]
    plain = cli(*search, "--trials", 5, "--no-adjust").json
    assert plain["winner"]["adjusted"] is None and plain["trials"] == plain["plain_trials"]
    assert again["optuna"] == version("optuna")


HASTY = (
    *TUNE,
    "--solver",
    "tests.runs.oddities.Hasty",
    "--trials",
    5,
    "--test-games",
    9,
    "--seed",
    1,
)


def test_a_trial_that_timed_out_never_wins_and_is_told_of(cli):
    done = cli(*HASTY, "--vary", "rows=2/99", "--max-guesses", 3)
    assert done.out.rstrip().endswith("rows=99") and "lost training games (" in done.out
    assert "Games ran out of time" in done.out and "is better" not in done.out


def test_no_winner_is_named_where_every_trial_timed_out(cli):
    done = cli(*HASTY, "--vary", "rows=1/2")
    assert done.code == 2 and "of its 20 training games (the time limit ran out)" in done.err


def test_a_search_whose_trials_all_fail_names_no_winner(cli):
    solver = "tests.runs.oddities.Spoiler:does=fail-to-warm"
    done = cli("tune", "--solver", solver, "--vary", "waste=0..1", "--trials", 1, "--jobs", 1)
    assert done.code == 2 and "all failed: its warm-up failed" in done.err


@pytest.mark.parametrize(
    ("flags", "named"),
    [
        ((), "name the options"),
        (("--vary", "wast=0..1"), "did you mean waste"),
        (("--vary", "waste"), "needs a range"),
        (("--vary", "waste=3..1"), "low to high"),
        (("--vary", "waste=0..99"), "up to 5"),
        (("--trials", 0), "trials"),
    ],
)
def test_a_bad_search_is_refused(cli, flags, named):
    done = cli(*TUNE, *flags)
    assert done.code == 2 and named in done.err
