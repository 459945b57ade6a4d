"""What a back end answers. Every method raises `OutOfTime` when its deadline passes."""

from abc import ABC, abstractmethod
from collections.abc import Generator, Iterator
from contextlib import closing
from typing import TYPE_CHECKING

from common import Code, Deadline, History
from common.rules.codes import Codes, to_code
from csp.count.variety import Variety
from csp.explain.closest import Closest

if TYPE_CHECKING:
    from csp.explain.repairs import Find


class Backend(ABC):
    """Only `batches` must be written. The rest are there to be done faster."""

    name: str
    claimant: str | None = None
    """The user's function, if it is only on its word that no code, or no other code, fits."""

    def __call__(self, history: History, deadline: Deadline) -> Code | None:
        """So that a user's own back end can call one of the lab's."""
        return self.find(history, deadline)

    @abstractmethod
    def batches(self, history: History, deadline: Deadline) -> Generator[Codes]:
        """Every code that fits, once, in batches that are not empty."""

    def approach(self, history: History, closest: Closest, deadline: Deadline) -> None:
        """Add codes to `closest` until no code could lower its slips or add a suspect."""

        def find(rest: History, but: Code | None) -> Code | None:
            return self.find(rest, deadline, but)

        # If the rules contradict each other, no change to the rows can help.
        if not history.rules or find(history.only(()), None):
            self._repair(history, closest, find, deadline)

    def codes(self, history: History, deadline: Deadline) -> Generator[Code]:
        """The codes of `batches`, one at a time."""
        for batch in self.batches(history, deadline):
            for code in batch:
                deadline.check()  # The reader may be slow.
                yield to_code(code)

    def find(self, history: History, deadline: Deadline, but: Code | None = None) -> Code | None:
        """A code that fits, other than `but`, or None if there is none."""
        with closing(self.codes(history, deadline)) as codes:
            return next((code for code in codes if code != but), None)

    def count(self, history: History, deadline: Deadline) -> Iterator[int]:
        """Lower bounds on the number of codes that fit. The last is exact.

        A method that takes the board whole, and not part by part, gives none before the last.
        """
        total = 0
        for batch in self.batches(history, deadline):
            yield (total := total + len(batch))

    def vary(self, history: History, variety: Variety, deadline: Deadline) -> None:
        """Add codes that fit to `variety` until none could add to it."""
        for batch in self.batches(history, deadline):
            variety.add(batch)

    def _repair(self, history: History, closest: Closest, find: "Find", deadline: Deadline) -> None:
        from csp.explain.repairs import repairs_by_deciding

        repairs_by_deciding(history, closest, find)
