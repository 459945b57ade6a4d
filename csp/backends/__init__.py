"""Three ways to decide a history, behind one interface. Each loads its library when chosen."""

from typing import get_args

import numpy as np

from common import History, InputError
from common.cores import usable_cores
from common.errors import require_count, unknown
from common.limits import MAX_ENUMERATION_CELLS, MAX_SEED
from csp.backends.base import Backend
from csp.backends.enumeration import Enumeration
from csp.model.domains import Encoding, require_modelled

BACKENDS = ("auto", "cpsat", "constraint", "enumerate")

# Up to this many codes times rows, enumeration ends before OR-Tools would have loaded.
_QUICK_SCORINGS = 2 * 10**8
_FEWEST_ROWS = 20  # Codes cost something to list even with no rows to score.


def choose_backend(
    history: History, name: str, encoding: Encoding, jobs: int | None, seed: int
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
    cores, rng = usable_cores(jobs), np.random.default_rng(seed)

    if name == "constraint":
        from csp.backends.backtracking import Backtracking

        return Backtracking()
    if name == "enumerate" and not _enumerable(history):
        raise InputError(
            f"the history is too large to enumerate: pegs times colours times the sum of pegs, "
            f"colours and rows may be {MAX_ENUMERATION_CELLS:,} at most"
        )
    mixes = name == "auto" and encoding == "staged" and _enumerable(history)
    quick = history.board.size * max(len(history), _FEWEST_ROWS) <= _QUICK_SCORINGS
    if name == "enumerate" or (mixes and quick):
        return Enumeration()
    from csp.backends.auto import Mixed
    from csp.backends.cpsat import CpSatBackend

    return (Mixed if mixes else CpSatBackend)(encoding, rng, cores)


def _enumerable(history: History) -> bool:
    pegs, colours = history.board.pegs, history.board.colours
    return pegs * colours * (pegs + colours + len(history)) <= MAX_ENUMERATION_CELLS
