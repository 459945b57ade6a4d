"""The walk: choose a guess for every set of secrets in a level, then split them all."""

import logging
import math
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from common.cores import usable_cores
from common.deadline import Deadline, require_time_limit
from common.errors import InputError
from common.game.loop import default_max_guesses
from common.game.solver import Solver, refusal, warm_up
from common.limits import MAX_TREE_SECRETS
from common.rules.board import Board, about
from common.rules.codes import why_not_listable
from common.seeds import seed_or_draw
from common.strategies.lookahead.catalogue import catalogue_of, whole_board
from common.strategies.lookahead.solver import Lookahead
from common.strategies.lookahead.workload import SHRINKAGE, rows_for_colours, why_not_tree
from common.strategies.optimal import Optimal
from common.strategies.trees.flat import flatten, replaying
from common.strategies.trees.levels import LevelPlayer, level_player
from common.strategies.trees.result import Interrupted, Level, Tree
from common.strategies.trees.seeded import never_found, seeded_turns
from common.strategies.trees.splitting import split

Progress = Callable[[int, int], None]


def tree(
    solver: Solver,
    board: Board,
    *,
    seed: int | None = None,
    improve: float | None = None,
    jobs: int | None = None,
    time_limit: float | None = None,
    progress: Progress = lambda done, total: None,
) -> Tree:
    """Play `solver` against every secret, deciding each turn once.

    Of a solver that makes random choices, `seed` picks one strategy. Up to `improve` more seconds
    then go to lowering the total; Ctrl-C ends them with `Interrupted`. It uses up to `jobs` cores,
    by default all. `progress` is called with an estimate of the work done on the first tree, in
    secrets, and the number of secrets.
    """
    jobs, seed = usable_cores(jobs), seed_or_draw(seed)
    Deadline(time_limit)  # Refuses a bad limit before any compilation.
    if improve is not None:
        require_time_limit(improve, "the time for improving")
    if reason := _why_not(solver, board):
        raise InputError(reason)
    warm_up(solver, board)
    deadline, started = Deadline(time_limit), time.perf_counter()
    if solver.deterministic:
        levels = walk(board, level_player(solver, board, deadline, jobs), deadline, progress)
    else:
        turns = seeded_turns(solver, board, seed, deadline, jobs, progress)
        levels = walk(board, replaying(turns, board), Deadline())
    walked = Tree(
        board, levels, time.perf_counter() - started, None if solver.deterministic else seed
    )
    walked = _with_promises(walked, solver)
    return walked if improve is None else _improved(walked, solver, improve, jobs)


def _with_promises(walked: Tree, solver: Solver) -> Tree:
    """What a file does not record, it is taken to promise as far as its tree keeps it."""
    if isinstance(solver, Optimal):
        depth = solver.depth_on(walked.board, Deadline())  # Remembered from the walk.
        return replace(walked, guesses=solver.guesses, max_guesses=depth)
    if isinstance(solver, Lookahead):
        return replace(walked, guesses=solver.guesses)
    from common.strategies.trees.reading import TreeFile  # Slow to load.
    from common.strategies.trees.stored import StoredTree

    if not (isinstance(solver, StoredTree) and isinstance(solver.file, TreeFile)):
        return walked
    consistent = all(level.wins.all() for level in walked.levels[1:])
    kept = {"guesses": "consistent" if consistent else "any", "max_guesses": walked.worst}
    return replace(walked, **{name: solver.file.claims.get(name, kept[name]) for name in kept})


def _improved(old: Tree, solver: Solver, seconds: float, jobs: int) -> Tree:
    """It keeps the tree's promises, and an opening that the solver was given."""
    old = replace(old, total_before=old.total)
    if isinstance(solver, Optimal):  # A lower total could only break its weights or its bound.
        logging.getLogger("codebreaker").info("A tree of optimal is left as it is.")
        return old
    try:
        from common.strategies.trees.improving import passes

        passes.warm_up()
        started = time.perf_counter()
        improver = passes.Improver(
            old.board,
            flatten(old),
            keep_opening=solver.opening is not None,
            consistent=old.guesses == "consistent",
            max_guesses=old.max_guesses,
            jobs=jobs,
        )
    except KeyboardInterrupt:
        raise Interrupted(old) from None

    def best() -> Tree:
        levels = walk(old.board, replaying(improver.turns, old.board), Deadline())
        return replace(old, levels=levels, seconds=old.seconds + time.perf_counter() - started)

    try:
        improver.run(Deadline(seconds))
        return best()
    except KeyboardInterrupt:
        raise Interrupted(best()) from None


def walk(
    board: Board,
    play: LevelPlayer,
    deadline: Deadline,
    progress: Progress = lambda done, total: None,
) -> tuple[Level, ...]:
    """The levels of the tree whose guesses `play` gives."""
    catalogue = catalogue_of(board)

    def report(before: float, step: float, secrets: int) -> None:
        progress(int(before + step * secrets), board.size)

    levels: list[Level] = []
    sets, parents, feedback = whole_board(catalogue), np.zeros(1, int), np.zeros((1, 2), int)
    done = 0.0
    while len(sets.secrets):
        deadline.check()
        if len(levels) == default_max_guesses(board):
            raise never_found(catalogue.codes[sets.secrets[0]], board)
        sizes = np.diff(sets.starts)
        to_come = max(math.log(sizes.max(), SHRINKAGE), rows_for_colours(board) - len(levels))
        share = (board.size - done) / (1 + to_come)  # Levels take about equally long.
        guesses = play(sets, parents, feedback, partial(report, done, share / len(sets.secrets)))
        done += share
        below = split(catalogue, sets, guesses)
        levels.append(Level(parents, feedback, sizes, guesses, below.wins))
        sets, parents, feedback = below.sets, below.parents, below.feedback
    progress(board.size, board.size)
    return tuple(levels)


def _why_not(solver: Solver, board: Board) -> str | None:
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
