"""Telling prose, which is skipped and reported, from a row with a fault, which is refused."""

import re
from collections.abc import Container
from typing import NoReturn

from common.errors import InputError, quote
from common.notation.grammar import legend, marks_in, parse, search, starts, stumble
from common.notation.lines import Layout, blurred
from common.notation.pegs import Run
from common.notation.styles import required_marks
from common.notation.text import fold
from common.notation.tokens import BLACKS, GUESS, LONGEST_PROSE, WHITES, kinds
from common.rules.board import Board

_NO_ROW = "if this is no row, put # first"
_TALLIED = (BLACKS | WHITES | {"b", "-", "- ", ".", "_"}) - {"black", "white", *"acrshnk"}


def refuse_faulty_row(
    line: str,
    layout: Layout,
    board: Board,
    labels: Container[str],
    *,
    between: bool,
    answered: bool,
) -> None:
    """Refuse `line` if a guess or feedback can be made out in it.

    `labels` are those of the rows. The line may stand `between` rows, or be `answered` by the next.
    """
    text = fold(line).replace(GUESS, "\ufffd")
    if starts("aside+ END | NONE MEANS? NONE", text):  # "1296 left", or "Bagels: none is right".
        return
    label, run = _guess_in(line, layout)
    if not run:
        label, run = _guess_in(line, layout._replace(numbered=False))
    ends_in_guess = (
        run and len(run.pegs) != layout.pegs + 2 and starts("END", run.after(len(run.pegs) or 1))
    )
    before = None if ends_in_guess else _before_feedback(text, layout)
    bare = starts("[TURN NUMBER STAMP]* END", label) and "SECRET" not in kinds(label)
    leads = run and (bare or blurred(label) in labels)
    if not leads and not between and "EXAMPLE" in kinds(text) and len(text.split()) > 8:
        return  # A sentence that explains the game.
    explains = (
        not entry.word[1:].isalpha() or entry.sign in BLACKS | WHITES for entry in legend(text)
    )
    if not run and any(explains):
        return
    counted = len(search("NUMBER (BLACK | WHITE | meaning)", text))
    if run and (leads or answered or counted or before is not None):
        _refuse_row(label, run, layout, board)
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


def _refuse_row(label: str, run: Run, layout: Layout, board: Board) -> NoReturn:
    """Name the first fault in a line that has a guess: in its pegs, its label or its feedback."""
    count, rest = len(run.pegs), run.after(layout.pegs)
    if "SECRET" in kinds(label):
        raise InputError("a secret has no feedback: start the row with its guess")
    if count < layout.pegs and run.stray and not (count and marks_in(run.after(count))):
        raise layout.colours.unknown(run.stray)
    if count < layout.pegs or (count > layout.pegs and run.closed):
        raise layout.colours.miscounted(count, layout.pegs)
    later = (each for _, each in layout.colours.runs(rest) if len(each.pegs) == layout.pegs > 2)
    if any(each.gap is None and marks_in(each.after(layout.pegs)) for each in later):
        raise InputError("two rows on one line: start a new line at each guess")
    if parse(label + GUESS, layout.signs):
        required_marks(rest, board, layout.signs)
    word = stumble(label + GUESS + rest, layout.signs) or label.strip()
    raise InputError(
        f"cannot read {quote(word)} beside this guess; before a guess may stand its turn, "
        "its feedback, or a label that ends in a colon"
    )


def _guess_in(line: str, layout: Layout) -> tuple[str, Run | None]:
    """The run that is most like a guess, though it may have a slip in it, and what comes before."""
    colours, text = layout.colours, layout.turn_apart(fold(line))
    names = {fold(word) for word in re.findall(r"[^\W\d]+", line[:LONGEST_PROSE]) if word.istitle()}
    found: list[tuple[int, str, Run]] = []
    for start, run in colours.runs(text, slips=True):
        label, words = (
            text[:start],
            colours.words(text[start : start + LONGEST_PROSE])[: layout.pegs + 1],
        )
        first, joined = words[0], colours.symbols(words[0])
        # "Game" and "code" are nearly guesses in a-h, and "99%" is in 0-9.
        is_word = first in names or (first.isalpha() and not kinds(first) <= {"WORD", "LETTERS"})
        is_word |= kinds(first) == {"STAMP"}  # 2nd
        good = 0 if is_word or colours.holds([first]) else sum(map(colours.is_peg, joined))
        if 2 * good >= len(joined) > 2 and (good > 2 or first.isalnum()):
            found.append((abs(len(joined) - layout.pegs), label, run))
        # Three colour names make a guess even with a slip among them. Numbers in prose do not.
        elif sum(map(colours.is_peg, words)) > 2 and len(run.pegs) > (
            colours.has_digits and bool(label)
        ):
            found.append((0, label, run))
    return min(found, key=lambda each: each[0])[1:] if found else ("", None)


def _before_feedback(text: str, layout: Layout) -> str | None:
    """What stands before the feedback, if `text` plainly ends in some."""
    for gap in list(re.finditer(r"^|[\s,;:|=]+", text))[-24:]:
        before, tail = text[: gap.start()], text[gap.end() :]
        if re.match(r"(?:\w+ )?an? ", tail) or not (marks := marks_in(tail, layout.signs)):
            continue  # "A 3 digit key" is none.
        labels = {label for label, _ in marks.labelled}
        if marks.bare:  # Nor are "Digits 1-6" and "Game 3 of 5".
            counts = [count for count in marks.bare if count is not None]
            plain = len(counts) == 2 and sum(counts) <= layout.pegs and not re.search("[a-z]", tail)
            plain &= layout.colours.has_digits or not re.search(r"\d \d$", before)
        elif marks.keys and labels:  # Nor are "Black and white" and "--- Game ---".
            drawn = labels <= {*"-._", "- ", *("*" if before else "")}
            plain = labels <= _TALLIED | {*layout.signs} and not drawn
        elif marks.keys:
            plain = len(layout.colours.words(before)) < 3
        else:
            plain = bool(labels & (BLACKS | WHITES | {"b"}))
        if plain:
            return before
    return None
