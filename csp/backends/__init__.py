"""The ways to decide a history, behind one interface. Read `base.py` first.

Each loads its library when chosen. `auto.py` gives each question to the one that suits it.
`naming.py` finds the lab's and a user's alike; `own.py` and `encoded.py` run a user's functions.
"""

import numpy as np

from common import History, InputError
from common.cores import usable_cores
from common.errors import require_count
from common.limits import MAX_ENUMERATION_CELLS, MAX_SEED
from common.plugins import Function, Plugin, core_of
from csp.backends.auto import Auto
from csp.backends.base import Backend
from csp.backends.enumeration import Enumeration, enumerable
from csp.backends.naming import BACKENDS, ENCODINGS, Method, is_shipped, resolved
from csp.backends.own import OwnBackend
from csp.model.domains import require_modelled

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
    backend: Method,
    encoding: Method,
    jobs: int | None,
    seed: int,
    *,
    counting: bool = False,
) -> Backend:
    """The back end that is named or given, or for `auto` the fastest for this history."""
    decide = resolved(backend, "back end", BACKENDS)
    encode = resolved(encoding, "encoding", ENCODINGS)
    require_count("the seed", seed, MAX_SEED, least=0)
    require_modelled(history.board)
    workers, rng = searches(jobs), np.random.default_rng(seed)

    if callable(decide):
        chosen = _backend_of(decide, rng)
        if callable(encode):
            raise InputError(f"an encoding is for the cpsat back end, not {chosen.name}")
        if isinstance(chosen, Enumeration) and not enumerable(history):
            raise InputError(
                f"the history is too large to enumerate: pegs times colours times the sum of pegs, "
                f"colours and rows may be {MAX_ENUMERATION_CELLS:,} at most"
            )
        return chosen
    if callable(encode):
        from csp.backends.encoded import EncodedBackend

        made = _instance("encoding", encode)
        return EncodedBackend(made, rng, workers, trusted=is_shipped(encode))
    quick = history.board.size * max(len(history), _FEWEST_ROWS) <= _QUICK_SCORINGS
    if decide == "auto" and quick and enumerable(history):
        return Enumeration()

    def cpsat() -> Backend:
        from csp.backends.cpsat import CpSatBackend

        return CpSatBackend(rng, workers)

    return Auto(cpsat, history if counting else None) if decide == "auto" else cpsat()


def _backend_of(decide: Function, rng: np.random.Generator) -> Backend:
    made = _instance("back end", decide)
    return made if isinstance(made, Backend) and is_shipped(made) else OwnBackend(made, rng)


def _instance(role: str, function: Function) -> Function:
    """A class is made anew for each check."""
    if not isinstance(core_of(function), type):
        return function
    made: Function = function() if is_shipped(function) else Plugin(role, function, 0)()
    return made
