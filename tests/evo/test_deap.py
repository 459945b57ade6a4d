"""DEAP's operators, and a user's own, in the toolbox."""

import random
import runpy
import sys
from functools import partial

import numpy as np
import pytest
from deap import base, tools

from common import Board, InputError, play
from common.search.global_random import seeded
from evo import Genetic
from tests.evo.breeding import bred, toolbox_for
from tests.processes import ROOT

SECRET = (3, 6, 4, 2)
STOCK = {
    "crossover": "cxOnePoint cxTwoPoint cxUniform cxOrdered cxPartialyMatched "
    "cxUniformPartialyMatched cxBlend cxSimulatedBinary cxSimulatedBinaryBounded",
    "mutator": "mutUniformInt mutShuffleIndexes mutInversion mutGaussian mutPolynomialBounded",
    "selection": "selTournament selRoulette selBest selRandom selStochasticUniversalSampling "
    "selLexicase selNSGA2 selSPEA2",
}
OPERATORS = [(slot, name) for slot, names in STOCK.items() for name in names.split()]


def through_toolboxes(operator, **settings):
    toolbox = base.Toolbox()
    toolbox.register("inner", operator, **settings)
    toolbox.register("outer", toolbox.inner)
    return toolbox.outer


@pytest.mark.parametrize(("slot", "name"), OPERATORS)
def test_a_stock_operator_breeds_valid_codes(slot, name):
    operator = through_toolboxes(getattr(tools, name))
    rng = np.random.default_rng(1)
    for board in (Board(), Board(5, 6, repeats=False), Board(1, 40), Board(2, 6), Board(6, 2)):
        toolbox = toolbox_for(board, mutation=0.5, **{slot: operator})
        parents = toolbox.populate(21)
        with seeded(rng):
            children = bred(toolbox, parents, rng.random(21))
        assert len([board.as_code(child) for child in children]) == 21


@pytest.mark.parametrize("board", [Board(), Board(4, 7, False, False), Board(1, 40)], ids=str)
def test_the_baseline_wins(board):
    ga = Genetic(operators="deap", population=20, generations=5)
    assert play(ga, board, SECRET[: board.pegs]).status == "solved"


def in_place(code):
    code[random.randrange(len(code))] = 1


def bare(code, board):
    return np.random.randint(1, board.colours + 1, len(code))


def to(colour, code):
    return ([colour, *code[1:]],)


@pytest.mark.parametrize("mutator", [in_place, bare, partial(to, 2)])
def test_an_own_operator_is_used_and_follows_the_seed(mutator):
    ga, before = Genetic(mutator=mutator, mutation=0.5, generations=9), random.getstate()
    first = play(ga, Board(), SECRET, seed=1)
    assert random.getstate() == before
    random.random(), np.random.random()
    assert first.status == "solved" and play(ga, Board(), SECRET, seed=1).moves == first.moves
    assert play(Genetic(mutation=0.5, generations=9), Board(), SECRET, seed=1).moves != first.moves


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ({"mutator": partial(to, 7)}, "to made an invalid code: 7 is not among the colours"),
        ({"mutator": partial(to, 10**6)}, "1000000 is not among the colours"),
        ({"mutator": lambda code: ([0.2, 7, 1, 1],)}, "7 is not among the colours"),
        ({"mutator": lambda code: (code[1:],)}, "3 pegs"),
        ({"mutator": lambda code: 3}, "must return"),
        ({"mutator": lambda code: ([float("nan")] * 4,)}, "nan is not among the colours"),
        ({"crossover": lambda one, other: [one]}, "1 children from 2 parents"),
        ({"crossover": lambda one, other: (1, 2)}, "must return"),
        ({"selection": lambda codes, k: [list(codes[0])]}, "some of the individuals"),
        ({"selection": lambda codes, k: np.arange(k)}, "some of the individuals"),
    ],
)
def test_a_faulty_operator_is_named(options, named):
    game = play(Genetic(mutation=1, **options), Board(), SECRET)
    assert isinstance(game.fault, InputError) and named in game.reason


