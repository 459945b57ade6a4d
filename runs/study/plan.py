"""What every kind of study comes down to: cells, each with numbered tasks and their runner."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any, ClassVar, NamedTuple, Self

from common.deadline import Stalled
from common.errors import InputError, OutOfTime, quote, unknown
from common.options import Options
from common.seeds import derive_seed
from runs.records import Record
from runs.study.settings import Settings, settings_of
from runs.study.toml import Readers, read_table

RAN_OUT = str(OutOfTime())
STALLED = str(Stalled())
HUNG = "it ignored the time limit and was stopped"


class Runner(ABC):
    """Does the tasks of one cell. It is pickled and sent to worker processes."""

    def warm_up(self) -> None:  # noqa: B027
        """Load libraries and compile kernels, before any clock starts."""

    @abstractmethod
    def perform(self, task: Any, seed: int, time_limit: float) -> Record:
        """What the task's record says of it, with its `status`, `reason` and `seconds`.

        The status `error` is no measurement, and `timeout` is one of this time limit alone.
        """

    def unfinished(self, task: Any) -> Record:
        """The other fields of a record whose task raised, hung or took its process with it."""
        return {}

    def allowance(self, time_limit: float) -> float:
        """The most CPU seconds that a whole task should take."""
        return time_limit


@dataclass(frozen=True, kw_only=True)
class Study(Settings, ABC):
    """What to run. `quick` marks a study that was cut down for a first look."""

    kind: ClassVar[str]
    readers: ClassVar[Readers] = {}
    """The keys of its study files that are no plain settings."""

    quick: bool = False

    def __post_init__(self) -> None:
        super().__post_init__()
        Shard.parse(self.shard)

    @abstractmethod
    def cells(self) -> list[Record]:
        """Their entries in study.json: the names, the number of `tasks`, and why `skipped`."""

    @abstractmethod
    def tasks(self, cell: Record, seed: int) -> Iterator[Any]:
        """A cell's tasks from the first, such as its secrets. They may go on without end.

        Here and in `runner`, the cell may be a stored one that the study does not ask for today.
        """

    @abstractmethod
    def runner(self, cell: Record) -> Runner: ...

    def warm_up(self) -> None:
        """Compile what its results will need, while the workers are busy."""

    def players(self) -> Mapping[str, Mapping[str, Options]]:
        """Tables such as `solvers`, by label. study.json records their options and their code."""
        return {}

    def inputs(self, stored: Record) -> Record:
        """What study.json records of any other input, given the one that is `stored` so far."""
        return {}

    @classmethod
    def with_settings(cls, settings: Mapping[str, Any], **parts: Any) -> Self:
        """The study, where a program may have misspelt one of the `settings`."""
        names = [each.name for each in fields(cls) if each.name not in parts]
        for name in settings.keys() - names:
            raise unknown("setting", name, names)
        return cls(**settings, **parts)

    @classmethod
    def from_file(cls, keys: Record) -> Self:
        """The study that a file's `keys` describe. Paths start from the current folder."""
        plain: Readers = {each.option.key: lambda v: v for each in settings_of(cls).values()}
        return cls(**cls.arguments(read_table(keys, {**plain, **cls.readers})))

    @classmethod
    def arguments(cls, found: Record) -> Record:
        """Its fields, from what was `found` in a file."""
        return found

    @staticmethod
    def overlaid(keys: Record, layer: Record) -> Record:
        """A file's `keys`, with those of `[quick]` or of the command line in their place."""
        return keys | layer

    def proofread(self) -> None:
        """Refuse what would be harmless in a cut-down study, but is a slip in a whole one."""


class Shard(NamedTuple):
    """One of `shares` equal shares of a study's tasks, counted from 1."""

    share: int = 1
    shares: int = 1

    @classmethod
    def parse(cls, text: str | None) -> Self:
        match = re.fullmatch(r"\s*(\d{1,9})\s*/\s*(\d{1,9})\s*", "1/1" if text is None else text)
        if not (match and 1 <= int(match[1]) <= int(match[2])):
            raise InputError(f"a shard is I/N with I from 1 to N, such as 2/8, not {quote(text)}")
        return cls(int(match[1]), int(match[2]))

    def numbers(self, setting: Sequence[Any], tasks: int) -> range:
        """Its tasks in a cell. Solvers of one `setting` get the same, so that they stay paired.

        Settings start at different shards, or the first would get every cell of one task.
        """
        return range((self.share + derive_seed(*setting)) % self.shares, tasks, self.shares)


def as_labels(given: str | Iterable[str]) -> set[str]:
    return {given} if isinstance(given, str) else set(map(str, given))
