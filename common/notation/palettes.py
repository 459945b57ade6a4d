"""A palette as text: the names of the colours, in order."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from common.errors import InputError, quote
from common.limits import MAX_COLOUR_NAME, MAX_COLOURS
from common.notation.text import fold, symbols

Palette = tuple[str, ...]

_RANGE = r"(?P<low>[0-9]+|[^\W\d_])(?:[-–]|\.\.)(?P<high>[0-9]+|[^\W\d_])"
_RESERVED = re.compile(r'[#,;:|?"()\[\]{}\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]|//')


def parse_palette(text: str) -> Palette:
    """The colour names in `0-9`, `a-h`, `RGBYWK`, `red,green,blue` or `1-6,blank`."""
    text = text.strip()
    if re.search(r"[\udc80-\udcff]", text):  # How Python passes on bytes that it cannot decode.
        raise InputError("the palette is not text in this locale's encoding; try PYTHONUTF8=1")
    if re.search(r"[,;，、]", text):
        items = [item.strip() for item in re.split(r"[,;，、]", text.rstrip(",;"))]
    elif len(items := text.split()) == 1:
        items = list(_joined_items(text))
    names = (name for item in items for name in _expand(item))
    return checked(tuple(islice(names, MAX_COLOURS + 1)))


def format_palette(palette: Sequence[str]) -> str:
    """`palette` as text that `parse_palette` reads back."""
    text = ",".join(palette) if len(palette) != 1 else f"{palette[0]},"
    if parse_palette(text) != tuple(palette):
        raise InputError(f"the palette {quote(palette)} cannot be written as text")
    return text


def checked(palette: Palette) -> Palette:
    """`palette`, refused unless each of its colours can be told apart in a history."""
    if not 1 <= len(palette) <= MAX_COLOURS:
        raise InputError(f"a palette must name from 1 to {MAX_COLOURS:,} colours")
    seen = set()
    for name in palette:
        folded = fold(name).strip()
        if not folded:
            raise InputError("the palette has an empty name; write a blank as _ or blank")
        if len(name) > MAX_COLOUR_NAME:
            raise InputError(f"the colour {quote(name)} is over {MAX_COLOUR_NAME} characters long")
        if reserved := _RESERVED.search(f"{name} {folded}"):
            raise InputError(f"a colour's name cannot hold {quote(reserved[0])}: {quote(name)}")
        if folded in seen:
            raise InputError(f"the palette names {quote(name)} twice (case does not count)")
        seen.add(folded)
    return palette


def _joined_items(text: str) -> Iterator[str]:
    """The ranges and the single symbols in `0-9a-f_`."""
    text, end = text[: MAX_COLOURS * MAX_COLOUR_NAME], 0
    for match in re.finditer(rf"(?<![0-9]){_RANGE}|[^\W\d_]-[^\W\d_]", text):
        yield from symbols(text[end : match.start()])
        yield match[0]
        end = match.end()
    yield from symbols(text[end:])


def _expand(item: str) -> Iterator[str]:
    if not (match := re.fullmatch(_RANGE, item)):
        return iter([item])
    low, high = match["low"], match["high"]
    if (low + high).isdecimal() and len(item) <= MAX_COLOUR_NAME and int(low) <= int(high):
        return (str(number).zfill(len(low)) for number in range(int(low), int(high) + 1))
    if (low + high).isalpha() and low <= high and low.isupper() == high.isupper():
        return map(chr, range(ord(low), ord(high) + 1))
    raise InputError(f"{quote(item)} is not a rising range of numbers or letters, like 0-9 or a-h")
