"""A study held against its folder: what is stored, what is outdated and what is left to do."""

import logging
from collections.abc import Callable, Iterator
from functools import cached_property
from pathlib import Path
from shlex import quote as typed

from common import InputError
from common.errors import quote, unknown
from common.seeds import seed_or_draw
from runs.execute import replaying
from runs.execute.dispatch import Dispatcher, Work, pickled
from runs.execute.worker import Code
from runs.provenance.environment import environment
from runs.provenance.fingerprint import Fingerprint, fingerprint
from runs.records import FORMAT, Record
from runs.registry import describe
from runs.store import joining
from runs.store.folders import Folder
from runs.store.manifest import limit_of, stored_manifest
from runs.store.storage import MANIFEST, holds_study, read_records
from runs.store.tallies import KINDS, Key, is_accident
from runs.store.upgrade import without_old_fingerprints
from runs.study.plan import HUNG, RAN_OUT, Series, Shard, Study, Task, as_labels

_WAYS_ON = """Either
  set its stored games aside, and play them again: --replay {0}
  keep both versions: give this one another label, or another folder
  or, if the change alters no move, keep its games: --harmless {0}"""

_log = logging.getLogger("codebreaker")


class Resumption:
    """`manifest` is the study.json to store, and `folder` what stands of the records.

    A study that the folder cannot take is refused here. Nothing is written.
    """

    def __init__(self, study: Study, path: Path) -> None:
        self._study, self._path = study, path
        self._replay, self._shard = as_labels(study.replay), Shard.parse(study.shard)
        self._stored = stored = self._read_manifest()
        seed = stored["seed"] if stored and study.seed is None else seed_or_draw(study.seed)
        self.series = study.series(seed)
        self._runners = [pickled(each.runner) for each in self.series]
        self._asked = asked = self._describe(stored, seed)
        self._kind = KINDS[asked["kind"]]
        self._cells = {self._kind.key(cell): cell for cell in asked["cells"]}
        self._numbers = {
            key: self._shard.numbers(key[:-1], cell["tasks"]) for key, cell in self._cells.items()
        }
        labels = sorted({label for cell in asked["cells"] for label in self._labels(cell)})
        for label in sorted(self._replay | as_labels(study.harmless)):
            if label not in labels:
                raise unknown("label", label, labels)
        self.manifest = self._extended(without_old_fingerprints(stored)) if stored else asked
        self.folder = Folder(path, asked, whole=self.manifest, outdated=self._outdated)

    def progress(self, cell: Record) -> tuple[int, int]:
        """How many of a cell's tasks are this shard's, and how many of those are done."""
        numbers = self._numbers[key := self._kind.key(cell)]
        return len(numbers), int(self.folder.held(key)[numbers.start :: numbers.step].sum())

    def work(self) -> Iterator[Work]:
        for series, runner in zip(self.series, self._runners, strict=True):
            tasks, done = self.progress(series.cell)
            if done < tasks:
                tally = self.folder.tallies[self._kind.key(series.cell)]
                proven = tally.outcomes.total() > tally.accidents
                yield self._work(series, runner, self._missing(series), proven)

    def code_of(self, record: Record) -> Record:
        """The fingerprint that a stored record was made with, which study.json may not keep."""
        described = (self._stored or {}).get("solvers", {}).get(record[self._kind.names[-1]], {})
        return {"fingerprint": code["fingerprint"]} if (code := described.get("code")) else {}

    def require_same_play(self, perform: Callable[[Dispatcher], None]) -> None:
        """Have `perform` do a few stored tasks of each cell again, and refuse if they differ."""
        if not self._stored:
            return
        kind, harmless = self._kind, as_labels(self._study.harmless)
        cells = {kind.key(cell): cell for cell in self.manifest["cells"]}
        asked = {label for cell in self._cells.values() for label in self._labels(cell)}
        asked -= self._replay
        stored = replaying.sample(
            self._path, kind, [cell for cell in cells.values() if self._labels(cell) <= asked]
        )
        changes: dict[Key, str] = {}

        def compare(again: Record) -> None:
            key = kind.key(again)
            if change := replaying.difference(kind, stored[key][again[kind.number]], again):
                changes.setdefault(key, change)

        work = []
        for key, records in stored.items():
            limit = min(self._study.time_limit, replaying.time_limit(records.values()))
            series = self._study.again(cells[key], records, self.manifest["seed"], limit)
            work.append(self._work(series, pickled(series.runner), iter(series.tasks), True))
        perform(dispatcher := Dispatcher(work, compare))
        changes |= {kind.key(cell): reason for cell, reason in dispatcher.stopped}
        for key in filter(changes.__contains__, cells):
            change = f"the play of {quote(key[-1])} has changed ({changes[key]})"
            if not harmless & self._labels(cells[key]):
                ways_on = _WAYS_ON.format(typed(key[-1]))
                raise joining.ChangedCode(f"cannot resume {self._path}: {change}", ways_on)
            _log.warning(f"Keeping its results as asked, although {change}.")
            cells[key]["vouched"] = len(Folder(self._path, self.manifest).held(key))

    def _read_manifest(self) -> Record | None:
        stored, path = stored_manifest(self._path), self._path
        if stored is None and holds_study(path, [kind.file for kind in KINDS.values()]):
            raise InputError(f"{path} holds records but no {MANIFEST}; choose another folder")
        if stored and "seeds" in stored:
            raise InputError(
                f"cannot resume {path}: it pools several seeds; resume one run, and merge again"
            )
        if self._shard.shares > 1 and self._study.seed is None and not stored:
            raise InputError("--shard needs a seed, so that all the shards run the same study")
        return stored

    @cached_property
    def _fingerprints(self) -> dict[tuple[str, str], Fingerprint]:
        return {
            (role, label): found
            for role, players in self._study.players().items()
            for label, player in players.items()
            if (found := fingerprint(player))
        }

    def _describe(self, stored: Record | None, seed: int) -> Record:
        asked = {"format": FORMAT, "seed": seed, **self._study.settings(stored)}
        asked["quick"] = self._study.quick
        for role, players in self._study.players().items():
            asked[role] = {
                label: describe(each) | {"code": None} for label, each in players.items()
            }
        for (role, label), found in self._fingerprints.items():
            code = {"fingerprint": found.digest, "parts": found.parts}
            asked[role][label]["code"] = code
        libraries = {name for found in self._fingerprints.values() for name in found.libraries}
        return asked | {"cells": [each.cell for each in self.series], **environment(libraries)}

    def _extended(self, stored: Record) -> Record:
        """New boards, solvers and games are taken, and so is a higher time limit."""
        asked, refusal = self._asked, f"cannot resume {self._path}"
        if changed := joining.changed_labels(stored, asked):
            protected = self._measured(stored) - self._replay
            stored = joining.forgetting(stored, asked, changed - protected)
        raised = asked["time_limit"] > stored.get("time_limit", asked["time_limit"])
        if differs := joining.difference(stored, asked, free=["time_limit"] * raised):
            raise InputError(
                f"{refusal}: it holds a study with {differs}; give the same, or another folder"
            )
        for label, change in joining.code_changes(stored, asked):
            if label not in as_labels(self._study.harmless):
                raise joining.ChangedCode(f"{refusal}: {change}", _WAYS_ON.format(typed(label)))
        both = joining.joined(stored, asked)
        for cell in both["cells"]:
            if self._replay & self._labels(cell):
                cell.pop("vouched", None)
        return both

    def _measured(self, stored: Record) -> set[str]:
        """The labels and files that have results. Mending one that only ever failed loses none."""
        kind, names = KINDS[stored["kind"]], set[str]()
        for _, record in read_records(self._path / kind.file):
            if not is_accident(record):
                names |= {str(record.get(name)) for name in kind.names}
        return names

    def _labels(self, fields: Record) -> set[str]:
        return {fields[name] for name in (self._kind.names[-1], "codemaker") if name in fields}

    def _outdated(self, record: Record) -> str | None:
        if self._replay and self._replay & self._labels(record):
            return "replay"
        status = record.get("status")
        if status not in ("error", "timeout"):
            return None
        if record[self._kind.number] not in self._numbers.get(self._kind.key(record), ()):
            return None  # It stays until a run makes it again.
        if status == "error":
            return "error" if is_accident(record) else None
        if "clock" not in record and record["reason"] in (
            RAN_OUT,
            HUNG,
        ):  # Load may have caused it.
            return "wall time"
        return "time limit" if limit_of(record, self.manifest) < self._study.time_limit else None

    def _missing(self, series: Series) -> Iterator[Task]:
        key = self._kind.key(series.cell)
        numbers, done = self._numbers[key], self.folder.held(key)
        return (
            task
            for task in series.tasks
            if task[0] in numbers and not (task[0] < len(done) and done[task[0]])
        )

    def _work(self, series: Series, runner: bytes, tasks: Iterator[Task], proven: bool) -> Work:
        label = self._kind.key(series.cell)[-1]
        players = ("solvers", label), ("codemakers", series.cell.get("codemaker", ""))
        own = [self._fingerprints[each] for each in players if each in self._fingerprints]
        # Variants of one of the lab's solvers may share a process. A user's code shares with none.
        described = self._asked.get("solvers", {}).get(label, {"class": label})
        tenant = repr(players) if own else described["class"]
        modules = {name: digest for each in own for name, digest in each.modules.items()}
        code = Code(self._asked["lab"], modules)
        return Work(series, label, tasks, runner, code, tenant, proven)
