"""What stored checks show."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import asdict
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, cast

from common import Board
from runs.kinds.checks import ranking, tables
from runs.kinds.checks.cells import CheckCell, CheckTally, check_cell
from runs.kinds.checks.evidence import write_evidence
from runs.kinds.checks.ranking import Standing, Trial, Trials
from runs.kinds.checks.referee import Ruling, identity, rulings
from runs.kinds.checks.study import CheckStudy
from runs.kinds.checks.threshold import Threshold, threshold
from runs.records import Key, Record, board_of, grouped, is_accident
from runs.report.findings import Findings
from runs.report.tables import Remark, Table
from runs.report.text import counted, shorten
from runs.store.folders import Folder
from runs.study.plan import Study

if TYPE_CHECKING:
    from runs.report.charts import Chart
    from runs.report.style import Looks


class CheckFindings(Findings):
    """As in a competition, one wrong answer costs a method its place in every comparison."""

    @cached_property
    def cells(self) -> list[CheckCell]:
        keys = [self._key(entry.cell) for entry in self.entries]
        sound = {key: self._trials[key] for key in keys if key[-1] in self._sound}
        best = {
            setting: ranking.virtual_best([sound[key] for key in own if _measured(sound[key])])
            for setting, own in grouped(sound, lambda key: key[:-1]).items()
        }
        gaps = ranking.corrected([self._difference(key) for key in keys])
        return [
            check_cell(cell, cast(CheckTally, tally), self._trials[key], best.get(key[:-1]), gap)
            for (cell, _, tally, _), key, gap in zip(self.entries, keys, gaps, strict=True)
        ]

    @cached_property
    def standings(self) -> list[Standing]:
        return ranking.standings(self._methods, self._baseline)

    @cached_property
    def thresholds(self) -> list[Threshold]:
        """For each board with `random` instances of several lengths, by any method's verdict."""
        verdicts: dict[tuple[Board, int, Key], str] = {}
        for cell, *_ in self.entries:
            if cell["source"] == "random" and cell["method"] in self._sound:
                for instance, trial in self._trials[self._key(cell)].items():
                    place = board_of(cell), cell["rows"], instance
                    if trial.decided or place not in verdicts:
                        verdicts[place] = trial.verdict
        boards: dict[Board, dict[int, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
        for (board, rows, _), verdict in verdicts.items():
            boards[board][rows][verdict] += 1
        return [threshold(board, by_rows) for board, by_rows in boards.items() if len(by_rows) > 1]

    def table(self) -> Table:
        return tables.verdicts(self.cells)

    def overview(self) -> list[Table]:
        return [tables.verdicts(self.cells, brief=True), *self._summaries()]

    def tables(self) -> list[Table]:
        return [*self._summaries(), self.table()]

    def beside_cells(self) -> Record:
        found = [asdict(t) | {"shares": [s._asdict() for s in t.shares]} for t in self.thresholds]
        return {"methods": list(map(asdict, self.standings)), "thresholds": found}

    def charts(self, looks: "Looks", published: bool) -> Iterator["Chart"]:
        from runs.kinds.checks.figures import check_charts
        from runs.kinds.checks.scatter import scatter
        from runs.kinds.checks.threshold_figure import threshold_chart

        times = (cast(CheckTally, entry.tally).times for entry in self.entries)
        yield from check_charts(dict(zip(self.cells, times, strict=True)), looks)
        sound = {label: trials for label, trials in self._methods.items() if label in self._sound}
        if self._baseline and self._baseline in sound:
            yield from scatter(sound, self._baseline, looks)
        if self.thresholds:
            yield threshold_chart(self.thresholds)

    def alerts(self) -> Iterator[Remark]:
        for cell in self.cells:
            where = f"{cell.source}, {cell.setting}, {counted(cell.rows, 'row')}"
            if cell.wrong:
                key, wrong = self._key(vars(cell)), counted(cell.wrong, "wrong verdict")
                first = min(self._rulings[key], key=lambda ruling: ruling.check["instance"])
                text = f"{cell.method} gave {wrong} on {where}: {shorten(first.why)}"
                if files := self._evidence.get(key):
                    text += f". See {files[0]}"
                yield Remark(f"ERROR: {text}", "error", "checks")
            if cell.errors or cell.skipped:
                failed = f"failed {cell.errors:,} of its checks" if cell.errors else "failed"
                fault = shorten(cell.error or cell.skipped)
                yield Remark(
                    f"ERROR: {cell.method} {failed} on {where}: {fault}", "error", "checks"
                )
        if unknown := sum(cell.unknown for cell in self.cells):
            yield Remark(f"{counted(unknown, 'check')} undecided.", "warning", "checks")

    def rows(self, records: Iterator[Record]) -> Iterator[Record]:
        return (check | {"wrong": self._task(check) in self._wrong} for check in records)

    def keep_evidence(self, out: Path, study: Study | None = None) -> None:
        files = study.files if isinstance(study, CheckStudy) else {}
        for key, own in self._rulings.items():
            self._evidence[key] = write_evidence(own, out, files)

    def _summaries(self) -> list[Table]:
        found = [tables.methods(self.standings), tables.thresholds(self.thresholds)]
        return [table for table in found if table.rows]

    def _difference(self, key: Key) -> ranking.CheckDifference | None:
        baseline = self._baseline
        if baseline is None or key[-1] == baseline or not {key[-1], baseline} <= {*self._sound}:
            return None
        return ranking.difference(self._trials[key], self._trials[*key[:-1], baseline], baseline)

    def _key(self, fields: Record) -> Key:
        return self.entries[0].folder.kind.key(fields)

    def _task(self, check: Record) -> tuple[Key, int]:
        return self._key(check), check["instance"]

    def _checks(self) -> Iterator[tuple[Folder, Record]]:
        for folder in dict.fromkeys(entry.folder for entry in self.entries):
            yield from ((folder, check) for check in self.results.records_in(folder))

    @cached_property
    def _rulings(self) -> dict[Key, list[Ruling]]:
        return grouped(rulings(self._checks), lambda ruling: self._key(ruling.check))

    @cached_property
    def _wrong(self) -> set[tuple[Key, int]]:
        """The cell and the number of each check whose verdict is refuted."""
        return {self._task(ruling.check) for own in self._rulings.values() for ruling in own}

    @cached_property
    def _evidence(self) -> dict[Key, list[str]]:
        """By cell, the files that `keep_evidence` has written."""
        return {}

    @cached_property
    def _trials(self) -> dict[Key, dict[Key, Trial]]:
        """By cell, and then by instance."""
        trials: dict[Key, dict[Key, Trial]] = defaultdict(dict)
        for folder, check in self._checks():
            trials[self._key(check)][check["source"], *identity(folder, check)] = Trial(
                verdict=check["verdict"],
                seconds=check["seconds"],
                limit=folder.manifest.get("time_limit") or check.get("time_limit") or math.inf,
                build=check.get("build_seconds"),
                error=is_accident(check),
                wrong=self._task(check) in self._wrong,
            )
        return trials

    @cached_property
    def _methods(self) -> dict[str, Trials]:
        """All the checks of each method that has any, in the study's order."""
        methods: dict[str, dict[Key, Trial]] = defaultdict(dict)
        for cell, *_ in self.entries:
            methods[cell["method"]] |= self._trials[self._key(cell)]
        return {label: trials for label, trials in methods.items() if trials}

    @cached_property
    def _sound(self) -> list[str]:
        caught = {key[-1] for key in self._rulings}
        return [label for label in self._methods if label not in caught]

    @cached_property
    def _baseline(self) -> str | None:
        """The one asked for, or else the first sound method, if possible one without errors."""
        if self.results.baseline in self._methods:
            return self.results.baseline
        measured = (label for label in self._sound if _measured(self._methods[label]))
        return next(measured, self._sound[0] if self._sound else None)


def _measured(trials: Trials) -> bool:
    return bool(trials) and not any(trial.error for trial in trials.values())
