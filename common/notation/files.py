"""Text from a user's file, in whichever encoding it was saved."""

import codecs
import gzip
import io
import re
import sys
import zlib
from collections.abc import Sequence
from pathlib import Path

from common.errors import InputError
from common.limits import MAX_FILE_BYTES

# The UTF-32 marks come first, because one of them starts like UTF-16's.
_MARKS = {
    (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE): "utf-32",
    (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE): "utf-16",
    (codecs.BOM_UTF8,): "utf-8-sig",
}
_CODE_PAGES = [f"cp{page}" for page in (1252, 1250, 1251, *range(1253, 1258), 874, 932, 936, 949)]
_CODE_PAGES += ["cp950", "cp850", "cp866", "mac-roman"]
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1a\x1c-\x1f]")


def read_text(path: str | Path, expected: Sequence[str] = ()) -> str:
    """The text in a file, or on standard input for `-`, with its lines ended by `\\n`.

    Bytes that are not Unicode are read in the code page that shows most of the `expected` words.
    """
    name = "standard input" if str(path) == "-" else path
    try:
        data = _unzipped(_read_bytes(path))
    except (OSError, ValueError) as error:
        raise InputError(f"cannot read {name}: {getattr(error, 'strerror', error)}") from None
    if len(data) > MAX_FILE_BYTES:
        raise InputError(f"{name} is larger than the limit of {MAX_FILE_BYTES >> 20} MiB")
    try:
        text = _decode(data, expected).removesuffix("\x1a")  # DOS ends a file with Ctrl-Z.
    except UnicodeError as error:
        raise InputError(f"cannot read {name} as text: {error}") from None
    if _CONTROL.search(text):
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


def _decode(data: bytes, expected: Sequence[str]) -> str:
    for marks, encoding in _MARKS.items():
        if data.startswith(marks):
            return data.decode(encoding)
    # In UTF-16 without a mark, digits and spaces leave every other byte zero.
    even, odd = data[::2].count(0), data[1::2].count(0)
    if abs(even - odd) > len(data) / 8:
        return data.decode("utf-16-be" if even > odd else "utf-16-le")
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data.decode(_code_page(data[: 2**16], expected[:100]), errors="replace")


def _code_page(sample: bytes, expected: Sequence[str]) -> str:
    def words_shown(page: str) -> int:
        text = sample.decode(page, errors="replace").casefold()
        return sum(word.casefold() in text for word in expected if not word.isascii())

    return max(_CODE_PAGES, key=words_shown)
