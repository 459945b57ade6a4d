"""The compiled steps of the tabu search. An option is one choice for one variable."""

import numpy as np
from numpy.typing import NDArray

from common.compiled.arrays import empty, zeros
from common.compiled.kernel import kernel

Ints = NDArray[np.int32]

OPTION_BITS = 12
_LAST_OPTION = 2**OPTION_BITS - 1
_BARRED = 2**18  # A move's price is capped here, which leaves room for its option's number.


@kernel
def walk(
    gram: NDArray[np.int16],
    costs: Ints,
    pull: Ints,
    owners: NDArray[np.intp],
    starts: NDArray[np.uint16],
    held: NDArray[np.uint16],
    hashes: NDArray[np.int64],
    off: int,
    tenures: Ints,
) -> None:
    """Make the cheapest move that is not tabu, once for each of `tenures`, changing `held`.

    Variable `v` holds option `held[v]` of those from `starts[v]`; `owners` is the reverse map.
    `gram` has twice the inner products of the options' effects with each other, and `pull` with
    the residual. A move's price is its change in energy. `off` is a linear hash of the residual,
    to which each option adds its entry of `hashes`; the walk ends when it is zero.
    """
    options, variables = len(pull), len(held)
    stride = empty(options, np.int32)  # The part of a move's price that `pull` leaves out.
    own = empty(options, np.int32)
    held_pull = empty(options, np.int32)
    free_at = zeros(options, np.int32)
    for option in range(options):
        own[option] = gram[option, option] // 2 + costs[option]
    first, last = 0, variables
    for step in range(len(tenures)):
        if off == 0:
            return
        for variable in range(first, last):
            now = held[variable]
            for to in range(np.uint64(starts[variable]), np.uint64(starts[variable + 1])):
                stride[to] = own[to] + own[now] - 2 * costs[now] - gram[now, to]
                free_at[to] = max(free_at[to], step + 1)  # It moved last, so it rests a step.
            stride[now] = 64 * _BARRED
        for variable in range(variables):
            pulled = pull[held[variable]]
            for to in range(np.uint64(starts[variable]), np.uint64(starts[variable + 1])):
                held_pull[to] = pulled

        # One minimum finds the cheapest move and its option. The salt breaks ties.
        salt = np.int32((step * 2654435761 >> 8) & _LAST_OPTION)
        cheapest, clock = np.int32(2**31 - 1), np.int32(step)
        for option in range(options):
            price = np.int32(stride[option] + pull[option] - held_pull[option])
            price = np.int32(_BARRED) if free_at[option] > clock else price
            price = max(np.int32(-_BARRED), min(price, np.int32(_BARRED)))
            cheapest = min(cheapest, np.int32(price << OPTION_BITS | np.int32(option) ^ salt))
        if cheapest >> OPTION_BITS == _BARRED:
            last = first
            continue

        chosen = (cheapest ^ salt) & _LAST_OPTION
        first = owners[chosen]
        last, now = first + 1, held[first]
        for option in range(options):
            pull[option] += gram[chosen, option] - gram[now, option]
        off += hashes[chosen] - hashes[now]
        held[first], free_at[now] = chosen, step + tenures[step]
