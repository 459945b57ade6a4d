"""The board, and any rows, with which a person begins."""

from dataclasses import replace
from typing import Unpack

from common import History
from common.notation import BoardFlags, Reading, ReadingOptions, read_text
from common.notation.histories import stated_board
from common.notation.palettes import checked, format_palette

BLANK = "_"


def starting_history(
    file: str | None, flags: BoardFlags, *, blanks: bool = False, **options: Unpack[ReadingOptions]
) -> Reading:
    """The history in `file`, or an empty one. `blanks` adds a colour to whichever board results."""
    text = "" if file is None else read_text(file)
    if blanks:
        board, pegs = stated_board(text, flags)
        names = board.palette or tuple(str(colour) for colour in range(1, board.colours + 1))
        names = names if BLANK in names else checked((*names, BLANK))
        size = f"{pegs}x{len(names)}" if pegs else None
        flags = replace(flags, size=size, palette=format_palette(names))
    if file is None:
        return Reading(History(flags.resolve()))
    return Reading.parse(text, flags, **options)
