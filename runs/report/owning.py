"""A report replaces only what a report wrote. A list of digests in its folder says what that is."""

import os
import re
from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path

from common import InputError
from common.writing import replacing, write_text

PAGE, CELLS = "report.html", "cells.csv"

_LIST = ".report.sha256"
_ENTRY = re.compile(
    r"^(\w+)  ((?:figures|tables)/[a-z0-9-]+\.[a-z]+|report\.html|cells\.csv)$", re.MULTILINE
)
_NAMED = 5


def replace_report(folder: Path, files: Mapping[str, bytes]) -> None:
    """Put `files` in the place of the folder's last report, or refuse before anything changes."""
    earlier = _listed(folder) if (folder / _LIST).exists() else {}
    in_the_way = [
        name
        for name in sorted({*earlier, *files})
        if os.path.lexists(folder / name) and not earlier.get(name)
    ]
    if in_the_way:
        names = ", ".join(in_the_way[:_NAMED])
        if len(in_the_way) > _NAMED:
            names += f" and {len(in_the_way) - _NAMED} more"
        raise InputError(
            f"{folder} holds {names}, which may be yours: they were edited, or are not in the last "
            "report's list of its files (an earlier release kept none). Give another --out, or "
            f"move them out of the way: a report writes {PAGE}, {CELLS}, figures/ and tables/"
        )
    for part in ("figures", "tables"):
        (folder / part).mkdir(parents=True, exist_ok=True)
    for name in earlier:  # All of them first, so that an interruption leaves no mix of two reports.
        (folder / name).unlink(missing_ok=True)
    write_text(folder / _LIST, "".join(f"{_digest(data)}  {n}\n" for n, data in files.items()))
    for name, data in files.items():
        with replacing(folder / name, "wb") as file:
            file.write(data)


def _listed(folder: Path) -> dict[str, bool]:
    """The files of the last report, and whether each is still as it was written."""
    return {
        name: (folder / name).is_file() and _digest((folder / name).read_bytes()) == digest
        for digest, name in _ENTRY.findall((folder / _LIST).read_text("utf-8", "replace"))
    }


def _digest(data: bytes) -> str:
    return sha256(data).hexdigest()
