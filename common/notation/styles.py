"""What feedback means, given the other rows, `--feedback` and `--marks`."""

import re
from collections.abc import Iterable

from common.errors import InputError, quote, unknown
from common.notation.grammar import Count, Marks, marks_in, stumble
from common.notation.text import fold, symbols
from common.notation.tokens import BLACKS, EMPTIES, PLAIN, WHITES
from common.rules.board import Board

Counts = tuple[int | None, int | None]
"""Black and white. A count that is not known, or not given, is None."""

STYLES = ("bw", "wb", "ab", "ox", "plus-minus", "total", "swapped")
GIVE_MARKS = "give --marks with the marks for black and for white, as in --marks '+~'"
WHITE_FIRST = "this puts white before black: give --feedback wb or --feedback bw"

_OTHER = {"black": "white", "white": "black"}
_WORDS = ("black", "white", "correct", "shared", "total", "absent", "won")
_ONLY_A_TOTAL = "this gives only a total, as in Jotto; a row needs the count in the right place too"


def parse_feedback(
    text: str,
    board: Board,
    style: str | None = None,
    earlier: Iterable[str] = (),
    *,
    marks: str | None = None,
) -> Counts:
    """The black and white counts in one answer, such as `1 2`, `1B2W`, `xoo` or `none`.

    The `earlier` answers of the same game may show what it means: after `1A1B`, `2B` is white.
    """
    signs = parse_marks(marks)
    said = required_marks(text, board, signs)
    seen = filter(None, (marks_in(fold(answer), signs) for answer in earlier))
    return Convention(board, checked_style(style), [said, *seen], signs).counts(said)


def checked_style(style: str | None) -> str | None:
    if style is not None and style.lower() not in STYLES:
        raise unknown("feedback style", style, STYLES)
    return style and style.lower()


def parse_marks(text: str | None) -> tuple[str, ...]:
    """The marks for black, white and perhaps an empty hole: `+~`, `XO-` or `hot,warm`."""
    if text is None:
        return ()
    marks = re.findall(r"[^\s,]+", fold(text))
    marks = symbols(marks[0]) if len(marks) == 1 else marks
    if len(marks) not in (2, 3) or len(set(marks)) < len(marks) or re.search(r"[\d#]", text):
        raise InputError(
            "marks are two different signs, black and then white, like '+~'; "
            f"a third is an empty hole, and none is a digit or #: not {quote(text)}"
        )
    return tuple(marks)


def required_marks(text: str, board: Board, signs: tuple[str, ...]) -> Marks:
    """The feedback in `text`, or else a refusal that points at the word."""
    if said := marks_in(fold(text), signs):
        return said
    examples = "1 2, 1B2W, BWW, none or ? ?" if board.whites else "1, 1 black, none or ?"
    if not (text := re.sub(r"^\s*(?:->|=>|[-–→=]) ", "", text).strip(" \t:,;|")):
        raise InputError(f"the feedback is missing; write it like {examples}")
    problem = f"cannot read {quote(text)} as feedback"
    if (word := stumble(f"\0 {fold(text)}", signs)) and word != fold(text):
        problem += f", at {quote(word)}"
    if len(set(re.sub(r"[\s\d-]", "", fold(text)))) in (1, 2, 3) and not (word or "").isdigit():
        raise InputError(f"{problem}; write it like {examples}, or {GIVE_MARKS}")
    raise InputError(f"{problem}; write it like {examples}")


