"""Running a study: open its folder, find what is missing, and do that."""

import logging
import shutil
import tempfile
import weakref
from collections import Counter
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from common.cores import usable_cores
from common.deadline import Deadline
from runs.execute.dispatch import Dispatcher, run_locally
from runs.execute.resuming import Resumption
from runs.records import Record
from runs.report.results import Results
from runs.store.folders import Folder
from runs.store.storage import SET_ASIDE, Appender, locked, set_aside, write_manifest
from runs.study.plan import Study

Progress = Callable[[int, int], None]

_NEVER = Deadline()
_log = logging.getLogger("codebreaker")


def run_study(
    study: Study,
    out: str | Path | None = None,
    *,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
    deadline: Deadline = _NEVER,
) -> Results:
    """Run `study`, or what is missing of it in the folder `out`.

    The work goes to `jobs` processes, or to the Dask cluster at the address `scheduler`.
    `progress` is called with the tasks done and their total. At the `deadline` it raises
    `OutOfTime`, and what is done stays stored.
    """
    cores = usable_cores(jobs)
    scratch = None if out is not None else _Scratch()
    path = Path(scratch.name if scratch else out or ".")
    with locked(path):
        resumed = Resumption(study, path)
        folder, manifest = resumed.folder, resumed.manifest
        work = list(resumed.work())
        resumed.require_same_play(lambda replays: _perform(replays, cores, scheduler, deadline))
        _set_aside(resumed)  # First, or a crash could leave old games under a new fingerprint.
        write_manifest(path, manifest)
        counts = map(resumed.progress, resumed.cells)
        total, done = (sum(column) for column in zip(*counts, strict=True))

        def keep(record: Record) -> None:
            nonlocal done
            record["clock"] = "cpu"
            if record["status"] == "timeout":
                record["time_limit"] = study.time_limit
            file.append(record)
            folder.add(record)
            done += 1
            if progress:
                progress(done, total)

        def note_worker(environment: Record) -> None:
            if environment not in manifest.setdefault("workers", []):
                manifest["workers"].append(environment)
                write_manifest(path, manifest)

        with closing(Appender(folder.file)) as file:
            dispatcher = Dispatcher(work, keep)
            if work:
                dispatcher.meanwhile = study.warm_up
            _perform(dispatcher, cores, scheduler, deadline, note_worker)
        if dispatcher.stopped:
            _note_stops(dispatcher, folder, manifest)
            write_manifest(path, manifest)
    if errors := sum(tally.accidents for tally in folder.tallies.values()):
        _log.warning(
            f"Errors ended {errors:,} of the {folder.kind.number}s. They measure nothing, "
            "and are tried again when the study is resumed."
        )
    adjust = getattr(study, "adjust", None)
    results = Results([folder], study.baseline, scratch=scratch, adjust=adjust, jobs=jobs)
    results.keep_evidence(path, study)
    return results


def list_work(study: Study, out: str | Path | None = None) -> list[Record]:
    """The cells of `study`, each with its `tasks` and how many are `done`. Nothing is written."""
    with tempfile.TemporaryDirectory() as empty:
        resumed = Resumption(study, Path(empty if out is None else out))
    return [
        cell | dict(zip(("tasks", "done"), resumed.progress(key), strict=True))
        for key, cell in resumed.cells.items()
    ]


def _perform(
    dispatcher: Dispatcher,
    cores: int,
    scheduler: str | None,
    deadline: Deadline,
    note_worker: Callable[[Record], None] = lambda environment: None,
) -> None:
    dispatcher.deadline = deadline
    if scheduler is None:
        return run_locally(dispatcher, cores)
    from runs.execute.cluster import run_on_cluster

    run_on_cluster(dispatcher, scheduler, note_worker)


def _set_aside(resumed: Resumption) -> None:
    if (folder := resumed.folder).left_out:
        set_aside(folder.file, folder.left_out, resumed.code_of)
        counts = Counter(folder.left_out.values())
        reasons = ", ".join(f"{reason}: {count:,}" for reason, count in counts.items())
        _log.info(f"Records to be made again ({reasons}) are kept in {folder.path / SET_ASIDE}.")


def _note_stops(dispatcher: Dispatcher, folder: Folder, manifest: Record) -> None:
    """A cell that was given up says why, in the results and in study.json."""
    key = folder.kind.key
    reasons = {key(cell): reason for cell, reason in dispatcher.stopped}
    for cell in (*manifest["cells"], *folder.cells.values()):
        if reason := reasons.get(key(cell)):
            cell |= {"stopped": reason, "skipped": reason}


class _Scratch:
    """A folder that lasts as long as this object. A `TemporaryDirectory` would warn as it went."""

    def __init__(self) -> None:
        self.name = tempfile.mkdtemp(prefix="codebreaker-")
        weakref.finalize(self, shutil.rmtree, self.name, ignore_errors=True)
