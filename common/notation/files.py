"""Text from a user's file, in whichever encoding it was saved."""

import gzip
import io
import re
import sys
import zlib
from pathlib import Path

from common.errors import InputError
from common.limits import MAX_FILE_BYTES

TERMINAL_COLOUR = r"\x1b\[[\d;]*m"

# What editors and spreadsheets save. Among all encodings, `+AB-` would be UTF-7 and `~{` Chinese.
_ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
_ENCODINGS += [f"cp{page}" for page in (*range(1250, 1258), 850, 866, 874, 932, 949)]
_ENCODINGS += ["gb18030", "big5hkscs", "mac-roman"]
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1a\x1c-\x1f]")


def read_text(path: str | Path) -> str:
    """The text in a file, or on standard input for `-`, with its lines ended by `\\n`."""
    name = "standard input" if str(path) == "-" else path
    try:
        data = _unzipped(_read_bytes(path))
    except (OSError, ValueError) as error:
        raise InputError(f"cannot read {name}: {getattr(error, 'strerror', error)}") from None
    if len(data) > MAX_FILE_BYTES:
        raise InputError(f"{name} is larger than the limit of {MAX_FILE_BYTES >> 20} MiB")
    text = _decode(data).removesuffix("\x1a")  # DOS ends a file with Ctrl-Z.
    if _CONTROL.search(text) or text == "\ufffd":
        raise InputError(f"{name} is a binary file; save it as plain text or CSV")
    return unix_lines(text)


def unix_lines(text: str) -> str:
    """`text` with every line ended by `\\n`."""
    return re.sub(r"\r\r\n|\r\n?|[\x85\u2028\u2029]", "\n", text)


def _read_bytes(path: str | Path) -> bytes:
    """At most one byte more than the limit, so that an endless stream ends too."""
    if str(path) != "-":
        with Path(path).open("rb") as file:
            return file.read(MAX_FILE_BYTES + 1)
    if sys.stdin is None:
        raise OSError(0, "it is closed")
    data: bytes | str = getattr(sys.stdin, "buffer", sys.stdin).read(MAX_FILE_BYTES + 1)
    return data.encode() if isinstance(data, str) else data


def _unzipped(data: bytes) -> bytes:
    """What a .gz file holds, up to one byte more than the limit. Other data is left as it is."""
    if not data.startswith(b"\x1f\x8b") or len(data) > MAX_FILE_BYTES:
        return data
    try:
        return gzip.GzipFile(fileobj=io.BytesIO(data)).read(MAX_FILE_BYTES + 1)
    except (OSError, EOFError, zlib.error):
        raise OSError(0, "it is a damaged or incomplete gzip file") from None


def _decode(data: bytes) -> str:
    if data.isascii() and b"\0" not in data:  # With zeros, it may be UTF-16.
        return data.decode()
    import chardet  # Slow to load.

    sample = re.sub(rf"{TERMINAL_COLOUR}|\x1a$".encode(), b"", data)  # Else it counts as binary.
    found = chardet.detect(sample, max_bytes=MAX_FILE_BYTES, include_encodings=_ENCODINGS)
    return data.decode(found["encoding"] or "utf-8", errors="replace")
