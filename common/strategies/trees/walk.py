"""The walk: choose a guess for every set of secrets in a level, then split them all."""

import math
import time
from collections.abc import Callable
from functools import partial

import numpy as np

from common.cores import usable_cores
from common.deadline import Deadline
from common.errors import InputError
from common.game.loop import default_max_guesses
from common.game.solver import Solver, refusal
from common.limits import MAX_TREE_SECRETS
from common.notation import format_code
from common.rules.board import Board, about
from common.rules.codes import why_not_listable
from common.strategies.lookahead.catalogue import catalogue_of, whole_board
from common.strategies.lookahead.solver import Lookahead
from common.strategies.lookahead.workload import SHRINKAGE, rows_for_colours, why_not_tree
from common.strategies.trees.levels import level_player
from common.strategies.trees.result import Level, Tree
from common.strategies.trees.splitting import split


def tree(
    solver: Solver,
    board: Board,
    *,
    jobs: int | None = None,
    time_limit: float | None = None,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> Tree:
    """Play `solver` against every secret, deciding each turn once.

    The lookaheads use `jobs` cores, by default all. `progress` is called with an estimate of the
    work done, in secrets, and the number of secrets.
    """
    jobs = usable_cores(jobs)
    Deadline(time_limit)  # Refuses a bad limit before any compilation.
    if reason := _why_not(solver, board):
        raise InputError(reason)
    solver.warm_up_for(board)
    deadline, started = Deadline(time_limit), time.perf_counter()
    catalogue, play = catalogue_of(board), level_player(solver, board, deadline, jobs)

    def report(before: float, step: float, secrets: int) -> None:
        progress(int(before + step * secrets), board.size)

    levels: list[Level] = []
    sets, parents, feedback = whole_board(catalogue), np.zeros(1, int), np.zeros((1, 2), int)
    done = 0.0
    while len(sets.secrets):
        deadline.check()
        if len(levels) == default_max_guesses(board):
            secret = format_code(catalogue.codes[sets.secrets[0]].tolist(), board)
            raise InputError(f"the solver does not find {secret} in {len(levels)} guesses")
        sizes = np.diff(sets.starts)
        to_come = max(math.log(sizes.max(), SHRINKAGE), rows_for_colours(board) - len(levels))
        share = (board.size - done) / (1 + to_come)  # Levels take about equally long.
        guesses = play(sets, parents, feedback, partial(report, done, share / len(sets.secrets)))
        done += share
        below = split(catalogue, sets, guesses)
        levels.append(Level(parents, feedback, sizes, guesses, below.wins))
        sets, parents, feedback = below.sets, below.parents, below.feedback
    progress(board.size, board.size)
    return Tree(board, tuple(levels), time.perf_counter() - started)


def _why_not(solver: Solver, board: Board) -> str | None:
    if not solver.deterministic:
        return (
            "this solver makes random choices, so it has no one tree; use compare --games all "
            "(a solver of your own that makes none can set `deterministic`)"
        )
    if board.size > MAX_TREE_SECRETS or why_not_listable(board):
        return (
            f"the {about(board.size)} secrets of {board} are too many to hold as a tree; "
            "use compare on a sample of games, which ga-tuned can play"
        )
    if reason := refusal(solver, board):
        return reason
    if isinstance(solver, Lookahead):
        return why_not_tree(board, solver.guesses == "any", solver.force)
    return None
