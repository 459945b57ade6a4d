"""What `auto` does on a large board: CP-SAT finds few codes sooner, and enumeration many."""

from collections.abc import Generator, Iterator
from contextlib import closing
from itertools import islice

from common import Deadline, History
from common.rules.codes import Codes
from csp.backends.cpsat import CpSatBackend
from csp.backends.enumeration import Enumeration

_FEW = 1000
_LISTABLE = 10**10  # On larger boards enumeration may search long before its first code.


class Mixed(CpSatBackend):
    def batches(self, history: History, deadline: Deadline) -> Generator[Codes]:
        if history.board.size > _LISTABLE:
            yield from super().batches(history, deadline)
            return
        with closing(super().batches(history, deadline)) as batches:
            first = list(islice(batches, _FEW))
        yield from first if len(first) < _FEW else Enumeration().batches(history, deadline)

    def count(self, history: History, deadline: Deadline) -> Iterator[int]:
        with closing(super().batches(history, deadline)) as batches:
            for total, _ in enumerate(batches, 1):
                yield total
                if total == _FEW:
                    break
            else:
                return
        yield from Enumeration().count(history, deadline)
