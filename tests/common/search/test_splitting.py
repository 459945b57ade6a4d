"""Large games played through a moving window."""

import subprocess
import sys
from dataclasses import replace
from itertools import count, islice

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from common import Board, Contradiction, Deadline, History, Noisy, OutOfTime, Sampling, play
from common.rules.codes import all_codes, colour_counts, random_codes, to_code
from common.search.splitting.progress import Progress
from common.search.splitting.window import Window
from common.search.walk import WalkSearch
from csp import CpSat, generate
from evo import Genetic, TunedGenetic
from runs import hint
from runs.kinds.bench.positions import positions_of

SMALL = {"split": "always", "split_bits": 8}
QUICK = Sampling(search="walk", eligible=10, coverage=0.9, **SMALL)


def secret_of(board, seed=1):
    return to_code(random_codes(board, 1, np.random.default_rng(seed))[0])


@pytest.mark.parametrize(
    "board",
    [Board(1, 1), Board(3, 1), Board(1, 4), Board(6, 2), Board(3, 4, whites=False)],
    ids=str,
)
def test_it_breaks_every_secret_of_a_small_board(board):
    for secret in map(to_code, all_codes(board)):
        assert play(QUICK, board, secret).status == "solved", secret


@st.composite
def lopsided_games(draw):
    """Secrets that use few of the colours, or all: so with and without a blank, and halved."""
    pegs, colours = draw(st.integers(4, 26)), draw(st.integers(2, 9))
    used = draw(st.lists(st.integers(1, colours), min_size=2, max_size=12))
    rng = np.random.default_rng(draw(st.integers(0, 999)))
    return Board(pegs, colours, whites=draw(st.booleans())), to_code(rng.choice(used, pegs))


@settings(max_examples=25)
@given(lopsided_games())
def test_it_breaks_any_secret(game):
    played = play(QUICK, *game)
    assert played.status == "solved", played.reason
    assert played.guesses <= 3 * game[0].pegs + 2 * game[0].colours


@pytest.mark.parametrize("solver", [TunedGenetic(), CpSat(), Genetic(), Sampling(search="umda")])
def test_any_search_can_play_the_window(solver):
    board = Board(10, 12, repeats=False, guess_repeats=True)
    game = play(replace(solver, split="always", split_bits=12), board, secret_of(board))
    assert game.status == "solved" and max(game.history.guesses[0]) < 5


@pytest.mark.parametrize("search", ["ga", "umda"])
def test_a_search_that_finds_few_codes_wins_a_large_game(search):
    board = Board(32, 32)
    game = play(Sampling(search=search), board, secret_of(board), seed=1)
    assert game.status == "solved" and game.guesses < 90 and game.evaluations < 4_000_000


def test_a_search_for_very_few_codes_still_has_the_budget_to_find_one():
    solver = Sampling(search="walk", eligible=4, split="always", split_bits=20)
    for seed in range(1, 13):
        secret = to_code(np.random.default_rng(seed).integers(1, 22, 21))
        assert play(solver, Board(21, 21), secret, seed=seed).guesses < 70


def test_a_row_proves_only_true_pegs_and_all_those_of_a_probe():
    board, rng = Board(6, 4), np.random.default_rng(1)
    for _ in range(300):
        secret, guess = random_codes(board, 2, rng)
        blank = int(np.bincount(secret, minlength=5)[1:].argmin()) + 1
        hidden = rng.random(6) < 0.5
        probe = np.where(hidden, blank, secret)
        history = History(board)
        for row in (guess, probe, np.full(6, blank), np.full(6, rng.integers(1, 5))):
            history = history.add(to_code(row), *board.score(to_code(secret), to_code(row)))
        pegs = Progress.start(board).counted(history).proved(history).pegs
        assert ((pegs == 0) | (pegs == secret)).all()
        assert blank in secret or (pegs == secret)[~hidden].all()


def test_the_search_places_the_pegs():
    """With a search that finds nothing, the splitting gets nowhere."""
    boards = []

    def idle(problem, rng):
        boards.append(problem.board)
        problem.report(problem.random_codes(0), evaluations=1)

    board = Board(40, 40)
    game = play(Sampling(search=idle), board, secret_of(board), max_guesses=60)
    assert game.status == "out-of-guesses" and game.evaluations == len(boards) > 30
    assert {each.pegs for each in boards} == {40} and max(each.colours for each in boards) < 12


def test_a_large_board_is_split_unasked_and_a_small_one_is_not():
    large = [Board(25, 25), Board(100, 2), Board(25, 25, whites=False)]
    small = [Board(24, 24), Board(24, 24, whites=False), Board(40, 2), Board(64, 64, repeats=False)]
    for solver in (TunedGenetic(), CpSat(), Sampling()):
        assert [board for board in large + small if solver.splits(board)] == large
    assert not Genetic().splits(large[0])
    game = play(TunedGenetic(effort=1e8), large[0], secret_of(large[0]))
    assert game.status == "solved" and game.guesses < 40


def test_an_option_that_a_split_game_would_ignore_is_refused():
    large = Board(40, 40)
    for choose in ("entropy", lambda codes, history, rng: codes[0]):
        assert "split=never" in TunedGenetic(choose=choose).why_not(large)
        assert TunedGenetic(choose=choose, split="never").why_not(large) is None
    assert "may repeat" in QUICK.why_not(Board(8, 8, repeats=False))


def test_instances_and_positions_come_from_whole_games_on_a_large_board():
    board = Board(33, 3)
    position = list(islice(positions_of(board, 1, 1, 1000), 3))[-1]
    for history in (generate("consistent", board, rows=3, seed=1), position.history):
        assert len(history) == 3 and len(set(history.guesses[0])) > 1
        assert all(History(board, history.rows[:n]).fits(history.guesses[n]) for n in range(3))


