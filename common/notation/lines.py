"""Rows in lines of text: one a line, or a guess and its feedback on lines of their own."""

import re
from collections.abc import Iterable, Sequence
from itertools import islice

from common.errors import InputError
from common.notation.body import OFFER_ROW, Body, Given, RawRow
from common.notation.layouts import Candidate, Page, rows_in_one_layout
from common.notation.pegs import miscounted, spellings
from common.notation.styles import unreadable_feedback
from common.notation.text import Line, at_line, fold
from common.notation.turns import LONGEST_LABEL, Turn, blurred, masked, reply_in
from common.notation.words import HARMLESS, SIDE_KINDS, kinds

_CLUE_END = re.compile(r" *+(?i:and|but|in|correct|right) [A-Za-z ,.'-]++")


def read_lines(lines: Sequence[Line], given: Given) -> Body:
    """Sort `lines`, which have no comments, into rows and prose."""
    lines, body = _unwrapped(lines), Body()
    page = Page(lines, given)
    rows = rows_in_one_layout(page)
    if not (rows or given.pegs):  # Two pegs look like counts, so they need to be joined.
        pairs = rows_in_one_layout(Page(lines, given._replace(pegs=2)))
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


def _add_row(body: Body, row: Candidate, line: int, below: int, given: Given) -> None:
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
