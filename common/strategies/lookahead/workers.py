"""Running the search on many sets of secrets: in threads, and so that it can be stopped."""

from collections.abc import Callable
from functools import cache, partial
from itertools import pairwise
from pathlib import Path

import numpy as np

from common.compiled.standalone import Standalone
from common.compiled.threads import Stop, result_by, running
from common.deadline import Deadline
from common.rules.board import Board
from common.rules.codes import Codes
from common.scoring.measures import Measure
from common.strategies.lookahead.catalogue import Sets, catalogue_of, whole_board
from common.strategies.lookahead.criterion import criterion_for
from common.strategies.lookahead.scratch import scratch_for

search = Standalone("common.strategies.lookahead.search.search", Path(__file__).parent)

_BRIEF = 2**25  # Scorings that are over before a thread would be worth starting.
_BATCHES = 32  # For each thread, so that they finish together.
_SMALLEST_BATCH = 2**29  # Scorings that repay setting a batch up.


def best_guesses(
    board: Board,
    sets: Sets,
    measure: Measure,
    any_guess: bool,
    deadline: Deadline,
    seed: int = 0,
    jobs: int = 1,
    advance: Callable[[int], None] = lambda secrets: None,
) -> tuple[Codes, int]:
    """The best guess for each set, and the scorings made. `advance` hears of secrets dealt with."""
    catalogue, (secrets, starts, played) = catalogue_of(board), sets
    criterion = criterion_for(board, measure, int(np.diff(starts).max()), any_guess, seed)
    guesses, stop = np.empty(len(played), np.int32), Stop()

    def run(first: int, last: int) -> int:
        own = starts[first : last + 1]
        scratch = scratch_for(catalogue, int(np.diff(own).max()))
        batch = secrets, own, played[first:last], guesses[first:last]
        return search(catalogue, criterion, scratch, *batch, stop.flag)

    if (work := len(secrets) * len(catalogue.codes)) <= _BRIEF:
        scorings = run(0, len(played))
        return catalogue.codes[guesses], scorings

    marks = np.linspace(0, len(secrets), min(_BATCHES, 1 + work // _SMALLEST_BATCH) * jobs + 1)
    edges = sorted(set(np.searchsorted(starts, marks).tolist()))
    tasks, scorings = [partial(run, *edge) for edge in pairwise(edges)], 0
    with running(tasks, stop, jobs=jobs) as batches:
        for batch, last in zip(batches, edges[1:], strict=True):
            scorings += result_by(deadline, batch)
            advance(int(starts[last]))
    return catalogue.codes[guesses], scorings


@cache
def warm_up() -> None:
    board = Board(1, 1)
    best_guesses(board, whole_board(catalogue_of(board)), "minimax", True, Deadline())
