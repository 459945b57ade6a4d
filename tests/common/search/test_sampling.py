"""Any search with any chooser, and a user's own part in each slot."""

import sys
from functools import partial

import cloudpickle
import numpy as np
import pytest
from deap import tools

from common import (
    Board,
    Contradiction,
    Deadline,
    History,
    InputError,
    Noisy,
    Problem,
    Sampling,
    consistent_codes,
    play,
)
from common.plugins import with_own_state
from common.search.sampling import SEARCHES
from csp import CpSat
from evo import Genetic, TunedGenetic, build_toolbox, evolve, vectorised
from examples.islands import islands
from runs import compare, parse_solver, plot_trace, solve
from tests import mine

BOARD, SECRET = Board(4, 6), (3, 6, 3, 2)
QUICK = {"eligible": 8, "max_evaluations": 3000}


def move(solver, history):
    return solver.start(history.board, np.random.default_rng(1))(history, Deadline())


@pytest.mark.parametrize("search", SEARCHES)
@pytest.mark.parametrize(
    "board",
    [Board(1, 1), Board(1, 7), Board(5, 2), Board(4, 6, False), Board(4, 4, True, False)],
    ids=str,
)
def test_every_search_wins_with_codes_that_fit(search, board):
    secret = tuple(peg % board.colours + 1 for peg in range(board.pegs))[::-1]
    game = play(Sampling(search=search, eligible=3), board, secret, seed=1)
    rows = game.history.rows
    assert game.status == "solved", game.reason
    assert all(History(board, rows[:turn]).fits(row.guess) for turn, row in enumerate(rows))


@pytest.mark.parametrize("search", SEARCHES)
def test_every_search_has_the_gas_opening_a_trace_and_a_plot(search, tmp_path):
    solver = Sampling(search=search, **QUICK)
    game = solve(BOARD, solver, SECRET, seed=1, trace=True).game
    assert game.history == play(solver, BOARD, SECRET, seed=1).history
    assert game.history.guesses[0] == (1, 1, 2, 3)
    for each in game.moves[1:]:
        trace = each.details["trace"]
        assert trace[-1]["evaluations"] == each.evaluations <= 3000 and trace[-1]["eligible"] > 0
        assert len(trace) <= 31 and all(line["best"] <= line["mean"] for line in trace)
    if search == "cpsat":  # Its trace has no evaluations to draw.
        plot_trace(game.details, tmp_path / "trace.svg")
        assert (tmp_path / "trace.svg").stat().st_size > 10_000


@pytest.mark.parametrize("search", ["ga", "anneal", "one-plus-one", "umda", "walk"])
def test_a_guided_search_finds_what_blind_draws_would_not(search):
    board, history = Board(8, 12), History(Board(8, 12))
    secret = (1, 5, 9, 2, 7, 7, 3, 12)
    for guess in np.random.default_rng(1).integers(1, 13, (30, 8)).tolist():
        history = history.add(guess, *board.score(secret, guess))
    made = move(Sampling(search=search, eligible=1, max_evaluations=100_000), history)
    assert made.guess == secret


@pytest.mark.parametrize(
    "text",
    [
        "sampling:search=tests.mine.climb,eligible=5",
        "ga:fitness=tests.mine.squared",
        "ga:choose=tests.mine.first",
        "ga-tuned:choose=tests.mine.first",
        "cpsat:samples=3,choose=tests.mine.first",
        "sampling:search=umda,choose=tests.mine.at_random",
        "ga:mutation=tests.mine.cooling",
        "ga:crossover-rate=tests.mine.cooling",
        "ga:permutation=tests.mine.cooling",
        "ga:inversion=tests.mine.cooling",
        "ga:mutator=tests.mine.Rotating",
        "ga:crossover=tests.mine.uniform",
        "ga:mutator=tests.mine.first_peg",
        "ga:selection=tests.mine.best",
        "ga:replacement=deap.tools.selTournament,generations=9,population=20,tournament=2",
    ],
)
def test_an_own_part_is_used_and_replays_from_the_seed(text):
    def games(solver):
        return [play(solver, Board(5, 9), (*SECRET, 5), seed=seed).moves for seed in (1, 2, 1)]

    first, second, again = played = games(parse_solver(text))
    assert first == again != second and first[-1].guess == second[-1].guess == (*SECRET, 5)
    name, _, options = text.partition(":")
    plain = ",".join(each for each in options.split(",") if "." not in each)
    assert played != games(parse_solver(f"{name}:{plain}"))


def test_own_parts_give_the_same_games_in_a_worker():
    def solver():
        control = mine.Control()
        parts = {"observer": control.observe, "inversion": control.rate, "choose": mine.first}
        parts |= {"mutator": mine.first_peg, "crossover": mine.uniform, "fitness": mine.squared}
        return Genetic(population=30, generations=5, mutation=mine.cooling, **parts)

    games = list(compare(BOARD, [solver()], games=4, seed=1, jobs=1, adjust=False).records())
    for game in games:
        alone = solve(BOARD, solver(), tuple(game["secret"]), seed=game["seed"]).record()
        assert (game["evaluations"], game["rows"]) == (alone["evaluations"], alone["rows"])
    assert [game["status"] for game in games] == ["solved"] * 4


