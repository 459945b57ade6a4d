"""Codes as text: one, a few on a command line, or a file of them."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import chain
from pathlib import Path
from string import ascii_uppercase

from common.errors import InputError
from common.notation.boards import BoardFlags
from common.notation.files import read_text
from common.notation.palettes import Palette
from common.notation.pegs import pegs_in, spellings
from common.notation.text import Line, fold, lines_of, symbols, uncommented
from common.rules.board import Board
from common.rules.scorer import Code

_HEADER = re.compile(r"(?:\W*(?:secrets?|codes?|(?:peg|p)[ _]?\d+))+\W*")


def parse_code(text: str, board: Board) -> Code:
    """The code in `text`: `1122`, `1-1-10-12`, `[1, 1, 2, 2]`, `rrgg` or `red red blue blue`.

    Where the palette has no digits, colour numbers are understood too.
    """
    text = text.strip()
    if text.isdecimal() and len(text) == board.pegs:
        text = " ".join(text)  # One digit a peg, however many colours there are.
    return board.as_guess(pegs_in(text, board))


def format_code(code: Code, board: Board) -> str:
    """`code` in the board's palette, joined where every colour is one symbol."""
    if board.palette:
        return _gap(board.palette).join(board.palette[colour - 1] for colour in code)
    return (" " if board.colours > 9 else "").join(map(str, code))


def parse_codes(texts: Sequence[str], flags: BoardFlags) -> tuple[Board, list[Code]]:
    """The board that `flags` and `texts` describe between them, and the codes in `texts`.

    With no size, the first code gives the pegs. With no palette, codes without digits give it.
    """
    board = flags.resolve(1)
    if flags.palette is None and not any(char.isdecimal() for char in "".join(texts)):
        board = _with_palette_of(texts, board, fixed=flags.size is not None)
    if flags.size is None:
        board = replace(board, pegs=len(pegs_in(texts[0], board)))
    return board, [parse_code(text, board) for text in texts]


def read_codes(path: str | Path, board: Board | BoardFlags) -> list[Code]:
    """The secrets in a file, one a line, in order and with repeats.

    Flags with no size take the pegs from the first code.
    """
    known = board.resolve(1) if isinstance(board, BoardFlags) else board
    text = read_text(path)
    said = (Line(number, uncommented(line).strip(" \t,;")) for number, line in lines_of(text))
    lines = [line for line in said if line.text]
    first = fold(lines[0].text[:1000]) if lines else ""
    if _HEADER.fullmatch(first) and not spellings(known)[0].whole(first):
        del lines[0]
    if not lines:
        raise InputError(f"{path} holds no codes")
    codes: list[Code] = []
    for number, line in lines:
        try:
            if isinstance(board, BoardFlags):
                board = board.resolve(1 if board.size else len(pegs_in(line, known)))
            codes.append(board.as_code(parse_code(line, board)))
        except InputError as error:
            raise InputError(f"{path}, line {number}: {error}") from None
    return codes


def _with_palette_of(texts: Sequence[str], board: Board, *, fixed: bool) -> Board:
    """`board` with the colours that `texts` use, sorted so that their order tells nothing."""
    words = [re.findall(r"[^\s,;\[\]()'\"-]+", text) for text in texts]
    used = chain.from_iterable(symbols(each[0]) if len(each) == 1 else each for each in words)
    names = {fold(name): name for name in used}
    if fixed and len(names) > board.colours:
        raise InputError(f"the codes use {len(names)} colours but the board has {board.colours}")
    if fixed or all(len(name) == 1 and name.isalpha() for name in names):
        for spare in chain(ascii_uppercase, (f"C{number}" for number in range(board.colours))):
            if len(names) < board.colours:
                names.setdefault(fold(spare), spare)
    return replace(board, colours=len(names), palette=tuple(map(names.__getitem__, sorted(names))))


@lru_cache(maxsize=16)
def _gap(palette: Palette) -> str:
    """Nothing between pegs if each name is one symbol, and stays so beside any other."""
    joined = "".join(palette)
    if any(len(fold(name).split()) > 1 or "-" in name[1:] for name in palette):
        return ", "
    if {"*", "~"} & set(palette):  # Joined, two of these would start bold or struck-out text.
        return " "
    single = all(len(symbols(name * 2)) == 2 == len(symbols(fold(name * 2))) for name in palette)
    return "" if single and fold(joined) == "".join(map(fold, palette)) else " "
