"""Adjusted means as users meet them: where they appear, and why they do not."""

import json
import shutil

import pytest

from common import Board, Move, Solver
from runs import compare, load_results, merge, write_report
from runs.analysis.inference import margin
from runs.analysis.luck import cache, game
from runs.kinds.games.luck import read_luck
from runs.kinds.games.samples import samples_of
from runs.store.folders import open_folder
from runs.study.secrets import secrets_of
from tests.toys import Any, Lowest

TOYS = ("--solver", "tests.toys.Lowest", "--solver", "tests.toys.Any", "--jobs", 1, "--seed", 1)


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    folder = tmp_path_factory.mktemp("played")
    compare("5x6", {"low": Lowest(), "any": Any()}, games=60, seed=1, jobs=1, out=folder)
    return folder


@pytest.fixture
def folder(played, tmp_path):
    return shutil.copytree(played, tmp_path / "copy")


def foreign(folder, games):
    """Only the main keys, and no study.json."""
    keys = ("format", "board", "solver", "game", "rows", "status", "seconds")
    (folder / "study.json").unlink(missing_ok=True)
    lines = (json.dumps({key: each[key] for key in keys}) + "\n" for each in games)
    (folder / "games.jsonl").write_text("".join(lines))
    return load_results(folder).cells


def test_the_luck_is_out_of_means_differences_and_frames(folder):
    results = load_results(folder, jobs=1)
    low, other = results.cells
    assert all(margin(cell.adjusted.ci) < margin(cell.ci) / 2 for cell in results.cells)
    gap = other.difference.adjusted
    assert gap.mean == pytest.approx(other.adjusted.mean - low.adjusted.mean)
    assert gap.p_holm < other.difference.p_holm
    means = results.frame().groupby("solver").adjusted.mean()
    assert dict(results.summary().set_index("solver").adjusted) == pytest.approx(dict(means))
    assert not any(cell.adjusted for cell in load_results(folder, adjust=False).cells)


def test_jobs_and_the_order_of_the_records_change_nothing(folder):
    before = [(c.adjusted, c.difference) for c in load_results(folder, jobs=1).cells]
    lines = (folder / "games.jsonl").read_text().splitlines(keepends=True)
    (folder / "games.jsonl").write_text("".join(reversed(lines)))
    assert [(c.adjusted, c.difference) for c in load_results(folder, jobs=2).cells] == before


def test_a_report_shows_both_means(folder):
    report = write_report(folder, jobs=1)
    assert "Holm p" in (report.page.parent / "tables" / "adjusted.md").read_text()
    assert "adjusted_ci_low" in (folder / "cells.csv").read_text()
    assert "Mean guesses (adjusted)" in (folder / "figures" / "means.svg").read_text()


def test_games_of_another_program_are_adjusted_if_their_rows_are_true(folder):
    ours = load_results(folder)
    expected, games = ours.cells[0].adjusted.mean, list(ours.records())
    assert foreign(folder, games)[0].adjusted.mean == pytest.approx(expected, abs=0.02)
    for fault in ({"black": 4, "white": 1}, {"guess": [0] * 5}, {"guess": "11111"}, {"guess": 7}):
        wrong = games[0] | {"rows": [games[0]["rows"][0] | fault, *games[0]["rows"][1:]]}
        low, other = foreign(folder, [wrong, *games[1:]])
        assert "game 0 are incomplete or wrongly scored" in low.unadjusted and other.adjusted


def test_games_that_all_give_one_seed_do_not_share_their_samples(folder):
    first = next(load_results(folder, adjust=False).records())
    (folder / "study.json").unlink()
    lines = (json.dumps(first | {"game": n, "secret": None}) + "\n" for n in range(3))
    (folder / "games.jsonl").write_text("".join(lines))
    opened = open_folder(folder)
    [sample] = samples_of(load_results(folder).findings("games").entries)
    [reading] = read_luck(
        opened, dict.fromkeys(opened.cells, sample), threads=1, keep=False
    ).values()
    assert len({terms.tobytes() for terms in reading.terms}) == 3


@pytest.mark.parametrize(
    "secrets",
    [
        [(1, a, b) for a in range(1, 7) for b in range(1, 7)],
        [(1, 2, 3)] * 30 + [(2, 3, 4), (6, 5, 1), (4, 4, 2)],
    ],
)
def test_picked_secrets_are_noticed_without_a_study_file(tmp_path, secrets):
    results = compare("3x6", Any(), secrets=secrets, seed=1, jobs=1)
    assert "from a list" in results.cells[0].unadjusted
    assert "do not look uniform" in foreign(tmp_path, results.records())[0].unadjusted


