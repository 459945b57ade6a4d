"""The first guess."""

from common.rules.board import Board
from common.rules.scorer import Code


def paired_opening(board: Board) -> Code:
    """A colour for every two pegs and one more, shared evenly: 1123, 11223, 112234, and so on."""
    colours = min(board.colours, board.pegs // 2 + 1 if board.repeats else board.pegs)
    return tuple(sorted(peg % colours + 1 for peg in range(board.pegs)))
