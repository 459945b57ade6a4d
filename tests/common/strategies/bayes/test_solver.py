import json
import pickle

import numpy as np
import pytest

from common import (
    Adversary,
    Bayes,
    Board,
    Contradiction,
    Deadline,
    Drifting,
    History,
    Honest,
    InputError,
    Knuth,
    Noisy,
    OutOfTime,
    Row,
    play,
)
from common.game.solver import start_player
from common.rules.codes import consistent_codes, random_codes, to_code
from runs.registry import parse_solver

METHODS = [Bayes(method="exact"), Bayes(method="particles", particles=200)]
BOARDS = [Board.parse(size) for size in ("1x1", "1x5", "3x1", "4x2")]
BOARDS += [Board(4, 4, repeats=False), Board(3, 5, repeats=False, whites=False)]
either_method = pytest.mark.parametrize("solver", METHODS, ids=lambda solver: solver.method)

# The secret is 3632, which scores the third row 1 1.
MISSCORED = History.parse("1122 1 0\n1344 0 1\n3526 0 0\n1462 1 1\n3356 1 2\n6332 2 2\n2633 2 2")


def move(solver, history, deadline=None):
    player = start_player(solver.with_details(), history.board, np.random.default_rng(1))
    return player(history, deadline or Deadline())


def games(solver, board, count, **settings):
    secrets = map(to_code, random_codes(board, count, np.random.default_rng(1)))
    return [play(solver, board, code, seed=seed, **settings) for seed, code in enumerate(secrets)]


@either_method
@pytest.mark.parametrize("board", BOARDS, ids=str)
def test_it_wins_on_every_kind_of_board_against_every_codemaker(solver, board):
    for codemaker in Honest(), Noisy(rate=0.2), Drifting(rate=0.2), Adversary():
        assert games(solver, board, 1, codemaker=codemaker)[0].status == "solved"


def test_it_wins_under_noise_where_knuth_records_losses():
    settings = {"codemaker": Noisy(rate=0.1), "max_guesses": 12}
    played = games(Bayes(), Board(), 40, **settings)
    assert {game.status for game in played} == {"solved"}
    assert np.mean([game.guesses for game in played]) < 5.4
    lost = [game for game in games(Knuth(), Board(), 20, **settings) if game.status != "solved"]
    assert {(game.status, game.history.fits(game.secret)) for game in lost} == {("error", False)}


@pytest.mark.parametrize(("rate", "most"), [(0.4, 9), (0.7, 20)])
def test_it_goes_for_the_win_when_the_secret_moves_fast(rate, most):
    played = games(Bayes(), Board(4, 4), 30, codemaker=Drifting(rate=rate))
    assert np.mean([game.guesses for game in played]) < most


def test_particles_win_a_large_noisy_game():
    (game,) = games(Bayes(), Board(8, 12), 1, codemaker=Noisy(rate=0.2), max_guesses=20)
    assert game.status == "solved"
    assert game.history.wrong_rows(game.secret)


@either_method
def test_it_finds_the_misscored_row(solver):
    assert not len(consistent_codes(MISSCORED))
    for told in solver, solver.against(Honest()), solver.against(Noisy(rate=0.05)):
        made = move(told, MISSCORED)
        assert made.guess == tuple(made.details["likeliest"][0]["code"]) == (3, 6, 3, 2)
        assert made.details["wrong"] == pytest.approx([0, 0, 1, 0, 0, 0, 0], abs=0.1)
        assert json.loads(json.dumps(made.details)) == made.details


@either_method
def test_feedback_that_cannot_occur_is_wrong_and_tells_nothing(solver):
    made = move(solver, History.parse("1234 3 1\n1111 ? ?"))
    assert made.details["wrong"] == pytest.approx([1, 0])
    assert made.details["likeliest"][0]["probability"] < 0.03


@either_method
def test_a_win_is_never_doubted(solver):
    assert move(solver, History(Board(1, 3), (Row((2,), 1, 0),))).guess == (2,)
    for history in (
        History(Board(1, 2), (Row((1,), 0, 0), Row((2,), 0, 0))),
        History.parse("1234 1 1\n1234 4 0"),
        History.parse("1123 4 0", Board(repeats=False)),
    ):
        with pytest.raises(Contradiction, match="wrong about a win"):
            move(solver, history)


@either_method
def test_a_secret_stops_drifting_once_it_is_broken(solver):
    made = move(solver.against(Drifting(rate=0.9)), History.parse("1122 2 0\n1344 4 0"))
    assert made.guess == (1, 3, 4, 4)
    assert made.details["likeliest"] == [{"code": [1, 3, 4, 4], "probability": 1}]
    assert made.details["wrong"] == [1, 0]


