"""Rows in lines of text: one a line, or a guess and then its feedback, as in a chat.

A file has one layout. Its guesses have the same pegs and the same words before them, and its
feedback stands in the same place. A line in any other layout is no row.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import islice, pairwise, product
from statistics import mode
from typing import NamedTuple

from common.errors import InputError, quote
from common.notation.facts import FACT, without_facts
from common.notation.pegs import Colours, Run, miscounted, spellings
from common.notation.scores import Reply, Score, find_reply
from common.notation.styles import unreadable_feedback
from common.notation.text import Line, at_line, fold, is_drawing
from common.notation.words import ASIDE, HARMLESS, SIDE_KINDS, STAMP, TURN, kinds, tokens
from common.rules.board import Board
from common.rules.scorer import Code

OFFER_ROW = "--row TEMPLATE says what a row is"

_SAMPLE = 30  # Lines from which the number of pegs is taken.
_MOST_RUNS = 40  # Of pegs in a line, among which its guess is looked for.
_LONGEST_LABEL = 200
_USUAL_PEGS = 4
_FEWEST_PEGS = 3  # Fewer could be a turn number or two counts.
_NO_GUESS = re.compile(rf"{STAMP.pattern}|{ASIDE.pattern}|\b\d{{3,9}}(?:-| to | and )\d{{3,9}}\b")
_ENUMERATOR = re.compile(rf"\W*(?:{TURN}\W{{0,2}})?(?:\d+|[a-z]|[ivx]+)(?:[.):]| -)(?= )")
# A), iv. and 2nd count the turns as 1 and 2 do.
_COUNTED_OTHERWISE = re.compile(rf"^(\W*(?:{TURN} )?)(?:[a-z]|[ivx]+)(?=[.):] )|\b0(?:st|nd|rd|th)")
_LABEL_KINDS = HARMLESS | {"WORD", "NUMBER", "ORDINAL", "MARK", "MARKS", "MEANS"}
_CLUE_KINDS = SIDE_KINDS | {"NUMBER", "NONE", "ALL"}
_CONNECTIVES = {"and", "then", "now", "next", "finally", "in", "the", "for", "with", "number", FACT}
_CLUE_END = re.compile(r" *+(?i:and|but|in|correct|right) [A-Za-z ,.'-]++")
_SPEAKER = re.compile(r"[\W\d]*+[A-Z][a-z]++[:>]")


class Given(NamedTuple):
    """What is known before the rows are read. `pegs` is None if they are left to the rows."""

    board: Board
    pegs: int | None
    signs: tuple[str, ...]  # The marks that a flag or a legend names.
    rows_only: bool


class RawRow(NamedTuple):
    """A row whose feedback is still as it was written, with the lines of its two parts."""

    guess: Code
    score: Score
    line: int
    score_line: int


@dataclass
class Body:
    """What each format's reader gives. Every part of the text is in one of these lists."""

    rows: list[RawRow] = field(default_factory=list)
    prose: list[Line] = field(default_factory=list)
    remarks: list[Line] = field(default_factory=list)  # What follows a guess or its feedback.
    labels: dict[str, Line] = field(default_factory=dict)  # One of each that precedes guesses.
    speakers: set[str] = field(default_factory=set)
    skipped: list[Line] = field(default_factory=list)  # What only `rows_only` lets pass.

    def add_tail(self, tail: Line, score: Score, given: Given) -> None:
        """Add what follows a row's feedback. After less than two counts, it may be the other."""
        if tail.text:
            (self.skipped if given.rows_only and score.parts[1:] else self.remarks).append(tail)


@dataclass(slots=True)
class _Turn:
    """A guess in a line, and any feedback that was found for it."""

    at: int  # The index of the line.
    pegs: list[str]
    label: str
    shape: tuple[str, ...]
    rest: str
    reply: Reply | None
    reply_lines: tuple[int, ...] = ()
    number: str = ""  # A turn number that was written like one more peg.
    is_cut: bool = False  # The feedback starts with what could be one more peg.

    @property
    def layout(self) -> tuple[object, ...]:
        return self.shape, self.reply and self.reply.lead, self.inline

    @property
    def inline(self) -> bool:
        return self.at in self.reply_lines


