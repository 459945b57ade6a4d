"""A quick guess at the secret behind a history with wrong rows, by simulated annealing.

It proves nothing. Where most rows are right and they are many, the secret has far less error than
any other code, and a walk finds it long before a complete search would.
"""

import numpy as np
from numpy.random import Generator

from common import Deadline, History
from common.rules.codes import random_codes, to_code
from csp.explain.closest import Closest
from csp.solve.walkers import Walkers

# Walks meet the secret at about 0.8, the more readily the more rows there are. The rest settles.
_TEMPERATURES = (1.1, 1.0, 0.9, 0.85, 0.8, 0.75, 0.7, 0.6, 0.5, 0.3)
_WALKERS = 8


def anneal(
    history: History, closest: Closest, steps: int, rng: Generator, deadline: Deadline
) -> None:
    """Add to `closest` the codes that walks of `steps` steps in all pass through."""
    walkers = Walkers(history, rng, deadline)
    codes = random_codes(history.board, _WALKERS, rng)
    cells = history.board.pegs * history.board.colours
    for temperature in _TEMPERATURES:
        walkers.walk(codes, temperature, steps // (_WALKERS * len(_TEMPERATURES)))
        settled = codes.copy()
        walkers.walk(settled, _TEMPERATURES[-1], min(20 * cells, 20_000))
        for code in np.unique(settled, axis=0):
            closest.add(to_code(code))
