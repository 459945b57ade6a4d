"""Several folders of one study written as one: its shards, or its runs with other seeds."""

import json
import math
import os
import shlex
from array import array
from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import reduce
from itertools import combinations, product
from pathlib import Path

from common import InputError
from common.errors import unknown
from common.seeds import derive_seed
from common.writing import replacing
from runs.records import Key, Record, is_accident
from runs.store.environment import unlike_packages
from runs.store.folders import Folder, checked_records, require_folder
from runs.store.joining import ChangedCode, code_changes, difference, joined
from runs.store.manifest import environments, origin_of, parts_of, stored_manifest
from runs.store.storage import MANIFEST, keep_aside, write_manifest
from runs.study.kind import kind_named
from runs.study.tally import put


def merged_manifest(paths: list[Path], harmless: Collection[str]) -> Record:
    """The study that the folders at `paths` share. Unlike ones are refused."""
    manifests = {path: _manifest_of(path) for path in paths}
    for (first, ours), (second, theirs) in combinations(manifests.items(), 2):
        _require_alike(f"cannot merge {first} with {second}", ours, theirs, harmless)
    manifest = _pooled(list(manifests.values()))
    kind = kind_named(manifest["kind"])
    labels = sorted({label for cell in manifest["cells"] for label in kind.labels(cell)})
    for label in harmless:
        if label not in labels:
            raise unknown("label", label, labels)
    return manifest


def merge_folders(paths: list[Path], out: Path, harmless: Collection[str]) -> None:
    """Write the union of the folders at `paths` to `out`, which may be one of them."""
    manifest = merged_manifest(paths, harmless)
    folders = [Folder(path, _manifest_of(path)) for path in paths]
    displaced: list[Record] = []
    with replacing(out / folders[0].kind.file, by_store=True) as file:
        for folder, record, chosen in _choices(folders, manifest):
            if chosen:
                file.write(json.dumps(record) + "\n")
            elif folder.path.samefile(out):
                displaced.append(record | {"set_aside": "merge"})
        file.flush()
        os.fsync(file.fileno())  # A full disk must show before either file is replaced.
        if displaced:
            keep_aside(out, displaced)
        write_manifest(out, manifest)


def _manifest_of(path: Path) -> Record:
    require_folder(path)
    if (manifest := stored_manifest(path)) is None:
        raise InputError(f"{path} has no {MANIFEST}, so nothing says which study it holds")
    return manifest


def _require_alike(refusal: str, first: Record, second: Record, harmless: Collection[str]) -> None:
    apart = "`codebreaker report` shows unlike folders side by side"
    if differs := difference(first, second, free=["seed"]):
        raise InputError(f"{refusal}: the first has {differs}; {apart}")
    key = kind_named(first["kind"]).key
    if not (shared := {*map(key, first["cells"])} & {*map(key, second["cells"])}):
        raise InputError(f"{refusal}: they have no cell in common; {apart}")
    for label, change in code_changes(first, second):
        if label not in harmless:
            ways_on = "Run one of them again with --replay, or merge with --harmless LABEL"
            raise ChangedCode(f"{refusal}: {change}", ways_on)
    # A resume replays a folder's results, and so vouches for them under the copy that resumed it.
    pairs = product(environments(first), environments(second))
    unlike = min((unlike_packages(pair) for pair in pairs), key=len)
    if unlike and (labels := sorted({key[-1] for key in shared} - {*harmless})):
        flags = " ".join(f"--harmless {shlex.quote(label)}" for label in labels)
        raise ChangedCode(
            f"{refusal}: they come from different versions of {', '.join(unlike)}",
            f"Resume each here, which tests that it plays the same, or merge with {flags}",
        )


def _pooled(manifests: list[Record]) -> Record:
    """Each seed's tasks are numbered after the last one's, alike for all solvers of a setting."""
    manifest, kind = reduce(joined, manifests), kind_named(manifests[0]["kind"])
    tasks: dict[Key, dict[int, int]] = defaultdict(lambda: defaultdict(int))
    for each in manifests:
        for cell in each["cells"]:
            for part in parts_of(cell, each):
                for key in (kind.key(cell), kind.key(cell)[:-1]):
                    tasks[key][part["seed"]] = max(tasks[key][part["seed"]], part["tasks"])
    seeds = sorted({seed for by_seed in tasks.values() for seed in by_seed})
    if len(seeds) == 1:
        return manifest

    def pooled(cell: Record) -> Record:
        own, setting = tasks[kind.key(cell)], tasks[kind.key(cell)[:-1]]
        firsts = {seed: sum(setting[each] for each in setting if each < seed) for seed in own}
        parts = [{"seed": seed, "first": firsts[seed], "tasks": own[seed]} for seed in sorted(own)]
        return cell | {"tasks": sum(own.values()), "parts": parts}

    seedless = {name: value for name, value in manifest.items() if name != "seed"}
    return seedless | {"seeds": seeds, "cells": list(map(pooled, manifest["cells"]))}


def _choices(folders: list[Folder], manifest: Record) -> Iterator[tuple[Folder, Record, bool]]:
    """Each record, and whether it is the one that stands for its task.

    A finished task goes before a timeout, and that before an error. Copies of a finished task
    must be equal.
    """
    kind = folders[0].kind
    outcomes: dict[Key, array[int]] = defaultdict(lambda: array("q"))

    def claim(record: Record) -> tuple[int, int]:
        """The digest of the outcome that held this task before, or 0, and of this one."""
        held, number = outcomes[kind.key(record)], record[kind.number]
        before = held[number] if number < len(held) else 0
        ours = 1 + derive_seed(str([record.get(name) for name in kind.repeatable]))
        put(held, number, before or ours)
        return before, ours

    unfinished = []
    for folder in folders:
        for line, record in _renumbered(folder, manifest):
            if record["status"] == "timeout" or is_accident(record):
                unfinished.append((folder, record))
                continue
            before, ours = claim(record)
            if before not in (0, ours):
                raise InputError(
                    f"{folder.file}, line {line}: another folder has this "
                    f"{kind.number} with another outcome, so the two did not run the same code"
                )
            if not before:
                yield folder, record, True
    unfinished.sort(key=lambda pair: -pair[1].get("time_limit", -math.inf))
    for folder, record in unfinished:
        yield folder, record, not claim(record)[0]


def _renumbered(folder: Folder, manifest: Record) -> Iterator[tuple[int, Record]]:
    """The folder's records, with the numbers that they have in the merged `manifest`."""
    kind = folder.kind
    parts = {
        (kind.key(cell), part["seed"]): part
        for cell in manifest["cells"]
        for part in parts_of(cell, manifest)
    }
    for line, record in checked_records(folder.path, folder.manifest):
        cell = folder.cells[key := kind.key(record)]
        if "tasks" in cell:
            seed, number = origin_of(record[kind.number], cell, folder.manifest)
            if number < (part := parts[key, seed])["tasks"]:
                yield line, record | {kind.number: part["first"] + number}
                continue
        raise InputError(f"{folder.file}, line {line}: {MANIFEST} lists no such {kind.number}")
