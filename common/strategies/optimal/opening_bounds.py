"""Lower bounds for the parts that each opening leaves, under weights that have no symmetry.

Such weights are the lightest one, spread evenly, plus a rest. The even share costs the same for all
openings of a pattern, so it is searched once. The rest costs at least its counting bound.
"""

import numpy as np

from common.compiled.kernel import kernel
from common.strategies.optimal.parts import PART, next_part, split
from common.strategies.optimal.problem import IMPOSSIBLE, Costs, Indices, Problem, Records
from common.strategies.optimal.symmetry import Symmetries, is_lowest


@kernel
def add_counts(
    rest: Problem, secrets: Indices, symmetries: Symmetries, depth: int, floors: Costs
) -> None:
    """Add the cost of the `rest` to `floors`, which has a row of parts for each opening.

    An opening that is impossible, or that a lower one stands for, gets an impossible part.
    """
    parts = np.empty(rest.win + 1, PART)
    members = np.empty((len(parts), len(secrets)), np.uint32)
    for opening in range(len(rest.codes)):
        needed = is_lowest(symmetries, rest.codes[opening])
        if not needed or split(rest, secrets, opening, depth, parts, members) == IMPOSSIBLE:
            floors[opening, 0] = IMPOSSIBLE
            continue
        for feedback in range(rest.win):
            floors[opening, feedback] += parts[feedback]["cost"]


@kernel
def part_to_search(parts: Records, slack: int) -> tuple[int, int]:
    """`next_part`, for a caller that is not compiled."""
    return next_part(parts, slack)
