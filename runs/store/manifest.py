"""study.json: what was asked for, with which code and packages, and on what machines."""

from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta, Struct

from common import InputError
from common.errors import quote
from common.validation import at, converted
from runs.records import Record, board_of
from runs.store.storage import MANIFEST, read_manifest
from runs.store.upgrade import upgrade_manifest
from runs.study.kind import Amount, Seed, TaskNumber, kind_named
from runs.study.settings import settings_of
from runs.study.toml import require_keys


class _Part(Struct):
    seed: Seed
    first: TaskNumber
    tasks: TaskNumber


class _Cell(Struct):
    board: str
    repeats: bool
    whites: bool
    tasks: TaskNumber
    skipped: str | None
    guess_repeats: bool = False
    parts: list[_Part] = []
    vouched: TaskNumber = 0
    revision: int = 1


class _Fingerprint(Struct):
    fingerprint: str
    parts: dict[str, str]
    harmless: list[str | None] = []


class _Player(Struct, rename={"name": "class"}):
    name: str
    options: dict[str, Any]
    parameters: dict[str, Any] = {}
    code: _Fingerprint | None = None


class _Environment(Struct, kw_only=True):
    lab: str = ""
    versions: dict[str, str] | None = None
    machine: dict[str, Any] = {}


class _Manifest(_Environment):
    """Beside these it has the study's settings, and the kind's tables of labels."""

    kind: str
    cells: list[_Cell]
    seed: Seed = 0
    seeds: list[Seed] = []
    first_time_limit: Amount = 0
    secrets: dict[Annotated[str, Meta(pattern="^[0-9]+$")], int] | None = None
    resumed_with: list[_Environment] = []
    workers: list[_Environment] = []


def stored_manifest(path: Path) -> Record | None:
    """The study.json in `path`, if there is one, checked for all that readers rely on."""
    if (manifest := read_manifest(path)) is None:
        return None
    with at(f"{path / MANIFEST} is damaged"):
        kind = kind_named(converted(manifest, _Manifest).kind)
        manifest, pooled = upgrade_manifest(manifest), "seeds" in manifest
        require_keys(manifest, "seeds" if pooled else "seed")
        for name, setting in settings_of(kind.study).items():
            if name in manifest:
                setting.option.check(manifest[name], literally=True)
        for number, cell in enumerate(manifest["cells"], 1):
            with at(f"cells: entry {number}"):
                require_keys(cell, *kind.names)
                converted(kind.key(cell), list[str | int | bool])
                board_of(cell)
                if pooled and not cell.get("parts"):
                    raise InputError("the key parts is missing")
        for name in kind.labelled.values():
            with at(name):
                for label, meaning in converted(manifest.get(name, {}), dict).items():
                    with at(quote(label)):
                        converted(meaning, _Player | int)  # A file stands for its digest.
    return manifest


def parts_of(cell: Record, manifest: Record) -> list[Record]:
    """A cell's tasks by `seed`: the number of the `first`, and how many `tasks` there are."""
    return cell.get("parts") or [{"seed": manifest["seed"], "first": 0, "tasks": cell["tasks"]}]


def origin_of(number: int, cell: Record, manifest: Record) -> tuple[int, int]:
    """The seed of the run that a cell's task comes from, and the task's number in that run."""
    for part in reversed(cell.get("parts", ())):
        if part["first"] <= number:
            return part["seed"], number - part["first"]
    return manifest["seed"], number


def agree(old: object, new: object) -> bool:
    """Whether two descriptions stand for the same code with the same options.

    A key that only one has does not count, since a later version may add options.
    """
    if not (isinstance(old, dict) and isinstance(new, dict)):
        return old == new
    shared = old.keys() & new.keys()
    if "class" in shared and "code" in shared:
        ours, theirs = (set(fingerprints(each["code"])) for each in (old, new))
        return bool(ours & theirs) and agree(without_code(old), new)
    return all(agree(old[key], new[key]) for key in shared)


def without_code(description: Record) -> Record:
    """Nor the `parameters`: their defaults are code, and the options spell out the others."""
    return {key: value for key, value in description.items() if key not in ("code", "parameters")}


def fingerprints(code: Record | None) -> list[str | None]:
    """The present one, and those that the user has said play the same."""
    return [code["fingerprint"], *code.get("harmless", ())] if code else [None]


def environments(manifest: Record) -> list[Record]:
    """Where the study was begun, and then wherever else it was resumed."""
    first = {name: manifest[name] for name in _Environment.__struct_fields__ if name in manifest}
    return [first, *manifest.get("resumed_with", ())]
