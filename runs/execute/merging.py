"""`merge`: the shards of a study, or its runs with other seeds, as one folder."""

from collections.abc import Iterable
from pathlib import Path

from runs.report.results import Folders, Results, distinct_paths, load_results
from runs.store.merging import merge_folders, merged_manifest
from runs.store.storage import MANIFEST, kind_in, locked
from runs.study.plan import as_labels


def merge(
    folders: Folders,
    out: str | Path,
    *,
    harmless: str | Iterable[str] = (),
) -> Results:
    """Pool the results in `folders`, and any that `out` holds already, into `out`.

    A task that several hold counts once. `harmless` names solvers whose code differs between the
    folders in no way that changes their play.
    """
    out, paths, labels = Path(out), distinct_paths(folders), as_labels(harmless)
    merged_manifest(paths, labels)  # A refusal should leave no empty folder.
    with locked(out):
        own = [out] if kind_in(out) or (out / MANIFEST).exists() else []
        merge_folders(distinct_paths([*own, *paths]), out, labels)
        results = load_results(out)
    results.keep_evidence(out)
    return results