class _Scanner(NamedTuple):
    """One way to tell a guess. If `numbered`, the first number of a run counts the turns."""

    colours: Colours
    pegs: int
    numbered: bool
    signs: tuple[str, ...]

    def turns(self, lines: Sequence[Line]) -> list[_Turn]:
        """Every guess in `lines`, with the feedback beside or below it."""
        turns: list[_Turn] = []
        for at, line in enumerate(lines):
            text, last = fold(line.text), turns[-1] if turns else None
            turn = None if is_drawing(text) else self.turn(at, line.text, len(turns) + 1)
            waits = last is not None and last.reply is None
            # With letters for colours, a speaker's name or key pegs may spell a guess.
            may_answer = not turn or (waits and (not turn.reply or _SPEAKER.match(line.text)))
            if last and may_answer and not is_drawing(text) and self.answer(last, at, text):
                continue
            is_prompt = last and waits and last.shape == ("turn",) and not last.rest.strip()
            if turn and last and is_prompt and last.pegs == turn.pegs and turn.reply:
                turn.reply_lines += (turns.pop().at,)  # The program repeats what was typed.
            if turn:
                turns.append(turn)
        # A row of dashes is feedback only where other rows have marks, and else a border.
        if any(turn.reply and turn.reply.score.form == "marks" for turn in turns):
            for turn in turns:
                for below in lines[turn.at + 1 : turn.at + 2]:
                    if not turn.reply and is_drawing(below.text):
                        self.answer(turn, turn.at + 1, fold(below.text))
        return turns

    def turn(self, at: int, written: str, count: int) -> _Turn | None:
        """The guess in a line, which would be the `count`th."""
        text, alone = fold(written), None
        masked = _masked(text)
        for run in islice(self.colours.runs(masked), _MOST_RUNS):
            word = text[run.start : run.end]
            if guess := self._guess(masked, run):
                label, rest = masked[: guess.start], text[guess.end :].removeprefix("?")
                shape = _shape(blurred(label))
                reply = None if shape is None else self.reply(rest)
                if not reply and (clue := self._clue_first(label, rest)):
                    label, shape, reply = clue
                turn = _Turn(
                    at, guess.pegs, label, shape or (), rest, reply, (at,) if reply else ()
                )
                turn.number = run.pegs[0] if guess.start > run.start else ""
                turn.is_cut = guess.end < run.end
                if reply:
                    return turn
                is_speaker = f"{word.title()}:" in written and word.isalpha()
                alone = alone if shape is None or is_speaker else turn
            is_word = word.isalpha() and (word.title() in written or kinds(word) <= HARMLESS)
            if len(run.pegs) >= max(self.pegs, _FEWEST_PEGS) and not is_word and word != str(count):
                break  # No label holds a code.
        return alone

    def _guess(self, text: str, run: Run) -> Run | None:
        """The guess in `run`, whose last pegs may be feedback, as in `1 1 2 2 1 0`."""
        first = int(self.numbered and not run.joined)
        spare = len(run.pegs) - first - self.pegs
        is_closed = run.joined or re.match(r" [:=|]|: | -", text[run.end : run.end + 2])
        if spare < 0 or (spare and is_closed):
            return None
        if run.joined and text[run.end : run.end + 1] == ":":
            return None if kinds(text[run.start : run.end]) <= HARMLESS else run  # In a-z, "Reply:"
        return self.colours.part(text, run, first, self.pegs) if first or spare else run

    def _clue_first(self, before: str, after: str) -> tuple[str, tuple[str, ...], Reply] | None:
        """Feedback in words before or around its guess, as in `None of 738 is right`."""
        label = found[0] if (found := _ENUMERATOR.match(before)) else ""
        clue = before.removeprefix(label)
        is_worded = len(clue) < _LONGEST_LABEL and kinds(blurred(clue)) & _CLUE_KINDS
        reply = self.reply(f"{clue} {after}") if is_worded and re.search(r"[^\W\d]", clue) else None
        if not reply or reply.tail or reply.score.form not in ("counts", "none"):
            return None
        if any(len(side) == 1 for side in reply.score.labels) and not reply.score.is_complete:
            return None  # A letter or a sign beside a number may be a label, as in `#1`.
        return label, _shape(blurred(label + " ")) or (), reply

    def reply(self, text: str) -> Reply | None:
        return find_reply(text, self.signs, max(99, self.pegs))

    def answer(self, turn: _Turn, at: int, text: str) -> bool:
        """Take `text` as the feedback of `turn`, or as the second of its counts, if it is that."""
        if turn.reply and (turn.reply.score.is_complete or (turn.inline and "?" not in turn.rest)):
            return False
        undated = STAMP.sub("", text)
        if not (reply := self.reply(text if undated == text else undated.lstrip(" [],-"))):
            return False
        if turn.reply:
            first, second = turn.reply.score, reply.score
            if {first.form, second.form} != {"counts"} or second.is_complete or turn.reply.tail:
                return False
            reply = reply._replace(score=first._replace(parts=first.parts + second.parts))
        turn.reply, turn.reply_lines = reply, (*turn.reply_lines, at)
        return True


