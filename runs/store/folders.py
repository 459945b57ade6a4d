"""The records of one folder, read and tallied cell by cell."""

import logging
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path

from common import InputError
from common.seeds import derive_seed
from runs.records import Key, Record, board_of
from runs.store.manifest import origin_of, stored_manifest
from runs.store.storage import MANIFEST, kind_in, read_records
from runs.store.upgrade import upgrade
from runs.study.kind import KINDS, kind_named
from runs.study.tally import Tally


class Folder:
    """A study's records. Given `only` some of its cells, it passes over all other tasks.

    A record is left out if `outdated` gives a reason against it; `left_out` has those by line.
    """

    def __init__(
        self,
        path: Path,
        manifest: Record,
        only: list[Record] | None = None,
        outdated: Callable[[Record], str | None] = lambda record: None,
    ) -> None:
        self.path, self.manifest = path, manifest
        self.kind = kind = kind_named(manifest["kind"])
        self.file = path / kind.file
        self.cells = {kind.key(cell): cell for cell in only or manifest["cells"]}
        self.tallies: dict[Key, Tally] = defaultdict(lambda: kind.tally(manifest))
        self.left_out: dict[int, str] = {}
        self._partial = only is not None
        for line, record in checked_records(path, manifest):
            if reason := outdated(record):
                self.left_out[line] = reason
            elif self._wanted(record):
                try:  # `at` would word the place for each of a million records.
                    self.add(record)
                except InputError as error:
                    raise InputError(f"{self.file}, line {line}: {error}") from None

    def add(self, record: Record) -> None:
        key, number = self.kind.key(record), record[self.kind.number]
        if key not in self.cells:
            board_of(record)
            self.cells[key] = dict(zip(self.kind.names, key, strict=True))
        if self.tallies[key].holds(number):
            raise InputError(f"{self.kind.number} {number} is stored twice")
        self.tallies[key].add(number, record)

    def records(self) -> Iterator[Record]:
        stored = checked_records(self.path, self.manifest)
        return (record for _, record in stored if self._wanted(record))

    def _wanted(self, record: Record) -> bool:
        if not self._partial:
            return True
        cell = self.cells.get(self.kind.key(record))
        return cell is not None and bool(record[self.kind.number] < cell["tasks"])


def checked_records(path: Path, manifest: Record) -> Iterator[tuple[int, Record]]:
    """Each record in the folder at `path`, complete and in today's shape, with its line."""
    kind = kind_named(manifest["kind"])
    cells = {kind.key(cell): (cell, kind.seeded_by(cell)) for cell in manifest["cells"]}
    for line, stored in read_records(path / kind.file):
        try:
            record = kind.complete(stored)
            cell, identity = cells.get(kind.key(record), ({}, ()))
            if cell and "seed" in record:  # It follows from the study's, and so shows an edit.
                seed, number = origin_of(record[kind.number], cell, manifest)
                if record["seed"] != derive_seed(seed, *identity, number):
                    raise InputError(
                        f"this {kind.number} does not come from the seed {seed} in {MANIFEST}; put "
                        "back the seed that it was run with, and give another seed its own folder"
                    )
        except InputError as error:
            raise InputError(f"{path / kind.file}, line {line}: {error}") from None
        yield line, upgrade(record, kind, cell, manifest)


def open_folder(path: Path) -> Folder:
    """Whatever results `path` holds. Records that were copied without study.json open too."""
    require_folder(path)
    try:
        manifest = stored_manifest(path)
    except InputError as error:
        raise InputError(f"{error}; move it away to read the records alone") from None
    folder = Folder(path, manifest or {"kind": kind_in(path) or "games", "cells": []})
    if not (folder.tallies or any(cell["skipped"] for cell in folder.cells.values())):
        files = " or ".join(dict.fromkeys(kind_named(name).file for name in KINDS))
        raise InputError(f"{path} holds no results: no records in {files}")
    for words in shortfalls(folder):
        logging.getLogger("codebreaker").warning(f"{path}: {words}")
    return folder


def shortfalls(folder: Folder) -> Iterator[str]:
    """How the records fall short of the full study. What is missing may be the hard games."""
    if folder.manifest.get("quick"):
        yield "The study was run with --quick, which is only a first look."
    held = {key: folder.tallies[key].statuses.total() for key in folder.cells}
    # Without study.json, a solver should have as many records as any other of its setting.
    most: Counter[Key] = Counter()
    for key, count in held.items():
        most[key[:-1]] = max(most[key[:-1]], count)
    usual = Counter[Key]() if folder.manifest["cells"] else most
    tasks = {key: cell.get("tasks", usual[key[:-1]]) for key, cell in folder.cells.items()}
    if missing := sum(max(0, tasks[key] - held[key]) for key in tasks):
        yield (
            f"{missing:,} of the study's {sum(tasks.values()):,} {folder.kind.number}s are "
            "missing, and no figure allows for them."
        )
    limits = sum((tally.short_limits for tally in folder.tallies.values()), Counter[float]())
    for limit, count in limits.items():
        yield (
            f"{count:,} of the timeouts had only {limit:g} s; "
            "resume their cells to give them the study's present limit."
        )


def require_folder(path: Path) -> None:
    if not path.is_dir():
        raise InputError(f"{path} is not a folder" if path.exists() else f"{path} does not exist")
