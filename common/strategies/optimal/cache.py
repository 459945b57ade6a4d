"""The searches that the games of one process share."""

from functools import cache, partial
from itertools import count
from typing import NamedTuple

import numpy as np

from common.deadline import Deadline
from common.errors import Contradiction, InputError
from common.game.weights import Weights
from common.limits import MAX_OPTIMAL_TABLE
from common.rules.board import Board, about
from common.rules.codes import all_codes, consistent_codes
from common.rules.history import History
from common.rules.scorer import Code
from common.strategies.optimal.integer_weights import whole_weights
from common.strategies.optimal.search import Search
from common.strategies.optimal.workload import family_count

_QUICK_TO_POSE = 2**27  # Codes times families.
_SEARCHES_KEPT = 2


class _Kept(NamedTuple):
    root: History
    rules: tuple[Board, Weights | None, bool]
    search: Search


_latest: list[_Kept] = []
_worst_cases: dict[tuple[Board, bool, Code | None], int] = {}


def search_for(
    history: History, weights: Weights | None, consistent: bool, deadline: Deadline
) -> Search:
    """A search that can play on from `history`: one of the latest, or else a new one."""
    board = history.board
    rules = board, weights, consistent
    for kept in _latest[:]:
        if kept.rules == rules and kept.root.rows == history.rows[: len(kept.root)]:
            break
    else:
        root = _root(history)
        real = weights.of(all_codes(board), board) if weights else np.ones(board.size)
        kept = _Kept(root, rules, Search(root, whole_weights(real), consistent, deadline))
    _latest[:] = [kept, *(other for other in _latest if other is not kept)][:_SEARCHES_KEPT]
    return kept.search


def least_worst_case(
    board: Board, consistent: bool, opening: Code | None, deadline: Deadline
) -> int:
    """The fewest guesses within which some strategy finds every secret."""
    if (rules := (board, consistent, opening)) not in _worst_cases:
        # Where nothing has weight, the first strategy that keeps to the bound is the best.
        search = Search(History(board), np.zeros(board.size, np.int64), consistent, deadline)
        play = partial(search.cost_of, opening) if opening else search.best
        _worst_cases[rules] = next(d for d in count(1) if play(search.start, d, deadline))
    return _worst_cases[rules]


@cache
def warm_up(weighted: bool) -> None:
    search = Search(History(Board(1, 2)), np.array([1, 1 + weighted]), False, Deadline())
    search.best(search.start, 2, Deadline())


def _root(history: History) -> History:
    """The empty board, which serves every game, unless its tables would take long to fill."""
    board = history.board
    families = family_count(board)
    if board.size * families <= _QUICK_TO_POSE:
        return History(board)
    codes = consistent_codes(history)
    if not len(codes):
        raise Contradiction
    if min(len(codes), families) * families > MAX_OPTIMAL_TABLE:
        raise InputError(
            f"{about(len(codes))} codes fit, and on {board} memory allows the optimum among at "
            f"most {MAX_OPTIMAL_TABLE // families:,}; use another solver for this guess"
        )
    return history
