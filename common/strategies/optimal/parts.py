"""The parts into which one guess splits a set of secrets, and what is known of their costs."""

import numpy as np

from common.compiled.arrays import empty
from common.compiled.inner import allocating, inner, int64
from common.compiled.vectors import popcount
from common.strategies.optimal.fan_out import fan_out, least_cost
from common.strategies.optimal.memo import Memo, recall
from common.strategies.optimal.problem import (
    IMPOSSIBLE,
    NO_GUESS,
    Bytes,
    Indices,
    Problem,
    Records,
)

PART = np.dtype([("size", "u4"), ("visits", "i2"), ("exact", "?"), ("cost", "i8")], align=True)
"""`cost` is a lower bound until it is `exact`."""

# A part's size, against the most parts that a guess can make. Smaller parts are seldom raised.
_WORTH_A_FAN_OUT = 0.4
_WORTH_A_GLANCE = 2


@allocating
def room_for_parts(problem: Problem, secrets: Indices) -> tuple[Records, Indices]:
    """A part for each feedback, and a row for its members."""
    return empty(problem.win + 1, PART), empty((problem.win + 1, len(secrets)), np.uint32)


@inner
def feedback_of(problem: Problem, secret: int, guess: int) -> np.uint32:
    """The number of a feedback. A peg that differs carries into its field's spare bit."""
    differences = (problem.secret_packed[secret] ^ problem.packed[guess]) + problem.field_bits
    black = problem.pegs - popcount(differences & problem.spare_bits)
    shared = problem.shared[problem.multiset_of[secret], problem.family_of[guess]]
    return np.uint32(problem.no_black[shared] + black)


@inner
def split(
    problem: Problem,
    secrets: Indices,
    guess: int,
    depth: int,
    fan_outs: Bytes,
    parts: Records,
    members: Indices,
) -> int:
    """Fill in `parts` and their `members`, a row each, and return the guess's counting bound.

    `fan_outs` has those of the groups, in a row for each family.
    """
    for feedback in range(len(parts)):
        part = parts[feedback]
        part["size"], part["cost"], part["visits"], part["exact"] = 0, 0, 0, True
    total, family = 0, problem.family_of[guess]
    for rank in range(len(secrets)):
        secret = secrets[rank]
        drawn = feedback_of(problem, secret, guess)
        members[drawn, parts[drawn]["size"]] = secret
        parts[drawn]["size"] += 1
        total += problem.weights[secret]
    for feedback in range(problem.win):
        part = parts[feedback]
        if part["size"]:
            subset = members[feedback, : part["size"]]
            most = fan_outs[family, problem.shared[problem.multiset_of[subset[0]], family]]
            part["cost"] = least_cost(problem, subset, depth - 1, int64(most))
            if part["cost"] == IMPOSSIBLE or len(subset) == len(secrets):
                return IMPOSSIBLE  # Too many are left, or the guess tells nothing.
            part["exact"] = len(subset) <= 2
            total += part["cost"]
    return total


@inner
def raise_parts(
    problem: Problem, memo: Memo, depth: int, parts: Records, members: Indices, slack: int
) -> int:
    """Raise the parts' costs without a search, and return the rise, stopping at `slack`.

    The fan-outs of the largest parts refute most guesses, and are quicker than the memo.
    """
    rise, below, branches = 0, IMPOSSIBLE, problem.branches
    while rise < slack < IMPOSSIBLE // 2 and problem.families > 1:
        below = _largest_below(parts, below)
        feedback, size = below & 0xFFFF, below >> 16
        if size < max(3, _WORTH_A_FAN_OUT * branches):
            break
        subset = members[feedback, :size]
        cost = least_cost(problem, subset, depth, fan_out(problem, subset))
        rise += max(0, cost - parts[feedback]["cost"])
        parts[feedback]["cost"] = max(cost, parts[feedback]["cost"])
    for feedback in range(len(parts) if rise < slack else 0):
        part = parts[feedback]
        if rise < slack and not part["exact"]:
            cost, guess = recall(memo, members[feedback, : part["size"]], depth)
            rise += max(0, cost - part["cost"])
            part["cost"], part["exact"] = max(cost, part["cost"]), guess != NO_GUESS
            part["visits"] = cost > 0 or part["size"] <= _WORTH_A_GLANCE * branches
    return rise


@inner
def _largest_below(parts: Records, below: int) -> int:
    """A part's size above its feedback's 16 bits: the largest such number under `below`."""
    largest = 0
    for feedback in range(len(parts)):
        rank = int64(parts[feedback]["size"]) << 16 | feedback
        largest = max(largest, rank if rank < below else 0)
    return largest


@inner
def next_part(parts: Records, slack: int) -> tuple[int, int, bool]:
    """The part to search next, or -1 if all are exact; the cost at which to give it up; and whether
    to glance at it only.

    The guess fails once the costs of its parts have risen by `slack` in all. The first visit to a
    large part is a glance, largest first. After that, proving a small rise is far cheaper than
    finding an exact cost, so the open parts take turns, smallest first, and each is asked only for
    its share. The last of a round is asked for all that is left.
    """
    bounded = slack < IMPOSSIBLE // 2
    chosen, earliest = -1, IMPOSSIBLE
    for feedback in range(len(parts)):
        part = parts[feedback]
        # With nothing to beat, begin with the largest: it is the likeliest to be impossible.
        size = int64(part["size"])
        turn = (int64(part["visits"]) << 32) + (size if bounded and part["visits"] else -size)
        if not part["exact"] and turn < earliest:
            chosen, earliest = feedback, turn
    if chosen < 0 or not bounded:
        return chosen, IMPOSSIBLE, False

    part, waiting = parts[chosen], 0
    for feedback in range(len(parts)):
        if not parts[feedback]["exact"] and parts[feedback]["visits"] == part["visits"]:
            waiting += parts[feedback]["size"]
    part["visits"] += 1
    if part["visits"] == 1:
        return chosen, part["cost"] + slack, True
    share = part["size"] / waiting
    return chosen, part["cost"] + slack - int(slack * (1 - share)), False
