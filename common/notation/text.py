"""What every reader does first: number the lines, drop comments, and even out the spelling."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from common.errors import InputError
from common.notation.files import TERMINAL_COLOUR, unix_lines

# Marks that print nothing: variation selectors, keycaps, writing direction, byte order.
_UNSEEN = "\ufe0e\ufe0f\u20e3\u200b\u200e\u200f\u202a\u202b\u202c\u2060\u2066\u2069\ufeff\xad"
_PLAIN = str.maketrans("‐‒–—−“”„«»‘’、،。ı", '-----"""""\'\',,.i', _UNSEEN)
# A spreadsheet's error value starts no comment, or the row would vanish. Text that was
# ~~struck out~~ is one.
_COMMENT = re.compile(r"(?:#(?!N/A\b|[A-Z/0]{3,5}[!?][,;\t])|(?<!\S)//).*|~~\w[^~]*+~~")
TURN = "turn|guess|row|try|move|round|attempt|step|clue|hint"  # Before a turn's number.
_TURN_SIGN = re.compile(rf"(?i)^([^#\d]*\b(?:{TURN})\s*)#(?=\s?\d)")
_PLAIN_ROW = re.compile(rf"\W*+\d++(?! (?:{TURN}|tries))")
_EMPHASIS = re.compile(r"\*\*(\w[^*]*+)\*\*")
# Borders, rules, fences and ellipses.
_DRAWING = re.compile(
    r"(?=.*(?:[-=_*~.─-╿]{3}|```|…|\| ?:-|-: ?\|))(?:[-\s|:;,+=_*~.…\"'`─-╿]|(?<=```)\w+)*+"
    r"|[\s|:;,\"']*+[\[\]]?[\s,;]*+|\s*+(?:-|\?{3,})\s*+"
)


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


def undrawn(lines: Iterable[Line]) -> Iterator[Line]:
    return (line for line in lines if not _DRAWING.fullmatch(line.text))


def undecorated(lines: list[Line]) -> list[Line]:
    """`lines` without bold type, and without the # of `Guess #1` or of rows `#1`, `#2`, ..."""
    if not any("#" in text or "*" in text for _, text in lines):
        return lines
    lines = [Line(at, _EMPHASIS.sub(r"\1", _TURN_SIGN.sub(r"\1 ", text))) for at, text in lines]
    signed = {at: found[1] for at, text in lines if (found := re.match(r"[\s|]*+#(\d+)", text))}
    counts_up = [*signed.values()] == [str(turn + 1) for turn in range(len(signed))]
    if not counts_up or any(_PLAIN_ROW.match(uncommented(text)) for _, text in lines):
        return lines  # Among plain rows, #1 starts a row that was commented out.
    # A dot keeps the turn apart from pegs that follow a space.
    dotted = ((at, re.sub(r"^\s*+#\d++(?= +\w)", r"\g<0>.", text)) for at, text in lines)
    return [Line(at, text.replace("#", "", at in signed)) for at, text in dotted]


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


@contextmanager
def at_line(number: int | str) -> Iterator[None]:
    """Name the line in any refusal."""
    try:
        yield
    except InputError as error:
        raise InputError(f"line {number}: {error}") from None
