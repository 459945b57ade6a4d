"""The parts into which one guess splits a set of secrets, and what is known of their costs."""

import numpy as np

from common.compiled.inner import inner
from common.strategies.optimal.memo import Memo, recall
from common.strategies.optimal.problem import IMPOSSIBLE, NO_GUESS, Indices, Problem, Records

PART = np.dtype([("size", "i8"), ("cost", "i8"), ("exact", "?"), ("visits", "i4")], align=True)
"""`cost` is a lower bound until it is `exact`."""


@inner
def split(
    problem: Problem, secrets: Indices, guess: int, depth: int, parts: Records, members: Indices
) -> int:
    """Fill in `parts` and their `members`, a row each, and return the guess's counting bound."""
    for feedback in range(len(parts)):
        part = parts[feedback]
        part["size"], part["cost"], part["visits"] = 0, 0, 0
    total = 0
    for index in range(len(secrets)):
        secret = secrets[index]
        feedback = problem.table[secret, guess]
        part, weight = parts[feedback], problem.weights[secret]
        rank = np.uint32(part["size"])
        members[feedback, rank] = secret
        part["size"] += 1
        total += weight
        if feedback != problem.win:
            if problem.earliest[rank] >= depth:
                return IMPOSSIBLE
            part["cost"] += weight * problem.earliest[rank]
    for feedback in range(len(parts)):
        part = parts[feedback]
        if part["size"] == len(secrets) and feedback != problem.win:
            return IMPOSSIBLE  # The guess tells nothing.
        part["exact"] = part["size"] <= 2
        total += part["cost"]
    return total


@inner
def recall_parts(memo: Memo, depth: int, parts: Records, members: Indices, slack: int) -> int:
    """Raise the parts' costs to what is remembered. Return the rise, stopping at `slack`."""
    rise = 0
    for feedback in range(len(parts)):
        part = parts[feedback]
        if rise < slack and not part["exact"]:
            cost, guess = recall(memo, members[feedback, : part["size"]], depth)
            rise += max(0, cost - part["cost"])
            part["cost"], part["exact"] = max(cost, part["cost"]), guess != NO_GUESS
    return rise


@inner
def next_part(parts: Records, slack: int) -> tuple[int, int]:
    """The part to search next, or -1 if all are exact, and the cost at which to give it up.

    The guess fails once the costs of its parts have risen by `slack` in all. Proving a small rise
    is far cheaper than finding an exact cost, so the open parts take turns, smallest first, and
    each is asked only for its share. The last of a round is asked for all that is left.
    """
    bounded = slack < IMPOSSIBLE // 2
    chosen, earliest = -1, IMPOSSIBLE
    for feedback in range(len(parts)):
        part = parts[feedback]
        # With nothing to beat, begin with the largest: it is the likeliest to be impossible.
        turn = (part["visits"] << 32) + (part["size"] if bounded else -part["size"])
        if not part["exact"] and turn < earliest:
            chosen, earliest = feedback, turn
    if chosen < 0 or not bounded:
        return chosen, IMPOSSIBLE

    part, waiting = parts[chosen], 0
    for feedback in range(len(parts)):
        if not parts[feedback]["exact"] and parts[feedback]["visits"] == part["visits"]:
            waiting += parts[feedback]["size"]
    part["visits"] += 1
    return chosen, part["cost"] + slack - int(slack * (1 - part["size"] / waiting))
