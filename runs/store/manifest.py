"""study.json: what was asked for, with which packages and on what machine."""

import os
import platform
from contextlib import suppress
from importlib import metadata
from pathlib import Path

from common import InputError
from common.errors import quote
from runs.records import FORMAT, Record
from runs.store.tallies import KINDS
from runs.study.plan import Series

_PACKAGES = ("codebreaker-lab", "deap", "numba", "numpy", "ortools", "python-constraint2", "scipy")
_FIXED = ("kind", "seed", "time_limit", "max_guesses", "runs")


def new_manifest(settings: Record, seed: int, series: list[Series]) -> Record:
    cells = [each.cell for each in series]
    return {"format": FORMAT, "seed": seed, **settings, "cells": cells, **_environment()}


def extended(stored: Record, asked: Record) -> Record:
    """The stored study with the new boards, solvers and games. Anything else new is refused."""
    if difference := _difference(stored, asked):
        raise InputError(f"it holds a study with {difference}; give the same, or another folder")
    key = KINDS[asked["kind"]].key
    cells = {key(cell): cell for cell in stored["cells"]}
    for cell in asked["cells"]:
        if cell["tasks"] >= cells.get(key(cell), cell)["tasks"]:
            cells[key(cell)] = cell
    merged = stored | {"cells": list(cells.values())}
    for name in ("solvers", "files", "secrets"):
        if asked.get(name):
            merged[name] = asked[name] | stored[name]
    merged |= {name: asked[name] for name in ("title", "baseline") if asked.get(name)}
    now, earlier = _environment(), stored.get("resumed_with", [])
    if now not in [{name: stored.get(name) for name in now}, *earlier]:
        merged["resumed_with"] = [*earlier, now]
    return merged


def _difference(stored: Record, asked: Record) -> str | None:
    for name in _FIXED:
        if stored.get(name) != asked.get(name):
            old, new = (each.get(name) for each in (stored, asked))
            old, new = ("the default" if each is None else each for each in (old, new))
            return f"{name.replace('_', '-')} {old}, not {new}"
    old, new = stored.get("secrets"), asked.get("secrets")
    if bool(old) != bool(new) or (old and old | new != new | old):
        return "other secrets"
    old, new = (sorted(each.get("codemakers", ())) for each in (stored, asked))
    if old != new:
        return f"the codemaker {' and '.join(old)}, not {' and '.join(new)}"
    for name in ("codemakers", "solvers", "files"):
        for label, now in asked.get(name, {}).items():
            if not agree(stored[name].get(label, now), now):
                return f"a different {name[:-1]} under the name {quote(label)}"
    return None


def agree(old: object, new: object) -> bool:
    """Equal where both have a value: a later version may add options."""
    if isinstance(old, dict) and isinstance(new, dict):
        return all(agree(old[key], new[key]) for key in old.keys() & new.keys())
    return old == new


def _environment() -> Record:
    versions = {"python": platform.python_version()}
    for package in _PACKAGES:
        with suppress(metadata.PackageNotFoundError):
            versions[package] = metadata.version(package)
    machine = {"system": platform.platform(), "processor": _processor(), "cores": os.cpu_count()}
    return {"versions": versions, "machine": machine}


def _processor() -> str:
    with suppress(OSError), Path("/proc/cpuinfo").open(encoding="utf-8") as lines:
        for line in lines:
            if line.startswith("model name"):
                return line.partition(":")[2].strip()
    return platform.processor() or platform.machine()
