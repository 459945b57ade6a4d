"""What earlier releases stored, in today's shape. No record is rewritten on disk."""

from runs.records import Record
from runs.study.kind import Kind


def upgrade_manifest(manifest: Record) -> Record:
    """Version 0.1 had no boards on which only the guesses repeat."""
    return manifest | {"cells": [{"guess_repeats": False} | cell for cell in manifest["cells"]]}


def upgrade(record: Record, kind: Kind, cell: Record, manifest: Record) -> Record:
    """`record`, which belongs to this `cell` of the `manifest`."""
    if "clock" in record:  # Only later records say what timed them.
        return record
    # Version 0.1 gave a timeout no limit of its own: it had the folder's first.
    first_limit = manifest.get("first_time_limit") or manifest.get("time_limit")
    if record["status"] == "timeout" and first_limit:
        record = {"time_limit": first_limit} | record
    # Version 0.2 let one cell hold several revisions of a solver's play. They are never pooled.
    revision, label = record.get("revision") or 1, kind.names[-1]
    if revision < cell.get("revision", 1):
        record = record | {label: f"{record[label]} [revision {revision}]"}
    return record


def without_old_fingerprints(manifest: Record) -> Record:
    """Version 0.2 hashed in another way, so only a replay can tell whether its code changed."""

    def upgraded(described: Record) -> Record:
        old = "python" in (described.get("code") or ())
        return {key: described[key] for key in described if key != "code"} if old else described

    tables = [name for name in ("codemakers", "solvers") if name in manifest]
    return manifest | {
        name: {label: upgraded(each) for label, each in manifest[name].items()} for name in tables
    }
