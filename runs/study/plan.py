"""What every kind of study boils down to: series of numbered tasks, one series to a cell."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol, Self

from common import InputError, OutOfTime
from common.deadline import Stalled, require_time_limit
from common.errors import quote
from common.limits import DEFAULT_TIME_LIMIT
from common.options import Options
from common.seeds import derive_seed, seed_or_draw
from runs.records import Record

Task = tuple[int, Any]
"""A number from 0, and the secret or the instance that goes with it."""

RAN_OUT = str(OutOfTime())
STALLED = str(Stalled())
HUNG = "it ignored the time limit and was stopped"


class Failure(NamedTuple):
    """What is known of a task that raised, hung or took its process with it."""

    status: str
    reason: str
    seconds: float


class Runner(Protocol):
    """Does the tasks of one cell. It is pickled and sent to worker processes.

    A record whose `status` is `error` is no measurement, and `timeout` is one of this time limit.
    `time_limit` is the most CPU seconds that a task should take.
    """

    @property
    def time_limit(self) -> float: ...

    def warm_up(self) -> None: ...

    def run(self, task: Task) -> Record: ...

    def failed(self, task: Task, failure: Failure) -> Record: ...


@dataclass(frozen=True)
class Series:
    """`cell` is its entry in study.json: its names, `tasks` and why `skipped`."""

    cell: Record
    runner: Runner
    tasks: Iterable[Task]


class Shard(NamedTuple):
    """One of `shares` equal shares of a study's tasks, counted from 1."""

    share: int = 1
    shares: int = 1

    @classmethod
    def parse(cls, text: str | None) -> Self:
        match = re.fullmatch(
            r"\s*(\d{1,9})\s*/\s*(\d{1,9})\s*", "1/1" if text is None else str(text)
        )
        if not (match and 1 <= int(match[1]) <= int(match[2])):
            raise InputError(f"a shard is I/N with I from 1 to N, such as 2/8, not {quote(text)}")
        return cls(int(match[1]), int(match[2]))

    def numbers(self, setting: Sequence[Any], tasks: int) -> range:
        """Its tasks in a cell. Solvers of one `setting` get the same, so that they stay paired.

        Settings start at different shards, or the first would get every cell of one task.
        """
        return range((self.share + derive_seed(*setting)) % self.shares, tasks, self.shares)


@dataclass(frozen=True, kw_only=True)
class Study(ABC):
    """`shard`, such as "2/8", does only that share of the tasks. `quick` marks a cut-down study.

    The stored results of the labels in `replay` are set aside and made again. Those of the labels
    in `harmless` are kept, although their code has changed.
    """

    seed: int | None = None
    time_limit: float = DEFAULT_TIME_LIMIT
    title: str | None = None
    quick: bool = False
    shard: str | None = None
    replay: str | Sequence[str] = ()
    harmless: str | Sequence[str] = ()

    def __post_init__(self) -> None:
        require_time_limit(self.time_limit)
        seed_or_draw(self.seed)
        Shard.parse(self.shard)

    @abstractmethod
    def settings(self, stored: Record | None) -> Record:
        """The study as study.json describes it, less the seed, the cells and the `players`."""

    @abstractmethod
    def series(self, seed: int) -> list[Series]: ...

    @abstractmethod
    def again(self, cell: Record, stored: Mapping[int, Record], seed: int, limit: float) -> Series:
        """The tasks behind a cell's `stored` records, by number, under this time `limit`.

        The cell may be on a board that the study does not ask for today.
        """

    def players(self) -> Mapping[str, Mapping[str, Options]]:
        """Its `solvers` and its `codemakers` by label, whose options and code are stored."""
        return {}


def as_labels(given: str | Iterable[str]) -> set[str]:
    return {given} if isinstance(given, str) else set(given)
