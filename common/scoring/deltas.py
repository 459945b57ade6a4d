"""Delta evaluation: a code's scores against many others, as sums of table entries.

Black, and black plus white, are both sums over facts about a code: "peg p is colour c" and "there
are more than j of colour c". An entry holds one fact's effect on each score, a score to a lane.
A swap or a recolouring trades two facts for two others, so four entries update every score.

A table is indexed by block of lanes, entry and lane. Entry `p * (colours + 1) + c` is the fact
about peg p, and with p = pegs + j the one about more than j. Entry 0 is all zero. After the facts
comes the entry at which sums start, then two to work in.
"""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from common.compiled.memory import VECTOR_BYTES, aligned_zeros
from common.limits import MAX_DELTAS, MAX_TUNED_CELLS, MAX_TUNED_PEGS
from common.rules.board import Board
from common.rules.codes import Codes, rule_weights, to_array
from common.rules.history import History
from common.rules.rule import Rule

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


def error_deltas(history: History, counts_weight: int) -> Deltas:
    """Sums to a code's errors: lanes for each row's black and black plus white, and each rule."""
    board, rules = history.board, _rules_with_lanes(history)
    # Beyond the limit the latest rows guide the walk; its finds are checked against them all.
    rows = history.rows[-((most_lanes(board) - len(rules)) // 2) :]
    lanes = []
    for _, black, white in rows:
        weight = 0 if white is None else counts_weight
        if black is None:  # The second lane is the white count alone.
            lanes += [(0, 0, 0), (-weight, weight, -weight * (white or 0))]
        else:
            lanes += [(1, 0, -black), (0, weight, -weight * (black + (white or 0)))]
    guesses = to_array((row.guess for row in rows), board).repeat(2, axis=0)
    per_black, per_shared, start = np.array(lanes, dtype=np.int64).reshape(-1, 3).T
    table = _deltas(guesses, board, per_black, per_shared, start, spare_lanes=len(rules))
    for place, rule in enumerate(rules, len(lanes)):
        _weigh_rule(table[place // LANES, :, place % LANES], rule, board)
    return table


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
    lane[: facts.size], lane[-3] = facts.ravel(), -rule.least


def feedback_deltas(codes: Codes, board: Board) -> Deltas:
    """Sums to a guess's `black * (pegs + 1) + white` against each of `codes`."""
    return _deltas(codes, board, board.pegs + (not board.whites), board.whites, 0)


def _deltas(
    codes: Codes,
    board: Board,
    per_black: ArrayLike,
    per_shared: ArrayLike,
    start: ArrayLike,
    spare_lanes: int = 0,
) -> Deltas:
    pegs, width = np.arange(board.pegs)[:, None], board.colours + 1
    block, lane = np.divmod(np.arange(len(codes)), LANES)
    blocks = max(1, -(-(len(codes) + spare_lanes) // LANES))
    table = aligned_zeros((blocks, 2 * board.pegs * width + 3, LANES), np.int16)
    table[block, pegs * width + codes.T, lane] = per_black
    ordered = np.sort(codes).T
    run_starts = np.maximum.accumulate(pegs * (np.diff(ordered, axis=0, prepend=0) > 0))
    table[block, (board.pegs + pegs - run_starts) * width + ordered, lane] = per_shared
    table[block, -3, lane] = start
    return table
