"""Finding the pegs at the start of a text.

pegs = joined symbols, as in 1122 or rrgg
     | names with the same gap between each two, as in [1, 1, 2, 2] or red red blue blue
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice, takewhile
from typing import NamedTuple
from unicodedata import normalize

from common.errors import InputError, quote
from common.notation.palettes import Palette, checked
from common.notation.text import fold, symbols
from common.rules.scorer import Code

_GAPS = ",;:|/\\()[]{}<>\"'`=~!→⇒⟶➔➜➡│┃║-.*_·•"
_UNQUOTED = str.maketrans("", "", " \"'`")
# After one of these, what follows is no longer the guess. A tight colon is a score: 1:0.
_DIVIDER = re.compile(r".*(?:[|;=>→⇒⟶➔➜➡│┃║()\[\]{}\"'\t]|\s[:-]|:\s)")
_POINTER = re.compile(r"[:=>→]\s|^\)\s+$")  # It ends a turn or a guess, and is never between pegs.
_STAMP = re.compile(
    r"\b(?:(?:19|20)\d\d([-/.])\d\d\1\d\d|\d\d?([-/.])\d\d?\2(?:19|20)\d\d)(?!\d)"
    r"|\b\d\d?([-/.])\d\d?\3\d\d(?=,? \d\d?:\d\d)"
    r"|(?<![\d:])\d\d?:\d\d(?::\d\d)?(?!:?\d)"
)
_STAMP_SIGN = re.compile(r"[-/.:]\d")
_MOST_WORDS = 60  # Before a guess.


class Run(NamedTuple):
    """The pegs that start a text, each followed by its gap.

    `gap` is what stands between the pegs. A run is `closed` if punctuation shows where it ends;
    else its last words may be feedback, as in `1 1 2 2 1 0`. `stray` is the word that ended it.
    """

    pegs: list[str]
    pieces: list[str]
    gap: str | None
    closed: bool
    stray: str

    def after(self, pegs: int) -> str:
        """The text that follows the first `pegs` pegs."""
        return "".join(self.pieces[2 * pegs - 1 :])


class Colours:
    """The ways to write the colours of a board."""

    def __init__(self, count: int, palette: Palette | None) -> None:
        names = checked(palette) if palette else [str(number + 1) for number in range(count)]
        self._numbers = {fold(name).strip(): number for number, name in enumerate(names, 1)}
        self._listed = ", ".join(names[:12]) + ", ..." * (count > 12) if palette else f"1-{count}"
        self.has_digits = any(map(str.isdecimal, self._numbers))
        self._numeric = all(map(str.isdecimal, self._numbers))
        self._width = max(map(len, self._numbers))
        if not palette:
            self._numbers |= {name.zfill(self._width): int(name) for name in names}
        # Greek capitals have no accents, and a foreign keyboard has none.
        plain = {_unaccented(name): number for name, number in self._numbers.items()}
        if len(plain) == len(self._numbers):
            self._numbers |= {name: number for name, number in plain.items() if len(name) > 2}

        self._names = frozenset(self._numbers)
        self._initials = {name[0] for name in self._numbers} | set("0123456789" * self._numeric)
        gaps = re.escape("".join(char for char in _GAPS if char not in self._numbers))
        longest_first = sorted(self._numbers, key=len, reverse=True)
        long_names = [name for name in longest_first if len(name) > 1]
        phrases = [re.escape(name) for name in long_names if re.search(rf"[\s{gaps}]", name)]
        letter = rf"[^\s{gaps}]"
        self._word = re.compile(f"({''.join(f'{each}(?!{letter})|' for each in phrases)}{letter}+)")
        compounds = [re.escape(name) for name in long_names if len(symbols(name)) == 1]
        self.symbols: Callable[[str], list[str]] = list  # Those of a word that joins its pegs.
        if compounds:
            self.symbols = re.compile("|".join([*compounds, "."])).findall

    def is_peg(self, word: str) -> bool:
        """Whether `word` stands for a peg. Among numbers, one that is out of range does too."""
        return word in self._numbers or (self._numeric and word.isdecimal())

    def holds(self, pegs: Iterable[object]) -> bool:
        """Whether each of `pegs` is one of these colours."""
        return self._names.issuperset(pegs)

    def words(self, text: str) -> list[str]:
        return self._word.findall(text)

    def scan(self, text: str) -> Run:
        """The pegs that start `text`, which is folded. Brackets and bullets may come first."""
        lead, *pieces = self._word.split(text)
        if not pieces or lead.endswith("-"):
            return Run([], [], None, True, text.strip())
        first = pieces[0]
        if first in self._numbers or (self.is_peg(first) and self._is_one_number(pieces)):
            return self._spaced(pieces)
        found = self.symbols(first)
        count = len(found)
        if not self.holds(found):
            count = len(list(takewhile(self.is_peg, found)))
        rest = "".join(found[count:] + pieces[1:])
        stray = "".join(found[count : count + 1]) if count else first
        return Run(found[:count], [""] * (2 * count - 1) + [rest], None, True, stray)

    def runs(self, text: str, slips: bool = False) -> Iterator[tuple[int, Run]]:
        """Each place in `text` where pegs start, and those pegs. With `slips`, each word."""
        if _STAMP_SIGN.search(text, 0, 200):  # The numbers of a date or a time are no pegs.
            stamps = {at for found in _STAMP.finditer(text, 0, 200) for at in range(*found.span())}
        else:
            stamps = set()
        end, kind, pegs = 0, "", 0  # `pegs` counts those just before this word.
        for word in islice(self._word.finditer(text), _MOST_WORDS):
            start, name = word.start(), word[0]
            gap, end, earlier = text[end:start], word.end(), kind
            kind = gap and gap_kind(gap)
            may_start = slips or name[0] in self._initials
            if may_start and start not in stamps and not (pegs > 1 and kind == earlier):
                is_negative = gap[-1:] == "-" and (len(gap) > 1 or start == 1)
                run = self.scan(text[start - is_negative :])
                if (run.pegs or slips) and not (pegs and run.gap == kind):
                    yield start, run
            pegs = (pegs + 1) * (self.is_peg(name) and start not in stamps)

    def code(self, pegs: Sequence[str]) -> Code:
        """The colour numbers of `pegs`."""
        try:
            return tuple(map(self._numbers.__getitem__, pegs))
        except KeyError as error:
            raise self.unknown(error.args[0]) from None

    def unknown(self, peg: str) -> InputError:
        """The refusal of a peg that is no colour, with the flag that would make it one."""
        flag = "--board PxC sets their number" if self.is_peg(peg) else "--palette names others"
        if peg == "0":
            flag = "--palette 0-9 counts from 0"
        elif self.is_peg(peg) and len(peg) == 1:  # A lock has a 0 too, though no row may show it.
            flag += ", and --palette 0-9 gives all ten digits"
        return InputError(f"{quote(peg)} is not among the colours {self._listed} ({flag})")

    def miscounted(self, count: int, pegs: int) -> InputError:
        zero = count < pegs and "0" in self._numbers
        return InputError(
            f"the guess has {count} pegs but the board has {pegs}"
            + "; a spreadsheet may have dropped a leading 0" * zero
        )

    def _is_one_number(self, pieces: list[str]) -> bool:
        """Whether the digits that come first are one peg. A row of joined pegs has few numbers."""
        digits = len(pieces[0])
        return digits <= self._width or (digits == 2 and sum(map(str.isdecimal, pieces)) > 3)

    def _spaced(self, pieces: list[str]) -> Run:
        words, gaps = pieces[::2], pieces[1::2]
        inner, count = gap_kind(gaps[0]), 1
        same = {gap for gap in set(gaps) if gap_kind(gap) == inner and not _POINTER.search(gap)}
        while count < len(words) and gaps[count - 1] in same and self.is_peg(words[count]):
            count += 1
        last, following = gaps[count - 1], "".join(words[count : count + 1])
        if last in same or not following:
            return Run(words[:count], pieces, inner, False, following)
        divided = _DIVIDER.match(last) or (last.isspace() and following.isdecimal())
        return Run(words[:count], pieces, inner, bool(divided), "")


def pegs_in(text: str, choices: Sequence[Colours]) -> Code:
    """The colours in `text`, however many. It must hold nothing else."""
    text = fold(text)
    colours = choices[-1 if re.fullmatch(r"\W*+\d[\W\d]*+", text) else 0]
    run = colours.scan(text)
    if run.stray:
        raise colours.unknown(run.stray)
    if not run.pegs or colours.words(run.after(len(run.pegs))):
        raise InputError(f"cannot read {quote(text)} as a code: join its pegs, or space them all")
    return colours.code(run.pegs)


def _unaccented(name: str) -> str:
    return normalize("NFC", re.sub("[\u0300-\u036f]", "", normalize("NFD", name)))


def gap_kind(gap: str) -> str:
    """What tells one gap from another. Spaces and quotes do not."""
    return gap.translate(_UNQUOTED)


@lru_cache(maxsize=16)
def spellings(count: int, palette: Palette | None) -> tuple[Colours, ...]:
    """The palette's names and, unless they could be confused with them, the colours' numbers."""
    names = Colours(count, palette)
    return (names,) if names.has_digits else (names, Colours(count, None))