@pytest.mark.parametrize(
    "mutator",
    [
        mine.Rotating,
        mine.Rotating(),
        vectorised(mine.Rolling()),
        vectorised(mine.Rolling().__call__),
        vectorised(mine.Rolling),
        vectorised(partial(mine.Rolling, 2)),
    ],
)
def test_state_and_marks_survive_pickling_and_stay_in_their_game(mutator):
    solver = Genetic(mutator=mutator, population=30, generations=5, mutation=0.5)
    sent = cloudpickle.loads(cloudpickle.dumps(solver))
    first, again = (play(with_own_state(sent), BOARD, SECRET) for _ in range(2))
    assert first.status == "solved"
    assert first.moves == again.moves == play(solver, BOARD, SECRET).moves


def test_the_mark_may_be_on_the_call_method():
    class Reversing:
        @vectorised
        def __call__(self, codes):
            return codes[:, ::-1]

    same = vectorised(lambda codes: codes[:, ::-1])
    games = [play(Genetic(mutator=each), BOARD, SECRET) for each in (Reversing, same)]
    assert games[0].status == "solved" and games[0].moves == games[1].moves


def test_a_toolbox_makes_the_instance_of_a_class():
    toolbox = build_toolbox(Genetic(mutator=mine.Rotating, mutation=1), Problem(History(BOARD)))
    assert evolve(toolbox, toolbox.populate(9), lambda state: state.age == 2).evaluations == 27


def test_a_chooser_may_play_any_legal_guess():
    def two_pairs(codes, history, rng):
        return np.array([2.0, 2, 5, 5]) if len(history) == 1 else codes[0]

    solver, secret = Genetic(choose=two_pairs), (3, 6, 1, 2)
    game = play(solver, Board(repeats=False, guess_repeats=True), secret)
    assert game.status == "solved" and game.history.guesses[1] == (2, 2, 5, 5)
    assert "repeats a colour" in play(solver, Board(repeats=False), secret).reason


def test_the_elitist_rule_can_be_written_as_a_plug_in():
    own = Genetic(replacement=mine.best, crossover=mine.uniform)
    assert (
        play(own, BOARD, SECRET).moves == play(Genetic(crossover=mine.uniform), BOARD, SECRET).moves
    )


def test_an_observer_sees_every_generation_and_changes_nothing():
    seen = []

    def observer(state):
        row = len(state.history), state.generation, state.fitness.min(), state.diversity
        seen.append((*row, state.evaluations))

    game = play(Genetic(observer=observer, trace=True), BOARD, SECRET)
    assert game.moves == play(Genetic(trace=True), BOARD, SECRET).moves
    assert seen == [
        (turn, line["generation"], line["best"], line["diversity"], line["evaluations"])
        for turn, each in enumerate(game.details)
        for line in each["trace"]
    ]


def test_a_constant_rate_function_is_that_rate():
    own = Genetic(
        mutation=lambda state: np.where(True, 0.4, 0), inversion=lambda state: np.float32(0.5)
    )
    fixed = Genetic(mutation=0.4, inversion=0.5)
    assert play(own, BOARD, SECRET).moves == play(fixed, BOARD, SECRET).moves


def test_a_class_is_made_once_for_each_game():
    made = []

    class Chooser:
        def __init__(self, place):
            made.append(self)
            self.place, self.turns = place, 0

        def __call__(self, codes, history, rng):
            self.turns += 1
            return codes[self.place]

    solver = CpSat(choose=partial(Chooser, -1))
    games = [play(solver, BOARD, SECRET, seed=seed) for seed in (1, 2)]
    assert [each.turns for each in made] == [game.guesses for game in games]


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize(
    "fitness",
    [
        lambda b, w: -np.ones(len(b)),
        lambda b, w: np.full(len(b), -1e20),
        lambda b, w: (b + w).sum(1),
    ],
)
@pytest.mark.parametrize("selection", ["roulette", "proportional", tools.selRoulette])
def test_a_fitness_may_be_negative(fitness, selection):
    ga = Genetic(fitness=fitness, selection=selection, generations=2, population=30)
    assert play(ga, Board(3, 5), (3, 5, 3)).status == "solved"


def test_cpsat_can_choose_as_ga_tuned_does():
    # Only the last peg is open. A guess that fits tries one colour; a better one tries several.
    history = History.parse("1112 3 0\n1111 3 0\n2222 0 0", Board(4, 9))
    tuned = TunedGenetic()
    chooser = {name: getattr(tuned, name) for name in ("choose", "guess_generations", "lookahead")}
    for solver in (tuned, CpSat(samples=60, **chooser), Sampling(search="cpsat", **chooser)):
        guess, fitting = move(solver, history).guess, consistent_codes(history).tolist()
        assert len({history.board.score(code, guess) for code in fitting}) > 2


