"""Rows in lines of text: one a line, or a guess and its feedback on lines of their own.

A file has one layout: the words before its guesses, their length, and where the feedback stands.
It is the one that most lines share. A line in any other layout is no row, and so is refused.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from common.errors import InputError, quote
from common.notation.body import OFFER_ROW, USUAL_PEGS, Body, Given, RawRow, two_lengths
from common.notation.pegs import miscounted, spellings
from common.notation.scores import Reply, Score
from common.notation.styles import unreadable_feedback
from common.notation.text import Line, at_line, fold, is_drawing
from common.notation.turns import LONGEST_LABEL, Turn, blurred, masked, reply_in, turns_in
from common.notation.words import HARMLESS, SIDE_KINDS, kinds, pattern

_CLUE_END = re.compile(r" *+(?i:and|but|in|correct|right) [A-Za-z ,.'-]++")
_SPEAKER = re.compile(r"[\W\d]*+[A-Z][a-z]++[:>]")
_NUMBERED = re.compile(r"\b(?:turn|round|row|move|step) (?:1 )?$")
# Four pegs are `1 2 3 4 1 black` and `1 2 3 4 B`, but hardly `1 2 3 1 black` or `1 2 3 4 5 B`.
_STRAINED = re.compile(r" (?:(?![bwxo]+$)[^\W\d]{3}|\d \D$)|\+\d")


class _Layout(NamedTuple):
    shape: tuple[str, ...]  # The words before the guess.
    pegs: int
    place: str  # Of the feedback: beside, below or above.
    lead: tuple[str, ...]  # The words before the feedback.


class _Row(NamedTuple):
    """A way to read a row, with the indices of its lines. The guess is on the first."""

    turn: Turn
    reply: Reply
    lines: tuple[int, ...]
    layout: _Layout


class _Page:
    """The lines of a file, the guesses that each may hold, and the feedback near those."""

    def __init__(self, lines: Sequence[Line], given: Given) -> None:
        self.lines, self.given = lines, given
        self.borders = {at for at, line in enumerate(lines) if is_drawing(line.text)}
        self.turns = [
            [] if at in self.borders else turns_in(line.text, given)
            for at, line in enumerate(lines)
        ]

    def rows(self) -> Iterator[_Row]:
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

    def _row(self, turn: Turn, reply: Reply, place: str, lines: tuple[int, ...]) -> _Row:
        """A row, with the next line too if each has one count: `Black: 1` and `White: 0`."""
        layout, first = _Layout(turn.shape, len(turn.guess.pegs), place, reply.lead), reply.score
        if (place == "below" or "?" in turn.rest) and _is_one_count(first) and not reply.tail:
            for at, second in self._below(lines[-1], turn):
                if _is_one_count(second.score):
                    both = first._replace(parts=first.parts + second.score.parts)
                    return _Row(turn, second._replace(score=both), (*lines, at), layout)
        return _Row(turn, reply, lines, layout)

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


def read_lines(lines: Sequence[Line], given: Given) -> Body:
    """Sort `lines`, which have no comments, into rows and prose."""
    lines, body = _unwrapped(lines), Body()
    page = _Page(lines, given)
    rows = _in_one_layout(page)
    if not (rows or given.pegs):  # Two pegs look like counts, so they need to be joined.
        pairs = _in_one_layout(_Page(lines, given._replace(pegs=2)))
        rows = pairs if all(row.turn.guess.joined for row in pairs) else []
    for row in rows:
        _add_row(body, row, lines[row.lines[0]].number, lines[row.lines[-1]].number, given)
    used = page.borders.union(*(row.lines for row in rows))
    if lines and lines[0].text.strip() == str(len(rows)):
        used.add(0)  # Contests put the number of rows first.
    shapes = {rows[0].turn.shape} if rows else {(), ("turn",), ("#",)}
    for at, line in enumerate(lines):
        if at not in used:
            with at_line(line.number):
                if turns := [turn for turn in page.turns[at] if turn.shape in shapes]:
                    _check_unanswered(turns, lines[at : at + 2], given)
                _check_damaged(fold(line.text).rstrip(), body, given)
            body.prose.append(line)
    return body


def _unwrapped(lines: Iterable[Line]) -> list[Line]:
    """`lines`, with a clue that was broken before `but wrongly placed` in one piece."""
    whole: list[Line] = []
    for line in lines:
        said = kinds(fold(line.text)) if whole and _CLUE_END.fullmatch(line.text) else set()
        is_end = said & {"PLACE", "MISPLACED"} and said <= SIDE_KINDS | HARMLESS | {"BUT", "NOT"}
        if is_end and len(whole[-1].text) < LONGEST_LABEL:
            whole[-1] = Line(whole[-1].number, f"{whole[-1].text} {line.text}")
        else:
            whole.append(line)
    return whole


def _in_one_layout(page: _Page) -> list[_Row]:
    """The rows in the file's layout. Any others are refused, or left to `rows_only`."""
    found = [*page.rows()]
    worded = [row for row in found if row.lines[-1] not in page.borders]
    telling = [row for row in worded if not _is_bare_win(row)]
    if not (layouts := _commonest(telling or worded, page.given)):
        return []
    model, *others = _only_one(layouts, page)
    drawn = Counter(_is_drawn(row.reply.score) for row in (model, *others))
    is_drawn, pegs = drawn[True] > drawn[False], len(model.turn.guess.pegs)
    rows: list[_Row] = []
    used: set[int] = set()
    # Dashes are a border unless key pegs are drawn. A guess of another length is refused later.
    for row in sorted(
        found if is_drawn else worded, key=lambda row: (row.lines[0], row.layout.pegs != pegs)
    ):
        is_alike = _is_bare_win(row) or row.layout._replace(pegs=pegs) == model.layout
        fits = is_alike and row.turn.shape == model.turn.shape and _follows(row, rows)
        if fits and _is_drawn(row.reply.score) in (None, is_drawn) and used.isdisjoint(row.lines):
            rows.append(row)
            used.update(row.lines)
    may_skip = page.given.rows_only and all(each[0].lines[0] == model.lines[0] for each in layouts)
    for row in telling:
        is_stray = (
            row.lines[0] not in used and row.layout.place != "above" and not row.turn.guess.number
        )
        if is_stray and (row.turn.shape == model.turn.shape or not may_skip):
            number, text = page.lines[row.lines[0]]
            raise InputError(
                f"line {number}: {quote(text.strip())} is not laid out like the other rows: "
                "write them alike, or put # first if it is no row"
            )
    # Only other rows can show that many unknown words are a label.
    label, is_long = model.turn.label, model.turn.shape[3:]
    if not rows[1:] and "WORD" in kinds(label) and (is_long or re.search(r"\w\w[.!;] ", label)):
        number = page.lines[model.lines[0]].number
        raise InputError(f"line {number}: cannot read {quote(label)} before a guess; {OFFER_ROW}")
    return rows


