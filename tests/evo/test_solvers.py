from dataclasses import replace
from functools import cache
from typing import get_args

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from common import Board, Contradiction, Deadline, History, Noisy, OutOfTime, consistent_codes, play
from common.rules.codes import all_codes, to_array, to_code
from common.scoring import distance, prices
from common.scoring.costs import GuessCost
from common.search import metropolis
from common.search.eligible import Eligible
from common.search.solver import Choice, paired_opening
from evo import Genetic, TunedGenetic
from evo.operators import compiled
from runs import parse_solver
from tests.positions import boards, codes, histories

both = pytest.mark.parametrize("solver", [Genetic(), TunedGenetic()], ids=["ga", "ga-tuned"])
SECRET = (3, 6, 3, 2, 8)


def move(solver, history, seed=1, deadline=None):
    return solver.start(history.board, np.random.default_rng(seed))(history, deadline or Deadline())


def search(solver, history):
    problem = solver.pose(
        history, np.random.default_rng(1), Deadline(), to_array([], history.board)
    )
    return problem.solve(solver.new_search())


def impossible(board):
    return History(board).add((1,) * board.pegs, 1, 0).add((1,) * board.pegs, 2, 0)


def test_ga_has_the_published_parameters():
    published = {"population": 150, "generations": 100, "eligible": 60, "crossover": "mixed"}
    published |= {"mutation": 0.03, "permutation": 0.03, "inversion": 0.02, "black_weight": 1}
    assert Genetic(**published, choose="expected-size", duplicates="replace") == Genetic()


def test_the_opening_rule():
    sizes = [Board(4, 6), Board(5, 8), Board(8, 12), Board(6, 2), Board(4, 10, repeats=False)]
    openings = ["".join(map(str, paired_opening(board))) for board in sizes]
    assert openings == ["1123", "11223", "11223345", "111222", "1234"]


@both
@settings(max_examples=30)
@given(st.data(), boards(), st.sampled_from([2, 9, 150]))
def test_it_wins_on_any_small_board(solver, data, board, population):
    game = play(replace(solver, population=population), board, data.draw(codes(board)))
    assert game.status == "solved", game.reason
    assert len(set(game.history.guesses)) == game.guesses


@both
@pytest.mark.parametrize(
    "board",
    [Board(8, 12), Board(7, 9, repeats=False), Board(6, 7, whites=False), Board(1, 200)],
    ids=str,
)
def test_it_wins_beyond_what_a_population_covers(solver, board):
    secret = tuple(range(2, board.pegs + 2))
    assert play(replace(solver, eligible=60), board, secret).status == "solved"


CHANGES = [f"choose={choice}" for choice in get_args(Choice) if choice != "expected-size"]
CHANGES += [f"selection={each}" for each in ("roulette", "proportional", "truncation")]
CHANGES += [f"crossover={each}" for each in ("one-point", "two-point", "uniform")]
CHANGES += [f"{rate}=0.5" for rate in ("crossover-rate", "mutation", "permutation", "inversion")]
CHANGES += ["population=40", "generations=3", "eligible=5", "tournament=5", "black-weight=3"]
CHANGES += ["entropy-weight=1", "duplicates=keep", "replacement=generational", "restart=2"]
CHANGES += ["walk=50", "coverage=0.5", "carry=true", "guess-generations=3", "opening=12345"]


@cache
def default_moves():
    return [play(Genetic(), Board(5, 8), SECRET, seed=seed).moves for seed in range(2)]


@pytest.mark.parametrize("change", CHANGES)
def test_every_option_changes_the_game_and_still_wins(change):
    board, solver = Board(5, 8), parse_solver(f"ga:{change}")
    games = [play(solver, board, SECRET, seed=seed) for seed in range(2)]
    assert [game.status for game in games] == ["solved"] * 2
    assert [game.moves for game in games] != default_moves()


@both
def test_the_seed_fixes_the_game(solver):
    first, again, other = (play(solver, Board(5, 8), SECRET, seed=seed).moves for seed in (1, 1, 2))
    assert first == again != other


@given(histories())
def test_ga_plays_a_code_that_fits_and_is_new_if_it_can(history):
    guess = move(Genetic(population=20), history).guess
    assert history.fits(guess)
    assert guess not in history.guesses or len(consistent_codes(history)) <= len(history)


