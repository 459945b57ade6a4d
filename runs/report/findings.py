"""What a kind of study makes of its records: cells, and their tables and figures."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from runs.records import Key, Record
from runs.report.tables import Remark, Table
from runs.store.folders import Folder
from runs.study.plan import Study
from runs.study.tally import Tally

if TYPE_CHECKING:
    from runs.report.charts import Chart
    from runs.report.results import Results
    from runs.report.style import Looks


class Entry(NamedTuple):
    """One cell of one folder. The label in `cell` may also name the folder; that in `key` not."""

    cell: Record
    key: Key
    tally: Tally
    folder: Folder


class Findings(ABC):
    """The `entries` of one kind, summed up. Only `cells` and `table` must be written."""

    def __init__(self, results: "Results", entries: list[Entry]) -> None:
        self.results, self.entries = results, entries

    @property
    @abstractmethod
    def cells(self) -> Sequence[Any]:
        """A dataclass for each entry, with the fields of its board."""

    @abstractmethod
    def table(self) -> Table:
        """The main figures, with a row for each cell."""

    def overview(self) -> Iterable[Table | Remark]:
        """What a terminal or a notebook shows."""
        return [self.table()]

    def tables(self) -> Iterable[Table]:
        """Those of a report."""
        return [self.table()]

    def charts(self, looks: "Looks", published: bool) -> Iterable["Chart"]:
        """The figures of a report. Import Matplotlib only here: it takes half a second."""
        return []

    def alerts(self) -> Iterable[Remark]:
        """What no reader may miss. It heads the page, and errors end the terminal's output."""
        return []

    def beside_cells(self) -> Record:
        """What the JSON of a study has beside its cells."""
        return {}

    def keep_evidence(self, out: Path, study: Study | None = None) -> None:  # noqa: B027
        """Write into `out` the files that `alerts` refer to. A `study` just run has its inputs."""

    def rows(self, records: Iterator[Record]) -> Iterable[Record]:
        """The `records` as the rows of a pandas frame."""
        return records
