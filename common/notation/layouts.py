"""The one layout of a file: the words before its guesses, their length, and where feedback stands.

It is the layout that most lines share. A row in any other is refused, and so is a tie.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from common.errors import InputError, quote
from common.notation.body import OFFER_ROW, USUAL_PEGS, Given, two_lengths
from common.notation.scores import Reply, Score
from common.notation.text import Line, at_line, fold, is_drawing
from common.notation.turns import Turn, reply_in, turns_in
from common.notation.words import kinds, pattern

_SPEAKER = re.compile(r"[\W\d]*+[A-Z][a-z]++[:>]")
_NUMBERED = re.compile(r"\b(?:turn|round|row|move|step) (?:1 )?$")
# Four pegs are `1 2 3 4 1 black` and `1 2 3 4 B`, but hardly `1 2 3 1 black` or `1 2 3 4 5 B`.
_STRAINED = re.compile(r" (?:(?![bwxo]+$)[^\W\d]{3}|\d \D$)|\+\d")


class _Layout(NamedTuple):
    shape: tuple[str, ...]  # The words before the guess.
    pegs: int
    place: str  # Of the feedback: beside, below or above.
    lead: tuple[str, ...]  # The words before the feedback.


class Candidate(NamedTuple):
    """A way to read a row, with the indices of its lines. The guess is on the first."""

    turn: Turn
    reply: Reply
    lines: tuple[int, ...]
    layout: _Layout


class Page:
    """The lines of a file, the guesses that each may hold, and the feedback near those."""

    def __init__(self, lines: Sequence[Line], given: Given) -> None:
        self.lines, self.given = lines, given
        self.borders = {at for at, line in enumerate(lines) if is_drawing(line.text)}
        self.turns = [
            [] if at in self.borders else turns_in(line.text, given)
            for at, line in enumerate(lines)
        ]

    def rows(self) -> Iterator[Candidate]:
        """Every way to read a row."""
        clues_lead: dict[tuple[str, ...], bool] = {}  # The first guess of each shape tells.
        for at, turns in enumerate(self.turns):
            for turn in turns:
                if turn.reply:
                    yield self._row(turn, turn.reply, "beside", (at,))
                elif not turn.guess.is_cut:
                    for below, reply in self._below(at, turn):
                        yield self._row(turn, reply, "below", (at, below))
                    clue = self._reply(at - 1) if clues_lead.get(turn.shape, True) else None
                    is_clue = clue is not None and clue.score.form in ("counts", "none")
                    if clues_lead.setdefault(turn.shape, is_clue) and clue and is_clue:
                        yield self._row(turn, clue, "above", (at, at - 1))

    def _row(self, turn: Turn, reply: Reply, place: str, lines: tuple[int, ...]) -> Candidate:
        """A row, with the next line too if each has one count: `Black: 1` and `White: 0`."""
        layout, first = _Layout(turn.shape, len(turn.guess.pegs), place, reply.lead), reply.score
        if (place == "below" or "?" in turn.rest) and _is_one_count(first) and not reply.tail:
            for at, second in self._below(lines[-1], turn):
                if _is_one_count(second.score):
                    both = first._replace(parts=first.parts + second.score.parts)
                    return Candidate(turn, second._replace(score=both), (*lines, at), layout)
        return Candidate(turn, reply, lines, layout)

    def _reply(self, at: int) -> Reply | None:
        """The feedback that is all of a line, but for a time and a speaker."""
        if not 0 <= at < len(self.lines):
            return None
        # With letters for colours, key pegs or a speaker's name may spell a guess.
        if any(turn.reply for turn in self.turns[at]) and not _SPEAKER.match(self.lines[at].text):
            return None
        text, dates = pattern("{stamp}").subn("", fold(self.lines[at].text))
        reply = reply_in(text.lstrip(" [],-") if dates else text, self.given)
        is_sure = reply and reply.score.is_complete and reply.score.form != "pair"
        if reply and reply.tail and self.turns[at] and not is_sure:
            return None  # `2. [1 3 4 4]` is not two black pegs and a remark.
        return reply

    def _below(self, start: int, turn: Turn) -> list[tuple[int, Reply]]:
        """The first feedback after the line `start` and its index, unless a guess is first."""
        for at in range(start + 1, len(self.lines)):
            if at in self.borders and (at > start + 1 or self._reply(at + 1)):
                continue
            # A program may repeat what was typed.
            echoes = (each.reply for each in self.turns[at] if each.guess.pegs == turn.guess.pegs)
            if reply := next(echoes, None) or self._reply(at):
                return [(at, reply)]
            if self.turns[at]:
                break
        return []


def rows_in_one_layout(page: Page) -> list[Candidate]:
    """The rows in the file's layout. Any others are refused, or left to `rows_only`."""
    found = [*page.rows()]
    worded = [row for row in found if row.lines[-1] not in page.borders]
    telling = [row for row in worded if not _is_bare_win(row)]
    if not (layouts := _commonest(telling or worded, page.given.pegs)):
        return []
    chosen = _only_one(layouts, page)
    drawn = Counter(_is_drawn(row.reply.score) for row in chosen)
    is_drawn = drawn[True] > drawn[False]  # If not, a line of dashes is only a border.
    rows = _rows_like(chosen[0].layout, found if is_drawn else worded, is_drawn=is_drawn)

    used = {at for row in rows for at in row.lines}
    is_clear = all(each[0].lines[0] == chosen[0].lines[0] for each in layouts)
    for row in telling:
        if row.lines[0] in used or row.layout.place == "above" or row.turn.guess.number:
            continue
        if row.turn.shape == chosen[0].turn.shape or not (page.given.rows_only and is_clear):
            number, text = page.lines[row.lines[0]]
            raise InputError(
                f"line {number}: {quote(text.strip())} is not laid out like the other rows: "
                "write them alike, or put # first if it is no row"
            )
    # Only other rows can show that many unknown words are a label.
    label, is_long = chosen[0].turn.label, chosen[0].turn.shape[3:]
    if not rows[1:] and "WORD" in kinds(label) and (is_long or re.search(r"\w\w[.!;] ", label)):
        number = page.lines[chosen[0].lines[0]].number
        raise InputError(f"line {number}: cannot read {quote(label)} before a guess; {OFFER_ROW}")
    return rows


