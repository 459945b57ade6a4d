"""What earlier releases stored, in the shape of today's records. No file is rewritten."""

from runs.records import Record
from runs.store.manifest import ROLES, without_code


def upgrade(record: Record, cell: Record, label: str) -> Record:
    """`record`, which belongs to `cell` and names its solver or method under the key `label`."""
    # Version 0.2 let one cell hold several revisions of a solver's play. They are never pooled.
    revision = record.get("revision", 1)
    if "clock" not in record and revision < cell.get("revision", 1):
        return record | {label: f"{record[label]} [revision {revision}]"}
    return record


def without_old_fingerprints(manifest: Record) -> Record:
    """Version 0.2 hashed in another way, so only a replay can tell whether its code changed."""

    def upgraded(described: Record) -> Record:
        return without_code(described) if "python" in (described.get("code") or ()) else described

    roles = [role for role in ROLES if role in manifest]
    return manifest | {
        role: {label: upgraded(each) for label, each in manifest[role].items()} for role in roles
    }
