"""A strategy as a flat array of turns in any order, in which subtrees are easy to exchange.

Sets of secrets at one depth never overlap, so its depth and its lowest secret name a turn.
"""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from common.rules.board import Board
from common.rules.codes import Codes
from common.strategies.lookahead.catalogue import Sets, catalogue_of, whole_board
from common.strategies.trees.levels import Advance, LevelPlayer, Table
from common.strategies.trees.result import Tree
from common.strategies.trees.splitting import split

Turns = NDArray[Any]
"""Records with a `depth`, a `lowest` secret, a `size` and a `guess`. The sizes sum to the total."""


def as_turns(depth: ArrayLike, lowest: ArrayLike, size: ArrayLike, guesses: Codes) -> Turns:
    fields = [("depth", "i4"), ("lowest", "i4"), ("size", "i4"), ("guess", "i2", guesses.shape[1:])]
    turns = np.empty(len(guesses), fields)
    turns["depth"], turns["lowest"], turns["size"], turns["guess"] = depth, lowest, size, guesses
    return turns


def flatten(tree: Tree) -> Turns:
    catalogue, levels = catalogue_of(tree.board), []
    sets = whole_board(catalogue)
    for depth, level in enumerate(tree.levels):
        levels.append(as_turns(depth, sets.secrets[sets.starts[:-1]], level.secrets, level.guesses))
        sets = split(catalogue, sets, level.guesses).sets
    return np.concatenate(levels)


def replaying(turns: Turns, board: Board) -> LevelPlayer:
    """Looks each guess up in `turns`."""
    names = turns["depth"].astype(np.int64) * board.size + turns["lowest"]
    order = names.argsort()
    names = names[order]

    def play(sets: Sets, parents: Table, feedback: Table, advance: Advance) -> Codes:
        wanted = sets.played.shape[1] * board.size + sets.secrets[sets.starts[:-1]].astype(np.int64)
        return np.ascontiguousarray(turns["guess"][order[names.searchsorted(wanted)]])

    return play