def _commonest(found: Iterable[_Row], given: Given) -> list[list[_Row]]:
    """The rows of each layout that no other has more lines than."""
    layouts: defaultdict[_Layout, list[_Row]] = defaultdict(list)
    for row in found:
        if _follows(row, alike := layouts[row.layout]):
            alike.append(row)
    ranks = {
        layout: (sum(len(row.lines) for row in rows), layout.pegs == given.pegs)
        for layout, rows in layouts.items()
        # One row alone shows no numbering.
        if rows
        and (rows[1:] or not rows[0].turn.guess.number or _NUMBERED.search(rows[0].turn.label))
    }
    best = max(ranks.values(), default=None)
    return [layouts[layout] for layout, rank in ranks.items() if rank == best]


def _only_one(layouts: list[list[_Row]], page: _Page) -> list[_Row]:
    """The first of `layouts`. If another reads the same line, four pegs win or neither does."""
    rivals = {
        rows[0].layout: rows for rows in layouts if rows[0].lines[0] == layouts[0][0].lines[0]
    }
    turns = {layout: rows[0].turn for layout, rows in rivals.items()}
    usual = [
        rivals[layout]
        for layout, turn in turns.items()
        if layout.pegs == USUAL_PEGS
        and not (turn.guess.number or _STRAINED.match(turn.rest) or _NUMBERED.search(turn.label))
    ]
    has_command = any((turn.guess.number or "").isalpha() for turn in turns.values())
    if len(rivals) == 1 or (len(usual) == 1 and not has_command):
        return (usual or layouts)[0]
    one, other, *_ = rivals
    with at_line(page.lines[layouts[0][0].lines[0]].number):
        if one.pegs != other.pegs:
            raise two_lengths(one.pegs, other.pegs)
        ways = (
            f"{quote(' '.join(turns[each].guess.pegs))} with its feedback {each.place}"
            for each in (one, other)
        )
        raise InputError(f"the row may be {' or '.join(ways)}; {OFFER_ROW}")