def test_an_operator_of_the_wrong_kind_is_refused_at_once():
    with pytest.raises(InputError, match="cxTwoPoint cannot be called with 1 argument"):
        Genetic(mutator=tools.cxTwoPoint)


def test_an_operator_by_import_path(cli):
    solver = "ga:mutator=examples.own_operator.repaint,crossover=deap.tools.cxUniform,generations=9"
    assert cli("solve", "--solver", solver, "--seed", 1, "--json").json["status"] == "solved"


def test_the_example_runs(monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["own_operator.py", "1"])
    runpy.run_path(str(ROOT / "examples" / "own_operator.py"), run_name="__main__")
    lines = capsys.readouterr().out.splitlines()
    won = [["5x8", label, "1", "1"] for label in ("published", "repaint", "two-point")]
    assert [line.split()[:4] for line in lines[1:]] == won


def test_an_operator_may_delete_the_fitness_as_deap_does():
    def flip(code):
        code.reverse()
        del code.fitness.values
        return (code,)

    assert play(Genetic(mutator=flip, mutation=1), Board(), (3, 6, 3, 2)).status == "solved"


def test_an_operator_that_raises_is_named_with_its_line():
    def broken(code):
        return code[99]

    game = play(Genetic(mutator=broken, mutation=1), Board(), (3, 6, 3, 2))
    assert "broken raised IndexError" in game.reason and "test_deap.py, line" in game.reason


def test_a_registered_operator_keeps_its_settings():
    def moves(crossover):
        return play(Genetic(crossover=crossover, generations=9), Board(), SECRET).moves

    registered = moves(through_toolboxes(tools.cxUniform, indpb=0.1))
    assert registered == moves(partial(tools.cxUniform, indpb=0.1)) != moves(tools.cxUniform)


def test_parents_have_their_fitness_until_they_are_changed():
    crossed, mutated = [], []

    def cross(mother, father):
        crossed.extend((each[0], each.fitness.values[0]) for each in (mother, father))
        assert (mother.fitness > father.fitness) == (mother[0] < father[0])
        mother[1] = 2

    def mutate(code):
        mutated.append((code[1], code.fitness.valid))

    toolbox = toolbox_for(Board(2, 30), crossover=cross, mutator=mutate, mutation=1)
    codes = np.array([(colour, 1) for colour in range(1, 31)], np.int16)
    bred(toolbox, codes, np.arange(30.0))
    assert len(crossed) == 30 and all(merit == 1 / colour for colour, merit in crossed)
    assert mutated == [(2, False), (1, True)] * 15


def test_an_operator_may_reuse_a_list_and_make_individuals_of_its_own():
    scratch = []

    def rotate(code):
        child = type(code)([*code[1:], code[0]])
        assert code.fitness.valid and not child.fitness.valid
        code.age = 1
        scratch[:] = child
        return (scratch,)

    still = {"crossover_rate": 0, "permutation": 0, "inversion": 0, "duplicates": "keep"}
    toolbox = toolbox_for(Board(2, 30), mutator=rotate, mutation=1, **still)
    codes = np.array([(colour, 1) for colour in range(1, 31)], np.int16)
    children = bred(toolbox, codes, np.arange(30.0))
    assert (children == codes[toolbox.state.parents, ::-1]).all()


def sorted_picks(individuals, k):
    return sorted(tools.selRandom(individuals, k))


@pytest.mark.parametrize(
    ("selection", "size"),
    [(tools.selStochasticUniversalSampling, size) for size in (20, 150)] + [(sorted_picks, 150)],
)
def test_picks_that_come_sorted_are_paired_at_random(selection, size):
    toolbox, rng = toolbox_for(Board(6, 9), selection=selection), np.random.default_rng(1)
    with seeded(rng):
        picks = [toolbox.select(toolbox.populate(size), 9 * rng.random(size)) for _ in range(20)]
    assert np.mean([each[::2] == each[1::2] for each in picks]) < 2 / size
