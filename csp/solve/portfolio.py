"""Several staged searches at once, whose answer follows from the seed and their number alone.

Times vary a hundredfold between seeds, so the first of several to end is much sooner than one. But
which ends first by the clock depends on the load. So each search counts its work, and the code
found with the least work wins: the others go on until they have done more.
"""

import math
from collections.abc import Sequence
from concurrent.futures import FIRST_EXCEPTION, wait
from contextlib import suppress
from copy import deepcopy
from functools import partial

from numpy.random import Generator

from common import Code, Deadline, History, OutOfTime
from common.compiled.threads import POLL_SECONDS, running
from csp.solve.clock import WorkClock
from csp.solve.engine import Engine
from csp.solve.outcome import GAVE_UP, REFUTED, Outcome
from csp.solve.schedule import FIRST_BUDGET
from csp.solve.staged import Search

# Most histories are settled in the first round, which is mostly Python and would not overlap.
_ALONE_UP_TO = FIRST_BUDGET
# The first search tries every short run. The others start with long ones, which it reaches late.
_OTHERS_FROM = 32 * FIRST_BUDGET
_CELLS_IN_ALL = 2_000_000  # Each search holds models of its own.
_PATIENCE = 0.5


def race(
    history: History, known: Sequence[Code], rng: Generator, deadline: Deadline, jobs: int
) -> Outcome[Code]:
    """A code that fits and is not `known`, from `jobs` searches.

    The first is the one that a single job makes, so more jobs never need more work to end.
    """
    jobs = min(jobs, _CELLS_IN_ALL // (history.board.pegs * history.board.colours))
    if jobs <= 1:
        return Search(history, Engine(deadline, rng)).find(known)
    clocks = [WorkClock(deadline) for _ in range(jobs)]
    # How much a loser has drawn depends on the load, so none may draw from `rng` itself.
    lead = Search(history, Engine(clocks[0], deepcopy(rng)))
    rngs = rng.spawn(jobs - 1)
    if (outcome := lead.find(known, _ALONE_UP_TO)) is not GAVE_UP:
        return outcome
    clocks[0].work = 0.0
    searches = [lead]
    for place, (clock, own) in enumerate(zip(clocks[1:], rngs, strict=True)):
        searches.append(lead.fork(Engine(clock, own), hunting=place % 4 < 3))
    ends: list[tuple[float, int, Outcome[Code]]] = []

    def limit(work: float) -> None:
        for clock in clocks:
            clock.limits.append(work)

    def run(place: int) -> None:
        with suppress(OutOfTime):
            budget = _OTHERS_FROM if place else 2 * _ALONE_UP_TO
            outcome = searches[place].find(known, first_budget=budget)
            # A refutation names no code, so it need not wait to be confirmed as the first.
            work = -math.inf if outcome is REFUTED else clocks[place].work
            ends.append((work, place, outcome))
            limit(work)

    tasks = [partial(run, place) for place in range(jobs)]
    with running(tasks, partial(limit, -math.inf), jobs=jobs, patience=_PATIENCE) as futures:
        while not deadline.passed:
            done, busy = wait(futures, POLL_SECONDS, FIRST_EXCEPTION)
            for future in done:
                future.result()  # Raises what the search raised.
            if not busy:
                break
    if not ends:
        raise OutOfTime
    return min(ends, key=lambda end: end[:2])[2]
