"""Branch and bound. The cost of a set of secrets is the sum of weight times guesses over them."""

import numpy as np

from common.compiled.inner import is_set
from common.compiled.kernel import kernel
from common.compiled.threads import Flag
from common.strategies.optimal.counting_bound import (
    COUNTS,
    count_members,
    count_outsiders,
    following,
    weigh,
)
from common.strategies.optimal.memo import Memo, recall, remember
from common.strategies.optimal.parts import PART, next_part, recall_parts, split
from common.strategies.optimal.problem import IMPOSSIBLE, NO_GUESS, Indices, Problem
from common.strategies.optimal.symmetry import Symmetries, is_lowest, surviving


# Numba can cache a function that calls itself with its own argument types, but not two that call
# each other. So the whole recursion is in this one.
@kernel
def solve(
    problem: Problem,
    memo: Memo,
    stop: Flag,
    secrets: Indices,
    symmetries: Symmetries,
    depth: int,
    limit: int,
) -> tuple[int, int]:
    """The least cost of finding each of `secrets` within `depth` guesses, and its first guess.

    If that cost is `limit` or more, the answer may be a lower bound of at least `limit`, with
    `NO_GUESS`. Guesses are tried in an order that depends on the secrets alone and the first of
    the best is kept, so the memo never changes the choice. Setting `stop` voids the answer.
    """
    floor, choice = recall(memo, secrets, depth)
    if choice != NO_GUESS or floor >= limit:
        return floor, choice

    parts = np.empty(problem.win + 1, PART)
    members = np.empty((len(parts), len(secrets)), np.uint32)
    room = np.empty((3, problem.table.shape[1]), np.uint32)
    weight, unit, outside = weigh(problem, secrets, room)
    best, least, choice = limit, IMPOSSIBLE, NO_GUESS

    # First the guesses that may win at once. Often no other can beat them, whatever its parts.
    for outsiders in range(1 if problem.consistent else 2):
        if not outsiders:
            count_members(problem, secrets, room, stop)
        elif max(outside, floor) < best:
            count_outsiders(problem, secrets, room, stop)
        else:
            least = min(least, max(outside, floor))
            break

        counts = room[COUNTS, : len(problem.codes) if outsiders else len(secrets)]
        index = NO_GUESS
        for _ in range(len(counts)):
            index = following(counts, index)
            bound = max(weight + unit * counts[index], floor)
            if bound >= best or is_set(stop):
                least = min(least, bound)
                break
            guess = index if outsiders else problem.as_guess[secrets[index]]
            if not is_lowest(symmetries, problem.codes[guess]):
                continue

            cost = split(problem, secrets, guess, depth, parts, members)
            cost += recall_parts(memo, depth - 1, parts, members, best - cost)
            kept = surviving(symmetries, problem.codes[guess]) if cost < best else symmetries
            while cost < best and not is_set(stop):
                feedback, target = next_part(parts, best - cost)
                if feedback < 0:
                    best, choice = cost, guess
                    break
                part = parts[feedback]
                subset = members[feedback, : part["size"]]
                found, reply = solve(problem, memo, stop, subset, kept, depth - 1, target)
                cost += found - part["cost"]
                part["cost"], part["exact"] = found, reply != NO_GUESS
            least = min(least, cost)

    if not is_set(stop):
        remember(memo, secrets, depth, least, choice)
    return least, choice
