"""The records of one folder, read and tallied cell by cell."""

import logging
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from common import InputError
from common.seeds import derive_seed
from runs.records import Record, board_of
from runs.store.manifest import limit_of, origin_of, stored_manifest
from runs.store.storage import MANIFEST, read_records
from runs.store.tallies import KINDS, MISSING, Key, Kind, Tally
from runs.store.upgrade import upgrade


@dataclass
class Folder:
    """A study's records. Of a `whole` study, `manifest` may ask for only some cells and tasks.

    A record is left out if `outdated` gives a reason against it; `left_out` has those by line.
    """

    path: Path
    manifest: Record
    whole: Record | None = None
    outdated: Callable[[Record], str | None] = lambda record: None
    tallies: dict[Key, Tally] = field(default_factory=lambda: defaultdict(Tally))

    def __post_init__(self) -> None:
        self.kind: Kind = KINDS[self.manifest["kind"]]
        self.cells: dict[Key, Record] = {
            self.kind.key(cell): cell for cell in self.manifest["cells"]
        }
        self.left_out: dict[int, str] = {}
        self._study = self.whole or self.manifest
        self._seeded = {
            self.kind.key(cell): (cell, self.kind.seeded_by(cell)) for cell in self._study["cells"]
        }
        for line, record in read_records(self.path / self.kind.file):
            try:
                key = self.kind.key(record := self.kind.complete(record))
                self._require_seed(record, key)
                if reason := self.outdated(record):
                    self.left_out[line] = reason
                elif self._wanted(record := self._upgraded(record)):
                    self.add(record)
            except (KeyError, TypeError, ValueError, OverflowError) as error:
                fault = f"{error} is missing" if isinstance(error, KeyError) else error
                raise InputError(f"{self.path / self.kind.file}, line {line}: {fault}") from None

    def add(self, record: Record) -> None:
        if (key := self.kind.key(record)) not in self.cells:
            board_of(record)
            self.cells[key] = dict(zip(self.kind.names, key, strict=True))
        tally = self.tallies[key]
        self.kind.add(tally, record)
        drawn = "seed" in self.manifest and not self.manifest.get("secrets")
        if self.kind is KINDS["games"] and not (drawn and record["codemaker"] == "honest"):
            tally.note_secret(record)
        limit = record.get("status") == "timeout" and limit_of(record, self._study)
        if limit and limit < self._study.get("time_limit", 0):
            tally.short_limits[record[self.kind.number]] = limit
            tally.reasons["timeout"] = f"the time limit ran out when it was only {limit:g} s"

    def held(self, key: Key) -> NDArray[np.bool_]:
        """By number, whether each task of a cell has a record."""
        return np.not_equal(self.tallies.get(key, Tally()).values, MISSING)

    def records(self) -> Iterator[Record]:
        for _, stored in read_records(self.path / self.kind.file):
            if self._wanted(record := self._upgraded(self.kind.complete(stored))):
                yield record

    def _upgraded(self, record: Record) -> Record:
        cell, _ = self._seeded.get(self.kind.key(record), ({}, ()))
        return upgrade(record, cell, self.kind.names[-1])

    def _wanted(self, record: Record) -> bool:
        if self.whole is None:
            return True
        cell = self.cells.get(self.kind.key(record))
        return cell is not None and bool(record[self.kind.number] < cell["tasks"])

    def _require_seed(self, record: Record, key: Key) -> None:
        """A record's own seed follows from the study's, so it shows one that was edited."""
        if key in self._seeded and "seed" in record:
            cell, identity = self._seeded[key]
            seed, number = origin_of(record[self.kind.number], cell, self._study)
            if record["seed"] != derive_seed(seed, *identity, number):
                raise InputError(
                    f"this {self.kind.number} does not come from the seed {seed} in {MANIFEST}; "
                    "put back the seed that it was run with, and give another seed its own folder"
                )


def open_folder(path: Path) -> Folder:
    """Whatever results `path` holds. Records that were copied without study.json open too."""
    require_folder(path)
    kinds = [name for name, kind in KINDS.items() if (path / kind.file).exists()]
    try:
        manifest = stored_manifest(path) or (kinds and {"kind": kinds[0], "cells": []})
    except InputError as error:
        raise InputError(f"{error}; move it away to read the records alone") from None
    folder = Folder(path, manifest) if manifest else None
    if folder is None or not (folder.tallies or any(c["skipped"] for c in folder.cells.values())):
        files = " or ".join(kind.file for kind in KINDS.values())
        raise InputError(f"{path} holds no results: no records in {files}")
    for words in shortfalls(folder):
        logging.getLogger("codebreaker").warning(f"{path}: {words}")
    return folder


def shortfalls(folder: Folder) -> Iterator[str]:
    """How the records fall short of the full study. What is missing may be the hard games."""
    kind = folder.kind
    if folder.manifest.get("quick"):
        yield "The study was run with --quick, which is only a first look."
    # Without study.json, a solver should have as many records as any other of its setting.
    most: Counter[Key] = Counter()
    for key, tally in folder.tallies.items():
        most[key[:-1]] = max(most[key[:-1]], tally.outcomes.total())
    tasks = {kind.key(cell): cell["tasks"] for cell in folder.manifest["cells"]}
    tasks = tasks or {key: most[key[:-1]] for key in folder.cells}
    if missing := sum(max(0, n - int(folder.held(key).sum())) for key, n in tasks.items()):
        yield (
            f"{missing:,} of the study's {sum(tasks.values()):,} {kind.number}s are missing, "
            "and no figure allows for them."
        )
    limits = Counter(
        limit for each in folder.tallies.values() for limit in each.short_limits.values()
    )
    for limit, count in limits.items():
        yield (
            f"{count:,} of the timeouts had only {limit:g} s; "
            "resume their cells to give them the study's present limit."
        )


def require_folder(path: Path) -> None:
    if not path.is_dir():
        raise InputError(f"{path} is not a folder" if path.exists() else f"{path} does not exist")