def test_it_names_the_model_that_it_fell_back_on():
    for codemaker, name in (Honest(), "honest"), (Drifting(rate=0.2), "drifting:rate=0.2"):
        solver = Bayes().against(codemaker)
        assert move(solver, History(Board(), MISSCORED.rows[:2])).details["assumes"] == name
        assert move(solver, MISSCORED).details["assumes"] == "noisy:rate=0.1"


def test_told_of_honesty_it_believes_in_the_consistent_codes_alone():
    history = History(Board(), MISSCORED.rows[:2])
    details = move(Bayes().against(Honest()), history).details
    assert details["wrong"] == [0, 0]
    assert details["likeliest"][0]["probability"] == pytest.approx(
        1 / len(consistent_codes(history))
    )
    assert min(move(Bayes(), history).details["wrong"]) > 0


@pytest.mark.parametrize(
    ("text", "codemaker", "expected"),
    [
        ("bayes", Honest(), ("honest", None)),
        ("bayes", Adversary(), ("honest", None)),
        ("bayes", Noisy(rate=0.3), ("noisy", 0.3)),
        ("bayes", Drifting(rate=0.3), ("drifting", 0.3)),
        ("bayes:rate=0.2", Honest(), (None, 0.2)),
        ("bayes:rate=0.2", Drifting(rate=0.3), ("drifting", 0.2)),
        ("bayes:rate=0", Noisy(rate=0.3), ("noisy", 0)),
        ("bayes:model=noisy,rate=0.2", Drifting(rate=0.3), ("noisy", 0.2)),
        ("bayes:model=honest", Noisy(rate=0.3), ("honest", None)),
    ],
)
def test_the_codemaker_fills_in_what_the_options_leave_open(text, codemaker, expected):
    told = parse_solver(text).against(codemaker)
    assert (told.model, told.rate) == expected
    assert pickle.loads(pickle.dumps(told)) == told


def test_a_prior_is_used_and_is_dropped_when_it_proves_wrong(tmp_path):
    (tmp_path / "prior.txt").write_text("1111 9\n2345 1\n")
    solver = parse_solver(f"bayes:prior={tmp_path / 'prior.txt'}")
    assert play(solver, Board(), (2, 3, 4, 5)).history.guesses == ((1, 1, 1, 1), (2, 3, 4, 5))
    assert play(solver, Board(), (6, 6, 1, 2)).status == "solved"
    favourite = (12, 1, 1, 5, 7, 2, 2, 9)
    assert play(Bayes(prior={favourite: 1e10, "*": 1}), Board(8, 12), favourite).guesses == 1


def test_weight_on_winning_and_the_last_row_both_call_for_the_likeliest_code():
    prior, empty = {"1111": 30, "*": 1}, History(Board())
    assert move(Bayes(prior=prior), empty).guess != (1, 1, 1, 1)
    assert move(Bayes(prior=prior, win_weight=1000), empty).guess == (1, 1, 1, 1)
    assert move(Bayes(prior=prior, rollouts=500, max_guesses=1), empty).guess == (1, 1, 1, 1)


def test_play_outs_count_on_the_rows_of_the_game_unless_told_otherwise():
    def opening(**options):
        solver = Bayes(prior={"1111": 30, "*": 1}, rollouts=500, **options)
        return play(solver, Board(), (1, 1, 1, 1), max_guesses=1).history.guesses[0]

    assert opening() == (1, 1, 1, 1) != opening(max_guesses=12)


@either_method
def test_details_do_not_change_the_moves(solver):
    plain, detailed = (
        games(each, Board(3, 5), 1, codemaker=Noisy(rate=0.3))[0]
        for each in (solver, solver.with_details())
    )
    assert plain.history == detailed.history
    assert [len(each["wrong"]) for each in detailed.details] == list(range(plain.guesses))


@either_method
def test_it_stops_at_the_deadline(solver):
    with pytest.raises(OutOfTime):
        move(solver, MISSCORED, Deadline(1e-9))


@pytest.mark.parametrize(
    ("solver", "board", "reason"),
    [
        (Bayes(), Board(101, 2), "at most 100 pegs"),
        (Bayes(method="exact"), Board(8, 12), "too many to list"),
        (Bayes(particles=10**6), Board(50, 9), "particles fit"),
        (Bayes(model="drifting", prior={"*": 1}), Board(8, 12), "needs method=exact"),
        (Bayes(prior={"123": 1}), Board(), "3 pegs"),
    ],
)
def test_it_says_why_it_cannot_play(solver, board, reason):
    assert reason in solver.why_not(board)


def test_bad_requests_are_refused():
    with pytest.raises(InputError, match="honest model has no rate"):
        Bayes(model="honest", rate=0.1)
    with pytest.raises(InputError, match="at most 33 rows"):
        move(Bayes(method="particles", particles=10**6), History(Board(), MISSCORED.rows * 5))
