"""The evaluations that a turn may take. They are counted, not timed, so that games repeat."""

from typing import NamedTuple, Self

from common.rules.board import Board

# The published GA spends 100 generations of 150 codes on an eligible set of 60.
_FOR_EACH_ELIGIBLE_CODE = 250
# So many random draws for each code of the board would almost surely have met every one.
_FOR_EACH_CODE = 20


class Budget(NamedTuple):
    """A search goes on for longer while it has found nothing, since the game is then at stake."""

    until_found: int
    once_found: int

    @classmethod
    def usual(cls, board: Board, eligible: int, max_evaluations: int | None) -> Self:
        if max_evaluations:
            return cls(max_evaluations, max_evaluations)
        enough = min(_FOR_EACH_ELIGIBLE_CODE * eligible, _FOR_EACH_CODE * board.size)
        return cls(patience(board), enough)


def patience(board: Board) -> int:
    """The evaluations after which a search that has found nothing concludes that nothing fits."""
    blind, guided = 100_000 + _FOR_EACH_CODE * board.size, 2000 * (board.pegs * board.colours) ** 2
    return min(blind, guided)
