import numpy as np
import pytest

from common import Board
from common.rules.codes import keys, random_codes
from common.search.global_random import seeded
from tests.evo.breeding import bred, toolbox_for

BOARD = Board(6, 12)
ROW = np.arange(1, 7, dtype=np.int16)


@pytest.fixture(autouse=True)
def deap_seeded():
    with seeded(np.random.default_rng(1)):
        yield


def toolbox(board=BOARD, **options):
    return toolbox_for(board, **options)


def varied(slot, codes, **options):
    tools, codes = toolbox(**options), codes.copy()
    tools.state.begin(codes.copy(), np.zeros(len(codes)))
    tools.state.parents = np.arange(len(codes))
    getattr(tools, slot)(codes)
    return codes


@pytest.mark.parametrize(
    ("kind", "cuts"),
    [("one-point", {1}), ("two-point", {2}), ("mixed", {1, 2}), ("uniform", set(range(6)))],
)
def test_crossover_exchanges_pegs_at_its_cuts(kind, cuts):
    parents = np.tile(np.array([ROW, ROW + 6]), (500, 1))
    children = varied("crossover", parents, crossover=kind)
    assert (children[::2] + children[1::2] == 2 * ROW + 6).all()
    exchanged = children[::2] != ROW
    assert set(np.diff(exchanged).sum(axis=1)) == cuts


def test_mutation_gives_one_peg_any_other_colour():
    children = varied("mutation", np.tile(ROW, (2000, 1)), mutation=1)
    codes, pegs = np.nonzero(children != ROW)
    assert codes.tolist() == list(range(2000))
    assert len(set(zip(pegs, children[codes, pegs], strict=True))) == 6 * 11


def test_permutation_swaps_any_two_pegs():
    children = varied("permutation", np.tile(ROW, (500, 1)), permutation=1)
    assert (np.sort(children) == ROW).all() and ((children != ROW).sum(axis=1) == 2).all()
    assert len(set(keys(children))) == 15


@pytest.mark.parametrize("operators", ["compiled", "deap"])
def test_inversion_reverses_any_stretch(operators):
    row = ROW.tolist()
    stretches = {(*row[:i], *row[i:j][::-1], *row[j:]) for j in range(7) for i in range(j - 1)}
    children = varied("inversion", np.tile(ROW, (2000, 1)), inversion=1, operators=operators)
    assert set(map(tuple, children.tolist())) - {tuple(row)} == stretches


@pytest.mark.parametrize("slot", ["crossover", "mutation", "permutation", "inversion"])
@pytest.mark.parametrize("rate", [0, 0.3])
def test_a_rate_is_the_share_changed(slot, rate):
    parents = np.tile(np.array([ROW, ROW + 6]), (2000, 1))
    children = varied(slot, parents, **{slot.replace("crossover", "crossover_rate"): rate})
    assert (children != parents).any(axis=1).mean() == pytest.approx(rate, rel=0.1)


@pytest.mark.parametrize("operators", ["compiled", "deap"])
@pytest.mark.parametrize(
    ("selection", "share"),
    [("random", 1 / 2), ("tournament", 3 / 4), ("roulette", 4 / 5), ("truncation", 1)],
)
def test_selection_favours_the_fitter_half(selection, share, operators):
    fitness = np.tile([0.0, 3.0], 400)
    codes = np.tile(ROW, (800, 1))
    parents = toolbox(selection=selection, tournament=2, operators=operators).select(codes, fitness)
    assert len(parents) == 800
    assert (fitness[parents] == 0).mean() == pytest.approx(share, abs=0.08)


def test_proportional_selection_reads_the_paper_to_the_letter():
    fitness, codes = np.tile([0.0, 6.0], 2000), np.tile(ROW, (4000, 1))
    for rows, share in ((1, 0), (2, 12 / (12 + 18)), (3, 24 / (24 + 30))):
        parents = toolbox_for(BOARD, rows, selection="proportional").select(codes, fitness)
        assert (fitness[parents] == 0).mean() == pytest.approx(share, abs=0.02)


def test_elitist_replacement_keeps_the_fittest_of_both():
    codes = random_codes(BOARD, 6, np.random.default_rng(1))
    old, new = (codes[:3], np.array([1.0, 5, 3])), (codes[3:], np.array([9.0, 3, 0]))
    tools = toolbox()
    tools.state.begin(*old)
    kept, fitness = tools.survive(*new)
    assert (kept == codes[[5, 0, 4]]).all() and fitness.tolist() == [0, 1, 3]
    assert toolbox(replacement="generational").survive(*new) == new


@pytest.mark.parametrize("scale", [0, 1, 1000, 1e-300, np.pi])
def test_survivors_come_in_the_order_of_a_stable_sort(scale):
    rng = np.random.default_rng(2)
    codes, fitness = random_codes(BOARD, 300, rng), rng.integers(-40, 40, 300) * float(scale)
    tools = toolbox()
    tools.state.begin(codes[140:], fitness[140:])
    kept, theirs = tools.survive(codes[:140], fitness[:140])
    order = fitness.argsort(kind="stable")[:140]
    assert (kept == codes[order]).all() and (theirs == fitness[order]).all()


@pytest.mark.parametrize("board", [Board(3, 4), Board(4, 4, repeats=False), Board(1, 1)], ids=str)
def test_a_population_can_be_the_whole_board(board):
    codes = toolbox(board).populate(board.size, np.empty((0, board.pegs), np.int16))
    assert len({board.as_code(code) for code in codes}) == board.size


@pytest.mark.parametrize(("duplicates", "distinct"), [("replace", 50), ("keep", 1)])
def test_duplicates_are_replaced_on_request(duplicates, distinct):
    still = toolbox(duplicates=duplicates, mutation=0, permutation=0, inversion=0)
    assert len(set(keys(bred(still, np.tile(ROW, (50, 1)), np.zeros(50))))) == distinct
