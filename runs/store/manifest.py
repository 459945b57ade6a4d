"""study.json: what was asked for, with which code and packages, and on what machines."""

from pathlib import Path
from typing import Any

from common import InputError
from common.errors import quote, unknown
from common.limits import MAX_GAMES, MAX_ROWS, MAX_SECONDS, MAX_SEED
from common.options import Option, expect, require_keys
from runs.records import Record, board_of
from runs.store.storage import MANIFEST, read_manifest
from runs.store.tallies import KINDS
from runs.study.toml import at, value_of

ROLES = ("codemakers", "solvers")
"""The tables of a manifest that describe what stands behind each label."""

_SEED = expect("seed", int, least=0, most=MAX_SEED)
_TASKS = expect("tasks", int, least=0, most=MAX_GAMES)
_STUDY = (
    expect("kind", str),
    expect("cells", list),
    *(
        expect(name, float, None, least=0, most=MAX_SECONDS)
        for name in ("time_limit", "first_time_limit")
    ),
    expect("max_guesses", int | None, None, least=1, most=MAX_ROWS),
    expect("runs", int, None, least=1, most=MAX_GAMES),
    *(expect(name, str | None, None) for name in ("title", "baseline")),
    expect("secrets", dict | None, None),
    *(expect(name, dict, None) for name in (*ROLES, "files", "versions", "machine")),
    *(expect(name, list, None) for name in ("seeds", "resumed_with", "workers")),
)
_CELL = (
    expect("board", str),
    expect("repeats", bool),
    expect("whites", bool),
    expect("guess_repeats", bool, None),
    _TASKS,
    expect("skipped", str | None),
    expect("deterministic", bool, None),
    expect("parts", list, None),
    *(expect(name, int, None, least=0) for name in ("revision", "vouched")),
)
_PART = (_SEED, expect("first", int, least=0), _TASKS)
_DESCRIPTION = (expect("class", str), expect("options", dict), expect("code", dict | None, None))
_CODE = (expect("fingerprint", str), expect("parts", dict), expect("harmless", list, None))
_ENVIRONMENT = ("lab", "versions", "machine")


def stored_manifest(path: Path) -> Record | None:
    """The study.json in `path`, if there is one, checked for all that readers rely on."""
    if (manifest := read_manifest(path)) is None:
        return None
    with at(f"{path / MANIFEST} is damaged"):
        require_keys(manifest, _STUDY if "seeds" in manifest else (*_STUDY, _SEED))
        if manifest["kind"] not in KINDS:
            raise unknown("kind", manifest["kind"], KINDS)
        named = [name for name in KINDS[manifest["kind"]].names if name != "guess_repeats"]
        names = [expect(name, str | int | bool) for name in named]
        for number, cell in enumerate(manifest["cells"], 1):
            with at(f"cell {number}"):
                board_of(_table(cell, *_CELL, *names))
                if "seeds" in manifest and not [_table(p, *_PART) for p in cell.get("parts", ())]:
                    raise InputError("'parts' is missing")
        for role in ROLES:
            for label, description in manifest.get(role, {}).items():
                with at(quote(label)):
                    if code := _table(description, *_DESCRIPTION).get("code"):
                        _table(code, *_CODE)
        for name in ("resumed_with", "workers"):
            with at(name):
                for each in manifest.get(name, ()):
                    _table(each, expect("versions", dict | None, None))
        if not all(map(str.isdecimal, manifest.get("secrets") or ())):
            raise InputError("the keys of secrets must be the lengths of lists")
    return manifest


def _table(value: Any, *keys: Option) -> Record:
    return require_keys(value_of(dict)(value), keys)


def parts_of(cell: Record, manifest: Record) -> list[Record]:
    """A cell's tasks by `seed`: the number of the `first`, and how many `tasks` there are."""
    return cell.get("parts") or [{"seed": manifest["seed"], "first": 0, "tasks": cell["tasks"]}]


def origin_of(number: int, cell: Record, manifest: Record) -> tuple[int, int]:
    """The seed of the run that a cell's task comes from, and the task's number in that run."""
    for part in reversed(cell.get("parts", ())):
        if part["first"] <= number:
            return part["seed"], number - part["first"]
    return manifest["seed"], number


def limit_of(timeout: Record, manifest: Record) -> float:
    """The time limit that a record ran out of. One that names none had the folder's first."""
    first: float = manifest.get("first_time_limit") or manifest.get("time_limit", 0)
    return float(timeout.get("time_limit", first))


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
    return {key: value for key, value in description.items() if key != "code"}


def fingerprints(code: Record | None) -> list[str | None]:
    """The present one, and those that the user has said play the same."""
    return [code["fingerprint"], *code.get("harmless", ())] if code else [None]


def environments(manifest: Record) -> list[Record]:
    """Where the study was begun, and then wherever else it was resumed."""
    first = {name: manifest[name] for name in _ENVIRONMENT if name in manifest}
    return [first, *manifest.get("resumed_with", ())]
