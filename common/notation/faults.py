"""Telling prose, which is skipped and reported, from a row with a fault, which is refused."""

import re
from collections import Counter
from typing import NoReturn

from common.errors import InputError, quote
from common.limits import MAX_TITLES
from common.notation.grammar import legend, marks_in, parse, search, starts, stumble
from common.notation.lines import Body, Layout, RawRow, blurred
from common.notation.pegs import Run
from common.notation.text import Line, at_line, fold, undrawn
from common.notation.tokens import GUESS, LONGEST_PROSE, USUAL, kinds

_NO_ROW = "if this is no row, put # first"
_TALLIED = (USUAL | {"-", "- ", ".", "_"}) - {"black", "white", *"acrshnk"}
_TITLE = re.compile(r"\W*+[A-Z][a-z]++\W*+")  # In a-z, "Words" is a guess too.


def skipped_lines(body: Body, layout: Layout) -> list[Line]:
    """The lines that are skipped as prose. One that may be a row, or part of one, is refused."""
    rows = [row for row in body.rows if row.marks]
    labels = {row.label for row in rows if row.label.strip()}
    first, last = (rows[0].line.number, rows[-1].line.number) if rows else (0, 0)
    alone = {row.line: row.label for row in body.rows if not row.marks}
    prose = sorted([*alone, *undrawn(body.prose)])
    repeats = Counter(blurred(line.text) for line in prose)
    ends = {row.replies[-1] if row.replies else row.line.number: row for row in rows if prose}
    is_chat = any(row.replies for row in rows)
    skipped: list[Line] = []
    for line, following in zip(prose, [*prose[1:], None], strict=False):
        text, label, above = fold(line.text), alone.get(line), ends.get(line.number - 1)
        below = following if following and following.number <= line.number + 2 else None
        recurs = label is None and repeats[blurred(line.text)] > 1
        if recurs and starts("heading", text) and not layout.reply(text):
            continue
        if above:
            _check_below(above, line, layout, is_chat)
        is_outside = line.number < first or (line.number > last and not is_chat)
        is_title = rows and is_outside and _TITLE.fullmatch(line.text)
        is_guess = label is not None and not is_title and _may_lead_a_guess(label, labels)
        if is_guess and below and below not in alone:
            _refuse_reply(line, below, layout)
        with at_line(line.number):
            if is_guess:
                layout.feedback("")
            answered = bool(below and _gives_counts(below, layout))
            _check_line(line.text, layout, labels, first < line.number < last, answered)
            if len(skipped) == MAX_TITLES:
                raise InputError(f"over {MAX_TITLES} lines that are not rows")
        skipped.append(line)
    return skipped


def _may_lead_a_guess(label: str, labels: set[str]) -> bool:
    """Whether a code after `label` needs feedback. `Seed: 1234` and `The code was 1234` do not."""
    return label in labels or "TURN" in kinds(label) or not re.search(r"[^\W\d]{2}", label)


def _check_below(row: RawRow, line: Line, layout: Layout, is_chat: bool) -> None:
    """Refuse the `line` just below `row` if it is more of that row's feedback."""
    is_half = row.replies and row.marks and len(row.marks.labelled) == 1
    if is_half and search("misspelt", f": {fold(line.text)}"):
        _refuse_reply(row.line, line, layout)
    if is_chat and not row.replies and _gives_counts(line, layout):
        with at_line(row.line.number):
            raise InputError("this guess has feedback both after it and below it")


def _gives_counts(line: Line, layout: Layout) -> bool:
    """Whether `line` is a reply with counts, as a title or a word of praise is not."""
    marks = layout.reply(fold(line.text))
    return bool(marks and marks.numbers and not marks.keys and len(marks.bare) != 1)


def _refuse_reply(guess: Line, reply: Line, layout: Layout) -> NoReturn:
    with at_line(f"{guess.number}: below this guess, on line {reply.number}"):
        layout.feedback(reply.text)
        raise InputError("cannot read this as part of its feedback")


def _check_line(line: str, layout: Layout, labels: set[str], between: bool, answered: bool) -> None:
    """Refuse `line` if a guess or feedback can be made out in it.

    `labels` are those of the rows. The line may stand `between` rows, or be `answered` by the next.
    """
    text = fold(line).replace(GUESS, "\ufffd")
    if starts("remark", text):
        return
    label, run = (
        _guess_in(line, layout) or _guess_in(line, layout._replace(numbered=False)) or ("", None)
    )
    rest = run.after(len(run.pegs) or 1) if run and len(run.pegs) != layout.pegs + 2 else None
    before = None if rest is not None and starts("END", rest) else _before_feedback(text, layout)
    bare = starts("turn", label) and "SECRET" not in kinds(label)
    leads = run and (bare or blurred(label) in labels)
    if not leads and not between and "EXAMPLE" in kinds(text) and len(text.split()) > 8:
        return  # A sentence that explains the game.
    if not run and any(not it.word[1:].isalpha() or it.sign in USUAL for it in legend(text)):
        return
    counted = len(search("counted", text))
    if not (between or counted or before) and len(_whole_guesses(text, layout)) > 2:
        return  # The choices of a quiz: (a) 042 (b) 062 (c) 602
    if run and (leads or answered or counted or before is not None):
        _refuse_row(label, run, layout)
    if before is not None or counted > (not between):
        *words, stray = ["", *filter(str.isalnum, layout.colours.words(before or ""))]
        in_sentence = kinds(" ".join(words)) & {"FILLER", "ASIDE"} and stray.isalpha()
        if stray and not in_sentence and not (labels and layout.reply(text)):  # It may be a guess.
            raise layout.colours.unknown(stray)
        raise InputError(
            f"{quote(line.strip())} has feedback but no guess: write it in its row; {_NO_ROW}"
        )
    if between and re.search(r"(?:game|puzzle)\W*\d|new game|play again", text):
        raise InputError(f"a second game: give one at a time, or {_NO_ROW}")


