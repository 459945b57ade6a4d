"""Records that another program wrote."""

import json
import shutil

import pytest

from common import InputError
from runs import compare, load_results
from tests.toys import Any


def game(solver, number, secret, guesses, **changes):
    row = {"guess": secret, "black": 4, "white": 0}
    record = {"format": 1, "board": "4x6", "solver": solver, "game": number, "seed": 0}
    record |= {"secret": secret, "rows": [row] * guesses, "status": "solved"}
    return record | {"seconds": 0.5, "evaluations": 7} | changes


def store(folder, *games):
    (folder / "games.jsonl").write_text("".join(json.dumps(each) + "\n" for each in games))
    return folder


def test_the_main_keys_are_enough_for_a_report(cli, tmp_path):
    games = [game("a", 0, [1] * 4, 4), game("a", 1, [2] * 4, 9, status="timeout")]
    done = cli("report", store(tmp_path, *games), "--json")
    [cell] = done.json["cells"]
    assert (cell["games"], cell["mean"], cell["lost"]) == (2, (4 + 75) / 2, {"timeout": 1})
    assert (cell["cold_seconds_per_game"], cell["scorings_per_game"]) == (None, None)
    assert (tmp_path / "figures" / "ecdf.svg").exists()
    assert list(load_results(tmp_path).frame().codemaker) == ["honest", "honest"]


def test_only_games_on_the_same_secret_are_paired(tmp_path):
    ours = [game("a", number, [number + 1] * 4, 4) for number in range(3)]
    theirs = [game("b", 2, [3] * 4, 6), game("b", 0, [1] * 4, 5), game("b", 1, [6] * 4, 9)]
    gap = load_results(store(tmp_path, *ours, *theirs)).cells[1].difference
    assert (gap.pairs, gap.mean) == (2, 1.5)


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ({"status": "won"}, "status: unknown value 'won'; choose from: .*solved"),
        ({"solver": 3}, "solver: expected text"),
        ({"rows": "1234"}, "rows: expected a list, not '1234'"),
        ({"rows": []}, "a solved game needs its rows"),
        ({"rows": [{"guess": [2, 2, 2, 1], "black": 3}]}, ".*last row has 3 black of 4"),
        ({"secret": [3] * 4}, ".*its last guess is not its secret"),
        ({"seconds": float("nan")}, "seconds: expected a number >= 0"),
        ({"evaluations": "7"}, "evaluations: expected a number"),
        ({"repeats": "false"}, "repeats: expected true or false"),
    ],
)
def test_a_wrong_value_is_named_with_its_line(tmp_path, change, named):
    store(tmp_path, game("a", 0, [1] * 4, 4), game("a", 1, [2] * 4, 4) | change)
    with pytest.raises(InputError, match=f"line 2: {named}"):
        load_results(tmp_path)


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    folder = tmp_path_factory.mktemp("played")
    compare("2x3", {"a": Any()}, games=2, seed=1, jobs=1, out=folder)
    return folder


@pytest.mark.parametrize(
    ("old", "new", "named"),
    [
        ('"seed": 1', '"seed": 2', "line 1: this game does not come from the seed 2 in study.json"),
        ('"seed": 1', '"seed": "1"', "seed: expected a whole number"),
        ('"tasks": 2', '"tasks": "10"', "cells: entry 1: tasks: expected a whole number, not '10'"),
        ('"runs": 1', '"runs": 0', "runs must be a whole number from 1"),
        ('"time_limit": 60.0', '"time_limit": "60"', "time-limit must be a number"),
        ('"kind": "games"', '"kind": "game"', "did you mean games"),
        ('"fingerprint"', '"print"', "'a': code: the key fingerprint is missing"),
    ],
)
def test_an_edited_study_is_refused_with_the_cause(played, tmp_path, old, new, named):
    file = shutil.copytree(played, tmp_path / "copy") / "study.json"
    file.write_text(edited := file.read_text().replace(old, new))
    with pytest.raises(InputError, match=named):
        compare("2x3", {"a": Any()}, games=3, out=file.parent)
    with pytest.raises(InputError, match=named):
        load_results(file.parent)
    assert file.read_text() == edited


def test_an_edited_seed_is_refused_although_only_new_cells_are_asked_for(played, tmp_path):
    file = shutil.copytree(played, tmp_path / "copy") / "study.json"
    file.write_text(file.read_text().replace('"seed": 1', '"seed": 2'))
    with pytest.raises(InputError, match="does not come from the seed 2"):
        compare("2x3", {"b": Any()}, games=2, out=file.parent)
