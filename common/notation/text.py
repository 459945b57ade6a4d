"""What every reader does first: number the lines, drop comments, and even out the spelling."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager
from typing import NamedTuple

from common.errors import InputError
from common.notation.files import TERMINAL_COLOUR, unix_lines

# Marks that print nothing: variation selectors, keycaps, writing direction, byte order.
_UNSEEN = "\ufe0e\ufe0f\u20e3\u200b\u200e\u200f\u202a\u202b\u202c\u2060\u2066\u2069\ufeff\xad"
_PLAIN = str.maketrans("‐‒–—−“”„«»‘’、،。ı", '-----"""""\'\',,.i', _UNSEEN)
# No comment starts in `Guess #3`, or at a spreadsheet's error value, or else a row would vanish.
_COMMENT = re.compile(
    r"^\s*+#(?!N/A\b|[A-Z/0]{3,5}[!?]).*|(?<=\s)#(?!\d|N/A\b).*|(?<!\S)//.*|~~\w[^~]*+~~"
)
_TURN_SIGN = re.compile(r"^([^#\d]*[^\W\d]) # (?=\d+:)")
_EMPHASIS = re.compile(r"\*\*([\w{\[][^*]*+)\*\*")
_DRAWING = re.compile(r"(?:[-\s|:;,+=_*~.…\"'`\[\]─-╿]|(?<=```)\w+)*+")


class Line(NamedTuple):
    number: int
    text: str


def lines_of(text: str) -> Iterator[Line]:
    """The lines that are not blank, numbered as an editor shows them."""
    for number, line in enumerate(re.sub(TERMINAL_COLOUR, "", unix_lines(text)).split("\n"), 1):
        if line.strip():
            yield Line(number, line.lstrip("\ufeff"))


def uncommented(text: str) -> str:
    return _COMMENT.sub("", text) if "#" in text or "//" in text or "~~" in text else text


def without_comments(lines: Iterable[Line]) -> list[Line]:
    return [Line(at, text) for at, whole in lines if (text := uncommented(whole)).strip()]


def is_drawing(text: str) -> bool:
    """Whether `text` is a border, a code fence or an empty row of a table, and no key pegs."""
    return bool(_DRAWING.fullmatch(text)) and not re.fullmatch(r"\s*+[+*~ ]{1,2}\s*+", text)


def without_bold(text: str) -> str:
    return _EMPHASIS.sub(r"\1", text) if "**" in text else text


def undecorated(lines: list[Line]) -> list[Line]:
    """`lines` without bold type, and with rows `#1`, `#2`, ... numbered `1.`, `2.`, ..."""
    if not any("#" in text or "**" in text for _, text in lines):
        return lines
    lines = [Line(at, _TURN_SIGN.sub(r"\1 ", without_bold(text))) for at, text in lines]
    turns = [turn[1] for _, text in lines if (turn := re.match(r"\s*+#(\d++)", text))]
    if not turns or turns != [str(turn + 1) for turn in range(len(turns))]:
        return lines
    if any(re.match(r"\s*+\d{3}|\s*+\d[ ,]\d", text) for _, text in lines):
        return lines  # Among plain rows, #1 starts a row that was commented out.
    return [Line(at, re.sub(r"^\s*+#(\d+)", r"\1.", text)) for at, text in lines]


def fold(text: str) -> str:
    """`text` in one case, with plain digits and punctuation, for comparing."""
    if text.isascii():
        return text.lower()
    text = unicodedata.normalize("NFKC", text).casefold().translate(_PLAIN)
    return re.sub(r"(?![0-9])\d", lambda digit: str(int(digit[0])), text.replace("i\u0307", "i"))


def symbols(text: str) -> list[str]:
    """What a person sees as the characters of `text`: an emoji may be several code points."""
    if text.isascii():
        return list(text)
    import regex  # Slow to load, and most codes are ASCII.

    return list(regex.findall(r"\X", text))


class at_line(AbstractContextManager[None]):
    """Name the line in any refusal. A generator would slow the reading of each row."""

    def __init__(self, number: int | str) -> None:
        self._number = number

    def __exit__(self, _kind: object, error: BaseException | None, _trace: object) -> None:
        if isinstance(error, InputError):
            raise InputError(f"line {self._number}: {error}") from None
