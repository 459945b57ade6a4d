"""Branch and bound. The cost of a set of secrets is the sum of weight times guesses over them."""

from typing import NamedTuple

from common.compiled.inner import allocating, by_reference, int64, is_set
from common.compiled.kernel import kernel
from common.compiled.threads import Flag
from common.strategies.optimal.candidates import candidates_for, next_guess
from common.strategies.optimal.memo import Memo, recall, remember
from common.strategies.optimal.parts import next_part, raise_parts, room_for_parts, split
from common.strategies.optimal.problem import IMPOSSIBLE, NO_GUESS, Indices, Problem
from common.strategies.optimal.shortcut import shortcut
from common.strategies.optimal.symmetry import symmetries_of


class Scope(NamedTuple):
    """The first guesses to try: none for a `glance`, or else one of so many equal `shares`."""

    glance: bool = False
    share: int = 0
    shares: int = 1


# Numba can cache a function that calls itself with its own argument types, but not two that call
# each other. So the whole recursion is in this one.
@allocating
def branch(
    problem: Problem, memo: Memo, stop: Flag, secrets: Indices, depth: int, limit: int, scope: Scope
) -> tuple[int, int]:
    """The least cost of finding each of `secrets` within `depth` guesses, and its first guess.

    If that cost is `limit` or more, the answer may be a lower bound of at least `limit`, with
    `NO_GUESS`. A glance settles for the lowest counting bound of any guess. Guesses are tried in
    an order that depends on the secrets alone and the first of the best is kept, so the memo never
    changes the choice. Setting `stop` voids the answer.
    """
    floor, choice = shortcut(problem, secrets, depth)
    if choice == NO_GUESS and floor < limit and scope.shares == 1:
        known, choice = recall(memo, secrets, depth)
        floor = max(floor, known)
    if choice != NO_GUESS or floor >= limit:
        return floor, choice

    candidates = candidates_for(problem, secrets, depth)
    symmetries = symmetries_of(problem, secrets)
    parts, members = room_for_parts(problem, secrets)
    best, least = limit, IMPOSSIBLE
    while best > floor and not is_set(stop):
        bound, guess = next_guess(problem, candidates, symmetries, best)
        if guess == NO_GUESS or scope.glance:
            least = min(least, bound)
            break
        if guess % scope.shares != scope.share:
            continue
        cost = split(problem, secrets, guess, depth, candidates.fan_outs, parts, members)
        cost += raise_parts(problem, memo, depth - 1, parts, members, best - cost)
        while cost < best and not is_set(stop):
            feedback, target, glance = next_part(parts, best - cost)
            if feedback < 0:
                best, choice = cost, guess
                break
            part = parts[feedback]
            subset = members[feedback, : part["size"]]
            whole = Scope(glance, int64(0), int64(1))
            found, reply = branch(problem, memo, stop, subset, depth - 1, target, whole)
            cost += max(0, found - part["cost"])
            part["cost"], part["exact"] = max(found, part["cost"]), reply != NO_GUESS
        least = min(least, cost)

    least = max(least, floor)
    if scope.shares == 1 and not is_set(stop):
        remember(memo, secrets, depth, least, choice)
    return least, choice


@kernel
def solve(
    problem: Problem, memo: Memo, stop: Flag, secrets: Indices, depth: int, limit: int, scope: Scope
) -> tuple[int, int]:
    """`branch`, for a caller that is not compiled."""
    return branch(by_reference(problem), memo, stop, secrets, depth, limit, scope)
