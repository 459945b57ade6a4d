"""How much work and memory a lookahead needs.

Work is counted in the pairs of codes that a plain search would score. The real search skips most.
"""

from common.limits import MAX_LOOKAHEAD_BYTES, MAX_MOVE_SCORINGS, MAX_TREE_SCORINGS
from common.rules.board import Board, about
from common.rules.codes import consistent_codes, why_not_listable
from common.rules.history import History
from common.strategies.bounds import losing_feedbacks

SHRINKAGE = 5
"""A good guess cuts the largest set of secrets to about a fifth."""

_INSTEAD = "ga-tuned or knuth-sampled"

_REFUTATION_GAIN = 15  # Refuting guesses makes minimax about this many times quicker.


def is_quick(board: Board) -> bool:
    """Whether every lookahead plays `board`, and so whether Knuth's hints take about a second."""
    return _move_scorings(board, any_guess=True) <= MAX_MOVE_SCORINGS


def why_not_move(history: History, minimax: bool, any_guess: bool, force: bool) -> str | None:
    board = history.board
    # Refutation needs most parts to have few black pegs, and most guesses to be poor.
    refutable = minimax and any_guess and board.repeats and board.colours >= board.pegs
    most = MAX_MOVE_SCORINGS * (_REFUTATION_GAIN if refutable and board.whites else 1)
    scorings = _move_scorings(board, any_guess)
    too_large = why_not_listable(board) or _bytes(board) > MAX_LOOKAHEAD_BYTES
    if (history.rules or (history.rows and scorings > most)) and not (too_large or force):
        secrets = len(consistent_codes(history))
        scorings = secrets * (board.size if any_guess else secrets)
    work = f"a move on {board} would score about {about(scorings)} pairs of codes"
    if too_large:
        return f"{work}, and its {about(board.size)} codes do not fit in memory; use {_INSTEAD}"
    if scorings > most and not force:
        return f"{work}; use {_INSTEAD}, or add the solver option force=true"
    return None


def why_not_tree(board: Board, any_guess: bool, force: bool) -> str | None:
    # Each level weighs the guesses against every secret.
    scorings = _pairs(board, any_guess) * (board.pegs + rows_for_colours(board))
    if scorings > MAX_TREE_SCORINGS and not force:
        return (
            f"the tree of {board} would score about {about(scorings)} pairs of codes; use compare "
            "on a sample of games, which ga-tuned can play, or add the solver option force=true"
        )
    return None


def rows_for_colours(board: Board) -> int:
    """The rows that it takes to try every colour. With few pegs or no whites, most of a game."""
    return board.colours // (board.pegs if board.whites else 1)


def _move_scorings(board: Board, any_guess: bool) -> int:
    """The opening is cheap by symmetry. The next move weighs the guesses against one part."""
    return _pairs(board, any_guess) // max(1, losing_feedbacks(board) // 2)


def _pairs(board: Board, any_guess: bool) -> int:
    return board.size**2 // (1 if any_guess else SHRINKAGE)


def _bytes(board: Board) -> int:
    """The catalogue while it is being sorted, and a search's two bitsets a peg and colour."""
    return board.size * (40 + 8 * board.pegs + board.pegs * board.colours // 4)
