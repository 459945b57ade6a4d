"""Records that another program wrote."""

import json

import pytest

from common import InputError
from runs import load_results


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
    assert (cell["games"], cell["mean"], cell["lost"]) == (2, 4, {"timeout": 1})
    assert (cell["cold_seconds_per_game"], cell["scorings_per_game"]) == (0.5, None)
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
        ({"status": "won"}, "unknown status 'won'"),
        ({"solver": 3}, "solver must be text"),
        ({"rows": "1234"}, "rows must be a list"),
        ({"rows": []}, "a solved game needs its rows"),
        ({"seconds": float("nan")}, "seconds must be a number"),
        ({"evaluations": "7"}, "evaluations must be a number"),
        ({"repeats": "false"}, "repeats must be true or false"),
    ],
)
def test_a_wrong_value_is_named_with_its_line(tmp_path, change, named):
    store(tmp_path, game("a", 0, [1] * 4, 4), game("a", 1, [2] * 4, 4) | change)
    with pytest.raises(InputError, match=f"line 2: {named}"):
        load_results(tmp_path)