class Convention:
    """The way in which one file writes its feedback."""

    def __init__(
        self, board: Board, style: str | None, rows: Iterable[Marks], signs: tuple[str, ...] = ()
    ) -> None:
        self._board, self._style = board, style
        self._signs = dict(zip(signs, ("black", "white", "empty"), strict=False))
        distinct = set(rows)
        self._seen = {label for marks in distinct for label, _ in marks.labelled}
        self._keys = {label for marks in distinct if marks.keys for label, _ in marks.labelled}
        self._omits_zeros = any(marks.keys or len(marks.labelled) == 1 for marks in distinct)
        self._names_whites = bool(self._seen & (WHITES | set(signs[1:2])))
        self.loose = any(marks.loose for marks in distinct)
        self._empties = EMPTIES | {"- "} | set("⬛⬜" if self._seen & set("🟩🟨") else "")  # Wordle

    def counts(self, marks: Marks) -> Counts:
        """The counts that `marks` stand for, refused unless the board has room for them."""
        black, white = self._bare(marks) if marks.bare else self._labelled(marks)
        if (keys := (black or 0) + (white or 0)) > self._board.pegs:
            raise InputError(f"{keys} key pegs on a board of {self._board.pegs} pegs")
        if white is not None and not self._board.whites:
            raise InputError("a white count on a black-only board")
        return black, white

    def _bare(self, marks: Marks) -> Counts:
        first, second = marks.bare[0], marks.bare[-1]
        if len(marks.bare) == 1:
            if first is not None and self._style == "total":
                raise InputError(_ONLY_A_TOTAL)
            if first is None or not self._board.whites:
                return first, None
            if first == 0 and self._names_whites and self._omits_zeros:
                return 0, 0
            if first > self._board.pegs:
                raise InputError(f"{first} is too many key pegs; write two counts like 1 2")
            raise self._no_white(first)
        if marks.doubtful and not self._style:
            raise InputError(WHITE_FIRST)
        if self._style == "total":
            return first, _less(second, first)
        return (second, first) if self._style in ("wb", "swapped") else (first, second)

    def _labelled(self, marks: Marks) -> Counts:
        pegs, said = self._board.pegs, dict[str, Count]()
        for label, count in marks.labelled:
            side = self._side(label, marks)
            if side in said and side != "empty":
                twice = f"two marks stand for {side}: {GIVE_MARKS}"
                raise InputError(twice if marks.keys else "the feedback gives the same count twice")
            said[side] = count
        if self._style == "swapped":
            said = {_OTHER.get(side, side): count for side, count in said.items()}
        if marks.denial and len(said) == 1 and self._board.whites:
            said = dict[str, Count](black=None, white=None) | said
        for vague in ("correct", "shared"):
            if vague in said:
                count = said.pop(vague)
                if (side := self._side_of_correct(vague, count, said, marks)) in said:
                    raise InputError("the feedback gives the same count twice")
                said[side] = count

        whole = said.get("total") if {"black", "white"} & said.keys() else None
        if marks.whole not in (None, whole or pegs) and (whole or marks.whole != 2):
            raise InputError(f"'all' or 'both' stands for {marks.whole} pegs of {whole or pegs}")
        whole = whole if isinstance(whole, int) else pegs
        given = {side: whole if n == "all" else n for side, n in said.items() if n != "rest"}
        if "rest" in (said.get("black"), said.get("white")) and "total" not in given:
            if len(given) != 1 or not given.keys() < _OTHER.keys():
                raise InputError("say how many pegs the rest are")
            given["total"] = pegs
        return self._completed({side: n for side, n in given.items() if not isinstance(n, str)})

    def _completed(self, given: dict[str, int | None]) -> Counts:
        """Black and white from any counts that settle them. A kind that is left out counts 0."""
        pegs, named = self._board.pegs, given.keys() & _OTHER.keys()
        black, white = given.get("black", pegs * ("won" in given)), given.get("white", 0)
        totals = {given["total"]} if "total" in given else set()
        totals |= {_less(pegs, given["absent"])} if "absent" in given else set()
        for total in totals:
            if total and not named and "won" not in given:
                raise InputError(_ONLY_A_TOTAL)
            if "white" not in named:
                white = _less(total, black)
            elif "black" not in named:
                black = _less(total, white)
        if "won" in given and black != pegs:
            raise InputError(f"this says that the game is won, but gives {black} black")
        if black is not None and white is not None and totals - {black + white, None}:
            raise InputError("the counts in this feedback do not add up")
        return black, white if self._board.whites or white or "white" in named else None

    def _side_of_correct(
        self, label: str, count: Count, rest: dict[str, Count], marks: Marks
    ) -> str:
        """Whether "2 correct" counts the black pegs, the white pegs, or both."""
        loose, alone = label == "shared" or self.loose, not rest.keys() & _OTHER.keys()
        if rest.keys() >= _OTHER.keys() or (marks.link == "AMONG" and not alone):
            return "total"
        is_placed = self._names_whites or not self._board.whites or count == "all"
        if not loose and ("white" in rest or (alone and is_placed)):
            return "black"
        if alone and not loose and not self._seen & BLACKS:
            raise self._no_white(count)
        if self._style and not (alone and self.loose):
            if self._style == "total" and alone and self._seen & BLACKS:
                rest["black"] = 0
            return "total" if self._style == "total" else "black" if "white" in rest else "white"
        if alone and (count == 0 or self.loose or not self._seen & BLACKS):
            return "total"
        if not alone and (marks.link or rest.get("black") == 0 or ("black" in rest and self.loose)):
            return "total"
        raise InputError(
            "the count of right colours may include the other pegs (give --feedback total) "
            "or leave them out (--feedback bw)"
        )

    def _side(self, label: str, marks: Marks) -> str:
        """Whether `label` stands for black, white or an empty hole. Words stand for themselves."""
        if side := self._signs.get(label) or self._signs.get(label.removesuffix("s")):
            return side
        if label in _WORDS:
            return label
        minus = self._style == "plus-minus" or self._signs.get("-") in _OTHER
        if label == "- " and minus:
            raise InputError("the first - may be a key peg or a dash: put a colon after the guess")
        if label == "-" and minus:
            return "white"
        plus_alone = "+" in self._seen and not (self._names_whites or self._signs or self._style)
        if label in ("-", "- ") and plus_alone and self._board.whites and "-" in self._seen:
            raise InputError(
                "- may be a white peg (give --feedback plus-minus) or no peg (--feedback bw)"
            )
        if label in self._empties:
            return "empty"
        if self._signs and marks.keys:
            raise InputError(f"{quote(label)} is not among the marks {' '.join(self._signs)}")
        if label == "b":
            return self._side_of_b(marks)
        if label in ("x", "o") and self._style == "ox":
            return "black" if label == "o" else "white"
        if label not in BLACKS | WHITES or (marks.keys and label in "shnk"):
            raise InputError(f"unknown mark {quote(label)}: {GIVE_MARKS}")
        side, kin = ("black", BLACKS) if label in BLACKS else ("white", WHITES)
        rivals = sorted(self._keys & kin - self._empties - {label, side})
        if (
            marks.keys
            and label not in PLAIN
            and rivals
            and not (PLAIN.issuperset(rivals) and self._keys & BLACKS and self._keys & WHITES)
        ):
            raise InputError(f"{label} and {rivals[0]} would both be {side}: {GIVE_MARKS}")
        return side

    def _side_of_b(self, marks: Marks) -> str:
        """B is whatever its partner is not: black in 1B2W and 1B2C, white in 1A2B and 1S2B."""
        flagged = set() if self._style is None else {"a"} if self._style == "ab" else {"w"}
        for partners in (marks.labels, flagged, self._seen):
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

    def _no_white(self, count: Count) -> InputError:
        # Guesses in the letters of the alphabet are words, and word games give a total.
        words = fold("".join(self._board.palette or ())).startswith("abc")
        return InputError(
            f"no white count: add it, or if {count} is the count in the right place, write "
            f"'{count} ?'{' or give --black-only' * (not words)}; "
            "a total alone, as in Jotto, cannot be checked"
        )


def _less(total: int | None, part: int | None) -> int | None:
    if total is None:
        return None
    if part is None:
        raise InputError(_ONLY_A_TOTAL)
    if total < part:
        raise InputError(f"a total of {total} cannot hold {part} pegs")
    return total - part
