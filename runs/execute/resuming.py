"""A study held against its folder: what is stored, what is outdated and what is left to do."""

import logging
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import islice
from pathlib import Path
from shlex import quote as typed

from common import InputError
from common.errors import quote, unknown
from common.seeds import derive_seed, seed_or_draw
from runs.execute import replaying
from runs.execute.dispatch import Dispatcher, Work
from runs.execute.worker import Task
from runs.records import FORMAT, Key, Record, is_accident
from runs.registry import describe
from runs.store import joining
from runs.store.environment import environment
from runs.store.fingerprint import Fingerprint, fingerprint
from runs.store.folders import Folder, checked_records
from runs.store.manifest import stored_manifest
from runs.store.storage import MANIFEST, kind_in
from runs.store.upgrade import without_old_fingerprints
from runs.study.kind import kind_named
from runs.study.plan import HUNG, RAN_OUT, Shard, Study, as_labels
from runs.study.settings import fixed_settings

_WAYS_ON = """Either
  set its stored {1}s aside, and play them again: --replay {0}
  keep both versions: give this one another label, or another folder
  or, if the change alters no move, keep its {1}s: --harmless {0}"""


class Resumption:
    """`manifest` is the study.json to store, and `folder` what stands of the records.

    A study that the folder cannot take is refused here. Nothing is written.
    """

    def __init__(self, study: Study, path: Path) -> None:
        self._study, self._path, self._kind = study, path, kind_named(study.kind)
        self._replay, self._harmless = as_labels(study.replay), as_labels(study.harmless)
        self._stored = stored = self._read_manifest()
        self._seed = stored["seed"] if stored and study.seed is None else seed_or_draw(study.seed)
        self.cells = {self._kind.key(cell): cell for cell in study.cells()}
        self._labels = {label for cell in self.cells.values() for label in self._kind.labels(cell)}
        for label in sorted((self._replay | self._harmless) - self._labels):
            raise unknown("label", label, sorted(self._labels))
        shard = Shard.parse(study.shard)
        self._ours = {key: shard.numbers(key[:-1], c["tasks"]) for key, c in self.cells.items()}
        self._asked = self._described()
        self.manifest = self._extended(without_old_fingerprints(stored)) if stored else self._asked
        self.folder = Folder(path, self.manifest, list(self.cells.values()), self._outdated)

    def progress(self, key: Key) -> tuple[int, int]:
        """How many of a cell's tasks are this shard's, and how many of those are done."""
        ours = self._ours[key]
        return len(ours), sum(self.folder.tallies[key].held[ours.start :: ours.step])

    def work(self) -> Iterator[Work]:
        for key, cell in self.cells.items():
            tasks, done = self.progress(key)
            if done < tasks:
                tally = self.folder.tallies[key]
                work = self._work(cell, self._ours[key], self._study.time_limit, tally.holds)
                work.proven = tally.statuses.total() > tally.accidents
                yield work

    def code_of(self, record: Record) -> Record:
        """The fingerprint that a stored record was made with, which study.json may not keep."""
        label = record[self._kind.names[-1]]
        code = self._kind.players(self._stored).get(label, {}).get("code")
        return {"fingerprint": code["fingerprint"]} if code else {}

    def require_same_play(self, perform: Callable[[Dispatcher], None]) -> None:
        """Have `perform` do a few stored tasks of each cell again, and refuse if they differ."""
        kind, kept = self._kind, self._labels - self._replay
        cells = {kind.key(c): c for c in self.manifest["cells"] if kind.labels(c) <= kept}
        if not (stored := replaying.sample(self._path, self.manifest, cells)):
            return
        changes: dict[Key, str] = {}

        def compare(again: Record) -> None:
            key = kind.key(again)
            if change := replaying.difference(kind, stored[key][again[kind.number]], again):
                changes.setdefault(key, change)

        work = [
            self._work(cells[key], records, replaying.time_limit(records, self._study.time_limit))
            for key, records in stored.items()
        ]
        perform(dispatcher := Dispatcher(work, compare))
        changes |= {kind.key(cell): reason for cell, reason in dispatcher.stopped}
        differing = [key for key in cells if key in changes]
        for key in differing:
            change = f"the play of {quote(key[-1])} has changed ({changes[key]})"
            if not self._harmless & kind.labels(cells[key]):
                raise self._changed(key[-1], change)
            logging.getLogger("codebreaker").warning(f"Keeping its results, although {change}.")
        if differing:
            tallies = Folder(self._path, self.manifest).tallies
            for key in differing:
                cells[key]["vouched"] = len(tallies[key].held)

    def _read_manifest(self) -> Record:
        """The folder's study.json, or nothing for a new folder."""
        stored, path = stored_manifest(self._path) or {}, self._path
        if not stored and kind_in(path):
            raise InputError(f"{path} holds records but no {MANIFEST}; choose another folder")
        if "seeds" in stored:
            raise InputError(
                f"cannot resume {path}: it pools several seeds; resume one run, and merge again"
            )
        if Shard.parse(self._study.shard).shares > 1 and self._study.seed is None and not stored:
            raise InputError("--shard needs a seed, so that all the shards run the same study")
        return stored

    @cached_property
    def _fingerprints(self) -> dict[tuple[str, str], Fingerprint]:
        """By table and label, for the players that hold code of the user's."""
        return {
            (table, label): found
            for table, players in self._study.players().items()
            for label, player in players.items()
            if (found := fingerprint(player))
        }

    def _described(self) -> Record:
        """The study.json of this study alone."""
        study = self._study
        settings = [*fixed_settings(type(study)), "title", "baseline", "quick"]
        asked: Record = {"format": FORMAT, "kind": study.kind}
        asked |= {name: getattr(study, name) for name in settings} | {"seed": self._seed}
        asked |= study.inputs(self._stored)
        for table, players in study.players().items():
            asked[table] = {label: describe(p) | {"code": None} for label, p in players.items()}
        for (table, label), found in self._fingerprints.items():
            asked[table][label]["code"] = {"fingerprint": found.digest, "parts": found.parts}
        libraries = {name for found in self._fingerprints.values() for name in found.libraries}
        return asked | {"cells": list(self.cells.values()), **environment(libraries)}

    def _extended(self, stored: Record) -> Record:
        """New boards, solvers and tasks are taken, and so is a higher time limit."""
        asked = self._asked
        if changed := joining.changed_labels(stored, asked):
            protected = self._measured(stored) - self._replay
            stored = joining.forgetting(stored, asked, changed - protected)
        raised = asked["time_limit"] > stored.get("time_limit", asked["time_limit"])
        if differs := joining.difference(stored, asked, free=["time_limit"] if raised else []):
            replay = ", or --replay with that name" if "under the name" in differs else ""
            raise InputError(
                f"cannot resume {self._path}: it holds a study with {differs}; "
                f"give the same, or another folder{replay}"
            )
        for label, change in joining.code_changes(stored, asked):
            if label not in self._harmless:
                raise self._changed(label, change)
        both = joining.joined(stored, asked)
        for cell in both["cells"]:
            if self._replay & self._kind.labels(cell):
                cell.pop("vouched", None)
        return both

    def _changed(self, label: str, change: str) -> joining.ChangedCode:
        ways_on = _WAYS_ON.format(typed(label), self._kind.number)
        return joining.ChangedCode(f"cannot resume {self._path}: {change}", ways_on)

    def _measured(self, stored: Record) -> set[str]:
        """The labels that have results. Mending one that only ever failed loses none."""
        kind = kind_named(stored["kind"])
        records = (record for _, record in checked_records(self._path, stored))
        return {label for each in records if not is_accident(each) for label in kind.labels(each)}

    def _outdated(self, record: Record) -> str | None:
        """Why a stored record is to be made again, if it is."""
        if self._replay and self._replay & self._kind.labels(record):
            return "replay"
        if record["status"] not in ("error", "timeout"):
            return None
        if record[self._kind.number] not in self._ours.get(self._kind.key(record), ()):
            return None  # It stays until a run makes it again.
        if record["status"] == "error":
            return "error" if is_accident(record) else None
        if "clock" not in record and record["reason"] in (RAN_OUT, HUNG):  # Load may be the cause.
            return "wall time"
        return "time limit" if record.get("time_limit", 0) < self._study.time_limit else None

    def _work(
        self,
        cell: Record,
        numbers: range | dict[int, Record],
        time_limit: float,
        is_done: Callable[[int], bool] = lambda number: False,
    ) -> Work:
        kind, label = self._kind, cell[self._kind.names[-1]]
        names, identity = {name: cell[name] for name in kind.names}, kind.seeded_by(cell)
        end = numbers.stop if isinstance(numbers, range) else max(numbers) + 1

        def tasks() -> Iterator[Task]:
            for number, given in enumerate(islice(self._study.tasks(cell, self._seed), end)):
                if number in numbers and not is_done(number):
                    seed = derive_seed(self._seed, *identity, number)
                    header = {"format": FORMAT, **names, kind.number: number, "seed": seed}
                    yield Task(number, header, given)

        players = [(table, cell[name]) for name, table in kind.labelled.items()]
        own = [self._fingerprints[each] for each in players if each in self._fingerprints]
        modules = {name: digest for each in own for name, digest in each.modules.items()}
        # Variants of one of the lab's solvers may share a process. A user's code shares with none.
        described = kind.players(self._asked).get(label, {})
        tenant = str(players if own else described.get("class", label))
        runner = self._study.runner(cell)
        return Work(cell, label, tasks(), runner, time_limit, tenant, self._asked["lab"], modules)
