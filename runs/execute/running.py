"""Running a study: open its folder, find what is missing, and do that."""

import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import replace
from itertools import filterfalse
from pathlib import Path

from common import InputError
from common.cores import usable_cores
from common.seeds import seed_or_draw
from runs.analysis.results import Results
from runs.execute.dispatch import Dispatcher, pickled, run_locally
from runs.records import Record
from runs.store.folders import Folder, stored_manifest
from runs.store.manifest import extended, new_manifest
from runs.store.storage import MANIFEST, Appender, locked, write_manifest
from runs.store.tallies import KINDS
from runs.study.plan import Series, Study

Progress = Callable[[int, int], None]


def run_study(
    study: Study,
    out: str | Path | None = None,
    *,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
) -> Results:
    """Run `study`, or what is missing of it in the folder `out`.

    The work goes to `jobs` processes, or to the Dask cluster at the address `scheduler`.
    `progress` is called with the tasks done and their total.
    """
    cores = usable_cores(jobs)
    scratch = None if out is not None else tempfile.TemporaryDirectory(prefix="codebreaker-")
    path = Path(scratch.name if scratch else out or ".")
    with locked(path):
        folder, series, manifest = _open(study, path)
        write_manifest(path, manifest)
        total = sum(each.cell["tasks"] for each in series)
        done = sum(tally.outcomes.total() for tally in folder.tallies.values())

        def keep(record: Record) -> None:
            nonlocal done
            file.append(record)
            folder.add(record)
            done += 1
            if progress:
                progress(done, total)

        with closing(Appender(path / folder.kind.file)) as file:
            dispatcher = Dispatcher(_missing(series, folder), keep)
            if scheduler is None:
                run_locally(dispatcher, cores)
            else:
                from runs.execute.cluster import run_on_cluster

                run_on_cluster(dispatcher, scheduler)
    return Results([folder], scratch=scratch)


def list_work(study: Study, out: str | Path | None = None) -> list[Record]:
    """The cells of `study`, each with its `tasks` and how many are `done`. Nothing is written."""
    with tempfile.TemporaryDirectory() as empty:
        folder, _, _ = _open(study, Path(empty if out is None else out))
    return [
        cell | {"done": folder.tallies[key].outcomes.total()} for key, cell in folder.cells.items()
    ]


def _open(study: Study, path: Path) -> tuple[Folder, list[Series], Record]:
    """What `path` holds of `study`, the study's series, and the manifest to store."""
    stored = stored_manifest(path)
    if stored is None and any((path / kind.file).exists() for kind in KINDS.values()):
        raise InputError(f"{path} holds records but no {MANIFEST}; choose another folder")
    seed = stored["seed"] if stored and study.seed is None else seed_or_draw(study.seed)
    series = study.series(seed)
    for each in series:
        pickled(each.runner)
    asked = new_manifest(study.settings(stored), seed, series)
    try:
        manifest = extended(stored, asked) if stored else asked
    except InputError as error:
        raise InputError(f"cannot resume {path}: {error}") from None
    return Folder(path, asked, planned_only=True), series, manifest


def _missing(series: list[Series], folder: Folder) -> Iterator[Series]:
    for each in series:
        done = folder.tallies[folder.kind.key(each.cell)]
        if done.outcomes.total() < each.cell["tasks"]:
            yield replace(each, tasks=filterfalse(done.holds, each.tasks))