def read_lines(lines: Sequence[Line], given: Given) -> Body:
    """Sort `lines`, which have no comments, into rows and prose."""
    lines = _unwrapped(lines)
    scanner = _scanner(lines, given)
    lines, turns = _turns(lines, scanner)
    body = Body()
    rows = _in_one_layout([turn for turn in turns if turn.reply], lines, given)
    if scanner.numbered and not _counts_up(rows):
        raise InputError(f"line {lines[rows[-1].at].number}: the turn numbers do not count up")
    for turn in rows:
        _add_row(body, turn, lines, scanner.colours, given)
    used = {at for turn in rows for at in (turn.at, *turn.reply_lines)}
    above = [turn.at - 1 for turn in rows]
    if rows[1:] and above[0] >= 0 and used.isdisjoint(above) and _are_headings(lines, above):
        body.labels["\n"] = lines[above[0]]
        used.update(above)
    shapes = {turn.shape for turn in rows} or {(), ("turn",), ("#",)}
    unanswered = {turn.at: turn for turn in turns if not turn.reply and turn.shape in shapes}
    labels = {blurred(turn.label).strip() for turn in rows}
    for at, line in enumerate(lines):
        if at in used or is_drawing(line.text):
            continue
        if at == 0 and line.text.strip() == str(len(rows)):
            continue  # Contests put the number of rows first.
        if at in unanswered:
            _check_unanswered(unanswered[at], lines, given, is_last=not rows or at > rows[-1].at)
        else:
            with at_line(line.number):
                _check_damaged(fold(line.text), labels, scanner, given)
        body.prose.append(line)
    return body


def blurred(label: str) -> str:
    """A label with each number as 0, so that the labels of all rows are alike."""
    return re.sub(r"\d+", "0", label)


def _masked(text: str) -> str:
    """`text` with blanks for the numbers that are no pegs: dates, times, ranges and asides."""
    head, rest = text[:_LONGEST_LABEL], text[_LONGEST_LABEL:]
    if not re.search(r"[-/.:]\d|[a-z]{2}", head):
        return text
    return _NO_GUESS.sub(lambda found: "\x02" * len(found[0]), head) + rest


@lru_cache(maxsize=1024)
def _shape(label: str) -> tuple[str, ...] | None:
    """What the labels of all rows must share, or None if `label` says too much to be one."""
    if len(label) > _LONGEST_LABEL:
        return None
    label = _COUNTED_OTHERWISE.sub(r"\g<1>0", label)
    found = tokens(without_facts(re.sub(r"\x02|\bin the\b", " ", label)))
    said = {token.kind for token in found}
    if not said <= _LABEL_KINDS or ("TURN" not in said and re.search("secret|solution", label)):
        return None
    if said & {"WORD", "TURN"}:
        return tuple(token.text for token in found if token.kind == "WORD") or ("turn",)
    words = [t.text for t in found if t.kind not in ("PUNCTUATION", "NUMBER", "ORDINAL")]
    numbering = ["#"] if said & {"NUMBER", "ORDINAL"} else []
    return (*numbering, *(word for word in words if word not in _CONNECTIVES))


def _are_headings(lines: Sequence[Line], above: Sequence[int]) -> bool:
    """Whether the lines above the guesses are part of the layout, as `Runde 2` or a prompt is."""
    first, *others = (fold(lines[at].text) for at in above)
    is_short = re.fullmatch(r"\W*(?:[^\W\d]+\W+\d|\d\W+[^\W\d]+)\W*|\D*[:?>]\s*", first)
    are_alike = all(blurred(text) == blurred(first) for text in others)
    return bool(is_short) and are_alike and _shape(blurred(first)) is not None


def _unwrapped(lines: Iterable[Line]) -> list[Line]:
    """`lines`, with a clue that was broken before `but wrongly placed` in one piece."""
    whole: list[Line] = []
    for line in lines:
        said = kinds(fold(line.text)) if whole and _CLUE_END.fullmatch(line.text) else set()
        is_end = said & {"PLACE", "MISPLACED"} and said <= SIDE_KINDS | HARMLESS | {"BUT", "NOT"}
        if is_end and len(whole[-1].text) < _LONGEST_LABEL:
            whole[-1] = Line(whole[-1].number, f"{whole[-1].text} {line.text}")
        else:
            whole.append(line)
    return whole


