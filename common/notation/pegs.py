"""Finding pegs in text: joined, as in `1122`, or with one kind of gap, as in `[1, 1, 2, 2]`."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple
from unicodedata import normalize

from common.errors import InputError, quote
from common.notation.palettes import Palette, checked
from common.notation.text import fold, symbols
from common.rules.board import Board
from common.rules.scorer import Code


class Run(NamedTuple):
    """Pegs that follow each other in a text, and where they stand."""

    pegs: list[str]
    start: int
    end: int
    joined: bool
    is_cut: bool = False  # More pegs follow, which are taken for feedback.
    number: str | None = None  # Pegs before it that are taken for the number of the turn.


class Colours:
    """One way to write the colours of a board. Among numerals, any number passes for a peg."""

    def __init__(self, count: int, palette: Palette | None) -> None:
        names = checked(palette) if palette else [str(number + 1) for number in range(count)]
        self._numbers = {fold(name).strip(): number for number, name in enumerate(names, 1)}
        self._count, self._palette = count, palette
        self.has_digits = any(map(str.isdecimal, self._numbers))
        self.numeric = all(map(str.isdecimal, self._numbers))
        width = max(map(len, self._numbers))
        self.one_digit_each = self.numeric and width == 1
        if not palette:
            self._numbers |= {name.zfill(width): int(name) for name in names}
        # Greek capitals have no accents, and a foreign keyboard has none.
        plain = {_unaccented(name): number for name, number in self._numbers.items()}
        if len(plain) == len(self._numbers):
            self._numbers |= {name: number for name, number in plain.items() if len(name) > 2}

        if self.numeric:
            name, symbol = rf"\d{{1,{max(width, 2)}}}", r"\d"
            before, after = "(?<![0-9a-z])", "(?![0-9a-z])"
        else:
            longest_first = sorted(self._numbers, key=len, reverse=True)
            name = "|".join(map(re.escape, longest_first))
            singles = [re.escape(each) for each in longest_first if len(symbols(each)) == 1]
            symbol = "|".join(singles) or "(?!)"
            before, after = r"(?<![^\W_])", r"(?![^\W_])" if self.has_digits else r"(?![^\W\d_])"
        peg, joined = f"{before}(?:{name}){after}", f"{before}(?:{symbol}){{2,}}+{after}"
        pad, gap = self._any_of(" '\"`") + "*+", self._any_of(",;|/.\t·-") + r"|\] ?\[|"
        more = f"{pad}(?P<gap>{gap}){pad}{peg}(?:{pad}(?P=gap){pad}{peg})*"
        self.pattern = f"{joined}|{peg}(?:{more})?"
        """Matches a code, and gives up its last pegs if what follows needs them."""
        self._start, self._spaced = re.compile(f"{joined}|{peg}"), re.compile(f"{peg}(?:{more}+)?")
        self._peg, self._symbol, self._joined = map(re.compile, (peg, symbol, joined))
        self._wrapping = "".join(set(" \t[](){}<>\"'`*|,;:.") - set(self._numbers))

    def _any_of(self, characters: str) -> str:
        return f"[{re.escape(''.join(each for each in characters if each not in self._numbers))}]"

    def runs(self, text: str) -> Iterator[Run]:
        """Each run of pegs in folded `text`. With twelve colours, `12` starts two of them."""
        at = 0
        while found := self._start.search(text, at):
            start, at = found.span()
            spaced, joined = self._spaced.match(text, start), self._joined.match(text, start)
            if spaced and spaced.end() >= at:
                pegs = self._peg.findall(text, start, spaced.end())
                yield Run(pegs, start, spaced.end(), False)
                if len(pegs) > 2:  # Two may be a turn and the first peg, as in `1. 1 1 2 2`.
                    at = spaced.end()
            if joined:
                yield Run(self._symbol.findall(joined[0]), start, joined.end(), True)

    def part(self, text: str, run: Run, first: int, count: int) -> Run:
        """`count` pegs of a spaced `run` in `text`, from the one with the index `first`."""
        found = [*self._peg.finditer(text, run.start, run.end)][first : first + count]
        start, end, number = found[0].start(), found[-1].end(), run.pegs[0] if first else run.number
        return Run(run.pegs[first : first + count], start, end, False, end < run.end, number)

    def whole(self, text: str) -> list[str]:
        """The pegs in folded `text`, or none unless it holds nothing else."""
        text = text.strip(self._wrapping)
        if text in self._numbers:
            return [text]
        fitting = (run for run in self.runs(text) if (run.start, run.end) == (0, len(text)))
        return next((run.pegs for run in fitting), [])

    def holds(self, pegs: Iterable[str]) -> bool:
        return all(map(self._numbers.__contains__, pegs))

    def code(self, pegs: Sequence[str]) -> Code:
        """The colour numbers of `pegs`."""
        try:
            return tuple(map(self._numbers.__getitem__, pegs))
        except KeyError as error:
            raise self.unknown(error.args[0]) from None

    def unreadable(self, text: str) -> InputError:
        """The refusal of folded `text` as a code. It names the first stranger among the pegs."""
        for word in re.findall(r"[^\s,;|\[\]()'\"-]+", text):
            strangers = [each for each in symbols(word) if not self._symbol.fullmatch(each)]
            if strangers and not self._peg.fullmatch(word):
                return self.unknown(word if len(strangers) == len(word) else strangers[0])
        return InputError(f"cannot read {quote(text)} as a code: join its pegs, or space them all")

    def unknown(self, peg: str) -> InputError:
        """The refusal of a peg that is no colour, with the flag that would make it one."""
        if peg == "0":
            mend = f"--palette 0-{self._count - 1} counts from 0; --palette 0-9 gives ten digits"
        elif peg.isdecimal() and self.numeric:
            mend = "--board PxC sets their number; --palette 0-9 gives ten digits"
        else:
            mend = "--palette names others"
        listed = f"1-{self._count}"
        if self._palette:
            listed = ", ".join(self._palette[:12]) + (", ..." if self._count > 12 else "")
        return InputError(f"{quote(peg)} is not among the colours {listed} ({mend})")


def pegs_in(text: str, board: Board) -> Code:
    """The colours in `text`, however many. It must hold nothing else."""
    text, names = fold(text), spellings(board)[0]
    if names.one_digit_each and text.isdecimal() and text[2:]:  # Most codes need no search.
        return names.code(text)
    colours = spellings(board)[-1 if re.fullmatch(r"\W*+\d[\W\d]*+", text) else 0]
    if not (pegs := colours.whole(text)):
        raise colours.unreadable(text)
    return colours.code(pegs)


def miscounted(count: int, pegs: int, board: Board) -> InputError:
    message = f"the guess has {count} pegs but the board has {pegs}"
    if count < pegs and "0" in (board.palette or ()):
        message += "; a spreadsheet may have dropped a leading 0"
    return InputError(message)


def spellings(board: Board) -> tuple[Colours, ...]:
    """The palette's names and, unless they could be confused with them, the colours' numbers."""
    return _spellings(board.colours, board.palette)


@lru_cache(maxsize=16)
def _spellings(count: int, palette: Palette | None) -> tuple[Colours, ...]:
    names = Colours(count, palette)
    return (names,) if names.has_digits else (names, Colours(count, None))


def _unaccented(name: str) -> str:
    return normalize("NFC", re.sub("[\u0300-\u036f]", "", normalize("NFD", name)))