def test_a_solver_that_knows_the_secrets_is_beyond_chance():
    class Peeker(Solver):
        def start(self, board, rng):
            return lambda history, deadline: Move(secrets.pop(0))

    deal = secrets_of(Board(3, 4), 1)
    secrets = [next(deal) for _ in range(40)]
    [cell] = compare("3x4", Peeker(), games=40, seed=1, jobs=1).cells
    assert cell.mean == 1 and "beyond chance" in cell.unadjusted


@pytest.mark.parametrize(
    ("flags", "reason"),
    [
        (("--codemaker", "noisy:rate=0.01"), "the codemaker may lie, drift or adapt"),
        (("--codemaker", "adversary"), "the codemaker may lie, drift or adapt"),
        (("--max-guesses", 2), "not every game was won"),
        (("--games", 1, "--runs", 3), "there is only one observation"),
    ],
)
def test_where_it_is_not_valid_the_output_says_why(cli, tmp_path, flags, reason):
    command = ("compare", "--board", "3x3", "--games", 8, *TOYS, *flags, "--out", tmp_path)
    assert f"No adjusted mean: {reason}." in cli(*command).out
    cell = cli(*command, "--json").json["cells"][1]
    assert (cell["adjusted"], cell["difference"]["adjusted"]) == (None, None)
    assert f"No adjusted mean: {reason}" in load_results(tmp_path)._repr_html_()


def test_an_exact_baseline_brings_no_luck_to_a_difference():
    low, other = compare("3x3", [Lowest(), Any()], games="all", seed=1, jobs=1).cells
    assert (low.adjusted.mean, low.adjusted.ci) == (low.mean, low.ci)
    assert margin(other.difference.adjusted.ci) == pytest.approx(margin(other.adjusted.ci))


def test_compare_shows_evaluations_and_the_games_that_would_settle_it(cli):
    shown = cli("compare", "--board", "3x4", "--games", 5, *TOYS).out
    assert all(word in shown for word in ("Evals", "Adjusted", "More games"))


def test_the_flag_and_the_key_turn_it_off_and_on(cli, tmp_path):
    def adjusted(*command):
        return bool(cli(*command, "--json").json["cells"][0]["adjusted"])

    study, out = tmp_path / "study.toml", ("--out", tmp_path / "out", "--jobs", 1)
    study.write_text('boards = "3x3"\nsolvers = "tests.toys.Any"\ngames = 5\nadjust = false')
    assert not adjusted("compare", "--board", "3x3", "--games", 5, *TOYS, "--no-adjust")
    assert not adjusted("run", study, *out) and adjusted("run", study, *out, "--adjust")
    assert not adjusted("report", out[1], "--no-adjust") and load_results(out[1]).cells[0].adjusted


def test_games_that_are_gone_are_not_taken_to_have_had_no_luck(folder):
    results = load_results(folder)
    (folder / "games.jsonl").unlink()
    assert results.cells[0].mean and "have changed" in results.cells[0].unadjusted


def test_shards_and_pooled_seeds_are_adjusted(tmp_path):
    def run(name, **more):
        return compare("3x3", Lowest(), games=9, jobs=1, out=tmp_path / name, **more).cells[0]

    whole, _ = run("whole", seed=1), [run(f"s{n}", seed=1, shard=f"{n}/2") for n in (1, 2)]
    [merged] = merge([tmp_path / "s1", tmp_path / "s2"], tmp_path / "merged").cells
    assert merged.adjusted == whole.adjusted is not None
    run("b", seed=2), run("c", seed=3)
    [pooled] = merge([tmp_path / name for name in ("whole", "b", "c")], tmp_path / "pooled").cells
    assert pooled.games == 27 and not pooled.exact
    assert margin(pooled.adjusted.ci) < margin(whole.adjusted.ci)


def test_luck_is_read_from_the_cache_and_a_damaged_one_is_made_again(folder, monkeypatch):
    opened = open_folder(folder)
    samples = samples_of(load_results(folder).findings("games").entries)

    def terms():
        readings = read_luck(opened, dict(zip(opened.cells, samples, strict=True)), 1, keep=True)
        return [reading.terms.tolist() for reading in readings.values()]

    first, whole = terms(), (folder / cache.FILE).read_bytes()
    for damaged in (b"", whole[:999], whole[:999] + b"0000" + whole[1003:]):
        (folder / cache.FILE).write_bytes(damaged)
        assert terms() == first
    monkeypatch.delattr(game, "game_luck")
    assert terms() == first


def test_many_cheap_games_are_adjusted_only_on_request(stored_games):
    folder = stored_games(("a", "8x12", [90] * 50, {"seconds": 0.001}))
    assert "--adjust" in load_results(folder).cells[0].unadjusted
    assert "rows of game 0" in load_results(folder, adjust=True).cells[0].unadjusted