def test_ga_plays_the_eligible_code_that_leaves_fewest():
    history = History(Board()).add((1, 1, 2, 3), 0, 3)
    fitting = consistent_codes(history)
    guess = to_array([move(Genetic(population=1296), history).guess], history.board)
    costs = GuessCost("expected-size", fitting, Board(), Deadline())(np.vstack((guess, fitting)))
    assert costs[0] == costs[1:].min() < costs.max()


@settings(max_examples=30)
@given(histories())
def test_the_tuned_search_finds_nearly_all_that_fit(history):
    found = set(map(to_code, search(TunedGenetic(), history)))
    fitting = set(map(to_code, consistent_codes(history)))
    assert found <= fitting and len(found) >= 0.9 * len(fitting)


def test_an_evolved_guess_need_not_fit():
    # Only the last peg is open. A guess that fits tries one colour; a better one tries several.
    history = (
        History(Board(4, 9)).add((1, 1, 1, 2), 3, 0).add((1, 1, 1, 1), 3, 0).add((2, 2, 2, 2), 0, 0)
    )
    assert not history.fits(move(TunedGenetic(), history).guess)
    assert history.fits(move(TunedGenetic(guess_generations=0), history).guess)


def test_coverage_is_the_share_of_sightings_not_alone():
    eligible, found = Eligible(2, capacity=4), all_codes(Board(2, 3))
    eligible.add(found[[0, 0, 0, 1, 1, 1, 1, 2]], range(1, 9))
    assert (len(eligible), eligible.full, eligible.coverage) == (3, False, 1 - 2 / 8)
    eligible.add(found, range(9, 18))
    assert eligible.full and (eligible.codes == found[:4]).all()
    assert eligible.found_at == [1, 4, 8, 12]


@both
@pytest.mark.parametrize("budget", [1, 149, 1000, 20_000])
def test_max_evaluations_is_kept(solver, budget):
    limited = replace(solver, max_evaluations=budget, eligible=10**5)
    anything = History(Board(5, 8)).add((1, 1, 2, 2, 3), None, None)
    player = limited.start(anything.board, np.random.default_rng(1))
    assert all(0 < player(anything, Deadline()).evaluations <= budget for _ in range(2))


@both
def test_a_contradiction_ends_the_search(solver):
    with pytest.raises(Contradiction):  # The population is the whole board.
        move(solver, impossible(Board(3, 3)))
    with pytest.raises(OutOfTime, match="no code that fits was found in 12"):
        move(solver, impossible(Board(4, 6)))
    with pytest.raises(OutOfTime, match="time limit"):
        move(solver, impossible(Board(24, 24)), deadline=Deadline(0.05))


@pytest.mark.parametrize("colours", [2, 6])
def test_a_search_is_patient_enough_for_a_needle_in_a_haystack(colours):
    # A flat fitness guides nobody, so only the patience finds the one code that fits.
    blind = Genetic(fitness=lambda black, white: np.zeros(len(black)), generations=1, population=9)
    secret = (2, 1, 2, 2)
    history = History(Board(4, colours), [(secret, 4, None), ((1, 1, 1, 1), 1, 0)])
    assert [move(blind, history, seed).guess for seed in range(20)] == [secret] * 20


@both
def test_a_liar_costs_the_game_and_no_more(solver):
    game = play(solver, Board(), (3, 6, 3, 2), codemaker=Noisy(rate=0.9), seed=1)
    assert game.status == "timeout" and "no code that fits" in game.reason


@pytest.mark.parametrize("name", ["ga", "ga-tuned"])
def test_hint_says_that_no_code_fits(cli, name):
    rows = "board 8x12\n1 1 1 1 1 1 1 1 : 1 0\n1 1 1 1 1 1 1 2 : 4 0\n"
    done = cli("hint", "-", "--solver", name, "--jobs", 1, stdin=rows)
    assert done.code == 1 and "no code fits" in (done.out + done.err).lower()


def test_it_refuses_what_would_fill_memory():
    assert "over the limit" in Genetic(population=10**6).why_not(Board(100, 100))
    assert "250 pegs" in TunedGenetic().why_not(Board(251, 2))
    assert Genetic().why_not(Board(1000, 1000)) is TunedGenetic().why_not(Board(250, 250)) is None


def test_no_game_compiles_a_kernel_anew():
    for solver in (Genetic(), TunedGenetic()):
        play(solver, Board(6, 9), (*SECRET, 9))
    modules = [compiled, distance, metropolis, prices]
    kernels = [
        each
        for module in modules
        for each in vars(module).values()
        if hasattr(each, "signatures") and each.__module__ == module.__name__
    ]
    assert len(kernels) > 8 and all(len(each.signatures) <= 1 for each in kernels)
