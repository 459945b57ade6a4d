"""Ways to get a solver's guesses for a whole level of its tree."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from common.deadline import Deadline
from common.game.solver import Solver, start_player
from common.rules.board import Board
from common.rules.codes import Codes, all_codes, to_array
from common.rules.history import History
from common.rules.scorer import Code
from common.strategies.consistent import Simple
from common.strategies.lookahead.catalogue import Sets, catalogue_of
from common.strategies.lookahead.solver import Lookahead

Table = NDArray[np.int64]
Advance = Callable[[int], None]

LevelPlayer = Callable[[Sets, Table, Table, Advance], Codes]
"""Takes a level's sets with their parents and feedback, and a function to tell how many of their
secrets it has dealt with. Gives a guess for each set."""


def level_player(solver: Solver, board: Board, deadline: Deadline, jobs: int) -> LevelPlayer:
    # A subclass with a player of its own gets no short cut.
    built_in = type(solver).start in (Lookahead.start, Simple.start)
    if not (built_in and isinstance(solver, Lookahead | Simple)):
        return _asking(solver, board, deadline)
    opening = solver.opening_on(board)
    lowest = isinstance(solver, Simple) or board.pegs == 1  # With one peg, all secrets tie.
    ascending = all_codes(board) if lowest else to_array([], board)

    def play(sets: Sets, parents: Table, feedback: Table, advance: Advance) -> Codes:
        if opening and not sets.played.size:
            return to_array([opening], board)
        if isinstance(solver, Lookahead) and not lowest:
            from common.strategies.lookahead.workers import best_guesses

            criterion = solver.measure, solver.guesses == "any"
            return best_guesses(board, sets, *criterion, deadline, jobs=jobs, advance=advance)[0]
        ranks = catalogue_of(board).ranks[sets.secrets]
        return ascending[np.minimum.reduceat(ranks, sets.starts[:-1])]

    return play


def _asking(solver: Solver, board: Board, deadline: Deadline) -> LevelPlayer:
    """Asks one player about each history in turn, so that it can reuse what it has worked out."""
    player = start_player(solver, board, np.random.default_rng(0))
    above: list[tuple[History, Code]] = []

    def history_after(parent: int, black: int, white: int) -> History:
        if not above:
            return History(board)
        history, guess = above[parent]
        return history.add(guess, black, white if board.whites else None)

    def play(sets: Sets, parents: Table, feedback: Table, advance: Advance) -> Codes:
        turns = []
        for parent, counts, end in zip(parents, feedback.tolist(), sets.starts[1:], strict=True):
            deadline.check()
            history = history_after(parent, *counts)
            turns.append((history, player(history, deadline).guess))
            advance(int(end))
        above[:] = turns
        return to_array((guess for _, guess in turns), board)

    return play
