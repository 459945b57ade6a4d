"""`merge`: the shards of a study, or its runs with other seeds, as one folder."""

from collections.abc import Iterable
from pathlib import Path

from common import InputError
from runs.analysis.results import Results
from runs.store.folders import open_folder
from runs.store.merging import merge_folders, merged_manifest
from runs.store.storage import holds_study, locked
from runs.store.tallies import KINDS
from runs.study.plan import as_labels


def merge(
    folders: str | Path | Iterable[str | Path],
    out: str | Path,
    *,
    harmless: str | Iterable[str] = (),
) -> Results:
    """Pool the results in `folders`, and any that `out` holds already, into `out`.

    A task that several hold counts once. `harmless` names solvers whose code differs between the
    folders in no way that changes their play.
    """
    out = Path(out)
    paths = list(map(Path, [folders] if isinstance(folders, str | Path) else folders))
    if not paths:
        raise InputError("no folder of results was given")
    labels = as_labels(harmless)
    merged_manifest(paths, labels)  # A refusal should leave no empty folder.
    with locked(out):
        own = [out] if holds_study(out, [kind.file for kind in KINDS.values()]) else []
        distinct = {path.resolve(): path for path in (*own, *paths)}
        merge_folders(list(distinct.values()), out, labels)
        return Results([open_folder(out)])
