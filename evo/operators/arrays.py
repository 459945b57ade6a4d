"""A user's operator that takes the whole population as an array, for NumPy's or Numba's speed."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar, cast

import numpy as np

from common import InputError
from common.plugins import Plugin, is_marked, marked
from common.rules.codes import Codes, as_array, as_codes
from evo.operators.selections import Floats, Places

if TYPE_CHECKING:
    from evo.state import State

F = TypeVar("F", bound=Callable[..., Any])


def vectorised(operator: F) -> F:
    """Mark a function, class or object as an operator on arrays of codes, a code to a row.

    A `mutator(codes)` returns the children, and a `crossover(mothers, fathers)` two arrays of
    them. Either may instead change its arguments and return None. A `selection` or a
    `replacement` is called as `f(codes, fitness, k)`, and returns k places in `codes`.
    """
    return cast(F, marked(operator, "vectorised"))


def is_vectorised(operator: Callable[..., Any]) -> bool:
    return is_marked(operator, "vectorised")


def pick(plugin: Plugin, codes: Codes, fitness: Floats, count: int) -> Places:
    places = as_array(plugin(codes.copy(), fitness.copy(), count))
    if places.shape != (count,) or places.dtype.kind not in "iu":
        raise plugin.fault(
            f"must return {count} places in the population, as whole numbers, "
            f"not {places.dtype} values of shape {places.shape}"
        )
    if not 0 <= places.min() <= places.max() < len(codes):
        raise plugin.fault(f"returned a place outside 0 to {len(codes) - 1}")
    return places.astype(np.int64, copy=False)


def mate(plugin: Plugin, state: "State", rate: float, codes: Codes) -> None:
    """Cross each pair of neighbours with the chance `rate`."""
    pairs = len(codes) // 2
    places = _drawn(state, rate, pairs)
    sides = codes[0 : 2 * pairs : 2], codes[1::2]
    parents = sides[0][places].copy(), sides[1][places].copy()
    if not len(parents[0]):
        return
    children = plugin(*parents)
    children = parents if children is None else children
    if not isinstance(children, tuple | list | np.ndarray) or len(children) != 2:
        raise plugin.fault("must return two arrays of children, or None after changing both")
    sides[0][places] = _checked(plugin, state, children[0], parents[0])
    sides[1][places] = _checked(plugin, state, children[1], parents[1])


def mutate(plugin: Plugin, state: "State", rate: float, codes: Codes) -> None:
    """Mutate each code with the chance `rate`."""
    places = _drawn(state, rate, len(codes))
    if len(parents := codes[places].copy()):
        children = plugin(parents)
        codes[places] = _checked(plugin, state, parents if children is None else children, parents)


def _drawn(state: "State", rate: float, count: int) -> slice | Places:
    return slice(None) if rate == 1 else (state.problem.rng.random(count) < rate).nonzero()[0]


def _checked(plugin: Plugin, state: "State", children: Any, parents: Codes) -> Codes:
    try:
        codes = as_codes(children, state.problem.board)
    except InputError as error:
        raise plugin.fault(f"made an invalid code: {error}") from None
    if len(codes) != len(parents):
        raise plugin.fault(f"made {len(codes)} children from {len(parents)} parents")
    return codes
