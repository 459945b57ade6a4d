import csv
from dataclasses import replace

import numpy as np
import pytest

from common import Board, Deadline, History, Problem, play
from common.rules.codes import diversity
from common.scoring.costs import GuessCost
from evo import Genetic, TunedGenetic

BOARD, SECRET = Board(5, 8), (3, 6, 3, 2, 8)
RATES = {"crossover_rate": 0, "mutation": 0, "permutation": 0, "inversion": 0}


@pytest.mark.parametrize("solver", [Genetic(), TunedGenetic()], ids=["ga", "ga-tuned"])
def test_a_trace_describes_the_same_game(solver):
    plain, traced = (play(each, BOARD, SECRET) for each in (solver, solver.with_details()))
    assert [replace(move, details={}) for move in traced.moves] == list(plain.moves)
    for move in traced.moves[1:]:
        trace = move.details["trace"]
        assert [each["generation"] for each in trace] == list(range(len(trace)))
        assert all(each["best"] <= each["mean"] and 0 < each["diversity"] <= 1 for each in trace)
        assert trace[-1]["evaluations"] == move.evaluations and trace[-1]["eligible"] > 0


@pytest.mark.parametrize("rate", RATES)
def test_every_find_is_credited_to_an_operator_in_use(rate):
    game = play(Genetic(**RATES | {rate: 0.5}, trace=True), BOARD, SECRET)
    credited = set()
    for move in game.moves[1:]:
        before = 0
        for each in move.details["trace"]:
            assert sum(each["operators"].values()) == each["eligible"] - before
            before = each["eligible"]
            credited |= {name for name, codes in each["operators"].items() if codes}
    assert credited == {rate.removesuffix("_rate"), "random"}


def test_diversity_is_the_share_of_pegs_that_differ():
    assert diversity(np.array([[1, 2], [1, 2]])) == diversity(np.array([[1, 2]])) == 0
    assert diversity(np.array([[1, 1], [1, 2], [1, 3]])) == 0.5


def test_solve_writes_the_trace(cli, tmp_path):
    done = cli("solve", "--solver", "ga", "--seed", 1, "--trace", tmp_path / "t.csv", "--json")
    rows = list(csv.DictReader((tmp_path / "t.csv").read_text().splitlines()))
    last_of_each_turn = {row["turn"]: int(row["evaluations"]) for row in rows}
    assert sum(last_of_each_turn.values()) == done.json["evaluations"]
    assert {"best", "mean", "diversity", "eligible", "inversion"} <= rows[0].keys()


def credits(solver, board, secret):
    moves = play(solver.with_details(), board, secret).moves
    later = [each["operators"] for move in moves for each in move.details["trace"][1:]]
    return {name: sum(each[name] for each in later) for name in later[0]}


def test_a_repair_is_not_credited_as_a_fresh_code():
    found = credits(Genetic(duplicates="keep", restart=0), Board(6, 9, False), (3, 6, 1, 2, 8, 9))
    assert found["random"] == 0 < found["crossover"]


def test_a_walks_finds_are_credited_to_the_walk():
    found = credits(TunedGenetic(), Board(6, 9), (3, 6, 1, 2, 8, 8))
    assert found["walk"] > 100 * found["crossover"]


def test_a_lost_turn_is_counted_and_traced():
    game = play(Genetic(max_evaluations=150, trace=True), Board(8, 12), (1, 5, 9, 2, 7, 7, 3, 12))
    assert game.status == "timeout" and len(game.details) == game.guesses + 1
    assert game.evaluations == 150 * game.guesses


def test_survivors_are_judged_by_the_present_eligible_set():
    history = History.parse("112234 1 2\n551627 0 3\n235891 1 2\n417355 1 1", Board(6, 9))
    seen = []

    def observer(state):
        seen.append((state.codes, state.fitness, state.problem.eligible.codes))

    ga = Genetic(entropy_weight=1, observer=observer)
    ga.start(history.board, np.random.default_rng(1))(history, Deadline())
    codes, fitness, eligible = seen[-1]
    term = GuessCost("entropy", eligible, history.board, Deadline())(codes) / len(eligible)
    assert len(eligible) > 1 and fitness == pytest.approx(Problem(history)(codes) + term)
