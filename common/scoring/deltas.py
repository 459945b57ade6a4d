"""Delta evaluation: a code's errors on the rows of a history, as sums of table entries.

Black, and black plus white, are both sums over facts about a code: "peg p is colour c" and "there
are more than j of colour c". An entry holds one fact's effect on each score, a score to a lane.
A swap or a recolouring trades two facts for two others, so four entries update every score.

A table is indexed by block of lanes, entry and lane. Entry `p * (colours + 1) + c` is the fact
about peg p, and with p = pegs + j the one about more than j. Entry 0 is all zero. After the facts
comes the entry at which sums start.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from common.compiled.memory import VECTOR_BYTES, aligned_zeros
from common.limits import MAX_DELTAS, MAX_TUNED_CELLS, MAX_TUNED_PEGS
from common.rules.board import Board
from common.rules.codes import Codes, rule_weights, to_array
from common.rules.history import History
from common.rules.rule import Rule
from common.rules.scorer import Code

Deltas = NDArray[np.int16]

LANES = VECTOR_BYTES // 2

# The errors of a block of lanes are summed in 16 bits, and a walk draws a colour from 16 bits.
_MOST_PEGS = _MOST_COLOURS = 1000
_MOST_RULE_ERROR = 2000


def why_no_deltas(board: Board) -> str | None:
    """Why the scores of `board` do not fit such tables, or None if they do."""
    if board.pegs <= MAX_TUNED_PEGS and board.pegs * board.colours <= MAX_TUNED_CELLS:
        return None
    return (
        f"{board} is over the limit for walks and guesses-left: "
        f"{MAX_TUNED_PEGS} pegs, and {MAX_TUNED_CELLS:,} pegs x colours; halving plays any board"
    )


def most_lanes(board: Board) -> int:
    return MAX_DELTAS // (2 * board.pegs * (board.colours + 1))


def has_error_deltas(history: History) -> bool:
    """Whether `error_deltas` is exact: every row and rule has its lanes, and no sum overflows."""
    board, rules = history.board, history.rules
    lanes = 2 * len(history) + len(rules)
    small = board.pegs <= _MOST_PEGS and board.colours <= _MOST_COLOURS
    return small and lanes <= most_lanes(board) and _rules_with_lanes(history) == list(rules)


class ErrorDeltas(NamedTuple):
    """A `table` whose lanes sum to errors. A swap changes only its first `order_blocks`."""

    table: Deltas
    order_blocks: int


def error_deltas(history: History, counts_weight: int) -> ErrorDeltas:
    """Lanes for each rule, and for each row's black and black plus white."""
    board, rules = history.board, _rules_with_lanes(history)
    # Beyond the limit the latest rows guide the walk; its finds are checked against them all.
    rows = history.rows[-((most_lanes(board) - len(rules)) // 2) :]
    # Each lane has a guess, the weights of its blacks and of its black plus white, and a start.
    of_order: list[tuple[Code, int, int, int]] = [((1,) * board.pegs, 0, 0, 0)] * len(rules)
    of_counts: list[tuple[Code, int, int, int]] = []
    for guess, black, white in rows:
        if black is not None:
            (of_order if len(set(guess)) > 1 else of_counts).append((guess, 1, 0, -black))
        if white is not None and black is not None:
            of_counts.append((guess, 0, counts_weight, -counts_weight * (black + white)))
        elif white is not None:
            of_order.append((guess, -counts_weight, counts_weight, -counts_weight * white))
    lanes = of_order + of_counts
    weights = np.array([lane[1:] for lane in lanes], dtype=np.int64).reshape(-1, 3)
    table = _deltas(to_array((lane[0] for lane in lanes), board), board, *weights.T)
    for place, rule in enumerate(rules):
        _weigh_rule(table[place // LANES, :, place % LANES], rule, board)
    return ErrorDeltas(table, -(-len(of_order) // LANES))


def _rules_with_lanes(history: History) -> list[Rule]:
    def small(rule: Rule) -> bool:
        heaviest = max(weight for _, weight in rule.weights)
        return max(rule.least, heaviest * history.board.pegs) <= _MOST_RULE_ERROR

    rules = [r for r in history.rules if small(r) and (r.least == r.most or len(r.weights) == 1)]
    return rules[: most_lanes(history.board) // 2]


def _weigh_rule(lane: Deltas, rule: Rule, board: Board) -> None:
    """Fill a lane so that it sums to the amount by which a code misses the rule's bounds."""
    facts = np.zeros((2, board.pegs, board.colours + 1), dtype=np.int16)
    on_peg, more_than = facts[:, :, 1:]
    if rule.least == rule.most:
        on_peg[slice(None) if rule.peg is None else rule.peg - 1] = rule_weights(rule, board)
    else:  # It bounds a count: each peg up to the least mends it, and each past the most breaks it.
        [(colour, _)] = rule.weights
        more_than[: rule.least, colour - 1] = more_than[rule.most :, colour - 1] = 1
    lane[: facts.size], lane[-1] = facts.ravel(), -rule.least


def _deltas(
    codes: Codes, board: Board, per_black: ArrayLike, per_shared: ArrayLike, start: ArrayLike
) -> Deltas:
    pegs, width = np.arange(board.pegs)[:, None], board.colours + 1
    block, lane = np.divmod(np.arange(len(codes)), LANES)
    blocks = max(1, -(-len(codes) // LANES))
    table = aligned_zeros((blocks, 2 * board.pegs * width + 1, LANES), np.int16)
    table[block, pegs * width + codes.T, lane] = per_black
    ordered = np.sort(codes).T
    run_starts = np.maximum.accumulate(pegs * (np.diff(ordered, axis=0, prepend=0) > 0))
    table[block, (board.pegs + pegs - run_starts) * width + ordered, lane] = per_shared
    table[block, -1, lane] = start
    return table
