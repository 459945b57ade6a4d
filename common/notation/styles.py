"""What feedback means, given the other rows, any legend, `--feedback` and `--marks`."""

import re
from collections.abc import Iterable, Mapping

from common.errors import InputError, quote, unknown
from common.notation.scores import Count, Score, find_score
from common.notation.text import fold, symbols
from common.notation.words import BLACKS, EMPTIES, USUAL, WHITES, kinds, stumbling_block
from common.rules.board import Board

Counts = tuple[int | None, int | None]
"""Black and white. A count that is not known, or not given, is None."""
Legend = Mapping[str, str]
"""The side of each mark that has been explained: `black`, `white` or `empty`."""

STYLES = ("bw", "wb", "ab", "ox", "plus-minus", "total", "swapped")
GIVE_MARKS = "give --marks with the marks for black and for white, as in --marks '+~'"

_OTHER = {"black": "white", "white": "black"}
_PHRASES = {"placed": "black", "misplaced": "white"}
_PHRASES |= {side: side for side in ("correct", "shared", "total", "absent")}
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
    legend = parse_marks(marks)
    score = required_score(text, board, tuple(legend))
    found = (find_score(fold(answer), tuple(legend)) for answer in earlier)
    seen = [each for each in found if each and each.form != "marks"]  # Marks may change freely.
    return Convention(board, checked_style(style), [score, *seen], legend).counts(score)


def checked_style(style: str | None) -> str | None:
    if style is not None and style.lower() not in STYLES:
        raise unknown("feedback style", style, STYLES)
    return style and style.lower()


def parse_marks(text: str | None) -> Legend:
    """The marks for black, white and perhaps an empty hole: `+~`, `XO-` or `hot,warm`."""
    if text is None:
        return {}
    marks = re.findall(r"[^\s,]+", fold(text))
    marks = symbols(marks[0]) if len(marks) == 1 else marks
    if len(marks) not in (2, 3) or len(set(marks)) < len(marks) or re.search(r"[\d#]", text):
        raise InputError(
            "marks are two different signs, black and then white, like '+~'; "
            f"a third is an empty hole, and none is a digit or #: not {quote(text)}"
        )
    return dict(zip(marks, ("black", "white", "empty"), strict=False))


def usual_side(mark: str) -> str | None:
    """The key peg that a mark or a word stands for where nothing says otherwise."""
    if mark in BLACKS or kinds(mark) == {"BLACK"}:
        return "black"
    return "white" if mark in WHITES or kinds(mark) == {"WHITE"} else None


def required_score(text: str, board: Board, signs: tuple[str, ...]) -> Score:
    """The feedback in `text`, or else a refusal."""
    if score := find_score(fold(text), signs):
        return score
    raise unreadable_feedback(text, board)


def unreadable_feedback(text: str, board: Board) -> InputError:
    """The refusal of `text` as feedback. It points at the first word that has no place there."""
    examples = "1 2, 1B2W, BWW, none or ? ?" if board.whites else "1, 1 black, none or ?"
    if not (text := re.sub(r"^[\s)\]'\"]*(?:(?:->|=>|[-–→=.]) )?", "", text).strip(" \t:,;|")):
        return InputError(f"the feedback is missing; write it like {examples}")
    problem = f"cannot read {quote(text)} as feedback{stumbling_block(fold(text))}"
    if len(set(re.sub(r"[\s\d-]", "", fold(text)))) in (1, 2, 3):
        return InputError(f"{problem}; write it like {examples}, or {GIVE_MARKS}")
    return InputError(f"{problem}; write it like {examples}")


