"""The positions of a bench: every turn but the first of seeded games that no contestant plays."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from common import Board, Deadline, History, Random, Sampling, Solver, play
from common.limits import MAX_SECONDS
from common.rules.codes import why_not_listable
from common.search.listing.arrangements import arrangements, why_not_arranged
from common.search.listing.multisets import all_multisets, could_fit
from common.search.listing.sieve import Sieve
from common.seeds import derive_seed
from runs.study.secrets import secrets_of

# Where the codes that fit cannot be listed, a Metropolis walk draws one nearly at random.
_WALKER = Sampling(
    search="walk", eligible=1, choose="random", max_evaluations=20_000_000, split="never"
)
# With more codes than this for each one sought, two samples too seldom meet to show anything.
_MOST_FOR_EVENNESS = 50


class Position(NamedTuple):
    """A history from the game with this seed. A search must find `goal` codes that fit it.

    `fitting` is how many do, if the board can be listed and they are few.
    """

    game: int
    history: History
    goal: int
    fitting: int | None


def why_no_positions(board: Board) -> str | None:
    if board.size == 1:
        return f"{board} has one code, so there is nothing to search for"
    return _player(board).why_not(board)


def positions_of(board: Board, seed: int, target: int, budget: int) -> Iterator[Position]:
    """Without end, game after game. The goal is `target` codes, or all that fit if fewer do."""
    for number, secret in enumerate(secrets_of(board, seed)):
        game_seed = derive_seed(seed, "neutral game", str(board), number)
        game = play(_player(board), board, secret, seed=game_seed, time_limit=MAX_SECONDS)
        multisets = None if why_not_arranged(board) else Sieve(all_multisets(board), could_fit)
        history = History(board)
        for row in game.history.rows[: game.guesses - game.history.won]:
            history, goal, fitting = history.add(*row), target, None
            if multisets and not why_not_listable(board):
                fitting = _count(multisets, history, _MOST_FOR_EVENNESS * target)
                goal = min(target, fitting or target)
            elif multisets and target > 1:
                goal = _count(multisets, history, target) or target
            elif target > 1:
                goal = _walked(history, game_seed, target, budget)
            yield Position(game_seed, history, goal, fitting)


def _player(board: Board) -> Solver:
    """It guesses any code that fits, so it favours no search."""
    return _WALKER if why_not_arranged(board) else Random()


def _count(multisets: Sieve, history: History, most: int) -> int | None:
    """How many codes fit, or None if more than `most` do."""
    count = 0
    for codes in arrangements(history, multisets.codes[multisets.left_by(history, Deadline())]):
        if (count := count + len(codes)) > most:
            return None
    return count


def _walked(history: History, seed: int, target: int, budget: int) -> int:
    """How many codes are known to fit after a walk, up to `target`. The secret always does."""
    rng = np.random.default_rng([seed, len(history)])
    return max(1, len(_WALKER.until(target, budget).search_alone(history, rng, Deadline()).codes))
