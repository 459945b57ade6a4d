"""The records of one folder, read and tallied cell by cell."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from common import InputError
from runs.records import Record, board_of
from runs.store.storage import MANIFEST, read_manifest, read_records
from runs.store.tallies import KINDS, Key, Kind, Tally


@dataclass
class Folder:
    """A study's records. With `planned_only`, those beyond the manifest's cells are left out."""

    path: Path
    manifest: Record
    planned_only: bool = False
    tallies: dict[Key, Tally] = field(default_factory=lambda: defaultdict(Tally))

    def __post_init__(self) -> None:
        self.kind: Kind = KINDS[self.manifest["kind"]]
        self.cells: dict[Key, Record] = {
            self.kind.key(cell): cell for cell in self.manifest["cells"]
        }
        for line, record in read_records(self.path / self.kind.file):
            try:
                if self._wanted(record := self.kind.complete(record)):
                    self.add(record)
            except (KeyError, TypeError, ValueError, OverflowError) as error:
                fault = f"{error} is missing" if isinstance(error, KeyError) else error
                raise InputError(f"{self.path / self.kind.file}, line {line}: {fault}") from None

    def add(self, record: Record) -> None:
        key = self.kind.key(record)
        if key not in self.cells:
            board_of(record)
            self.cells[key] = dict(zip(self.kind.names, key, strict=True))
        self.kind.add(self.tallies[key], record)
        drawn = "seed" in self.manifest and not self.manifest.get("secrets")
        if self.kind is KINDS["games"] and not (drawn and record["codemaker"] == "honest"):
            self.tallies[key].note_secret(record)

    def records(self) -> Iterator[Record]:
        stored = read_records(self.path / self.kind.file)
        return filter(self._wanted, (self.kind.complete(record) for _, record in stored))

    def _wanted(self, record: Record) -> bool:
        if not self.planned_only:
            return True
        cell = self.cells.get(self.kind.key(record))
        return cell is not None and bool(record[self.kind.number] < cell["tasks"])


def stored_manifest(path: Path) -> Record | None:
    """The study.json in `path`, if there is one, checked for the shape that readers rely on."""
    manifest = read_manifest(path)
    if manifest is None:
        return None
    try:
        kind = KINDS[manifest["kind"]]
        for cell in manifest["cells"]:
            hash(kind.key(cell)), board_of(cell), int(cell["tasks"])
        int(manifest["seed"]), dict(manifest["solvers" if kind is KINDS["games"] else "files"])
    except (KeyError, TypeError, ValueError) as error:
        raise InputError(f"{path / MANIFEST} is damaged: {type(error).__name__}: {error}") from None
    return manifest


def open_folder(path: Path) -> Folder:
    """Whatever results `path` holds. Records that were copied without study.json open too."""
    if not path.is_dir():
        raise InputError(f"{path} is not a folder" if path.exists() else f"{path} does not exist")
    kinds = [name for name, kind in KINDS.items() if (path / kind.file).exists()]
    try:
        manifest = stored_manifest(path) or (kinds and {"kind": kinds[0], "cells": []})
    except InputError as error:
        raise InputError(f"{error}; move it away to read the records alone") from None
    folder = Folder(path, manifest) if manifest else None
    if folder is None or not (folder.tallies or any(c["skipped"] for c in folder.cells.values())):
        raise InputError(f"{path} holds no results: no records in games.jsonl or checks.jsonl")
    return folder
