"""What `auto` does on a large board: it gives each question to the method that suits it.

CP-SAT finds few codes sooner, and enumeration many. A forecast, from a sample of enumeration's
tree, says about how much work that would be: the partial codes that it grows, and the cells of the
arrays that hold them. The thresholds below change the time taken, never a verdict or a count.
"""

import sys
from collections import Counter
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing, suppress
from functools import cached_property
from itertools import islice
from math import log2, prod

from numpy.random import default_rng

from common import Code, Deadline, History
from common.rules.codes import Codes, keys, random_codes, to_code
from csp.backends.base import Backend
from csp.backends.enumeration import Enumeration, Forecast, enumerable, forecast
from csp.count.by_colours import TooMuchWork, count_by_colours
from csp.count.by_stages import suits_stages
from csp.count.variety import Variety
from csp.explain.closest import Closest

# Cells that enumeration gets through while OR-Tools loads, and while CP-SAT lists a code or two.
_QUICK_CELLS, _QUICK_CELLS_ONCE_LOADED = 10**8, 5 * 10**6
_PARTIALS_A_CODE = 20_000  # Enumeration grows this many in about the time that CP-SAT lists a code.
_LISTABLE = 10**10  # On boards with more codes, enumeration may search long before its first.

# Up to this many partial codes, the count by stages is quick enough to give the verdict too.
_PARTIALS_BY_STAGES = 10**9
# Beyond this many, CP-SAT goes before that count if the rows probably leave a handful of codes.
_PARTIALS_A_HANDFUL, _HANDFUL = 10**7, 20
_BITS_A_ROW = 3.1  # About what a random row tells of the secret.

_STEPS_BY_COLOURS = 10**8
_FEW_COLOUR_COUNTS = 1000  # With fewer, enumeration merges most partial codes, and is quicker.
_DRAWS = 8  # Random codes that are tried before CP-SAT on a board too large to enumerate.