def test_hints_resume_a_game_from_its_rows_alone():
    board = Board(12, 6)
    history, secret = History(board), secret_of(board)
    while not history.won:
        guess = hint(history, QUICK, seed=len(history)).guess
        history = history.add(guess, *board.score(secret, guess))
        assert len(history) < 45


@pytest.mark.parametrize("board", [Board(10, 80), Board(16, 16, whites=False)], ids=str)
def test_a_hint_catches_up_with_a_long_game(board):
    solver, secret = replace(QUICK, eligible=200, split_bits=16), secret_of(board)
    history = History(board, play(solver, board, secret).history.rows[:-1])
    for seed in range(4):
        if not history.won:
            guess = hint(history, solver, seed=seed).guess
            history = history.add(guess, *board.score(secret, guess))
    assert history.won


def test_cpsat_splits_a_board_of_one_colour():
    assert play(CpSat(split="always"), Board(4, 1), (1,) * 4, time_limit=20).guesses == 1


def test_someone_elses_history_is_searched_whole():
    board, history = Board(6, 6), History(Board(6, 6))
    for seed in range(2, 6):
        history = history.add(
            secret_of(board, seed), *board.score(secret_of(board), secret_of(board, seed))
        )
    assert history.fits(hint(history, replace(QUICK, split_bits=9), seed=1).guess)


def test_an_opening_and_undone_rows_do_no_harm():
    board, secret = Board(8, 5), (1, 2, 3, 4, 5, 5, 2, 2)
    solver = replace(QUICK, opening="12345123")
    game = play(solver, board, secret)
    assert game.status == "solved" and max(game.history.guesses[1]) < 4
    player = solver.start(board, np.random.default_rng(1))
    player(History(board, game.history.rows[:-1]), Deadline())
    assert max(player(History(board, game.history.rows[:1]), Deadline()).guess) < 4


@settings(max_examples=40)
@given(lopsided_games(), st.integers(0, 999))
def test_a_window_holds_just_what_the_rows_say(game, seed):
    """With true facts settled, codes fit the window exactly when they fit the game."""
    (board, secret), rng = game, np.random.default_rng(seed)
    top, history = int(rng.integers(2, board.colours + 1)), History(board)
    for guess in rng.integers(1, top + 1, (3, board.pegs)).tolist():
        history = history.add(guess, *board.score(secret, guess))
    truth = np.array([secret], np.int16)
    facts = np.hstack((np.where(truth > top, -top, truth), colour_counts(truth, board)))[0]
    turns = np.where(rng.random(len(facts)) < 0.7, np.inf, 0)
    turns[board.pegs + top + 1 :] = 0
    progress = Progress(board, top * board.pegs, facts, turns).counted(history)
    window = Window(history, progress)
    narrow = window.narrow(truth)
    assert window.history.fits(to_code(narrow[0]))
    for code in rng.permuted(narrow.repeat(50, axis=0), axis=1):
        wide = window.widen(code[None], rng)[0]
        assert window.history.fits(to_code(code)) == history.fits(to_code(wide))


@pytest.mark.parametrize("seed", range(4))
def test_a_search_that_claims_too_much_costs_guesses_but_not_the_game(seed):
    walk, turns = WalkSearch(), count()

    def hasty(problem, rng):
        if next(turns) != 3:
            return walk(problem, rng)
        problem.eligible.capacity = 1
        walk(problem, rng)
        raise Contradiction  # So all that this one code says is taken for certain.

    board = Board(14, 14)
    game = play(replace(QUICK, search=hasty, split_bits=24), board, secret_of(board, seed))
    assert game.status == "solved", game.reason


@pytest.mark.parametrize("seed", range(8))
def test_a_liar_ends_the_game_without_a_crash(seed):
    board, solver = Board(12, 3 + seed % 4), replace(QUICK, max_evaluations=2000)
    game = play(
        solver, board, secret_of(board), codemaker=Noisy(rate=0.2), seed=seed, max_guesses=50
    )
    assert game.fault is None or isinstance(game.fault, Contradiction), game.reason


def test_a_history_with_rules_is_searched_whole():
    history = History.parse("board 6x6\nrule no 1\nrule peg 2 is 5")
    assert history.fits(hint(history, QUICK, seed=1).guess)


def test_a_turn_that_runs_out_of_time_reports_its_work():
    board, deadline = Board(8, 5), Deadline(1e-9)

    def once(problem, rng):
        problem.report(problem.random_codes(0), evaluations=7)

    player = Sampling(search=once, **SMALL).start(board, np.random.default_rng(1))
    history = History(board)
    while not (move := player(history, Deadline())).evaluations:
        history = history.add(move.guess, *board.score(secret_of(board), move.guess))
    with pytest.raises(OutOfTime) as raised:
        player(history.add(move.guess, *board.score(secret_of(board), move.guess)), deadline)
    assert raised.value.evaluations == 7


@pytest.mark.parametrize("name", ["cpsat:", "sampling:search=cpsat,"])
def test_no_kernel_is_loaded_on_the_clock(name):
    script = f"""
from common import Board, play
from common.scoring import batch, climbing, distance, prices
from common.search import metropolis
from runs import parse_solver
def loaded():
    kernels = [k for m in (batch, climbing, distance, prices, metropolis) for k in vars(m).values()]
    return [len(each.signatures) for each in kernels if hasattr(each, "signatures")]
solver, board = parse_solver("{name}split=always,split-bits=20"), Board(8, 8)
solver.warm_up_for(board)
before = loaded()
assert play(solver, board, (1, 2, 3, 3, 5, 8, 8, 6)).status == "solved"
assert any(before) and loaded() == before
"""
    subprocess.run([sys.executable, "-c", script], check=True)
