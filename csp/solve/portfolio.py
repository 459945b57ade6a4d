"""The rounds of the staged search, shared among cores, with an answer that no load can change.

Two searches take the rounds in turn, with the random draws that a single search would make. So a
pair does the same work in little over half the time. Further pairs try their luck with other draws.
The code from the earliest round wins, whichever is found first by the clock.
"""

from collections.abc import Sequence
from concurrent.futures import FIRST_EXCEPTION, wait
from contextlib import suppress
from copy import deepcopy
from functools import partial
from itertools import count

from numpy.random import Generator

from common import Code, Deadline, History, OutOfTime
from common.compiled.threads import POLL_SECONDS, running
from csp.solve.engine import GAVE_UP, REFUTED, Engine, Outcome
from csp.solve.schedule import FIRST_BUDGET
from csp.solve.staged import StagedSearch

Rank = tuple[int, int]
"""A round's number, then its pair's. The lowest wins."""

_CELLS_IN_ALL = 2_000_000  # Each search holds models of its own.
_BEFORE_ALL = (-1, 0)  # An end with this rank stops every search.


class _Outranked(Deadline):
    """A deadline that also passes once a round of lower `rank` than its search's has an answer."""

    def __init__(self, deadline: Deadline, ends: list[tuple[Rank, Outcome[Code]]]) -> None:
        self._clock, self._end = deadline._clock, deadline._end
        self._ends, self.rank = ends, (0, 0)

    @property
    def passed(self) -> bool:
        return super().passed or any(rank < self.rank for rank, _ in self._ends)


def race(
    history: History, known: Sequence[Code], rng: Generator, deadline: Deadline, jobs: int
) -> Outcome[Code]:
    """A code that fits and is not `known`, from up to `jobs` searches."""
    jobs = max(1, min(jobs, _CELLS_IN_ALL // (history.board.pegs * history.board.colours)))
    ends: list[tuple[Rank, Outcome[Code]]] = []
    deadlines = [_Outranked(deadline, ends) for _ in range(jobs)]
    seed = int(rng.spawn(1)[0].integers(2**63))
    # How much a loser has drawn depends on the load, so none may draw from `rng` itself.
    draws = deepcopy(rng)
    lead = StagedSearch(history, Engine(deadlines[0], draws), seed=seed)
    # Most histories are settled in the first round, which is mostly Python and would not overlap.
    outcome = lead.attempt(known, FIRST_BUDGET)
    rng.bit_generator.state = draws.bit_generator.state
    if outcome is not GAVE_UP:
        return outcome
    searches = [lead]
    for place, own in enumerate(rng.spawn(jobs - 1), 1):
        searches.append(lead.fork(Engine(deadlines[place], own), seed + place // 2))

    def take_rounds(place: int) -> None:
        pair, second = divmod(place, 2)
        with suppress(OutOfTime):
            for number in count(1 + second, min(jobs, 2)):
                rank = deadlines[place].rank = number, pair
                outcome = searches[place].attempt(known, FIRST_BUDGET * 2**number)
                if outcome is not GAVE_UP:
                    # A refutation names no code, so it need not wait for the rounds before it.
                    return ends.append((_BEFORE_ALL if outcome is REFUTED else rank, outcome))

    if jobs == 1:
        take_rounds(0)
    else:
        tasks = [partial(take_rounds, place) for place in range(jobs)]
        call_off = partial(ends.append, (_BEFORE_ALL, GAVE_UP))
        with running(tasks, call_off, jobs=jobs) as futures:
            busy = set(futures)
            while busy and not deadline.passed:
                done, busy = wait(busy, POLL_SECONDS, FIRST_EXCEPTION)
                for future in done:
                    future.result()  # Raises what the search raised.
    if not (settled := [end for end in ends if end[1] is not GAVE_UP]):
        raise OutOfTime
    return min(settled, key=lambda end: end[0])[1]
