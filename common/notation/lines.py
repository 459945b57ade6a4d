"""Rows in lines of text: one a line, or a guess and then its feedback, as in a chat.

A file has one layout. Its guesses have the same words before them, and its feedback stands in the
same place. A line in any other layout is no row.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import islice

from common.errors import InputError, quote
from common.notation.body import OFFER_ROW, Body, Given, RawRow
from common.notation.pegs import miscounted, spellings
from common.notation.scores import Reply, Score
from common.notation.styles import unreadable_feedback
from common.notation.text import Line, at_line, fold, is_drawing
from common.notation.turns import (
    LONGEST_LABEL,
    USUAL_PEGS,
    Turn,
    blurred,
    masked,
    reply_in,
    turn_in,
    two_lengths,
)
from common.notation.words import HARMLESS, SIDE_KINDS, STAMP, kinds

_CLUE_END = re.compile(r" *+(?i:and|but|in|correct|right) [A-Za-z ,.'-]++")
_SPEAKER = re.compile(r"[\W\d]*+[A-Z][a-z]++[:>]")


@dataclass(slots=True)
class _Answered:
    """A turn and its feedback, with the indices of their lines. The guess is on the first."""

    turn: Turn
    reply: Reply
    lines: list[int]

    @property
    def layout(self) -> tuple[object, ...]:
        return self.turn.shape, self.reply.lead, self.turn.reply is None


def read_lines(lines: Sequence[Line], given: Given) -> Body:
    """Sort `lines`, which have no comments, into rows and prose."""
    lines, body = _unwrapped(lines), Body()
    turns = _turns(lines, given)
    rows = _in_one_layout(_answered(lines, turns, given), lines, given)
    for row in rows:
        _add_row(body, row, lines[row.lines[0]].number, lines[row.lines[-1]].number, given)
    _check_turn_numbers(rows, lines, given)
    used = {at for row in rows for at in row.lines}
    if lines and lines[0].text.strip() == str(len(rows)):
        used.add(0)  # Contests put the number of rows first.
    shapes = {row.turn.shape for row in rows} or {(), ("turn",), ("#",)}
    for at, line in enumerate(lines):
        if at not in used and not is_drawing(line.text):
            with at_line(line.number):
                if at in turns and turns[at].shape in shapes:
                    _check_unanswered(turns[at], lines[at : at + 2], given)
                _check_damaged(fold(line.text).rstrip(), body, given)
            body.prose.append(line)
    return body


def _add_row(body: Body, row: _Answered, line: int, below: int, given: Given) -> None:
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


def _turns(lines: Sequence[Line], given: Given) -> dict[int, Turn]:
    """Each guess, by the index of its line."""
    turns: dict[int, Turn] = {}
    for at, (number, text) in enumerate(lines):
        with at_line(number):
            try:
                turn = None if is_drawing(text) else turn_in(text, len(turns) + 1, given)
            except InputError:  # Its guess may have two lengths, unless another row tells.
                given = given._replace(pegs=given.pegs or _pegs_shown(lines, given))
                turn = turn_in(text, len(turns) + 1, given)
            if turn and not turn.guess.is_whole and re.fullmatch(r"[\W\d]*", turn.rest):
                # Above its feedback, `1 2 3 1 0` is all pegs, as if it ended in a colon.
                below = _reply_at(lines, at + 1, given)
                if below and below.score.form != "won" and not (below.tail or given.pegs):
                    is_border = is_drawing(lines[at + 1].text)
                    turn = turn if is_border else turn_in(f"{text} :", len(turns) + 1, given)
        if turn:
            turns[at] = turn
    return turns


def _pegs_shown(lines: Sequence[Line], given: Given) -> int | None:
    """The pegs of the first row that can be read in only one way."""
    for line in lines:
        with suppress(InputError):
            if (turn := turn_in(line.text, 0, given)) and turn.reply:
                return len(turn.guess.pegs)
    return None


def _reply_at(lines: Sequence[Line], at: int, given: Given) -> Reply | None:
    """The feedback that is all of a line, but for a time and a speaker."""
    text = fold(lines[at].text) if 0 <= at < len(lines) else ""
    undated = STAMP.sub("", text)
    return reply_in(text if undated == text else undated.lstrip(" [],-"), given)


def _answered(lines: Sequence[Line], turns: dict[int, Turn], given: Given) -> list[_Answered]:
    """Each of `turns` that has feedback: beside it, below it, or as with all the others above."""
    reply_at = partial(_reply_at, lines, given=given)
    rows: list[_Answered] = []
    waiting = None  # The index of a guess that stood alone.
    for at, line in enumerate(lines):
        turn, last = turns.get(at), rows[-1] if rows else None
        # With letters for colours, key pegs or a speaker's name may spell a guess.
        may_answer = not (turn and turn.reply) or _SPEAKER.match(line.text)
        if is_drawing(line.text) and (waiting != at - 1 or reply_at(at + 1)):
            continue
        if waiting is not None and turn and turn.guess.pegs == turns[waiting].guess.pegs:
            reply = turn.reply  # The program repeats what was typed.
        else:
            reply = reply_at(at) if waiting is not None and may_answer else None
        if waiting is not None and reply:
            rows.append(_Answered(turns[waiting], reply, [waiting, at]))
            waiting = None
        elif turn and turn.reply:
            rows.append(_Answered(turn, turn.reply, [at]))
            waiting = None
        elif turn:
            waiting = at
        elif last and waiting is None and (both := _joined(last, reply_at(at))):
            last.reply, last.lines = both, [*last.lines, at]
    if not any(
        _is_drawn(row.reply.score) for row in rows
    ):  # Then a line of dashes is only a border.
        rows = [row for row in rows if not is_drawing(lines[row.lines[-1]].text)]
    clues = {at: reply_at(at - 1) for at in turns} if waiting is not None else {}
    if clues and all(each and each.score.form in ("counts", "none") for each in clues.values()):
        return [_Answered(turns[at], clue, [at, at - 1]) for at, clue in clues.items() if clue]
    return rows


def _joined(row: _Answered, second: Reply | None) -> Reply | None:
    """The feedback of two lines, if each has one count: `Black: 1` and `White: 0`."""
    first, is_asked = row.reply.score, not row.turn.reply or "?" in row.turn.rest
    if not (second and is_asked) or row.reply.tail:
        return None
    if any(each.form != "counts" or each.is_complete for each in (first, second.score)):
        return None
    return second._replace(score=first._replace(parts=first.parts + second.score.parts))


def _in_one_layout(rows: list[_Answered], lines: Sequence[Line], given: Given) -> list[_Answered]:
    """The `rows` that share the layout of most. The others are refused, or left as prose."""
    scored = [row for row in rows if row.reply.score.form != "won"] or rows
    layouts = Counter(row.layout for row in scored).most_common(2)
    if not (model := next((row for row in scored if row.layout == layouts[0][0]), None)):
        return []
    may_skip = given.rows_only and (not layouts[1:] or layouts[0][1] > layouts[1][1])
    drawn = Counter(_is_drawn(row.reply.score) for row in rows)
    for row in rows:
        is_win = row.reply.score.form == "won" and not row.reply.lead
        is_alike = is_win or row.layout == model.layout
        fits = is_alike and _is_drawn(row.reply.score) in (None, drawn[True] > drawn[False])
        if not (fits if row.turn.shape == model.turn.shape else may_skip):
            number, text = lines[row.lines[0]]
            raise InputError(
                f"line {number}: {quote(text.strip())} is not laid out like the other rows: "
                "write them alike, or put # first if it is no row"
            )
    # Only other rows can show that many unknown words are a label.
    label, is_long = model.turn.label, model.turn.shape[3:]
    if not rows[1:] and "WORD" in kinds(label) and (is_long or re.search(r"\w\w[.!;] ", label)):
        number = lines[model.lines[0]].number
        raise InputError(f"line {number}: cannot read {quote(label)} before a guess; {OFFER_ROW}")
    return [row for row in rows if row.turn.shape == model.turn.shape]


@lru_cache(maxsize=256)
def _is_drawn(score: Score) -> bool | None:
    """Whether the feedback is drawn or counted. A win or a blank may be written either way."""
    return score.form == "marks" if any(n and m not in "-._" for m, n in score.parts) else None


def _check_turn_numbers(rows: Sequence[_Answered], lines: Sequence[Line], given: Given) -> None:
    """Refuse rows in which a turn number cannot be told from a peg."""
    guesses = [row.turn.guess for row in rows]
    counts_up = all(not g.joined and g.pegs[0] == str(n) for n, g in enumerate(guesses, 1))
    if rows[1:]:
        is_doubtful = counts_up and not given.pegs and len(guesses[0].pegs) != USUAL_PEGS
    else:  # One row does not show that it is numbered.
        is_doubtful = bool(rows and re.fullmatch(r"1\W?", rows[0].turn.label))
        is_doubtful = is_doubtful and not guesses[0].is_whole
    if is_doubtful:
        pegs = len(guesses[0].pegs)
        with at_line(lines[rows[0].lines[0]].number):
            raise two_lengths(pegs, pegs - 1 if rows[1:] else pegs + 1)


def _check_unanswered(turn: Turn, lines: Sequence[Line], given: Given) -> None:
    """Refuse a guess that is laid out like the rows but has no feedback, there or below."""
    rest = turn.rest.strip(" \t])'\"`.?")
    is_wordy = rest and kinds(rest).isdisjoint({*SIDE_KINDS, "NUMBER", "MARK"})
    if given.rows_only and (is_wordy or not (rest or lines[1:])):
        return  # A sentence may start with a code, and a log may end with a guess.
    place, written = "", lines[0].text[-len(turn.rest) :] if rest else ""
    if not rest and lines[1:] and not re.search(r"\d{3}|\d \d \d", masked(lines[1].text)):
        place, written = f"below this guess, on line {lines[1].number}: ", lines[1].text
    raise InputError(f"{place}{unreadable_feedback(written, given.board)}; {OFFER_ROW}")


def _check_damaged(text: str, body: Body, given: Given) -> None:
    """Refuse a row whose guess is cut short or mistyped, so that no one takes it for prose."""
    colours, visible = spellings(given.board)[0], masked(text)
    for run in islice(colours.runs(visible), 9) if body.rows and not given.rows_only else ():
        if run.end == len(text) and blurred(visible[: run.start]).strip() in body.labels:
            raise miscounted(len(run.pegs), len(body.rows[0].guess), given.board)
    found = re.match(r"(?:.{0,40}?[:>)] )?(\w{3,40})([\s,;:|=][^\x02]*)$", visible)
    if found and (reply := reply_in(found[2], given)) and not (reply.lead or reply.tail):
        is_like = 2 * sum(colours.holds(each) for each in found[1]) >= len(found[1])
        is_word = kinds(found[1]) - {"WORD", "NUMBER", "MARK", "MARKS"} and found[1].isalpha()
        is_code = any(each.whole(found[1]) for each in spellings(given.board))
        is_row = is_like or (reply.score.is_complete and not given.rows_only)
        if is_row and not (is_word or is_code):
            raise InputError(f"{colours.unreadable(found[1])}; {OFFER_ROW}")