def _refuse_row(label: str, run: Run, layout: Layout) -> NoReturn:
    """Name the first fault in a line that has a guess: in its pegs, its label or its feedback."""
    count, rest = len(run.pegs), run.after(layout.pegs)
    if "SECRET" in kinds(label):
        raise InputError("a secret has no feedback: start the row with its guess")
    if count < layout.pegs and run.stray and not (count and marks_in(run.after(count))):
        raise layout.colours.unknown(run.stray)
    if count < layout.pegs or (count > layout.pegs and run.closed):
        raise layout.colours.miscounted(count, layout.pegs)
    later = (marks_in(each.after(layout.pegs)) for each in _whole_guesses(rest, layout))
    if any(marks and marks.numbers and not marks.keys for marks in later):
        raise InputError("two rows on one line: start a new line at each guess")
    if parse(label + GUESS, layout.signs):
        layout.feedback(rest)
    word = stumble(label + GUESS + rest, layout.signs) or label.strip()
    raise InputError(
        f"cannot read {quote(word)} beside this guess; before a guess may stand its turn, "
        "its feedback, or a label that ends in a colon"
    )


def _whole_guesses(text: str, layout: Layout) -> list[Run]:
    runs = (run for _, run in layout.colours.runs(text))
    return [run for run in runs if run.gap is None and len(run.pegs) == layout.pegs > 2]


def _guess_in(line: str, layout: Layout) -> tuple[str, Run] | None:
    """The run that is most like a guess, though it may have a slip in it, and what comes before."""
    colours, text = layout.colours, layout.turn_apart(fold(line))
    names = {fold(word) for word in re.findall(r"[^\W\d]+", line[:LONGEST_PROSE]) if word.istitle()}
    found: list[tuple[int, str, Run]] = []
    for start, run in colours.runs(text, slips=True):
        words = colours.words(text[start : start + LONGEST_PROSE])[: layout.pegs + 1]
        first, joined = words[0], colours.symbols(words[0])
        # "Game" and "code" are nearly guesses in a-h, and "99%" and "2nd" are in 0-9.
        is_word = first in names or (first.isalpha() and not kinds(first) <= {"WORD", "LETTERS"})
        is_other = is_word or kinds(first) == {"STAMP"} or colours.holds([first])
        good = 0 if is_other else sum(map(colours.is_peg, joined))
        # Three colour names make a guess even with a slip among them. Numbers in prose do not.
        fewest = 2 if colours.has_digits and start else 1
        if 2 * good >= len(joined) > 2 and (good > 2 or first.isalnum()):
            found.append((abs(len(joined) - layout.pegs), text[:start], run))
        elif sum(map(colours.is_peg, words)) > 2 and len(run.pegs) >= fewest:
            found.append((0, text[:start], run))
    return min(found, key=lambda each: each[0])[1:] if found else None


def _before_feedback(text: str, layout: Layout) -> str | None:
    """What stands before the feedback, if `text` plainly ends in some."""
    for gap in list(re.finditer(r"^|[\s,;:|=]+", text))[-24:]:
        before, tail = text[: gap.start()], text[gap.end() :]
        if re.match(r"(?:\w+ )?an? ", tail) or not (marks := marks_in(tail, layout.signs)):
            continue  # "A 3 digit key" is none.
        if marks.bare:  # Nor are "Digits 1-6" and "Game 3 of 5".
            plain = len(marks.numbers) == 2 and sum(marks.numbers) <= layout.pegs
            plain &= not re.search("[a-z]", tail)
            plain &= layout.colours.has_digits or not re.search(r"\d \d$", before)
        elif marks.keys and marks.labels:  # Nor are "Black and white" and "--- Game ---".
            drawn = marks.labels <= {*"-._", "- ", *("*" if before else "")}
            plain = marks.labels <= _TALLIED | {*layout.signs} and not drawn
        else:
            plain = (
                len(layout.colours.words(before)) < 3 if marks.keys else bool(marks.labels & USUAL)
            )
        if plain:
            return before
    return None
