"""What feedback marks mean, given the other rows and `--feedback`."""

from collections.abc import Iterable

from common.errors import InputError, quote, unknown
from common.notation.feedback import Marks, marks_in
from common.notation.text import fold
from common.notation.words import BLACKS, WHITES
from common.rules.board import Board

Counts = tuple[int | None, int | None]
"""Black and white. A count that is not known, or not given, is None."""

STYLES = ("bw", "wb", "ab", "ox", "plus-minus", "total", "swapped")

_OTHER = {"black": "white", "white": "black"}


def parse_feedback(
    text: str, board: Board, style: str | None = None, earlier: Iterable[str] = ()
) -> Counts:
    """The black and white counts in one answer, such as `1 2`, `1B2W`, `xoo` or `none`.

    The `earlier` answers of the same game may show what it means: after `1A1B`, `2B` is white.
    """
    marks = marks_in(fold(text).strip())
    if marks is None:
        raise unreadable(text, board)
    seen = filter(None, (marks_in(fold(answer).strip()) for answer in earlier))
    return Convention(board, checked_style(style), [marks, *seen]).counts(marks)


def checked_style(style: str | None) -> str | None:
    if style is not None and style.lower() not in STYLES:
        raise unknown("feedback style", style, STYLES)
    return style and style.lower()


def unreadable(text: str, board: Board) -> InputError:
    """The refusal of `text` as feedback."""
    examples = "1 2, 1B2W, BWW, none or ? ?" if board.whites else "1, 1 black, none or ?"
    text = text.strip(" \t:,;|")
    problem = f"cannot read {quote(text)} as feedback" if text else "the feedback is missing"
    return InputError(f"{problem}; write it like {examples}")


class Convention:
    """The way in which one file writes its feedback."""

    def __init__(self, board: Board, style: str | None, rows: Iterable[Marks]) -> None:
        self._board, self._style = board, style
        distinct = set(rows)
        self._seen = {label for marks in distinct for label, _ in marks.labelled}
        self._omits_zeros = any(marks.keys or len(marks.labelled) == 1 for marks in distinct)
        self._names_whites = bool(self._seen & WHITES)
        self._empties = set("⬛⬜") if self._seen & set("🟩🟨") else set()  # As in Wordle.
        if self._names_whites or not (board.whites and self._seen & BLACKS):
            self._correct = "black"
        else:
            self._correct = "shared"  # As in "3 correct, 1 in the right place".

    def counts(self, marks: Marks) -> Counts:
        """The counts that `marks` stand for, refused unless the board has room for them."""
        black, white = self._bare(marks.bare) if marks.bare else self._labelled(marks)
        if (keys := (black or 0) + (white or 0)) > self._board.pegs:
            raise InputError(f"{keys} key pegs on a board of {self._board.pegs} pegs")
        if white is not None and not self._board.whites:
            raise InputError("a white count on a black-only board")
        return black, white

    def _bare(self, counts: tuple[int | None, ...]) -> Counts:
        if len(counts) == 1:
            if counts[0] is None or not self._board.whites:
                return counts[0], None
            if counts[0] == 0 and self._names_whites and self._omits_zeros:
                return 0, 0
            if counts[0] > self._board.pegs:
                raise InputError(f"{counts[0]} is too many key pegs; write two counts like 1 2")
            raise _no_white(counts[0])
        first, second = counts
        if self._style == "total":
            return first, _whites_in(second, first)
        return (second, first) if self._style in ("wb", "swapped") else (first, second)

    def _labelled(self, marks: Marks) -> Counts:
        labels = dict(marks.labelled)
        if "won" in labels:
            return self._board.pegs, 0 if self._board.whites else None
        if "correct" in labels and self._board.whites and not self._seen & (BLACKS | WHITES):
            raise _no_white(labels["correct"])
        sides = [(self._side(label, marks), count) for label, count in labels.items()]
        given = {side: count for side, count in sides if side}
        if len(given) < sum(bool(side) for side, _ in sides) or len(labels) < len(marks.labelled):
            raise InputError("the feedback gives the same count twice")
        if self._style == "swapped":
            given = {_OTHER.get(side, side): count for side, count in given.items()}
        if "total" in given and "white" in given:
            raise InputError("give the black count, beside either the white count or the total")
        black = given.get("black", 0)
        if "total" in given:
            return black, _whites_in(given["total"], black)
        return black, given.get("white", 0 if self._board.whites else None)

    def _side(self, label: str, marks: Marks) -> str | None:
        """Whether `label` stands for black, white, their total, or an empty hole."""
        label = self._correct if label == "correct" else label
        if label in self._empties:
            return None
        if label == "shared" and self._style is None:
            raise InputError(
                "the count of right colours may include the black pegs (give --feedback total) "
                "or leave them out (--feedback bw)"
            )
        if label in ("shared", "total"):
            return "total" if "total" in (label, self._style) else "white"
        if label == "b":
            return self._side_of_b(marks)
        if label == "-" and self._style == "plus-minus":
            return "white"
        plus_alone = "+" in self._seen and not self._names_whites and self._board.whites
        if label == "-" and plus_alone and self._style is None:
            raise InputError(
                "- may be a white peg (give --feedback plus-minus) or no peg (--feedback bw)"
            )
        if label in ("x", "o") and self._style == "ox":
            return "black" if label == "o" else "white"
        return "black" if label in BLACKS else "white" if label in WHITES else None

    def _side_of_b(self, marks: Marks) -> str:
        """B is whatever its partner is not: black in 1B2W and 1B2C, white in 1A2B and 1S2B."""
        own = {label for label, _ in marks.labelled}
        flagged = set() if self._style is None else {"a"} if self._style == "ab" else {"w"}
        for partners in (own, flagged, self._seen):
            blacks, whites = partners & set("ashrn"), partners & {"w", "c", "white"}
            if bool(blacks) != bool(whites):
                return "white" if blacks else "black"
        count = dict(marks.labelled)["b"]
        if marks.keys or count == 0 or not self._board.whites:
            return "black"
        shown = "?" if count is None else count
        raise InputError(
            f"{shown}B may be black, as in {shown}B0W (give --feedback bw), "
            f"or white, as in 0A{shown}B (--feedback ab)"
        )


def _whites_in(total: int | None, black: int | None) -> int | None:
    if total is None:
        return None
    if black is None or total < black:
        raise InputError("a total needs a black count, and cannot be smaller than it")
    return total - black


def _no_white(black: int | None) -> InputError:
    shown = "?" if black is None else black
    return InputError(
        f"no white count: add it, write '{shown} ?' if it is not known, or give --black-only"
    )
