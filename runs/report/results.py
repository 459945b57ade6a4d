"""The results of one or more studies, read from their stored records alone."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from common import InputError
from common.cores import usable_cores
from common.errors import unknown
from runs.records import Record, board_of, size_fields
from runs.report.findings import Entry, Findings
from runs.report.tables import Remark, Table
from runs.report.text import counted
from runs.store.folders import Folder, open_folder, shortfalls
from runs.store.manifest import agree
from runs.study.kind import kind_named
from runs.study.plan import Study

if TYPE_CHECKING:
    from runs import BenchCell, Cell, CheckCell, Scaling
    from runs.kinds.games.findings import GameFindings

Folders = str | Path | Iterable[str | Path]


class Results:
    """`cells` sums up the games, `check_cells` the checks and `bench_cells` the searches.

    Where folders have a cell in common, or give one label to different solvers, that label also
    names the folder. `adjust` takes the luck out of the means, on `jobs` cores: None does so where
    that is cheap.
    """

    def __init__(
        self,
        folders: list[Folder],
        baseline: str | None = None,
        *,
        adjust: bool | None = None,
        jobs: int | None = None,
        scratch: object = None,
    ) -> None:
        self.folders, self.baseline = folders, baseline
        self.adjust, self.cores = adjust, usable_cores(jobs)
        self._scratch = scratch  # A temporary folder lasts as long as its results.
        self._findings: dict[str, Findings] = {}
        holders = Counter(key for folder in folders for key in folder.cells)
        self._shared = {key[-1] for key, count in holders.items() if count > 1}
        first: Record = {}
        for folder in folders:
            for label, description in folder.kind.players(folder.manifest).items():
                if not agree(first.setdefault(label, description), description):
                    self._shared.add(label)

    def __repr__(self) -> str:
        cells = counted(sum(len(folder.cells) for folder in self.folders), "cell")
        return f"<Results, seed {self.seed}, {cells}: see .summary()>"

    def _repr_html_(self) -> str:
        return "".join(each._repr_html_() for each in (*self.overview(), *self.alerts()))

    @property
    def cells(self) -> "list[Cell]":
        """One for each solver, board and codemaker of a study of games."""
        return list(self.findings("games").cells)

    @property
    def check_cells(self) -> "list[CheckCell]":
        """One for each method and kind of instance of a study of checks."""
        return list(self.findings("checks").cells)

    @property
    def bench_cells(self) -> "list[BenchCell]":
        """One for each search and board of a bench."""
        return list(self.findings("bench").cells)

    @property
    def scaling(self) -> "Scaling":
        """Growth laws, and the sizes at which solvers overtake each other or give out."""
        return cast("GameFindings", self.findings("games")).scaling

    def traces(self) -> Any:
        """A pandas frame with a row for each generation of each traced game."""
        return cast("GameFindings", self.findings("games")).traces()

    @property
    def manifests(self) -> list[Record]:
        """Each folder's study.json."""
        return [folder.manifest for folder in self.folders]

    @property
    def kinds(self) -> list[str]:
        return list(dict.fromkeys(manifest["kind"] for manifest in self.manifests))

    @property
    def seed(self) -> int | None:
        return self.manifests[0].get("seed")

    @property
    def seeds(self) -> list[int]:
        """The seed, or those of the runs that were merged."""
        return list(self.manifests[0].get("seeds", [] if self.seed is None else [self.seed]))

    @cached_property
    def labels(self) -> list[str]:
        """Those of all solvers and methods."""
        own = (self._label(key[-1], folder) for folder in self.folders for key in folder.cells)
        return list(dict.fromkeys(own))

    @cached_property
    def solvers(self) -> dict[str, Record]:
        """The `class` and the `options` behind each label."""
        return {
            self._label(label, folder): description
            for folder in self.folders
            for label, description in folder.kind.players(folder.manifest).items()
        }

    @property
    def failed(self) -> list[str]:
        """The solvers or methods with a cell that was given up, or that is mostly errors."""
        labels = (
            self._label(key[-1], folder)
            for kind in self.kinds
            for cell, key, tally, folder in self.findings(kind).entries
            if cell.get("stopped") or 2 * tally.accidents > tally.statuses.total()
        )
        return list(dict.fromkeys(labels))

    @property
    def notices(self) -> list[str]:
        """What a reader must know of a folder's results: that some are missing, or were quick."""
        return [
            f"{folder.path.resolve().name}: {words}" if len(self.folders) > 1 else words
            for folder in self.folders
            for words in shortfalls(folder)
        ]

    def findings(self, kind: str) -> Findings:
        """What the folders of one kind of study show."""
        if kind not in self._findings:
            entries = [
                Entry(self._relabelled(cell, folder), key, folder.tallies[key], folder)
                for folder in self._of_kind(kind)
                for key, cell in folder.cells.items()
            ]
            self._findings[kind] = kind_named(kind).findings(self, entries)
        return self._findings[kind]

    def overview(self) -> list[Table | Remark]:
        return [each for kind in self.kinds for each in self.findings(kind).overview()]

    def alerts(self) -> list[Remark]:
        own = [each for kind in self.kinds for each in self.findings(kind).alerts()]
        return own + [Remark(notice, "warning") for notice in self.notices]

    def records(self, kind: str | None = None) -> Iterator[Record]:
        """The records of `games`, of `checks` or of a `bench`, streamed from disk."""
        for folder in self._of_kind(kind or self.kinds[0]):
            yield from self.records_in(folder)

    def records_in(self, folder: Folder) -> Iterator[Record]:
        return (self._relabelled(record, folder) for record in folder.records())

    def as_json(self) -> Record:
        cells = [asdict(cell) for kind in self.kinds for cell in self.findings(kind).cells]
        found = {"seed": self.seed, "seeds": self.seeds, "cells": cells, "notices": self.notices}
        for kind in self.kinds:
            found |= self.findings(kind).beside_cells()
        return found

    def keep_evidence(self, out: Path, study: Study | None = None) -> None:
        """Write into `out` any instances on which a method was caught out."""
        for kind in self.kinds:
            self.findings(kind).keep_evidence(out, study)

    def frame(self, kind: str | None = None) -> Any:
        """A pandas frame with a row for each game, check or run, in the order of their numbers.

        `pegs`, `colours` and `bits` give the size of the board. A game also has its `guesses`,
        which are the penalty if it was lost; `adjusted`, the same less its luck; and `error`, if a
        fault ended it. A check is marked in `wrong` if its verdict is refuted.
        """
        kind = kind or self.kinds[0]
        rows = self.findings(kind).rows(self.records(kind))
        number = kind_named(kind).number
        sized = (row | size_fields(board_of(row)) for row in rows)
        return _frame(sorted(sized, key=lambda row: row[number]))

    def summary(self) -> Any:
        """A pandas frame with the main figures of each cell."""
        table = self.findings(self.kinds[0]).table()
        sizes = (size_fields(board_of(vars(cell))) for cell in table.rows)
        return _frame([row | size for row, size in zip(table.values(), sizes, strict=True)])

    def _of_kind(self, kind: str) -> list[Folder]:
        return [folder for folder in self.folders if folder.manifest["kind"] == kind]

    def _relabelled(self, fields: Record, folder: Folder) -> Record:
        name = folder.kind.names[-1]
        return fields | {name: self._label(fields[name], folder)} if self._shared else fields

    def _label(self, label: str, folder: Folder) -> str:
        if label not in self._shared:
            return label
        names = [each.path.resolve().name for each in self.folders]
        name = folder.path.resolve().name
        return f"{label} [{name if names.count(name) == 1 else folder.path}]"


def _frame(rows: list[Record]) -> Any:
    """A column of nothing but None becomes NaN, or arithmetic on it would fail."""
    import pandas as pd

    frame = pd.DataFrame(rows)
    return frame.astype({name: float for name in frame if frame[name].isna().all()})


def load_results(
    folders: Folders,
    baseline: str | None = None,
    *,
    adjust: bool | None = None,
    jobs: int | None = None,
) -> Results:
    """The results stored in one or more folders. `baseline` is the solver to compare against.

    `adjust` takes the luck out of the means, on `jobs` cores: None does so where that is cheap.
    """
    opened = [open_folder(path) for path in distinct_paths(folders)]
    stored = opened[0].manifest.get("baseline")
    results = Results(opened, baseline or stored, adjust=adjust, jobs=jobs)
    if baseline is not None and baseline not in results.labels:
        raise unknown("baseline", baseline, results.labels)
    return results


def distinct_paths(folders: Folders) -> list[Path]:
    paths = map(Path, [folders] if isinstance(folders, str | Path) else folders)
    if not (distinct := {path.resolve(): path for path in paths}):
        raise InputError("no folder of results was given")
    return list(distinct.values())