def _commonest(found: Iterable[Candidate], pegs: int | None) -> list[list[Candidate]]:
    """The rows of each layout that no other has more lines than. The given `pegs` break a tie."""
    layouts: defaultdict[_Layout, list[Candidate]] = defaultdict(list)
    for row in found:
        if _follows(row, layouts.get(row.layout, ())):
            layouts[row.layout].append(row)
    ranks = {}
    for layout, rows in layouts.items():
        turn = rows[0].turn
        if rows[1:] or not turn.guess.number or _NUMBERED.search(turn.label):  # Else it is chance.
            ranks[layout] = sum(len(row.lines) for row in rows), layout.pegs == pegs
    best = max(ranks.values(), default=None)
    return [layouts[layout] for layout, rank in ranks.items() if rank == best]


def _only_one(layouts: list[list[Candidate]], page: Page) -> list[Candidate]:
    """The first of `layouts`. If another reads the same line, four pegs win or neither does."""
    at = layouts[0][0].lines[0]
    rivals = [rows for rows in layouts if rows[0].lines[0] == at]
    usual = [rows for rows in rivals if _is_usual(rows[0].turn)]
    has_command = any((rows[0].turn.guess.number or "").isalpha() for rows in rivals)
    if len(rivals) == 1 or (len(usual) == 1 and not has_command):
        return (usual or rivals)[0]
    one, other = rivals[0][0], rivals[1][0]
    with at_line(page.lines[at].number):
        if one.layout.pegs != other.layout.pegs:
            raise two_lengths(one.layout.pegs, other.layout.pegs)
        ways = " or ".join(
            f"{quote(' '.join(row.turn.guess.pegs))} with its feedback {row.layout.place}"
            for row in (one, other)
        )
        raise InputError(f"the row may be {ways}; {OFFER_ROW}")


def _rows_like(layout: _Layout, found: Iterable[Candidate], *, is_drawn: bool) -> list[Candidate]:
    """The rows in `layout`, with wins, and with guesses that will be refused for their length."""
    rows: list[Candidate] = []
    used: set[int] = set()
    for row in sorted(found, key=lambda row: (row.lines[0], row.layout.pegs != layout.pegs)):
        is_alike = (row.layout.place, row.layout.lead) == (layout.place, layout.lead)
        is_alike = is_alike and _is_drawn(row.reply.score) in (None, is_drawn)
        fits = row.layout.shape == layout.shape and (is_alike or _is_bare_win(row))
        if fits and _follows(row, rows) and used.isdisjoint(row.lines):
            rows.append(row)
            used.update(row.lines)
    return rows


def _is_usual(turn: Turn) -> bool:
    is_strained = turn.guess.number or _STRAINED.match(turn.rest) or _NUMBERED.search(turn.label)
    return len(turn.guess.pegs) == USUAL_PEGS and not is_strained


def _follows(row: Candidate, earlier: Sequence[Candidate]) -> bool:
    """Whether the peg that `row` takes for its label is the next turn, or the same command."""
    if not (number := row.turn.guess.number):
        return True
    if number.isdecimal():
        return number.lstrip("0") == str(len(earlier) + 1)
    return not earlier or number == earlier[0].turn.guess.number


def _is_one_count(score: Score) -> bool:
    return score.form == "counts" and not score.is_complete


def _is_bare_win(row: Candidate) -> bool:
    """Programs announce a win in a layout of its own."""
    return row.reply.score.form == "won" and not row.reply.lead


@lru_cache(maxsize=256)
def _is_drawn(score: Score) -> bool | None:
    """Whether the feedback is drawn or counted. A win or a blank may be written either way."""
    return score.form == "marks" if any(n and m not in "-._" for m, n in score.parts) else None
