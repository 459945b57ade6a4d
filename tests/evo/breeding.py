"""One generation of the loop, outside a game."""

import numpy as np

from common import History, Problem
from evo import Genetic, build_toolbox, evolve


def toolbox_for(board, rows=1, **options):
    history = History(board, [((1,) * board.pegs, None, None)] * rows)
    return build_toolbox(Genetic(**options), Problem(history, np.random.default_rng(1)))


def bred(toolbox, codes, fitness):
    """The children of `codes`, if they have `fitness`."""
    evaluated = []
    toolbox.register("evaluate", lambda codes: evaluated.append(codes) or fitness)
    evolve(toolbox, codes, stop=lambda state: state.age == 1)
    return evaluated[1]
