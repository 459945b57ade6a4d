"""Lower bounds for the parts that each opening leaves, under weights that have no symmetry.

Such weights are the lightest one, spread evenly, plus a rest. The even share costs the same for all
openings of a pattern, so it is searched once. The rest costs at least its counting bound.
"""

import numpy as np

from common.compiled.inner import by_reference
from common.compiled.kernel import kernel
from common.strategies.optimal.parts import next_part, room_for_parts, split
from common.strategies.optimal.problem import IMPOSSIBLE, Costs, Indices, Problem, Records
from common.strategies.optimal.symmetry import is_lowest, symmetries_of


@kernel
def add_counts(rest: Problem, secrets: Indices, depth: int, floors: Costs) -> None:
    """Add the cost of the `rest` to `floors`, which has a row of parts for each opening.

    An opening that is impossible, or that a lower one stands for, gets an impossible part.
    """
    problem = by_reference(rest)
    symmetries = symmetries_of(problem, secrets)
    parts, members = room_for_parts(problem, secrets)
    for opening in range(len(floors)):
        cost = split(problem, secrets, opening, depth, problem.any_fan_outs, parts, members)
        if cost == IMPOSSIBLE or not is_lowest(problem, symmetries, opening, np.bool_(False)):
            floors[opening, 0] = IMPOSSIBLE
            continue
        for feedback in range(problem.win):
            floors[opening, feedback] += parts[feedback]["cost"]


@kernel
def part_to_search(parts: Records, slack: int) -> tuple[int, int, bool]:
    """`next_part`, for a caller that is not compiled."""
    return next_part(parts, slack)
