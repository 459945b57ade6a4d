"""Games' luck, kept beside them for the next report. The file can always be deleted."""

import hashlib
from contextlib import suppress
from pathlib import Path
from zipfile import BadZipFile

import numpy as np
from numpy.typing import NDArray

from common.writing import replacing
from runs.analysis.luck.weights import TERMS

FILE = ".luck.npz"

_ENTRY = np.dtype([("digest", np.int64), ("terms", np.float32, TERMS)])


class Cache:
    """Entries go by a digest of the game itself, so none outlives a game that is played again."""

    def __init__(self, folder: Path) -> None:
        self._path, self._added = folder / FILE, bytearray()
        self._held = np.zeros(0, _ENTRY)
        unreadable = OSError, ValueError, KeyError, EOFError, BadZipFile
        with suppress(*unreadable), self._path.open("rb") as file:
            stored = np.lib.npyio.NpzFile(file)
            if stored["version"] == _version():
                self._held = stored["entries"]
        self._digests = np.ascontiguousarray(self._held["digest"])

    def get(self, digest: int) -> NDArray[np.float32] | None:
        at = self._digests.searchsorted(digest)
        held = at < len(self._digests) and self._digests[at] == digest
        return self._held["terms"][at] if held else None

    def add(self, digest: int, terms: NDArray[np.floating]) -> None:
        self._added += np.array((digest, terms), _ENTRY).tobytes()

    def close(self) -> None:
        if self._added:
            entries = np.concatenate([self._held, np.frombuffer(self._added, _ENTRY)])
            # A folder that cannot be written costs the cache, not the result.
            with suppress(OSError), replacing(self._path, "wb") as file:
                np.savez(file, version=_version(), entries=entries[entries["digest"].argsort()])


def _version() -> str:
    """Sums that other code made are not used."""
    sources = sorted(Path(__file__).parent.glob("*.py"))
    return hashlib.sha256(b"".join(map(Path.read_bytes, sources))).hexdigest()
