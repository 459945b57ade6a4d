"""A researcher's own parts, as the manual shows them, and some that keep state or go wrong."""

import random

import numba
import numpy as np

from evo import vectorised


def climb(problem, rng):
    code = problem.random_codes(1)
    distance = problem(code)
    while not problem.done:
        child = code.copy()
        child[0, rng.integers(problem.board.pegs)] = rng.integers(1, problem.board.colours + 1)
        if (new := problem(child))[0] <= distance[0] + (rng.random() < 0.1):
            code, distance = child, new


def squared(black_errors, white_errors):
    return (black_errors**2 + white_errors**2).sum(axis=1)


def first(codes, history, rng):
    return codes[0]


def cooling(state):
    return 0.3 / (1 + state.generation)


def at_random(codes, history, rng):
    """It ignores `rng`, as many users will."""
    return codes[random.randrange(len(codes)) if random.random() < 0.5 else np.random.randint(1)]


class Rotating:
    """A mutator whose every step depends on how many it has made."""

    def __init__(self):
        self.calls = 0

    def __call__(self, code, board):
        self.calls += 1
        code[self.calls % len(code)] = 1 + self.calls % 7 % board.colours


class Rolling:
    """Like `Rotating`, on an array. It is for a test to mark it as vectorised."""

    def __init__(self, calls=0):
        self.calls = calls

    def __call__(self, codes, up):
        self.calls += 1
        return 1 + np.roll(codes + self.calls % 101, 1, axis=1) % up


class Control:
    """A rate that depends on what an observer has seen."""

    def observe(self, state):
        self.seen = state.diversity

    def rate(self, state):
        return 1 - self.seen


@vectorised
def uniform(mothers, fathers, rng):
    swapped = rng.random(mothers.shape) < 0.5
    return np.where(swapped, fathers, mothers), np.where(swapped, mothers, fathers)


@vectorised
@numba.njit
def first_peg(codes, up):
    for code in range(len(codes)):
        codes[code, 0] = np.random.randint(1, up + 1)


@vectorised
def best(codes, fitness, k):
    return fitness.argsort(kind="stable")[:k]
