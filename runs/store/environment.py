"""Where this process runs: its copy of the lab, its packages and its machine."""

import hashlib
import os
import platform
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from importlib import metadata
from pathlib import Path
from typing import Any

LAB_PACKAGES = ("common", "csp", "evo", "runs")
PLAYING_PACKAGES = ("deap", "numba", "numpy", "ortools", "python-constraint2", "scipy")

_ROOT = Path(__file__).parents[2]
_NEVER_PLAY = {("runs", folder) for folder in ("analysis", "cli", "interactive", "report")}
_ONLY_RECORDED = {"python", "optuna", "codebreaker-lab"}


def lab_digest() -> str:
    """A digest of the lab's files that a game may run. Two clones can share a version number."""
    found = hashlib.blake2b(digest_size=8)
    for package in LAB_PACKAGES:
        for file in _sources(_ROOT / package):
            found.update(file.read_bytes().replace(b"\r\n", b"\n"))
    return found.hexdigest()


def _sources(folder: Path) -> Iterator[Path]:
    """In order. Each worker process reads them, so no time goes to folders of bytecode."""
    for entry in sorted(os.scandir(folder), key=lambda entry: entry.name):
        if entry.is_dir():
            if entry.name != "__pycache__" and (folder.name, entry.name) not in _NEVER_PLAY:
                yield from _sources(folder / entry.name)
        elif entry.name.endswith(".py") and not entry.name.startswith("."):
            yield folder / entry.name


def environment(libraries: Iterable[str] = ()) -> dict[str, Any]:
    """`libraries` are further packages whose versions matter, by the names that import them."""
    versions = {"python": platform.python_version()}
    for package in ("codebreaker-lab", *PLAYING_PACKAGES, "optuna", *sorted(libraries)):
        try:
            versions[package] = metadata.version(package)
        except metadata.PackageNotFoundError:  # Such as `sklearn`, which scikit-learn installs.
            if version := getattr(sys.modules.get(package), "__version__", None):
                versions[package] = str(version)
    machine = {"system": platform.platform(), "processor": _processor(), "cores": os.cpu_count()}
    return {"lab": lab_digest(), "versions": versions, "machine": machine}


def other_versions(ours: dict[str, Any], theirs: dict[str, Any]) -> str:
    """In words, the packages of the environment `theirs` that may play otherwise than ours."""
    here, there = (each.get("versions") or {} for each in (ours, theirs))
    shared = sorted(here.keys() & there.keys() - _ONLY_RECORDED)
    differing = (name for name in shared if here[name] != there[name])
    return ", ".join(f"{name} {there[name]} (here {here[name]})" for name in differing)


def unlike_packages(environments: Iterable[dict[str, Any]]) -> list[str]:
    """The packages that may play otherwise in some of `environments` than in the rest."""
    met = set()
    for each in environments:
        versions = {"the lab": each.get("lab", "unrecorded"), **(each.get("versions") or {})}
        met |= {(name, str(versions[name])) for name in versions.keys() - _ONLY_RECORDED}
    return sorted(name for name, count in Counter(name for name, _ in met).items() if count > 1)


def _processor() -> str:
    with suppress(OSError), Path("/proc/cpuinfo").open(encoding="utf-8") as lines:
        for line in lines:
            if line.startswith("model name"):
                return line.partition(":")[2].strip()
    return platform.processor() or platform.machine()
