"""Prose that says how to read the rows. It is never obeyed, but refused if the reading differs."""

import re
from difflib import get_close_matches

from common.errors import InputError
from common.notation import words
from common.notation.body import Body
from common.notation.feedback import marks_in
from common.notation.rows import Layout
from common.notation.text import at_line, fold
from common.notation.titles import SOLUTION
from common.rules.board import Board

# A key peg, and then what it is said to mean: `O = right place`.
_LEGEND = re.compile(
    r"(?<!\w)(?:(black|white|red|[xo*+])s?(?: pegs?)?(?: ?[=:] ?| means? | is | for | - )"
    r"|([●○⚫⚪⬛⬜🔴])[ =:-]*)"
    r"((?:[a-z]+,? ){0,6}?(?:place|placed|position|spot|bull|cow|exact|black|white))s?\b"
)
_WHITE_THEN_BLACK = re.compile(
    rf"\b(?:(?:{words.WHITE})(?: pegs)?[ ,;/|\t-]+(?:first\W+)?(?:then |before )?(?:{words.BLACK})"
    r"|w ?[/,] ?b|whites? first)\b"
)
# Titles and column names, unlike comments, are taken at a hint: `guess almost exact`.
_MAY_BE_WHITE_FIRST = re.compile(
    rf"\b(?:{words.WHITE})\b.*\b(?:{words.BLACK})\b"
    rf"|^\W*guess\W+(?:(?:{words.WHITE})\W+\w+|\w+\W+(?:{words.BLACK}))\W*$"
)


def check_prose(
    body: Body, layout: Layout, board: Board, *, sized: bool, ordered: bool, styled: bool
) -> None:
    """Refuse prose that says something of the rows which would otherwise be lost.

    The flags tell what is settled already: the board, the order of the counts, and their style.
    """
    for number, text in [] if styled else body.titles + body.comments:
        with at_line(number):
            _check_legend(fold(text), ordered=ordered)
    for number, title in body.titles:
        with at_line(number):
            text = fold(title)
            solution = SOLUTION.match(text)
            if solution and layout.split(text[solution.end() :].rstrip(" .!*_-")):
                raise InputError("a secret has no feedback: start with the guess, or put # first")
            _check_board(text, board, sized=sized)
            if not ordered:
                _check_order(text)


def _check_board(text: str, board: Board, *, sized: bool) -> None:
    first, *rest = text.split()
    keyword = get_close_matches(first.strip(":="), ["board", "palette"], cutoff=0.75)
    if keyword and (len(rest) < 2 or rest[0][0].isdecimal()):
        raise InputError(f"a {keyword[0]} line is written like 'board 4x6' or 'palette RGBYWK'")
    sizes = re.findall(r"\d+ ?x ?(\d+)|(\d+)[ -]colou?r|colou?rs\W+(\d+)", text)
    if not sized and any("".join(size) != str(board.colours) for size in sizes):
        raise InputError(
            f"this title names another board than {board.name}: "
            "give --board, or add a line like 'board 4x8'"
        )
    if board.repeats and re.search(words.NO_REPEATS, text):
        raise InputError("this title rules out repeats: give --no-repeats, or put # first")


def _check_order(text: str) -> None:
    if _MAY_BE_WHITE_FIRST.search(text):
        raise _white_first()
    if sum(bool(cell.strip()) for cell in re.split(r",(?! )|[;|\t]", text)) > 2:
        raise InputError(
            "these column names do not tell which count is black: name them black and white, "
            "or give --feedback bw (black first) or --feedback wb"
        )


def _check_legend(text: str, *, ordered: bool) -> None:
    """Refuse a title or a comment that plainly gives the feedback another meaning."""
    if re.search(r"\b(?:green|blue|yellow)\b", text):
        return  # Here black and white are colours of the code.
    for word, sign, meaning in _LEGEND.findall(text):
        if {_side(word or sign), _side(meaning)} == {"black", "white"}:
            raise InputError(
                f"this gives {word or sign} the opposite of its usual meaning: "
                "give --feedback swapped, or --feedback bw to ignore it"
            )
    if not ordered and _WHITE_THEN_BLACK.search(text):
        raise _white_first()


def _side(text: str) -> str | None:
    marks = marks_in(text)
    label = marks.labelled[0][0] if marks and len(marks.labelled) == 1 else None
    return "black" if label in words.BLACKS else "white" if label in words.WHITES else None


def _white_first() -> InputError:
    return InputError("this puts white before black: give --feedback wb or --feedback bw")
