"""Raw rows from lines of text: one a line, or a guess and then its feedback, as in a chat."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise, product
from typing import NamedTuple

from common.errors import InputError
from common.limits import MAX_TITLES
from common.notation.grammar import Marks, parse, starts
from common.notation.pegs import Colours, Run, pegs_in, spellings
from common.notation.styles import required_marks
from common.notation.text import TURN, Line, fold, uncommented
from common.notation.tokens import EMPTIES, GUESS, USUAL, kinds
from common.rules.board import Board
from common.rules.scorer import Code

_TURN_NUMBER = re.compile(
    rf"(?i)[\s|(\[*>-]*+(?:(?:{TURN})\W{{0,3}})?(\d{{1,9}}+)(?![-/.:]\d\d\b|\d)"
)
_SPEAKER = re.compile(r"[\W\d]*+[A-Z][a-z]++[:>]")
_CLUE_END = re.compile(r" *+(?:(?i:and|but)|in|correct|right) [A-Za-z ,.'-]++")
_BLURRED = str.maketrans("012345678", "9" * 9)
_KNOWN = USUAL | EMPTIES
_SAMPLE = 40
_USUAL_PEGS = 4
_FEWEST_PEGS = 3  # Alone on a line, fewer could be feedback.


@dataclass(slots=True)
class RawRow:
    """A row as it was written. Its feedback may stand on other lines, or be missing."""

    line: Line
    pegs: list[str] | Code  # The names of colours, or their numbers.
    marks: Marks | None
    label: str = ""
    replies: tuple[int, ...] = ()


@dataclass
class Body:
    """What each format's reader gives: rows, and the lines that are none."""

    rows: list[RawRow] = field(default_factory=list)
    prose: list[Line] = field(default_factory=list)
    unread: list[Line] = field(default_factory=list)  # Parts that are reported without more ado.
    ordered: bool = False  # A header has said which count is black.


class Layout(NamedTuple):
    """What a file's rows share. In `numbered` rows the first number counts the turns."""

    board: Board
    signs: tuple[str, ...]  # The marks that a flag or a legend names.
    colours: Colours
    pegs: int
    numbered: bool = False

    @property
    def spellings(self) -> tuple[Colours, ...]:
        return spellings(self.board.colours, self.board.palette)

    def guess(self, text: str) -> Code:
        """The colours in a cell, or else a refusal."""
        return pegs_in(text, self.spellings)

    def feedback(self, text: str) -> Marks:
        """The feedback in a cell, or else a refusal."""
        return required_marks(text, self.board, self.signs)

    def row(self, line: Line, text: str) -> RawRow | None:
        """The guess in folded `text`, and any feedback, if the grammar takes the rest."""
        nearest, text = None, self.turn_apart(text)
        for start, run in _guesses(self.colours, text):
            if len(run.pegs) < self.pegs or (len(run.pegs) > self.pegs and run.closed):
                continue
            if len(run.pegs) > self.pegs and kinds(run.pegs[self.pegs]) & {"WORD", "FILLER"}:
                continue  # The next peg cannot start the feedback, so the guess is longer.
            pegs, rest = run.pegs[: self.pegs], GUESS + run.after(self.pegs)
            if pegs[-1].isalpha() and re.match(r"\0(?![bwxo]+\b)[a-z]", rest):
                continue  # The pegs are only the first letters of a word.
            blur = blurred(text[:start]) if start else ""
            said = parse(blur + rest, self.signs)
            if said and said.clue_first:
                said, blur = parse(text[:start] + rest, self.signs), ""
            # In "(1000-9999): 1234" the last number is no count.
            overlong = said and said.marks and sum(filter(None, said.marks.bare)) > 9 * self.pegs
            is_label = pegs[0].isalpha() and re.match(rf"(?:{TURN})\b", text[start : start + 9])
            if overlong or is_label or not self.colours.holds(pegs):  # In a-z, "turn" is a guess.
                nearest = nearest or (said and RawRow(line, pegs, said.marks, blur))
            elif said:
                return RawRow(line, pegs, said.marks, blur)
            elif self.pegs >= _FEWEST_PEGS and _starts_row(rest[:60]):
                break  # This is a row with a fault, and no label for a later guess.
        return nearest

    def turn_apart(self, text: str) -> str:
        """`text` without its turn number, which could pass for a peg."""
        turn = _TURN_NUMBER.match(text) if self.numbered else None
        return f"{text[: turn.start(1)]}){text[turn.end() :].removeprefix('-')}" if turn else text

    def reply(self, text: str) -> Marks | None:
        """The feedback in a line with no guess. A first letter and colon name the speaker."""
        said = parse(re.sub(r"^\W*[a-z]:(?=\D*$)", "", text), self.signs)
        marks = said and said.marks
        if not marks or (len(marks.bare) == 1 and re.search(r"\d{3}\W*$", text)):
            return None
        # Neither a rule nor "Checking..." is a row of empty holes.
        holes = sum(map(text.rpartition(":")[2].count, "-."))
        if marks.labelled and marks.labels <= {"-", "."}:
            return marks if holes in (1, self.pegs) and not re.search(r"\w ?[-.]", text) else None
        return marks

    def read(self, lines: Iterable[Line]) -> Body:
        """Sort `lines` into rows and prose."""
        body = Body()
        waiting: RawRow | None = None  # A guess that stood alone.
        clue: tuple[Line, Marks] | None = None  # Feedback that stood above any guess.
        for line in lines:
            text = fold(line.text).replace(GUESS, "\ufffd")
            row = self.row(line, text)
            # In a-z, the Ben who answers "Anna: cat" is no guess.
            answers = waiting and ":" in waiting.label and _SPEAKER.match(line.text)
            stands = row and not answers and (row.marks or not (waiting or clue))
            marks = None if stands else self.reply(text)
            if waiting and marks and (joined := _joined(waiting.marks, marks)):
                waiting.marks, waiting.replies = joined, (*waiting.replies, line.number)
            elif row:
                is_echo = waiting and waiting.pegs == row.pegs and waiting.label != row.label
                if is_echo and not body.rows[-1].marks:
                    body.rows.pop()  # The program repeats what was typed.
                body.rows.append(row)
                if clue and not row.marks and body.prose[-1:] == [clue[0]]:
                    row.marks, row.replies = clue[1], (body.prose.pop().number,)
                # After "How many bulls? 1", the cows are asked for on the next line.
                waiting, clue = row if not row.marks or "? " in text else None, None
            else:
                body.prose.append(line)
                above = not body.rows or body.rows[-1].replies[:1] < (body.rows[-1].line.number,)
                clue = (
                    (line, marks) if marks and above and not waiting and _is_clue(marks) else None
                )
        return body


