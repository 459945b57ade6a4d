"""What counting alone proves about every strategy."""

import math

from common.rules.board import Board


def lower_bound(board: Board) -> float:
    """A mean number of guesses, over all secrets, that no strategy can beat.

    If a miss can draw k feedbacks, at most k**(d - 1) secrets are found with guess d.
    """
    secrets, k = board.size, losing_feedbacks(board)
    if k <= 1:
        return (secrets + 1) / 2

    def found_within(guesses: int) -> int:
        return int(k**guesses - 1) // (k - 1)

    depth = max(1, int(math.log(secrets, k)))
    while found_within(depth) < secrets:
        depth += 1
    # Each guess is paid for by the secrets not found before it; the series has a closed form.
    saved = (found_within(depth) - depth) // (k - 1)
    return (depth * secrets - saved) / secrets


def losing_feedbacks(board: Board) -> int:
    """An upper bound on the number of feedbacks, other than the win, that a guess can draw."""
    pegs = board.pegs
    # Without repeats, a guess and a secret must share colours when there are too few to go round.
    least_shared = 0 if board.guesses_may_repeat else max(0, 2 * pegs - board.colours)
    if not board.whites:
        return pegs - (least_shared == pegs)
    # With t shared pegs, 0 to t are black. Drop the win, and one white with the rest black.
    return sum(range(least_shared + 1, pegs + 2)) - 2
