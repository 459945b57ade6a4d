"""Searches whose results are known in advance."""

from common.rules.codes import all_codes


def in_order(problem, rng):
    problem(all_codes(problem.board))


def twice_as_slow(problem, rng):
    problem(all_codes(problem.board).repeat(2, axis=0)[1:])


def broken(problem, rng):
    raise KeyError("oops")


def dawdling(problem, rng):
    while not problem.done:
        pass