def unwrapped(lines: Iterable[Line]) -> list[Line]:
    """`lines` without comments, and with a clue that was broken before its end in one piece."""
    whole: list[Line] = []
    for line in lines:
        text = uncommented(line.text)
        if _CLUE_END.fullmatch(text) and whole and starts("meaning END", text.lower()):
            whole[-1] = whole[-1]._replace(text=f"{whole[-1].text} {text}")
        elif text.strip():
            whole.append(line if text == line.text else Line(line.number, text))
    return whole


def blurred(label: str) -> str:
    """A label without its digits. They say nothing, and then most lines are one in the cache."""
    return label.translate(_BLURRED)


def _guesses(colours: Colours, text: str) -> Iterator[tuple[int, Run]]:
    """The runs in `text`, but for counted words: in a-z, the cows of "2 cows" could be pegs."""
    for start, run in colours.runs(text):
        is_counted = text[start].isalpha() and re.search(r"\dx? $", text[max(0, start - 3) : start])
        if not (is_counted and run.gap is None and starts("kind", "".join(run.pegs[:20]))):
            yield start, run


def _starts_row(rest: str) -> bool:
    return starts("GUESS feedback", rest) and not starts("GUESS LONG", rest)


def _is_clue(marks: Marks) -> bool:
    """Whether `marks` are counts in words, or "nothing". Only those may stand above their guess."""
    return not (marks.bare or "won" in marks.labels) and marks.keys != bool(marks.labelled)


def _joined(first: Marks | None, second: Marks) -> Marks | None:
    """The feedback of two lines, if each has a part of it: `Black: 1` and `White: 0`."""
    if first is None:
        return second
    parts = first.labelled + second.labelled
    if first.keys or second.keys or len(first.labelled) != 1 or len(second.labelled) != 1:
        return None
    loose = first.loose or second.loose
    return None if "won" in dict(parts) else first._replace(labelled=parts, loose=loose)


