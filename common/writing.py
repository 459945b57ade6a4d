"""The one way to write a file: whole, or not at all."""

import errno
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any, Literal

from common.errors import InputError

# What a folder of results holds.
_STORED = (
    "study.json",
    "games.jsonl",
    "checks.jsonl",
    "runs.jsonl",
    "proofs.jsonl",
    "set-aside.jsonl",
)
_STREAM_FOLDERS = (Path("/dev"), Path("/dev/fd"))


@contextmanager
def replacing(
    path: str | Path, mode: Literal["w", "wb"] = "w", *, by_store: bool = False
) -> Iterator[IO[Any]]:
    """A file that takes the place of `path` once the block has ended well.

    A full disk or an interruption leaves what was there. Text is UTF-8, with line ends as given.
    An `OSError` names `path`. Stored results are replaced only `by_store`, and never by an output.
    """
    if not by_store:
        require_no_results(path)
    text: dict[str, Any] = {"encoding": "utf-8", "errors": "replace", "newline": ""}
    try:
        with (
            _draft_of(Path(path)) as draft,
            draft.open(mode, **text if mode == "w" else {}) as file,
        ):
            yield file
    except OSError as error:
        raise OSError(error.errno, error.strerror or str(error), str(path)) from None


def write_text(path: str | Path, text: str) -> None:
    with replacing(path) as file:
        file.write(text)


def require_no_results(path: str | Path) -> None:
    """Refuse an output that would take the place of a study's results."""
    target = Path(os.path.realpath(path))
    in_use = target.exists() or target.with_name("study.json").exists()
    if target.name.lower() in _STORED and in_use:
        raise InputError(f"{path} is where a study stores its results; choose another name")


@contextmanager
def _draft_of(path: Path) -> Iterator[Path]:
    if path.parent in _STREAM_FOLDERS or (path.exists() and not path.is_file()):
        yield path  # A pipe or a device, such as /dev/stdout, is written and never replaced.
        return
    target = Path(os.path.realpath(path))  # A link stays a link.
    if target.exists() and not os.access(target, os.W_OK):
        raise OSError(errno.EACCES, os.strerror(errno.EACCES))
    draft = target.with_name(f".{secrets.token_hex(6)}.draft")
    try:
        yield draft
        with draft.open("ab") as written:
            os.fsync(written.fileno())
        with suppress(OSError):  # The target is new, or the disk has no permissions.
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        with suppress(OSError):
            draft.unlink()
