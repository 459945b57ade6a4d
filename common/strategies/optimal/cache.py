"""The searches that the games of one process share."""

from functools import cache
from typing import NamedTuple

import numpy as np

from common.deadline import Deadline
from common.errors import Contradiction, InputError
from common.game.weights import Weights
from common.limits import MAX_OPTIMAL_TABLE
from common.rules.board import Board, about
from common.rules.codes import all_codes, consistent_codes
from common.rules.history import History
from common.strategies.optimal.integer_weights import whole_weights
from common.strategies.optimal.search import Search

_QUICK_TABLE = 2**27
_SEARCHES_KEPT = 2


class _Kept(NamedTuple):
    root: History
    rules: tuple[Board, Weights | None, bool]
    search: Search


_latest: list[_Kept] = []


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


@cache
def warm_up(weighted: bool) -> None:
    search = Search(History(Board(1, 2)), np.array([1, 1 + weighted]), False, Deadline())
    search.guesses_taken(2, Deadline())


def _root(history: History) -> History:
    """The empty board, which serves every game, unless its table would take long to fill."""
    board = history.board
    if board.size**2 <= _QUICK_TABLE:
        return History(board)
    codes = consistent_codes(history)
    if not len(codes):
        raise Contradiction
    if len(codes) * board.size > MAX_OPTIMAL_TABLE:
        raise InputError(
            f"{about(len(codes))} codes fit, and on {board} memory allows the optimum among at "
            f"most {MAX_OPTIMAL_TABLE // board.size:,}; use another solver for this guess"
        )
    return history
