"""The board of a tree whose file does not name it."""

from collections.abc import Sequence
from dataclasses import replace

from common.errors import InputError, quote
from common.notation import BoardFlags, parse_code
from common.rules.board import Board
from common.rules.scorer import Code


def board_showing(guesses: Sequence[str], flags: BoardFlags, whites: bool) -> Board:
    """The smallest board with these `guesses`, except for what the `flags` say."""
    lengths = set(map(len, guesses))
    # Pegs are parted by spaces or written in one symbol each, but one peg may have a long name.
    is_one_peg = len(lengths) > 1 and (1 in lengths or not guesses[0].isdecimal())
    is_joined = not (is_one_peg or any(" " in guess for guess in guesses))
    codes = [list(guess) if is_joined else guess.split() for guess in guesses]
    names = sorted({name for code in codes for name in code})
    if not all(codes):
        raise InputError("a node has no guess")
    shown = Board(len(codes[0]), len(names), whites=whites)
    if not all(name.isdecimal() and len(name) < 6 for name in names):
        shown = replace(shown, palette=tuple(names))
    elif "0" in names:
        digits = tuple(map(str, range(max(map(int, names)) + 1)))
        shown = replace(shown, colours=len(digits), palette=digits)
    else:
        shown = replace(shown, colours=max(map(int, names)))

    given = shown if flags.size is flags.palette is None else flags.resolve(shown.pegs)
    repeats = shown.pegs == 1 or any(len(set(code)) < len(code) for code in codes)
    return replace(
        given,
        repeats=(repeats or flags.size is not None) and not flags.no_repeats,
        whites=whites and not flags.black_only,
        palette=given.palette or (shown.palette if shown.colours == given.colours else None),
        guess_repeats=flags.guess_repeats,
    )


def guess_in(text: str, board: Board) -> Code:
    try:
        return parse_code(text, board)
    except InputError as error:
        raise InputError(f"the guess {quote(text)} does not fit {board}: {error}") from None
