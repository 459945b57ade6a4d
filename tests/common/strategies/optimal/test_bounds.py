"""Each rule that prunes the search, against the plain scorer and a plain exhaustive search."""

import math
import random
from contextlib import suppress
from functools import cache

import numpy as np
import pytest

from common import Board, Deadline, History, OutOfTime
from common.compiled.inner import by_reference
from common.compiled.kernel import kernel
from common.scoring.batch import feedback_table
from common.strategies.optimal.branch_and_bound import Scope
from common.strategies.optimal.candidates import candidates_for, next_guess
from common.strategies.optimal.fan_out import fan_out, least_cost
from common.strategies.optimal.problem import IMPOSSIBLE, NO_GUESS
from common.strategies.optimal.search import Search
from common.strategies.optimal.symmetry import is_lowest, symmetries_of
from tests.exhaustive import Exhaustive, codes_of, parts_of

SMALL = [Board(3, 3), Board(3, 4), Board(2, 6), Board(4, 3), Board(6, 2), Board(1, 7)]
SMALL += [Board(3, 5, repeats=False), Board(4, 4, repeats=False), Board(3, 3, whites=False)]
SMALL += [Board(3, 4, repeats=False, whites=False)]
# More than 64 guesses in a family, 512 families, 5 feedbacks in a group, 255 colours or secrets.
LARGE = [Board(5, 5, repeats=False), Board(2, 33), Board(6, 3), Board(1, 300), Board(9, 2)]
LARGE += [Board(4, 5, whites=False)]


@kernel
def rules_on(posed, secrets, depth, bounds, lowest):
    """Fill in every guess's bound, and whether it stands for its images. Give the set's own two."""
    problem = by_reference(posed)
    candidates = candidates_for(problem, secrets, depth)
    none, symmetries = symmetries_of(problem, secrets[:1]), symmetries_of(problem, secrets)
    while True:
        bound, guess = next_guess(problem, candidates, none, IMPOSSIBLE)
        if guess == NO_GUESS:
            break
        bounds[guess] = bound
    for guess in range(len(lowest)):
        first = np.int64(problem.starts[problem.family_of[guess]])
        lowest[guess] = is_lowest(problem, symmetries, guess, np.bool_(False))
        lowest[guess] &= is_lowest(problem, symmetries, first, np.bool_(True))
    most = fan_out(problem, secrets)
    return most, least_cost(problem, secrets, depth, most)


class Case:
    """Some secrets of a board, drawn with their weights, and what the rules say of them."""

    def __init__(self, board, seed, most, depth=999, consistent=False, weighted=False):
        rng, codes = random.Random(seed), codes_of(board)
        levels = [rng.choice([0, 1, 2, 7]) if weighted else 1 for _ in range(board.colours + 1)]
        self.weights = {code: levels[code[0]] + (weighted and code[-1] == 1) for code in codes}
        weights = np.array(list(self.weights.values()))
        self.search = Search(History(board), weights, consistent, Deadline(), seed % 2 * seed)
        self.secrets = codes
        while len(self.secrets) > most:  # As in a game, which leaves sets with symmetries.
            parts = sorted(parts_of(board, self.secrets, rng.choice(codes)))
            self.secrets = rng.choices(parts, [len(part) ** 2 for part in parts])[0]
        if seed % 3 == 0:
            self.secrets = tuple(sorted(rng.sample(codes, min(most, len(codes)))))
        chosen = set(self.secrets)
        self.places = self.search.start[[tuple(c) in chosen for c in self.search.codes.tolist()]]
        guesses = list(map(tuple, self.search.problem.codes.tolist()))
        bounds, lowest = np.full(len(codes), IMPOSSIBLE), np.zeros(len(codes), bool)
        self.fan_out, self.floor = rules_on(self.search.problem, self.places, depth, bounds, lowest)
        self.bounds = dict(zip(guesses, map(real, bounds.tolist()), strict=True))
        self.lowest = [guess for guess, keep in zip(guesses, lowest, strict=True) if keep]


def real(cost):
    return math.inf if cost >= IMPOSSIBLE else cost


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("consistent", [False, True])
@pytest.mark.parametrize("board", SMALL, ids=str)
def test_no_bound_passes_the_true_cost_and_no_best_guess_is_lost(board, consistent, weighted):
    for seed, depth in enumerate([99, 99, 2, 3, 3, 4]):
        case = Case(board, seed, 7 if depth == 2 else 17, depth, consistent, weighted)
        exhaustive, left = (
            Exhaustive(board, consistent, case.weights),
            depth if depth < 99 else math.inf,
        )
        allowed = case.secrets if consistent else exhaustive.codes
        costs = {
            guess: exhaustive.cost_after(guess, case.secrets, left)
            for guess in allowed
            if case.secrets not in parts_of(board, case.secrets, guess)
        }
        assert all(case.bounds[guess] <= cost for guess, cost in costs.items())
        assert {costs[guess] for guess in case.lowest if guess in costs} == set(costs.values())
        least = min(costs.values())
        assert real(case.floor) <= least
        for limit in sorted({0, case.floor + 1, min(least, IMPOSSIBLE), IMPOSSIBLE}):
            cost, guess = case.search.bound(case.places, depth, min(limit, IMPOSSIBLE), Deadline())
            assert costs[guess] == cost == least if guess else limit <= real(cost) + 1 <= least + 1


