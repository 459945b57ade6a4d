"""Finding the one or two wrong rows of a long history, by deciding it without blocks of rows.

A model in which any row may be wrong propagates poorly. The history less a few rows is an ordinary
one, and usually quick to refute.
"""

from collections.abc import Callable
from functools import cache
from itertools import combinations_with_replacement, product

from common import Code, History
from csp.explain.closest import Closest

_BLOCKS = 8  # At first an eighth of the rows is left out. More would make each check harder.


def locate_slips(
    history: History, slips: int, find: Callable[[History], Code | None], closest: Closest
) -> None:
    """Add to `closest` a code for each set of `slips` rows without which `history` has one."""
    numbers = range(1, len(history) + 1)
    length = max(1, len(numbers) // (_BLOCKS * slips))
    blocks = [numbers[start : start + length] for start in range(0, len(numbers), length)]
    # Each case places every wrong row in a block.
    cases = list(combinations_with_replacement(blocks, slips))
    seen: set[frozenset[range]] = set()

    @cache
    def fits_without(dropped: frozenset[int]) -> bool:
        rows = tuple(row for number, row in enumerate(history.rows, 1) if number not in dropped)
        if code := find(History(history.board, rows)):
            closest.add(code)
        return code is not None

    while cases:
        # A block's two halves leave out the same rows as the block, but are another case.
        if frozenset(case := cases.pop()) in seen:
            continue
        seen.add(frozenset(case))
        dropped = frozenset().union(*case)
        if fits_without(dropped) and len(dropped) > slips:
            cases += product(*map(_halves, case))


def _halves(block: range) -> list[range]:
    middle = len(block) // 2
    return [block[:middle], block[middle:]] if middle else [block]
