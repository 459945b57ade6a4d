"""What the stored runs of a bench show."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from runs.kinds.bench import tables
from runs.kinds.bench.cells import BenchCell, Benched, bench_cells
from runs.kinds.bench.runs import Runs, runs_in
from runs.report.findings import Findings
from runs.report.tables import Remark, Table
from runs.report.text import counted

if TYPE_CHECKING:
    from runs.report.charts import Chart
    from runs.report.style import Looks


class BenchFindings(Findings):
    @cached_property
    def cells(self) -> list[BenchCell]:
        return bench_cells(self._searches, self.results.baseline)

    @property
    def runs(self) -> list[tuple[BenchCell, Runs]]:
        """Each cell that has runs, with their columns."""
        both = zip(self.cells, self._searches, strict=True)
        return [(cell, search.runs) for cell, search in both if search.runs]

    def table(self) -> Table:
        return tables.run_times(self.cells)

    def overview(self) -> Iterable[Table | Remark]:
        return tables.overview(self.cells)

    def tables(self) -> Iterable[Table]:
        return tables.of_report(self.cells)

    def charts(self, looks: "Looks", published: bool) -> Iterator["Chart"]:
        from runs.kinds.bench.figures import bench_charts

        return bench_charts(self.runs, looks)

    def alerts(self) -> Iterator[Remark]:
        if errors := sum(cell.errors for cell in self.cells):
            yield Remark(f"ERROR: a fault ended {counted(errors, 'run')}.", "error", "left-out")

    @cached_property
    def _searches(self) -> list[Benched]:
        runs = {folder: runs_in(folder) for folder in {entry.folder for entry in self.entries}}
        return [
            Benched(cell, key[-1], tally, runs[folder].get(key))
            for cell, key, tally, folder in self.entries
        ]