def _turns(lines: Sequence[Line], scanner: _Scanner) -> tuple[Sequence[Line], list[_Turn]]:
    """The guesses in `lines`. If each has a clue above it and the last none below, they swap."""

    def has_clue_above(turn: _Turn) -> bool:
        reply = scanner.reply(fold(lines[turn.at - 1].text)) if turn.at else None
        return bool(reply and reply.score.form in ("counts", "none") and not turn.inline)

    turns = scanner.turns(lines)
    if not turns or turns[-1].reply or not all(map(has_clue_above, turns)):
        return lines, turns
    swapped = [*lines]
    for at in (turn.at for turn in turns):
        swapped[at - 1], swapped[at] = lines[at], lines[at - 1]
    return swapped, scanner.turns(swapped)


def _scanner(lines: Sequence[Line], given: Given) -> _Scanner:
    """How guesses are written, as the first rows show. Rows that show two ways are refused."""
    sample, lengths = _sample(lines, given.board)
    long = [given.pegs] if given.pegs else [pegs for pegs, _ in lengths.most_common(12)]
    # One or two numbers are a guess only if no longer one is found.
    for counts in (
        sorted(long, key=lambda pegs: pegs != _USUAL_PEGS),
        () if given.pegs else (2, 1),
    ):
        ways = product(spellings(given.board), counts, (False, True))
        scanners = [_Scanner(*way, given.signs) for way in ways]
        found = {each: _whole_rows(each, sample, given) for each in scanners}
        if not any(found.values()):
            continue
        best = max(scanners, key=lambda each: (len(found[each]), sum(found[each].values())))
        rivals = [each for each in scanners if found[each] == found[best] and each != best]
        rivals = [
            each for each in rivals if each.colours is best.colours and each.pegs != best.pegs
        ]
        if rivals and (best.pegs != _USUAL_PEGS or best.numbered):
            raise InputError(
                f"line {sample[min(found[best])].number}: the guess may have {best.pegs} pegs or "
                f"{rivals[0].pegs}: give --board, or put a colon after each guess and a dot after "
                "each turn number"
            )
        return best
    # No line is a whole row, so let the likeliest number of pegs name the fault.
    return _Scanner(spellings(given.board)[0], [*long, _USUAL_PEGS][0], False, given.signs)


def _sample(lines: Sequence[Line], board: Board) -> tuple[Sequence[Line], Counter[int]]:
    """The first lines that may be rows, and how often a guess in them may have so many pegs."""
    lengths, start = Counter[int](), 0
    for at, line in enumerate(lines):
        start = start if lengths else max(0, at - 1)
        if at == start + _SAMPLE:
            break
        for colours in spellings(board):
            for run in islice(colours.runs(_masked(fold(line.text))), _MOST_RUNS):
                pegs = (len(run.pegs) - keys for keys in range(1 if run.joined else 5))
                lengths.update(count for count in pegs if count >= _FEWEST_PEGS)
    return lines[start : start + _SAMPLE] if lengths else lines[:_SAMPLE], lengths


def _whole_rows(scanner: _Scanner, sample: Sequence[Line], given: Given) -> dict[int, bool]:
    """The lines at which `scanner` finds a whole row, each with whether the row is clean.

    In a clean row nothing is left over, and no name of a colour starts the feedback.
    """
    rows: list[tuple[_Turn, bool]] = []
    for turn in _turns(sample, scanner)[1]:
        if not turn.reply:
            continue
        score, colours = turn.reply.score, scanner.colours
        if score.form == "pair" and len(score.parts) != 1 + given.board.whites:
            continue
        is_short = scanner.pegs < _FEWEST_PEGS and not given.pegs
        is_plain = turn.inline and score.form != "marks" and set(turn.shape) <= {"#", "turn"}
        if not is_short or (is_plain and colours.holds(turn.pegs)):
            rows.append((turn, not turn.reply.tail and (colours.numeric or not turn.is_cut)))
    turns = [turn for turn, _ in rows]
    is_numbered = _counts_up(turns) and (turns[1:] or turns[0].shape[:1] == ("turn",))
    return {turn.at: whole for turn, whole in rows} if is_numbered or not scanner.numbered else {}


def _counts_up(rows: Sequence[_Turn]) -> bool:
    numbers = [int(turn.number) if turn.number.isdecimal() else -1 for turn in rows]
    return numbers[:1] in ([0], [1]) and all(b == a + 1 for a, b in pairwise(numbers))


