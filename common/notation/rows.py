"""A line as a row, and the layout that a file's rows share.

row = [turn] pegs feedback
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, pairwise, product
from typing import NamedTuple

from common.errors import InputError
from common.notation import words
from common.notation.feedback import Marks, marks_in
from common.notation.pegs import Colours, Run, gap_kind
from common.notation.styles import unreadable
from common.notation.text import Line, at_line
from common.rules.board import Board

_TURN = re.compile(
    rf"[\s|(\[*>-]*(?P<word>(?:{words.TURN})(?![a-z])[\s\"']*)?(?P<number>\d{{1,9}}(?!\d))?"
    r"(?P<gap>[\s.,;:|)\]=>*-]*)"
)
_SAMPLE = 40
_USUAL_PEGS = 4


class Split(NamedTuple):
    pegs: list[str]
    marks: Marks


class Layout(NamedTuple):
    """`numbered` rows start with a turn number that nothing sets apart from the pegs."""

    colours: Colours
    pegs: int
    numbered: bool = False

    def split(self, text: str) -> Split | None:
        """The pegs and the feedback in `text`, or None if it is not a row of this layout."""
        return self.first_row(runs(text, self.colours, self.numbered))

    def first_row(self, found: Iterable[Run]) -> Split | None:
        """The first of a line's runs that has this many pegs, and then feedback."""
        for run in found:
            if self._suits(run) and (marks := marks_in(run.after(self.pegs), attached=True)):
                return Split(run.pegs[: self.pegs], marks)
        return None

    def fault(self, text: str, board: Board) -> InputError:
        """Why `text` is not a row of this layout."""
        nothing = Run([], [], None, True, "")
        found = runs(text, self.colours, self.numbered)
        run = min(found, key=lambda run: abs(len(run.pegs) - self.pegs), default=nothing)
        if not run.pegs:
            stray = run.stray or text.strip()
            return InputError(f"{self.colours.unknown(stray)}; if this is no row, put # first")
        if len(run.pegs) < self.pegs and run.stray and not marks_in(run.after(len(run.pegs))):
            return self.colours.unknown(run.stray)
        if not self._suits(run):
            zero = len(run.pegs) < self.pegs and run.gap is None and self.colours.holds(["0"])
            return InputError(
                f"the guess has {len(run.pegs)} pegs but the board has {self.pegs}"
                + "; a spreadsheet may have dropped a leading 0" * zero
            )
        rest = run.after(self.pegs)
        heads = (marks_in(rest[: gap.start()]) for gap in re.finditer(r"[ ,;(]", rest[:80]))
        if any(marks and len(marks.bare or marks.labelled) == 2 for marks in heads):
            return InputError(
                f"{unreadable(rest, board)}; give each row a line, and put # before a remark"
            )
        return unreadable(rest, board)

    def _suits(self, run: Run) -> bool:
        return len(run.pegs) == self.pegs or (len(run.pegs) > self.pegs and not run.closed)


def runs(text: str, colours: Colours, numbered: bool = False) -> Iterator[Run]:
    """The pegs that start `text`, and then those that follow a turn such as `3.` or `Guess 3:`."""
    if not numbered:
        yield colours.scan(text)
    turn = _TURN.match(text)
    if turn and turn["word"] and not numbered:
        yield colours.scan(text[turn.end("word") :])
    if turn and turn["number"] and turn["gap"] and not turn["gap"].endswith(" -"):
        run = colours.scan(text[turn.end() :])
        apart = gap_kind(turn["gap"]) != run.gap or not "".join(run.pegs[:1]).isdecimal()
        # Unless the rows count up, a long number is a guess whose feedback was mistyped.
        if numbered or turn["word"] or (apart and len(turn["number"]) < 3):
            yield run


def find_layout(
    lines: Sequence[Line], choices: Sequence[Colours], pegs: int | None, whites: bool
) -> Layout:
    """The layout that reads most of the first rows. `pegs` is given where the board is known."""
    sample = [line.text for line in lines[:_SAMPLE]]
    read: dict[Layout, tuple[int, int]] = {}
    for colours, numbered in product(choices, sorted({False, _counts_up(sample)})):
        found = [list(runs(text, colours, numbered)) for text in sample]
        for count in [pegs] if pegs else _peg_counts(chain.from_iterable(found)):
            layout = Layout(colours, count, numbered)
            splits = filter(None, map(layout.first_row, found))
            rows = [row for row in splits if _plausible(row.marks, count, whites)]
            read[layout] = len(rows), sum(colours.holds(row.pegs) for row in rows)
    most = max(read.values())
    first, *others = (layout for layout in read if read[layout] == most)
    usual = first.pegs == _USUAL_PEGS and not first.numbered
    rivals = [other.pegs for other in others if other.pegs != first.pegs]
    if rivals and most[0] == len(sample) and not usual:
        with at_line(lines[0].number):
            raise InputError(
                f"the guess may have {first.pegs} pegs or {rivals[0]}: "
                f"give --board, or put a colon after each guess and a dot after each turn number"
            )
    return first._replace(numbered=True) if first._replace(numbered=True) in others else first


def _plausible(marks: Marks, pegs: int, whites: bool) -> bool:
    """Whether `marks` are feedback, if perhaps mistyped, and not a guess in the wrong place."""
    counts = [*marks.bare, *(count for _, count in marks.labelled)]
    return len(marks.bare) in (0, 1 + whites) and all((each or 0) < 100 * pegs for each in counts)


def _peg_counts(found: Iterable[Run]) -> list[int]:
    """The numbers of pegs worth trying, the usual one first. An open run may end in feedback."""
    counts = Counter(
        len(run.pegs) - keys for run in found for keys in range(1 if run.closed else 5)
    )
    return [_USUAL_PEGS, *(count for count, _ in counts.most_common(12) if count > 0)]


def _counts_up(sample: Sequence[str]) -> bool:
    """Whether the rows' first numbers could be turn numbers, oldest or newest first."""
    turns = [int(turn["number"] or -1) for turn in map(_TURN.match, sample) if turn]
    steps = {after - before for before, after in pairwise(turns)}
    return (steps == {1} and turns[0] in (0, 1)) or (steps == {-1} and turns[-1] == 1)
