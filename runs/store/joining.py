"""Two studies as one: a folder's with the one that resumes it, or with another folder's."""

from collections.abc import Collection, Iterable, Iterator
from typing import Any

from common import InputError
from common.errors import quote
from runs.records import Record
from runs.store.fingerprint import changed_parts
from runs.store.manifest import agree, environments, fingerprints, without_code
from runs.study.kind import kind_named
from runs.study.settings import fixed_settings

_PARTS_NAMED = 4


class ChangedCode(InputError):
    """A label that has stored results stands for other code."""

    def __init__(self, change: str, ways_on: str) -> None:
        super().__init__(f"{change}. {ways_on}")
        self.change = change


def difference(stored: Record, asked: Record, *, free: Collection[str] = ()) -> str | None:
    """In words, a setting that the two cannot share, other than the keys in `free`."""
    kind = kind_named(stored["kind"])
    for name, default in ({"kind": None} | fixed_settings(kind.study)).items():
        old, new = (each.get(name, default) for each in (stored, asked))
        if name not in free and old != new:
            old, new = ("the default" if each is None else each for each in (old, new))
            return f"{name.replace('_', '-')} {old}, not {new}"
    for name, label, was, now in _namesakes(stored, asked):
        if not agree(without_code(was) if isinstance(was, dict) else was, now):
            return f"a different {name.removesuffix('s')} under the name {quote(label)}"
    return kind.difference(stored, asked)


def changed_labels(stored: Record, asked: Record) -> set[str]:
    return {label for _, label, was, now in _namesakes(stored, asked) if not agree(was, now)}


def code_changes(stored: Record, asked: Record) -> Iterator[tuple[str, str]]:
    """Each label that stands for other code in the two, with the change in words."""
    for _, label, was, now in _namesakes(stored, asked):
        if isinstance(was, dict) and not agree(was, now):
            old, new = was["code"] or {}, now["code"] or {}
            parts = changed_parts(old.get("parts", {}), new.get("parts", {}))
            named = [*parts[:_PARTS_NAMED], "..."] if len(parts) > _PARTS_NAMED else parts
            yield label, f"the code of {quote(label)} has changed ({', '.join(named)})"


def _namesakes(stored: Record, asked: Record) -> Iterator[tuple[str, str, Any, Any]]:
    """The table, the label and its two meanings, for each label that both have."""
    for name in kind_named(asked["kind"]).labelled.values():
        for label, now in asked.get(name, {}).items():
            if label in stored.get(name, {}):
                yield name, label, stored[name][label], now


def forgetting(stored: Record, asked: Record, labels: Collection[str]) -> Record:
    """`stored`, with whatever `asked` has under these labels."""
    return stored | {
        name: stored[name] | {label: asked[name][label] for label in asked[name].keys() & labels}
        for name in kind_named(asked["kind"]).labelled.values()
        if name in stored and name in asked
    }


def joined(stored: Record, asked: Record) -> Record:
    """The stored study with the other's boards, solvers, games, code and machines."""
    key = kind_named(asked["kind"]).key
    cells = {key(cell): cell for cell in stored["cells"]}
    for cell in asked["cells"]:
        tasks = max(cell["tasks"], cells.get(key(cell), cell)["tasks"])
        if cell["tasks"] or not tasks:  # A cell that is skipped now keeps what it once played.
            was = cells.get(key(cell), {})
            kept = {name: was[name] for name in ("revision", "vouched") if name in was}
            cells[key(cell)] = kept | cell | {"tasks": tasks}
    both: Record = stored | {"cells": list(cells.values())}
    for name, table in asked.items():
        if isinstance(table, dict) and name not in environments(asked)[0]:
            both[name] = table | stored.get(name, {})
    for name, label, was, now in _namesakes(stored, asked):
        if isinstance(now, dict) and "code" in now:
            both[name][label] = was | {"code": _joined_code(was, now["code"])}
    both |= {name: asked[name] for name in ("title", "baseline") if asked.get(name)}
    both["quick"] = bool(stored.get("quick") and asked.get("quick"))
    if asked.get("time_limit") != stored.get("time_limit"):
        both.setdefault("first_time_limit", stored["time_limit"])
        both["time_limit"] = asked["time_limit"]
    _, *later = _distinct([*environments(stored), *environments(asked)])
    workers = _distinct([*stored.get("workers", ()), *asked.get("workers", ())])
    lists = {"resumed_with": later, "workers": workers}
    return both | {name: found for name, found in lists.items() if found}


def _joined_code(was: Record, code: Record | None) -> Record | None:
    known = fingerprints(code) + (fingerprints(was["code"]) if "code" in was else [])
    _, *others = dict.fromkeys(known)
    return code | {"harmless": others} if code and others else code


def _distinct(items: Iterable[Record]) -> list[Record]:
    return list({repr(item): item for item in items}.values())