@pytest.mark.parametrize("solver", ["ga:", "ga-tuned:", "sampling:search=umda,"])
def test_the_nearest_code_is_played_on_request(solver):
    settings = {"codemaker": Noisy(rate=0.4), "max_guesses": 200, "seed": 3}
    text = solver + "max-evaluations=1500"
    assert play(parse_solver(text), BOARD, SECRET, **settings).status == "timeout"
    game = play(parse_solver(text + ",fallback=nearest"), BOARD, SECRET, **settings)
    assert game.status == "solved" and len(set(game.history.guesses)) == game.guesses


def broken(*given):
    return np.sum(undefined)  # noqa: F821


def giving_up(*given):
    raise Contradiction


def returning(value):
    def mistaken(*given):
        return value(*given) if callable(value) else value

    return mistaken


SLOTS = ["fitness", "choose", "mutation", "crossover_rate", "observer", "replacement", "selection"]
FAULTS = [({slot: broken}, r"broken raised NameError.*test_sampling.py, line") for slot in SLOTS]
FAULTS += [
    ({"mutator": vectorised(each)}, r"mutator \S*broken raised NameError.*test_sampling.py, line")
    for each in (broken, partial(broken, 1))
]
FAULTS += [({"fitness": giving_up}, "the fitness .*giving_up raised Contradiction")]
FAULTS += [
    ({slot: returning(value)}, f"the {role} .*mistaken .*{cause}")
    for slot, role, value, cause in [
        ("search", "search", None, "evaluated no code"),
        ("search", "search", lambda problem, rng: problem([[9] * 4]), "9 is not among the colours"),
        ("search", "search", lambda problem, rng: problem([1] * 4), r"shape \(4,\)"),
        ("fitness", "fitness", 1.0, r"shape \(\)"),
        ("fitness", "fitness", None, "a number for each code"),
        ("fitness", "fitness", [[1], [1, 2]], "a number for each code"),
        ("fitness", "fitness", lambda black, white: black, r"shape \(150, 1\)"),
        ("fitness", "fitness", lambda black, white: black[:, 0] * np.nan, "NaN"),
        ("choose", "chooser", lambda codes, *rest: codes[:1], r"shape \(1, 4\)"),
        ("choose", "chooser", 0, "must return one code"),
        ("choose", "chooser", (1, 2, 3), "3 pegs"),
        ("choose", "chooser", (1, 2, 3, 7), "7 is not among the colours"),
        ("choose", "chooser", (np.nan, 2, 3, 1), "nan is not among the colours"),
        ("mutation", "mutation rate", np.nan, "from 0 to 1, not nan"),
        ("inversion", "inversion rate", 1.5, "not 1.5"),
        ("permutation", "permutation rate", lambda state: state.fitness, "from 0 to 1"),
        ("observer", "observer", lambda state: state.fitness.sort(), "read-only"),
        ("mutation", "mutation rate", lambda state: state.codes.fill(0), "read-only"),
        ("choose", "chooser", lambda *given: sys.exit(3), "raised SystemExit"),
        ("replacement", "replacement", [], "some of the individuals"),
    ]
]
FAULTS += [
    ({slot: vectorised(returning(value))}, f"the {slot} .*mistaken .*{cause}")
    for slot, value, cause in [
        ("mutator", lambda codes: codes[:, 1:], "shape"),
        ("mutator", lambda codes: codes * 0, "0 is not among the colours"),
        ("mutator", lambda codes: codes * np.nan, "nan is not among the colours"),
        ("crossover", lambda mothers, fathers: mothers, "two arrays"),
        ("crossover", lambda mothers, fathers: (mothers, fathers[:1]), "1 children from 75"),
        ("selection", lambda codes, fitness, k: codes, "150 places"),
        ("replacement", lambda codes, fitness, k: np.arange(k) - 1, "outside 0 to 299"),
    ]
]


@pytest.mark.parametrize(("options", "named"), FAULTS)
def test_a_faulty_part_is_named_with_the_cause(options, named):
    game = play((Sampling if "search" in options else Genetic)(**options), BOARD, SECRET)
    assert game.status == "error"
    with pytest.raises(InputError, match=named):
        raise game.fault


def test_a_fault_is_blamed_on_the_innermost_part():
    game = play(Sampling(search=mine.climb, fitness=broken), BOARD, SECRET)
    assert "the fitness" in game.reason and "climb" not in game.reason


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("ga:mutation=1.5", "mutation must be a number from 0 up to 1 or the import path"),
        ("ga:fitness=tests.mine.cooling", "cooling cannot be called with 2 arguments"),
        ("sampling:search=tests.mine.nothing", "cannot import 'tests.mine.nothing'"),
        ("sampling:search=aneal", "search must be ga, anneal"),
        ("cpsat:choose=collections.Counter", "Counter is a class with no __call__"),
        ("ga:search=umda", "unknown option 'search'"),
    ],
)
def test_a_part_that_cannot_work_is_refused_before_any_game(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_solver(text)


def test_the_island_model_stops_when_the_problem_is_done():
    problem = Problem(History(BOARD), eligible=5)
    problem.solve(islands)
    assert problem.evaluations == 40


def test_the_island_model_runs(cli):
    solver = "sampling:search=examples.islands.islands"
    done = cli("solve", "--board", "6x9", "--solver", solver, "--seed", 1, "--json")
    assert done.json["status"] == "solved"