@pytest.mark.parametrize("board", LARGE + SMALL[:4], ids=str)
def test_bounds_lie_between_two_plain_counts(board):
    """A guess's bound is its parts' counting bound, with a fan-out no less than the true one."""

    @cache
    def fan_out_of(secrets):
        splits = ((parts_of(board, secrets, guess), guess in secrets) for guess in codes_of(board))
        return max(len(parts) + 2 * wins for parts, wins in splits)

    for seed, most in enumerate([9, 20, 40, 300]):
        case = Case(board, seed, most)
        branches, least = case.search.problem.branches, case.search.problem.least
        assert most > 40 or case.fan_out >= fan_out_of(case.secrets)
        for guess in random.Random(seed).sample(codes_of(board), 3 if most > 40 else 12):
            parts = parts_of(board, case.secrets, guess)
            plain = len(case.secrets) + sum(least[len(part)] for part in parts)
            narrow = (min(len(part), branches + 1) + 1 - fan_out_of(part[:25]) for part in parts)
            assert plain <= case.bounds[guess] <= plain + sum(max(0, each) for each in narrow)


@pytest.mark.parametrize(
    ("board", "rows", "classes"),
    [
        (Board(4, 6), [], 5),
        (Board(5, 8), [], 7),
        (Board(4, 6), [((1, 2, 3, 4), 1, 1)], 57),
        (Board(4, 6), [((1, 1, 2, 3), 0, 0)], 11),
        (Board(4, 10, repeats=False), [((1, 2, 3, 4), 0, 2)], 20),
    ],
    ids=str,
)
def test_one_guess_is_left_of_each_class(board, rows, classes):
    history = History(board)
    for row in rows:
        history = history.add(*row)
    search = Search(history, np.ones(board.size, np.int64), False, Deadline())
    lowest = np.zeros(board.size, bool)
    rules_on(search.problem, search.start, 0, np.zeros(board.size, np.int64), lowest)
    assert lowest.sum() == classes


@pytest.mark.parametrize("seed", [0, 1])
@pytest.mark.parametrize("opening", [(1, 1, 2, 2, 3), (1, 1, 2, 3, 4), (1, 2, 3, 4)], ids=str)
def test_symmetry_keeps_every_way_to_split_a_large_part(opening, seed):
    """Sets too large for an exhaustive search, where pegs are reordered and colours renamed."""
    board = Board(len(opening), 4 if len(opening) == 5 else 6)
    search = Search(History(board), np.ones(board.size, np.int64), False, Deadline(), seed)
    for part in search.parts(search.start, opening).values():
        lowest = np.zeros(board.size, bool)
        rules_on(search.problem, part, 0, np.zeros(board.size, np.int64), lowest)
        table = feedback_table(search.problem.codes, search.codes[part], board.colours, True)
        splits = np.sort(table, axis=1)
        assert set(map(bytes, splits[lowest])) == set(map(bytes, splits))


@pytest.mark.parametrize(
    "board", [Board(4, 5), Board(4, 6, False), Board(3, 5, whites=False)], ids=str
)
def test_another_seed_takes_another_way_to_the_same_cost(board):
    ones, empty = np.ones(board.size, np.int64), History(board)
    searches = [Search(empty, ones, False, Deadline(), seed) for seed in (0, 1, 2)]
    assert len({search.problem.codes.tobytes() for search in searches}) == 3
    assert len({search.best(search.start, 99, Deadline()).cost for search in searches}) == 1


@pytest.mark.parametrize("board", [Board(3, 5), Board(4, 3), Board(3, 4, whites=False)], ids=str)
def test_the_best_of_all_shares_is_the_best(board):
    search = Search(History(board), np.ones(board.size, np.int64), False, Deadline(), seed=1)
    for part in search.parts(search.start, codes_of(board)[1]).values():
        scopes = [Scope(False, share, 7) for share in range(7)]
        shares = [search.bound(part, 99, IMPOSSIBLE, Deadline(), scope)[0] for scope in scopes]
        assert min(shares) == search.best(part, 99, Deadline()).cost


def test_a_search_that_was_cut_short_leaves_nothing_false_in_the_memo():
    board = Board(4, 7)
    search = Search(History(board), np.ones(board.size, np.int64), False, Deadline())
    search.bound(search.start[:3], 99, IMPOSSIBLE, Deadline())  # Loads the kernel.
    for _ in range(10):
        with suppress(OutOfTime):
            search.best(search.start, 99, Deadline(0.003))
    assert search.best(search.start, 99, Deadline()).cost == 11228


def test_what_is_proved_for_one_depth_is_not_recalled_for_another():
    search = Search(History(Board(4, 6)), np.ones(1296, np.int64), False, Deadline())
    assert [search.best(search.start, depth, Deadline()).cost for depth in (5, 6)] == [5626, 5625]