class Convention:
    """The way in which one file writes its feedback."""

    def __init__(
        self, board: Board, style: str | None, scores: Iterable[Score], legend: Legend
    ) -> None:
        self._board, self._style, self._legend = board, style, legend
        distinct = set(scores)
        drawn = [score for score in distinct if score.form == "marks"]
        self._seen = {label for score in distinct for label in score.labels}
        self._drawn = {label for score in drawn for label in score.labels}
        self._has_pairs = any(each.form == "pair" and each.is_complete for each in distinct)
        self._says_where = any(score.says_where for score in distinct)
        self._omits_zeros = any(each.form != "pair" and not each.is_complete for each in distinct)
        self._always_dash = all(each.dash_first for each in drawn) and any(
            each.parts != (("-", 1),) for each in drawn
        )
        self._names_whites = any(
            label in WHITES or label == "misplaced" or legend.get(label) == "white"
            for label in self._seen
        )
        is_wordle = not self._seen.isdisjoint("🟩🟨")
        self._empties = EMPTIES | set("⬛⬜") if is_wordle else EMPTIES

    def counts(self, score: Score) -> Counts:
        """The counts that `score` stands for, refused unless the board has room for them."""
        if score.form in ("none", "won"):
            return self._board.pegs if score.form == "won" else 0, 0 if self._board.whites else None
        black, white = self._pair(score) if score.form == "pair" else self._labelled(score)
        if (keys := (black or 0) + (white or 0)) > self._board.pegs:
            raise InputError(f"{keys} key pegs on a board of {self._board.pegs} pegs")
        if white is not None and not self._board.whites:
            raise InputError("a white count on a black-only board")
        if score.echo and self.counts(score.echo) != (black, white):
            raise InputError("this row gives its feedback twice, and the two disagree")
        return black, white

    def _pair(self, score: Score) -> Counts:
        first, *others = (count if isinstance(count, int) else None for _, count in score.parts)
        if not others:
            if first is not None and self._style == "total":
                raise InputError(_ONLY_A_TOTAL)
            if first is None or not self._board.whites:
                return first, None
            if first == 0 and self._omits_zeros:
                return 0, 0
            if first > self._board.pegs:
                raise InputError(f"{first} is too many key pegs; write two counts like 1 2")
            raise self._no_white(first)
        if self._style == "total":
            return first, _less(others[0], first)
        return (others[0], first) if self._style in ("wb", "swapped") else (first, others[0])

    def _labelled(self, score: Score) -> Counts:
        said: dict[str, Count] = {}
        for label, count in score.parts:
            side = self._side(label, score)
            if side in said and score.form == "counts":
                raise InputError("the feedback gives the same count twice")
            said[side] = count
        if score.form == "counts" and not score.is_complete and self._board.whites:
            ((label, count),) = score.parts
            if said == {"black": 0} or (len(label) == 1 and self._has_pairs):  # As in `1 o`.
                raise self._no_white(count)
        if score.form == "counts" and "empty" in said:
            said["absent"] = said.pop("empty")
        for vague in said.keys() & {"correct", "shared"}:
            count = said.pop(vague)
            if (side := self._side_of_correct(vague, count, said, score)) in said:
                raise InputError("the feedback gives the same count twice")
            said[side] = count
        is_clear = score.says_where or score.link or said.keys() >= _OTHER.keys() or len(said) == 1
        if "absent" in said and not is_clear:
            raise InputError(
                "a wrong peg may be misplaced or absent: if it is misplaced, say so with --row, "
                "as in '{guess} {black} right {white} wrong'"
            )
        return self._completed(said)

    def _completed(self, said: dict[str, Count]) -> Counts:
        """Black and white from any counts that settle them. A side that is left out counts 0."""
        pegs, total = self._board.pegs, said.get("total")
        whole = total if isinstance(total, int) else pegs
        given = {side: whole if n == "all" else n for side, n in said.items() if n != "rest"}
        if "rest" in (said.get("black"), said.get("white")) and "total" not in said:
            raise InputError("say how many pegs the rest are")
        known = {side: n for side, n in given.items() if not isinstance(n, str)}
        black, white = known.get("black", 0), known.get("white", 0)
        totals = {known["total"]} if "total" in known else set()
        if "absent" in known:
            totals.add(_less(pegs, known["absent"]))
        for each in totals:
            if each != 0 and known.keys().isdisjoint(_OTHER):
                raise InputError(_ONLY_A_TOTAL)
            if "white" not in known:
                white = _less(each, black)
            elif "black" not in known:
                black = _less(each, white)
        if black is not None and white is not None and totals - {black + white, None}:
            raise InputError("the counts in this feedback do not add up")
        if self._board.whites or white or known.get("white") is not None:
            return black, white
        return black, None

    def _side_of_correct(
        self, label: str, count: Count, rest: dict[str, Count], score: Score
    ) -> str:
        """Whether "2 correct" counts the black pegs, the white pegs, or both."""
        sides = rest.keys() & _OTHER.keys()
        means_placed = label == "correct" and not self._says_where
        if len(sides) == 2 or (sides and score.link == "AMONG"):
            return "total"
        if not sides:
            if means_placed and (self._names_whites or not self._board.whites or count == "all"):
                return "black"
            if means_placed and count != 0 and not rest:
                raise self._no_white(count)
            return "total"
        if self._style:
            return "total" if self._style == "total" else _OTHER[sides.pop()]
        if "white" in sides and means_placed and not score.link:
            return "black"
        is_first = score.parts[0][0] == label
        if rest.get("black") == 0 or (
            "black" in sides and is_first and (score.link or self._says_where)
        ):
            return "total"
        raise InputError(
            "the count of right colours may include the other pegs (give --feedback total) "
            "or leave them out (--feedback bw)"
        )

    def _side(self, label: str, score: Score) -> str:
        """What `label` counts. Two marks for one side are refused: one must mean something else."""
        if label in _PHRASES:
            return _PHRASES[label]
        side = self._side_of_mark(label, score)
        if label == "-" and side != "empty" and self._always_dash:
            raise InputError("the first - may be a key peg or a dash: put a colon after the guess")
        if side == "empty":
            return side
        # Words and letters may both be used in counts, but not two colours.
        rivals = self._drawn if score.form == "marks" else self._seen & {"red", "black", "white"}
        for rival in sorted(rivals - {label}) if label in rivals else ():
            if self._side_of_mark(rival, score) == side:
                raise InputError(f"{label} and {rival} would both be {side}: {GIVE_MARKS}")
        return side

    def _side_of_mark(self, mark: str, score: Score) -> str:
        if mark in self._legend:
            return self._legend[mark]
        if mark == "-" and self._style == "plus-minus":
            return "white"
        is_unexplained = not (self._names_whites or self._style) and self._board.whites
        if mark == "-" and {"+", "-"} <= self._seen and is_unexplained:
            raise InputError(
                "- may be a white peg (give --feedback plus-minus) or no peg (--feedback bw)"
            )
        if mark in self._empties:
            return "empty"
        is_usual = mark in USUAL and not (score.form == "marks" and mark in ("s", "h", "n", "k"))
        if not is_usual:
            raise InputError(f"unknown mark {quote(mark)}: {GIVE_MARKS}")
        side = self._side_of_b(score) if mark == "b" else "black" if mark in BLACKS else "white"
        if self._style == "swapped" or (self._style == "ox" and mark in ("x", "o")):
            side = _OTHER[side]
        for named in (each for each in self._legend if self._legend[each] == side):
            is_reversed = usual_side(named) == _OTHER[side]
            if is_reversed or (score.form == "marks" and len(named) == 1):
                marks = " ".join(self._legend)
                raise InputError(f"{quote(mark)} is not among the marks {marks}: {GIVE_MARKS}")
        return side

    def _side_of_b(self, score: Score) -> str:
        """B is whatever its partner is not: black in 1B2W and 1B2C, white in 1A2B and 1S2B."""
        flagged = set() if self._style is None else {"a"} if self._style == "ab" else {"w"}
        for partners in (score.labels, flagged, self._seen):
            blacks, whites = partners & set("ashrn"), partners & {"w", "c", "white"}
            if bool(blacks) != bool(whites):
                return "white" if blacks else "black"
        count = dict(score.parts).get("b")
        if score.form == "marks" or count == 0 or not self._board.whites:
            return "black"
        shown = "?" if count is None else count
        raise InputError(
            f"{shown}B may be black, as in {shown}B0W (give --feedback bw), "
            f"or white, as in 0A{shown}B (--feedback ab)"
        )

    def _no_white(self, count: Count) -> InputError:
        # Guesses in the letters of the alphabet are words, and word games give a total.
        is_word_game = fold("".join(self._board.palette or ())).startswith("abc")
        mend = f"'{count} ?'" if is_word_game else f"'{count} ?' or give --black-only"
        return InputError(
            f"no white count: add it, or if {count} is the count in the right place, write "
            f"{mend}; a total alone, as in Jotto, cannot be checked"
        )


def _less(total: int | None, part: int | None) -> int | None:
    if total is None:
        return None
    if part is None:
        raise InputError(_ONLY_A_TOTAL)
    if total < part:
        raise InputError(f"a total of {total} cannot hold {part} pegs")
    return total - part
