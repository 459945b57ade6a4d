"""Three ways to decide a history, behind one interface. Read `base.py` first.

Each loads its library when chosen. `auto.py` gives each question to the one that suits it.
"""

from typing import get_args

import numpy as np

from common import History, InputError
from common.cores import usable_cores
from common.errors import require_count, unknown
from common.limits import MAX_ENUMERATION_CELLS, MAX_SEED
from csp.backends.auto import Auto
from csp.backends.base import Backend
from csp.backends.enumeration import Enumeration, enumerable
from csp.model.domains import Encoding, require_modelled

BACKENDS = ("auto", "cpsat", "constraint", "enumerate")

_MOST_SEARCHES = 16

# Up to this many codes times rows, enumeration ends before OR-Tools would have loaded.
_QUICK_SCORINGS = 2 * 10**8
_FEWEST_ROWS = 20  # Codes cost something to list even with no rows to score.


def searches(jobs: int | None) -> int:
    """How many searches run at once. The witness depends on it, so `jobs` may exceed the cores."""
    cores = usable_cores(jobs)
    return min(jobs or cores, _MOST_SEARCHES)


def choose_backend(
    history: History,
    name: str,
    encoding: Encoding,
    jobs: int | None,
    seed: int,
    *,
    counting: bool = False,
) -> Backend:
    """The back end called `name`, or for `auto` the fastest for this history."""
    if name not in BACKENDS:
        raise unknown("back end", str(name), BACKENDS)
    if encoding not in get_args(Encoding):
        raise unknown("encoding", str(encoding), get_args(Encoding))
    if encoding != "staged" and name in ("constraint", "enumerate"):
        raise InputError(f"the {encoding} encoding is for the cpsat back end, not {name}")
    require_count("the seed", seed, MAX_SEED, least=0)
    require_modelled(history.board)
    workers, rng = searches(jobs), np.random.default_rng(seed)

    if name == "constraint":
        from csp.backends.backtracking import Backtracking

        return Backtracking()
    if name == "enumerate" and not enumerable(history):
        raise InputError(
            f"the history is too large to enumerate: pegs times colours times the sum of pegs, "
            f"colours and rows may be {MAX_ENUMERATION_CELLS:,} at most"
        )
    quick = history.board.size * max(len(history), _FEWEST_ROWS) <= _QUICK_SCORINGS
    automatic = name == "auto" and encoding == "staged"
    if name == "enumerate" or (automatic and quick and enumerable(history)):
        return Enumeration()

    def cpsat() -> Backend:
        from csp.backends.cpsat import CpSatBackend

        return CpSatBackend(encoding, rng, workers)

    return Auto(cpsat, history if counting else None) if automatic else cpsat()
