"""The results of one or more studies, read from their stored records alone."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from functools import cached_property
from pathlib import Path
from typing import Any

from common import InputError
from common.cores import usable_cores
from common.errors import unknown
from runs.analysis.bench.cells import BenchCell, Entry, bench_cells
from runs.analysis.bench.runs import Runs, runs_in
from runs.analysis.checks import CheckCell, check_cell
from runs.analysis.display import cells_html
from runs.analysis.games import Cell, game_cell
from runs.analysis.luck.adjusting import adjusted
from runs.analysis.paired import with_differences
from runs.analysis.referee import wrong_checks
from runs.analysis.samples import Sample, penalties
from runs.analysis.scaling import Scaling, scaling_of
from runs.records import Record, board_of, field_of, setting_of, size_fields
from runs.store.folders import Folder, open_folder, shortfalls
from runs.store.manifest import agree
from runs.store.tallies import KINDS, Key, is_accident
from runs.traces import tidy

_COSTS = ("evaluations", "scorings", "seconds", "cold_seconds")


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
        scratch: object = None,
        *,
        adjust: bool | None = None,
        jobs: int | None = None,
    ) -> None:
        self._folders, self._adjust, self._cores = folders, adjust, usable_cores(jobs)
        self._scratch = scratch  # A temporary folder lasts as long as its results.
        self._baseline = baseline or folders[0].manifest.get("baseline")
        holders = Counter(key for folder in folders for key in folder.cells)
        self._shared = {key[-1] for key, count in holders.items() if count > 1}
        first: Record = {}
        for folder in folders:
            for label, description in folder.manifest.get("solvers", {}).items():
                if not agree(first.setdefault(label, description), description):
                    self._shared.add(label)

    def __repr__(self) -> str:
        cells = sum(len(folder.cells) for folder in self._folders)
        return f"<Results, seed {self.seed}, {cells} cell{'s' * (cells != 1)}: see .summary()>"

    def _repr_html_(self) -> str:
        return cells_html(self.cells, self.check_cells, self.bench_cells)

    @property
    def manifests(self) -> list[Record]:
        """Each folder's study.json."""
        return [folder.manifest for folder in self._folders]

    @property
    def seed(self) -> int | None:
        return self.manifests[0].get("seed")

    @property
    def seeds(self) -> list[int]:
        """The seed, or those of the runs that were merged."""
        return list(self.manifests[0].get("seeds", [] if self.seed is None else [self.seed]))

    @property
    def failed(self) -> list[str]:
        """The solvers or methods with a cell that was given up, or that is mostly errors."""
        labels = (
            self._label(key[-1], folder)
            for folder in self._folders
            for key, cell in folder.cells.items()
            if cell.get("stopped")
            or 2 * folder.tallies[key].accidents > folder.tallies[key].outcomes.total()
        )
        return list(dict.fromkeys(labels))

    @property
    def notices(self) -> list[str]:
        """What a reader must know of a folder's results: that some are missing, or were quick."""
        if len(self._folders) == 1:
            return list(shortfalls(self._folders[0]))
        return [
            f"{each.path.resolve().name}: {words}"
            for each in self._folders
            for words in shortfalls(each)
        ]

    @cached_property
    def solvers(self) -> dict[str, Record]:
        """The `class` and the `options` behind each solver's label."""
        return {
            self._label(label, folder): description
            for folder in self._folders
            for label, description in folder.manifest.get("solvers", {}).items()
        }

    @cached_property
    def cells(self) -> list[Cell]:
        samples = self._samples
        return with_differences(list(map(game_cell, samples)), samples, self._baseline)

    @cached_property
    def check_cells(self) -> list[CheckCell]:
        wrong = Counter(key for key, _ in self._wrong)
        return [
            check_cell(cell, folder.tallies[key], wrong[folder.kind.key(cell)])
            for folder, key, cell in self._cells("checks")
        ]

    @cached_property
    def bench_cells(self) -> list[BenchCell]:
        return bench_cells(self._bench_entries, self._baseline)

    @property
    def bench_runs(self) -> list[tuple[BenchCell, Runs]]:
        """Each of `bench_cells` that has runs, with their columns."""
        both = zip(self.bench_cells, self._bench_entries, strict=True)
        return [(cell, entry.runs) for cell, entry in both if entry.runs]

    @cached_property
    def scaling(self) -> Scaling:
        """Growth laws, and the sizes at which solvers overtake each other or give out."""
        return scaling_of(self.cells)

    def records(self, kind: str | None = None) -> Iterator[Record]:
        """The records of `games`, of `checks` or of a `bench`, streamed from disk."""
        for folder in self._of_kind(kind or self.manifests[0]["kind"]):
            yield from (self._relabelled(record, folder) for record in folder.records())

    def as_json(self) -> Record:
        cells = [*map(asdict, self.cells), *map(asdict, self.check_cells)]
        cells += map(asdict, self.bench_cells)
        return {"seed": self.seed, "seeds": self.seeds, "cells": cells, "notices": self.notices}

    def frame(self, kind: str | None = None) -> Any:
        """A pandas frame with a row for each game, its `guesses` counted, or for each check.

        A game that was not won has its cell's penalty as `guesses`, and is marked in `error` if a
        fault ended it. `adjusted` is `guesses` less the game's luck, where its cell has an adjusted
        mean. `pegs`, `colours` and `bits` give the size of the board as numbers. A refuted verdict
        is marked in `wrong`.
        """
        import pandas as pd

        if (kind := kind or self.manifests[0]["kind"]) == "checks":
            return pd.DataFrame(
                _sized(check)
                | {"wrong": (KINDS[kind].key(check), check["instance"]) in self._wrong}
                for check in self.records(kind)
            )
        if kind != "games":
            return pd.DataFrame(map(_sized, self.records(kind)))
        frame = _numeric(pd.DataFrame(map(_sized, self._counted_games())))
        return frame.sort_values("game", kind="stable", ignore_index=True) if len(frame) else frame

    def summary(self) -> Any:
        """A pandas frame with the main figures of each cell."""
        import pandas as pd

        cells = self.cells or self.check_cells or self.bench_cells
        rows = (cell.brief() | size_fields(board_of(vars(cell))) for cell in cells)
        return _numeric(pd.DataFrame(rows))

    def traces(self) -> Any:
        """A pandas frame with a row for each generation of each traced game."""
        names = (*KINDS["games"].names, "game")
        return tidy(
            (_sized({name: field_of(game, name) for name in names}), game["details"])
            for game in self.records("games")
            if game.get("details")
        )

    @cached_property
    def _wrong(self) -> set[tuple[Key, int]]:
        """The cell and the number of each check whose verdict is refuted."""

        def checks() -> Iterator[tuple[Folder, Record]]:
            for folder in self._of_kind("checks"):
                yield from ((folder, self._relabelled(each, folder)) for each in folder.records())

        return {(KINDS["checks"].key(check), check["instance"]) for check in wrong_checks(checks)}

    @cached_property
    def _bench_entries(self) -> list[Entry]:
        runs = {folder.path: runs_in(folder) for folder in self._of_kind("bench")}
        return [
            Entry(cell, key[-1], folder.tallies[key], runs[folder.path].get(key))
            for folder, key, cell in self._cells("bench")
        ]

    @cached_property
    def _samples(self) -> list[Sample]:
        found: list[Sample] = []
        penalty = penalties(self._of_kind("games"))
        for folder in self._of_kind("games"):
            samples = {
                key: Sample(
                    self._relabelled(cell, folder),
                    key[-1],
                    folder.tallies[key],
                    folder.manifest,
                    penalty[setting_of(cell)],
                )
                for key, cell in folder.cells.items()
            }
            if self._adjust is not False:
                samples = adjusted(folder, samples, bool(self._adjust), self._cores)
            found += samples.values()
        return found

    def _counted_games(self) -> Iterator[Record]:
        key = KINDS["games"].key
        samples = {key(sample.cell): sample for sample in self._samples}
        for game in self.records("games"):
            sample = samples[key(game)]
            lengths = () if sample.adjusted is None else sample.adjusted
            yield game | {
                "error": is_accident(game),
                "guesses": len(game["rows"]) if game["status"] == "solved" else sample.penalty,
                "adjusted": lengths[game["game"]] if game["game"] < len(lengths) else math.nan,
            }

    def _of_kind(self, kind: str) -> list[Folder]:
        return [folder for folder in self._folders if folder.manifest["kind"] == kind]

    def _cells(self, kind: str) -> Iterator[tuple[Folder, Key, Record]]:
        for folder in self._of_kind(kind):
            for key, cell in folder.cells.items():
                yield folder, key, self._relabelled(cell, folder)

    def _relabelled(self, fields: Record, folder: Folder) -> Record:
        name = folder.kind.names[-1]
        return fields | {name: self._label(fields[name], folder)} if self._shared else fields

    def _label(self, label: str, folder: Folder) -> str:
        if label not in self._shared:
            return label
        names = [each.path.resolve().name for each in self._folders]
        name = folder.path.resolve().name
        return f"{label} [{name if names.count(name) == 1 else folder.path}]"


def _sized(record: Record) -> Record:
    return record | size_fields(board_of(record))


def _numeric(frame: Any) -> Any:
    """A cost that no record has becomes NaN. As None, it would leave a column of objects."""
    return frame.astype(
        {name: float for name in _COSTS if name in frame and frame[name].dtype == object}
    )


def load_results(
    folders: str | Path | Iterable[str | Path],
    baseline: str | None = None,
    *,
    adjust: bool | None = None,
    jobs: int | None = None,
) -> Results:
    """The results stored in one or more folders. `baseline` is the solver to compare against.

    `adjust` takes the luck out of the means, on `jobs` cores: None does so where that is cheap.
    """
    paths = map(Path, [folders] if isinstance(folders, str | Path) else folders)
    distinct = {path.resolve(): path for path in paths}
    if not distinct:
        raise InputError("no folder of results was given")
    opened = [open_folder(path) for path in distinct.values()]
    results = Results(opened, baseline, adjust=adjust, jobs=jobs)
    labels = [cell["solver"] for kind in ("games", "bench") for _, _, cell in results._cells(kind)]
    if baseline is not None and baseline not in labels:
        raise unknown("baseline", baseline, dict.fromkeys(labels))
    return results