class Auto(Backend):
    """`cpsat` makes that back end, and so loads OR-Tools, only when it is needed.

    `counted` is the history whose count will be asked for, if any. CP-SAT lists `few` codes at
    most, and then enumeration takes over.
    """

    name = "enumerate"

    def __init__(
        self, cpsat: Callable[[], Backend], counted: History | None, few: int = 1000
    ) -> None:
        self._make_cpsat, self._counted, self._few = cpsat, counted, few
        self._enumeration = Enumeration()
        self._forecasts: dict[History, Forecast] = {}
        self._lists: dict[History, list[Code]] = {}

    @cached_property
    def _cpsat(self) -> Backend:
        self.name = "cpsat"
        return self._make_cpsat()

    def find(self, history: History, deadline: Deadline, but: Code | None = None) -> Code | None:
        if history is not self._counted:
            return self._cpsat.find(history, deadline, but)
        if enumerable(history):
            return self._find_on_the_way(history, deadline, but)
        # Among thousands of colours, nearly any code may fit.
        drawn = map(to_code, random_codes(history.board, _DRAWS, default_rng(0)))
        lucky = _first(filter(history.fits, drawn), but)
        return lucky or self._cpsat.find(history, deadline, but)

    def _find_on_the_way(
        self, history: History, deadline: Deadline, but: Code | None
    ) -> Code | None:
        """A code from work that the count needs anyway, unless that would delay the verdict."""
        expected = self._forecast(history, deadline)
        if code := _first(expected.codes, but):
            return code
        if expected.partials <= _PARTIALS_BY_STAGES and not self._handful_fit(history, deadline):
            counted = self._enumeration.by_stages(history, deadline)
            if counted and (but is None or counted.total == 1):
                return None if but else counted.code
        if expected.cells > _QUICK_CELLS:
            return self._cpsat.find(history, deadline, but)
        # Both ways give the lowest code, so the witness does not depend on what is loaded.
        if self._few_fit(history, deadline, _quick_cells_now()):
            listed = sorted(self._listing(history, deadline))
            if len(listed) < self._few:
                return _first(listed, but)
        return self._enumeration.find(history, deadline, but)

    def batches(self, history: History, deadline: Deadline) -> Generator[Codes]:
        if history.board.size > _LISTABLE or not enumerable(history):
            yield from self._cpsat.batches(history, deadline)
            return
        given: set[bytes] = set()
        if self._few_fit(history, deadline, _QUICK_CELLS):
            with closing(self._cpsat.batches(history, deadline)) as batches:
                for batch in islice(batches, self._few):
                    given.update(keys(batch))
                    yield batch
            if len(given) < self._few:
                return
        for batch in self._enumeration.batches(history, deadline):
            if len(new := batch[[key not in given for key in keys(batch)]] if given else batch):
                yield new

    def count(self, history: History, deadline: Deadline) -> Iterator[int]:
        if _suits_colours(history):
            with suppress(TooMuchWork):
                yield count_by_colours(history, _STEPS_BY_COLOURS, deadline)
                return
        if not enumerable(history):
            yield from self._cpsat.count(history, deadline)
            return
        for most in self._lengths_to_list(history, deadline):
            total = 0
            for total, _ in enumerate(islice(self._listing(history, deadline), most), 1):
                yield total
            if total < most:
                return
        yield from self._enumeration.count(history, deadline)

    def vary(self, history: History, variety: Variety, deadline: Deadline) -> None:
        self._cpsat.vary(history, variety, deadline)

    def approach(self, history: History, closest: Closest, deadline: Deadline) -> None:
        self._cpsat.approach(history, closest, deadline)

    def _lengths_to_list(self, history: History, deadline: Deadline) -> Iterator[int]:
        """How many codes CP-SAT may list, each time that it is tried before enumeration."""
        if suits_stages(history) and self._handful_fit(history, deadline):
            yield min(_HANDFUL, self._few)
        staged = self._enumeration.by_stages(history, deadline)
        if not staged and self._few_fit(history, deadline, _quick_cells_now()):
            yield self._few

    def _handful_fit(self, history: History, deadline: Deadline) -> bool:
        """A guess from the number of rows: the forecast's sample cannot tell 2 codes from 2,000."""
        told = _BITS_A_ROW * len(history) >= log2(history.board.size)
        return told and self._forecast(history, deadline).partials > _PARTIALS_A_HANDFUL

    def _few_fit(self, history: History, deadline: Deadline, quick: int) -> bool:
        """Whether CP-SAT would list the codes sooner. Up to `quick` cells, it is not asked."""
        expected = self._forecast(history, deadline)
        worth = int(min(expected.partials / _PARTIALS_A_CODE, self._few))
        return expected.cells > quick and expected.leaves < worth

    def _listing(self, history: History, deadline: Deadline) -> Iterator[Code]:
        """Up to `few` codes from CP-SAT, which is asked only once."""
        if history in self._lists:
            yield from self._lists[history]
            return
        found = []
        with closing(self._cpsat.codes(history, deadline)) as codes:
            for code in islice(codes, self._few):
                found.append(code)
                yield code
        self._lists[history] = found

    def _forecast(self, history: History, deadline: Deadline) -> Forecast:
        if history not in self._forecasts:
            self._forecasts[history] = forecast(history, deadline)
        return self._forecasts[history]


def _first(codes: Iterable[Code], but: Code | None) -> Code | None:
    return next((code for code in codes if code != but), None)


def _quick_cells_now() -> int:
    """It depends on what this process has loaded, so it must not decide which code is given."""
    return _QUICK_CELLS_ONCE_LOADED if "csp.backends.cpsat" in sys.modules else _QUICK_CELLS


def _suits_colours(history: History) -> bool:
    """Whether to count by colours: enumeration cannot, or one row leaves it too little to merge."""
    board = history.board
    rows = [row for row in history.rows if row[1:] != (0, 0)]
    if not enumerable(history) or len(rows) > 1:
        return not enumerable(history)
    guessed = [n for row in rows if row.white is not None for n in Counter(row.guess).values()]
    colour_counts = prod(n + 1 for n in guessed) if board.repeats else 2**board.colours
    return bool(colour_counts > _FEW_COLOUR_COUNTS)
