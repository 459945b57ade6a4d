"""What stored checks show."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING, cast

from runs.kinds.checks.cells import CheckCell, CheckTally, check_cell
from runs.kinds.checks.referee import wrong_checks
from runs.records import Key, Record
from runs.report.findings import Findings
from runs.report.tables import Column, Remark, Table, count, seconds
from runs.report.text import counted, shorten
from runs.store.folders import Folder

if TYPE_CHECKING:
    from runs.report.charts import Chart
    from runs.report.style import Looks

_REASON_WIDTH = 300
_COLUMNS = [
    Column("source", "Source"),
    Column("board", "Board", of="setting"),
    Column("rows", "Rows", count),
    Column("method", "Method", tone=lambda cell: "error" if cell.wrong or cell.errors else "label"),
    Column("satisfiable", "Sat", count),
    Column("unsatisfiable", "Unsat", count),
    Column("unknown", "Unknown", count),
    Column("median_seconds", "Median s", seconds),
    Column("wrong", "Wrong", lambda n: count(n) if n else ""),
    Column("errors", "Errors", lambda n: count(n) if n else ""),
    Column("reason"),
]


class CheckFindings(Findings):
    @cached_property
    def cells(self) -> list[CheckCell]:
        wrong = Counter(key for key, _ in self._wrong)
        return [
            check_cell(cell, cast(CheckTally, tally), wrong[folder.kind.key(cell)])
            for cell, _, tally, folder in self.entries
        ]

    def table(self) -> Table:
        note = "An undecided check counts as the slowest, so there is no median where half are."
        if self._wrong:
            note += " Nor is there one beside a verdict that a witness or the family refutes."
        return Table("checks", "Satisfiability checks", _COLUMNS, self.cells, note)

    def charts(self, looks: "Looks", published: bool) -> Iterator["Chart"]:
        from runs.kinds.checks.figures import check_charts

        times = (cast(CheckTally, entry.tally).times for entry in self.entries)
        return check_charts(dict(zip(self.cells, times, strict=True)), looks)

    def alerts(self) -> Iterator[Remark]:
        for cell in self.cells:
            where = f"{cell.source}, {cell.setting}, {cell.rows} rows"
            if cell.wrong:
                wrong = counted(cell.wrong, "wrong verdict")
                yield Remark(f"ERROR: {cell.method} gave {wrong} on {where}", "error", "checks")
            if cell.errors or cell.skipped:
                failed = f"failed {cell.errors:,} of its checks" if cell.errors else "failed"
                fault = shorten(cell.error or cell.skipped, _REASON_WIDTH)
                yield Remark(
                    f"ERROR: {cell.method} {failed} on {where}: {fault}", "error", "checks"
                )
        if unknown := sum(cell.unknown for cell in self.cells):
            yield Remark(f"{counted(unknown, 'check')} undecided.", "warning", "checks")

    def rows(self, records: Iterator[Record]) -> Iterator[Record]:
        return (check | {"wrong": self._task(check) in self._wrong} for check in records)

    def _task(self, check: Record) -> tuple[Key, int]:
        return self.entries[0].folder.kind.key(check), check["instance"]

    @cached_property
    def _wrong(self) -> set[tuple[Key, int]]:
        """The cell and the number of each check whose verdict is refuted."""

        def checks() -> Iterator[tuple[Folder, Record]]:
            for folder in dict.fromkeys(entry.folder for entry in self.entries):
                yield from ((folder, check) for check in self.results.records_in(folder))

        return set(map(self._task, wrong_checks(checks)))
