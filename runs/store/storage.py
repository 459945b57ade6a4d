"""A results folder: study.json, and one line for each finished task."""

import json
import os
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from common.errors import InputError, quote
from common.writing import replacing
from runs.records import FORMAT, Record
from runs.study.kind import KINDS, kind_named

MANIFEST = "study.json"
SET_ASIDE = "set-aside.jsonl"


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Be the only writer of `folder`."""
    from filelock import FileLock

    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file, not a folder")
    folder.mkdir(parents=True, exist_ok=True)
    with ExitStack() as held:
        try:
            held.enter_context(FileLock(lock := folder / ".lock", timeout=0))
        except TimeoutError:
            # Without flock, the lock of a process that was killed on another machine stays.
            raise InputError(
                f"another process is writing to {folder}; if none is, delete {lock}"
            ) from None
        yield


def kind_in(folder: Path) -> str | None:
    """The kind of study whose records are in `folder`, going by the names of its files."""
    return next((name for name in KINDS if (folder / kind_named(name).file).exists()), None)


def read_manifest(folder: Path) -> Record | None:
    path = folder / MANIFEST
    if not path.exists():
        return None
    try:
        return _object(path.read_bytes())
    except ValueError as error:
        raise InputError(f"{path}: {error}") from None


def write_manifest(folder: Path, manifest: Record) -> None:
    with replacing(folder / MANIFEST, by_store=True) as file:
        file.write(json.dumps(manifest, indent=2) + "\n")


def read_records(path: Path) -> Iterator[tuple[int, Record]]:
    """Each record with its line number. A last line that a crash cut short is passed over."""
    if not path.exists():
        return
    with path.open("rb") as file:
        for number, line in enumerate(file, 1):
            if b"}\r{" in line:  # It would pass for one torn line, and be dropped.
                raise InputError(f"{path} has lines that end in CR alone; save it with LF")
            if line.isspace() or (not line.endswith(b"\n") and _is_torn(line)):
                continue
            try:
                yield number, _object(line)
            except ValueError as error:
                mend = "; delete that line, and a resumed study does its work again"
                fault = f"{error}{mend}" if _is_torn(line) else error
                raise InputError(f"{path}, line {number}: {fault}") from None


class Appender:
    """Adds records to a file. Each reaches the system at once, and the disk about once a second."""

    def __init__(self, path: Path) -> None:
        _mend_last_line(path)
        self._file = path.open("ab", buffering=0)
        self._synced = time.monotonic()
        self._failure: OSError | None = None

    def append(self, record: Record) -> None:
        line = json.dumps(record).encode() + b"\n"
        try:
            while line and not self._failure:  # Nothing may follow half a line.
                line = line[self._file.write(line) :]
            if time.monotonic() > self._synced + 1:
                os.fsync(self._file.fileno())
                self._synced = time.monotonic()
        except OSError as error:
            advice = f"{error.strerror}; once that is mended, run again to resume"
            self._failure = OSError(error.errno, advice, self._file.name)
        if self._failure:
            raise self._failure

    def close(self) -> None:
        with self._file:
            os.fsync(self._file.fileno())


def set_aside(path: Path, reasons: Mapping[int, str], about: Callable[[Record], Record]) -> None:
    """Move the records on these lines out of the results, adding what is known `about` each.

    They are copied first, so that a crash loses none.
    """
    moved = ((record, reasons[line]) for line, record in read_records(path) if line in reasons)
    keep_aside(path.parent, (each | about(each) | {"set_aside": why} for each, why in moved))
    with replacing(path, "wb", by_store=True) as kept, path.open("rb") as old:
        kept.writelines(text for line, text in enumerate(old, 1) if line not in reasons)


def keep_aside(folder: Path, records: Iterable[Record]) -> None:
    with closing(Appender(folder / SET_ASIDE)) as file:
        for record in records:
            file.append(record)


def _mend_last_line(path: Path) -> None:
    with path.open("a+b") as file:
        file.seek(max(0, file.seek(0, os.SEEK_END) - 1))
        if file.read(1) in (b"", b"\n"):
            return
        file.seek(0)
        (last,) = deque(file, maxlen=1)
        if _is_torn(last):
            file.truncate(file.tell() - len(last))
        else:
            file.write(b"\n")


def _is_torn(line: bytes) -> bool:
    try:
        json.loads(line)
    except (ValueError, RecursionError):
        return True
    return False


def _object(text: bytes) -> Record:
    try:
        found = json.loads(text)
    except (ValueError, RecursionError):
        raise ValueError("damaged: this is not JSON") from None
    if not isinstance(found, dict) or "format" not in found:
        raise ValueError("this was not written by codebreaker: it has no format number")
    if not isinstance(found["format"], int | float):
        raise ValueError(f"format must be a number, not {quote(found['format'])}")
    if found["format"] != FORMAT:
        raise ValueError(f"format {found['format']} needs a later version of codebreaker-lab")
    return found