def _in_one_layout(rows: list[_Turn], lines: Sequence[Line], given: Given) -> list[_Turn]:
    """The `rows` that share the layout of most. The others are refused, or left as prose."""
    scored = [turn for turn in rows if turn.reply and turn.reply.score.form != "won"] or rows
    if not rows:
        return rows
    layouts = Counter(turn.layout for turn in scored).most_common(2)
    model = next(turn for turn in scored if turn.layout == layouts[0][0])
    is_clear = not layouts[1:] or layouts[0][1] > layouts[1][1]
    draws = mode(_draws(turn) for turn in scored if _draws(turn) is not None or turn is model)
    kept = []
    for turn in rows:
        is_win = turn.reply and turn.reply.score.form == "won" and not turn.reply.lead
        fits = turn.shape == model.shape and (is_win or turn.layout == model.layout)
        if fits and (draws is None or _draws(turn) in (None, draws)):
            kept.append(turn)
        elif not (given.rows_only and is_clear and turn.shape != model.shape):
            raise InputError(
                f"line {lines[turn.at].number}: {quote(lines[turn.at].text.strip())} is not laid "
                f"out like the other rows: write them alike, or put # first if it is no row"
            )
    unknown = [word for word in model.shape if kinds(word) == {"WORD"}]
    if not kept[1:] and unknown and (unknown[3:] or re.search(r"\w\w[.!;] ", model.label)):
        raise InputError(
            f"line {lines[model.at].number}: cannot read {quote(model.label.strip())} before the "
            f"guess; {OFFER_ROW}"
        )
    return kept


def _draws(turn: _Turn) -> bool | None:
    """Whether the feedback is drawn or counted. A win or a blank may be written either way."""
    score = turn.reply.score if turn.reply else Score("none")
    if not any(count and label not in "-._" for label, count in score.parts):
        return None
    return score.form == "marks"


def _add_row(
    body: Body, turn: _Turn, lines: Sequence[Line], colours: Colours, given: Given
) -> None:
    assert turn.reply
    line, below = lines[turn.at].number, lines[max(turn.reply_lines)].number
    with at_line(line):
        body.rows.append(RawRow(colours.code(turn.pegs), turn.reply.score, line, below))
    body.labels.setdefault(blurred(turn.label), Line(line, turn.label))
    body.speakers.update(turn.shape, turn.reply.lead)
    if not turn.inline and re.search(r"[^\s\])'\"`.,:;?|]", turn.rest):
        body.remarks.append(Line(line, turn.rest))
    body.add_tail(Line(below, turn.reply.tail), turn.reply.score, given)


def _check_unanswered(turn: _Turn, lines: Sequence[Line], given: Given, *, is_last: bool) -> None:
    """Refuse a guess that is laid out like the rows but has no feedback."""
    line, rest = lines[turn.at].number, turn.rest.strip(" \t])'\"`.?")
    may_be_prose = kinds(rest).isdisjoint({*SIDE_KINDS, "NUMBER", "MARK"}) if rest else is_last
    if given.rows_only and may_be_prose:
        return
    place, written = f"line {line}", lines[turn.at].text[-len(turn.rest) :] if rest else ""
    for below in lines[turn.at + 1 : turn.at + 2]:
        if not rest and not re.search(r"\d{3}", _masked(below.text)):
            place, written = f"{place}: below this guess, on line {below.number}", below.text
    raise InputError(f"{place}: {unreadable_feedback(written, given.board)}; {OFFER_ROW}")


def _check_damaged(text: str, labels: set[str], scanner: _Scanner, given: Given) -> None:
    """Refuse a row whose guess is cut short or mistyped, so that no one takes it for prose."""
    colours, masked = scanner.colours, _masked(text.rstrip())
    for run in islice(colours.runs(masked), _MOST_RUNS):
        is_led = blurred(masked[: run.start]).strip() in labels
        reply = scanner.reply(text[run.end :]) if len(run.pegs) >= _FEWEST_PEGS else None
        is_cut = is_led and run.end == len(masked) and not given.rows_only
        if len(run.pegs) != scanner.pegs and (is_cut or (reply and (is_led or not labels))):
            raise miscounted(len(run.pegs), scanner.pegs, given.board)
    for gap in islice(re.finditer(r"[\s,;:|=]+", masked), 12):
        head, reply = masked[: gap.start()], scanner.reply(text[gap.start() :])
        if reply and not reply.tail and not reply.lead and reply.score.form != "won":
            guess = re.sub(r"^.*[:>)]", "", head).strip()
            pegs = sum(colours.holds([each]) for each in (guess.split() if " " in guess else guess))
            is_guess = 2 * pegs >= scanner.pegs or not (labels or given.rows_only)
            is_prose = not kinds(guess) <= {"WORD", "NUMBER", "MARK", "MARKS", "PUNCTUATION"}
            if guess and is_guess and not is_prose and not colours.whole(guess):
                raise InputError(f"{colours.unreadable(guess)}; {OFFER_ROW}")
            return