def _follows(row: _Row, earlier: Sequence[_Row]) -> bool:
    """Whether the peg that `row` takes for its label is the next turn, or the same command."""
    if not (number := row.turn.guess.number):
        return True
    if number.isdecimal():
        return number.lstrip("0") == str(len(earlier) + 1)
    return not earlier or number == earlier[0].turn.guess.number


def _is_one_count(score: Score) -> bool:
    return score.form == "counts" and not score.is_complete


def _is_bare_win(row: _Row) -> bool:
    """Programs announce a win in a layout of its own."""
    return row.reply.score.form == "won" and not row.reply.lead


@lru_cache(maxsize=256)
def _is_drawn(score: Score) -> bool | None:
    """Whether the feedback is drawn or counted. A win or a blank may be written either way."""
    return score.form == "marks" if any(n and m not in "-._" for m, n in score.parts) else None


def _add_row(body: Body, row: _Row, line: int, below: int, given: Given) -> None:
    turn, (score, lead, tail) = row.turn, row.reply
    with at_line(line):
        body.rows.append(RawRow(turn.colours.code(turn.guess.pegs), score, line, below))
    if (label := blurred(turn.label).strip()) not in body.labels:
        body.labels[label] = Line(line, turn.label)
        body.speakers.update(turn.shape, lead)
    if not turn.reply and re.search(r"[^\s\])'\"`.,:;?|]", turn.rest):
        body.remarks.append(Line(line, turn.rest))
    if tail:
        body.add_tail(Line(below, tail), score, given)


def _check_unanswered(turns: Sequence[Turn], lines: Sequence[Line], given: Given) -> None:
    """Refuse a guess that is laid out like the rows but has no feedback, there or below."""
    turn = next((each for each in turns if len(each.guess.pegs) == given.pegs), turns[0])
    rest = turn.rest.strip(" \t])'\"`.?")
    is_wordy = rest and kinds(rest).isdisjoint({*SIDE_KINDS, "NUMBER", "MARK", "WON"})
    if given.rows_only and (is_wordy or not (rest or lines[1:])):
        return  # A sentence may start with a code, and a log may end with a guess.
    place, written = "", lines[0].text[-len(turn.rest) :] if rest else ""
    if not rest and lines[1:] and not re.search(r"\d{3}|\d \d \d", masked(lines[1].text)):
        place, written = f"below this guess, on line {lines[1].number}: ", lines[1].text
    raise InputError(f"{place}{unreadable_feedback(written, given.board)}; {OFFER_ROW}")


def _check_damaged(text: str, body: Body, given: Given) -> None:
    """Refuse a row whose guess is cut short or mistyped, so that no one takes it for prose."""
    colours, visible = spellings(given.board)[0], masked(text)
    runs = [*islice(colours.runs(visible), 9)] if body.rows and not given.rows_only else []
    for run in reversed(runs):  # `35` is two pegs rather than one.
        if run.end == len(text) and blurred(visible[: run.start]).strip() in body.labels:
            raise miscounted(len(run.pegs), len(body.rows[0].guess), given.board)
    found = re.match(r"(?:.{0,40}?[:>)] )?(\w{3,40})([\s,;:|=][^\x02]*)$", visible)
    if found and (reply := reply_in(found[2], given)) and not (reply.lead or reply.tail):
        is_like = 2 * sum(colours.holds(each) for each in found[1]) >= len(found[1])
        is_word = kinds(found[1]) - {"WORD", "NUMBER", "MARK"} and found[1].isalpha()
        is_code = any(each.whole(found[1]) for each in spellings(given.board))
        is_row = is_like or (reply.score.is_complete and not given.rows_only)
        if is_row and not (is_word or is_code):
            raise InputError(f"{colours.unreadable(found[1])}; {OFFER_ROW}")