def find_layout(lines: Sequence[Line], plain: Layout, pegs: int | None) -> Layout:
    """The variant of `plain` that reads the first rows. `pegs` is given where the board is known.

    If none reads them all, the file will be refused, and the nearest layout says at which line.
    """
    opening = (_runs(fold(line.text), plain) for line in lines[:MAX_TITLES])
    start = next((at for at, runs in enumerate(opening) if any(run.pegs[1:] for run in runs)), 0)
    sample = lines[max(0, start - 1) : start + _SAMPLE]
    counts = [pegs] if pegs else _peg_counts(sample, plain)
    merits: dict[Layout, _Merit] = {}
    for count, colours, numbered in product(counts, plain.spellings, (False, True)):
        if count == 1 and any(merits[each].lines for each in merits if each.pegs > 1):
            break
        layout = plain._replace(colours=colours, pegs=count, numbered=numbered)
        rows = [row for row in layout.read(sample).rows if row.marks]
        if not pegs and count < _FEWEST_PEGS:
            rows = [row for row in rows if not row.replies or str(row.pegs[0]).isalpha()]
        if not numbered or _counts_up(rows):
            merits[layout] = _merit(layout, rows)
    most = max(merits.values())
    if not most.rows:  # No line is a row, so let the likeliest count name the fault.
        return plain._replace(pegs=counts[0])
    best, *others = (layout for layout in merits if merits[layout] == most)
    rival = next((other for other in others if other.pegs != best.pegs), None)
    turns = any(re.match(r"\W*[^\W\d]+\W*\d", line.text) for line in sample[-2:])  # Row 1
    usual = best.pegs == _USUAL_PEGS and (turns or not best.numbered)
    if rival and most.lines and not usual:
        ours, theirs = ([row.line for row in each.read(sample).rows] for each in (best, rival))
        if ours == theirs:
            raise InputError(
                f"line {ours[0].number}: the guess may have {best.pegs} pegs or {rival.pegs}: "
                "give --board, or put a colon after each guess and a dot after each turn number"
            )
    return best._replace(numbered=True) if best._replace(numbered=True) in others else best


class _Merit(NamedTuple):
    """How much of a file a layout accounts for. The first field counts most."""

    lines: int  # Those of rows whose feedback is possible, if perhaps mistyped.
    known: int  # Guesses in the board's colours, and feedback in the usual marks.
    rows: int


def _merit(layout: Layout, rows: Sequence[RawRow]) -> _Merit:
    lines = known = 0
    for row, marks in ((row, row.marks) for row in rows if row.marks):
        small = all(count < 100 * layout.pegs for count in marks.numbers)  # Else it is a guess.
        if small and len(marks.bare) in (0, 1 + layout.board.whites):
            lines += 1 + len(row.replies)
            known += layout.colours.holds(row.pegs)
            known += all(label in _KNOWN or label[1:] for label in marks.labels)
    return _Merit(lines, known, len(rows))


def _runs(text: str, layout: Layout) -> list[Run]:
    return [run for colours in layout.spellings for _, run in _guesses(colours, text)]


def _peg_counts(sample: Sequence[Line], layout: Layout) -> list[int]:
    """The numbers of pegs worth trying, the usual one first. An open run may end in feedback."""
    counts, numbered = Counter[int](), layout._replace(numbered=True)
    for text in (fold(line.text) for line in sample):
        readings = dict.fromkeys([text, numbered.turn_apart(text)])
        runs = [run for each in readings for run in _runs(each, layout)]
        fewest = min(_FEWEST_PEGS, max((len(run.pegs) - 1 for run in runs), default=0))
        for run in (run for run in runs if len(run.pegs) >= fewest):
            counts.update(len(run.pegs) - keys for keys in range(1 if run.closed else 5))
    likely = [count for count, _ in counts.most_common(12) if count > 1]
    usual = [_USUAL_PEGS] * (_USUAL_PEGS in likely or max(likely, default=0) < _FEWEST_PEGS)
    return [*dict.fromkeys([*usual, *likely, 2, 1])]  # Any number is a guess of one peg.


def _counts_up(rows: Sequence[RawRow]) -> bool:
    """Whether the rows' first numbers are turn numbers, oldest or newest first."""
    turns = [int(turn[1]) if (turn := _TURN_NUMBER.match(row.line.text)) else -9 for row in rows]
    if turns == [1]:
        return bool(re.match(rf"(?i)\W*(?:{TURN})", rows[0].line.text))
    steps = {after - before for before, after in pairwise(turns)}
    return (steps == {1} and turns[0] in (0, 1)) or (steps == {-1} and turns[-1] == 1)
