"""Telling prose, which is skipped and reported, from a row with a fault, which is refused."""

import re
from collections.abc import Container

from common.errors import InputError, quote
from common.notation.grammar import Marks, legend, marks_in, parse, pattern, shape, stumble
from common.notation.lines import Layout, blurred
from common.notation.pegs import Run
from common.notation.styles import required_marks
from common.notation.text import fold
from common.notation.tokens import BLACKS, GUESS, WHITES, tokens
from common.rules.board import Board

_NO_ROW = "if this is no row, put # first"


def refuse_faulty_row(
    line: str, layout: Layout, board: Board, labels: Container[str], *, between: bool
) -> None:
    """Refuse `line` if a guess or feedback can be made out in it. `labels` are those of rows."""
    text = fold(line).replace(GUESS, "\ufffd")
    found = tokens(text[:1000], layout.signs)
    kinds = {token.kind for token in found}
    if pattern("aside+ END").match(shape(found)):
        return
    label, run = _guess_in(line, layout)
    bare = pattern("[TURN NUMBER STAMP]* END").match(shape(tokens(label)))
    leads = (bare and "SECRET" not in kinds) or blurred(label) in labels
    before, marks = _feedback_in(text, layout, board)
    if not (run and leads):
        if "EXAMPLE" in kinds and len(found) > 10 and not between:
            return  # A sentence that explains the game.
        if not (run and marks) and any(sign in BLACKS | WHITES for sign, *_ in legend(text)):
            return
    counted = len(pattern("[NUMBER] (BLACK|WHITE|misplaced|placed)").findall(shape(found)))
    if run and (leads or marks or counted):
        _refuse_guess(label, run, layout, board)
    if marks or counted > (not between):
        unknown = [each for each in tokens(before) if each.kind in ("WORD", "LETTERS", "LONG")]
        if (marks and not layout.reply(text)) or (marks and unknown and not labels):
            words = layout.colours.words(before)
            strays = [word for word in words if not layout.colours.is_peg(word)]
            if strays:
                raise layout.colours.unknown(unknown[-1].text if len(unknown) == 1 else strays[-1])
        raise InputError(f"{quote(line.strip())} has feedback but no guess; {_NO_ROW}")
    if between and re.search(r"(?:game|puzzle)\W*\d|new game|play again", text):
        raise InputError(f"a second game: give one at a time, or {_NO_ROW}")


def _refuse_guess(label: str, run: Run, layout: Layout, board: Board) -> None:
    count = len(run.pegs)
    if any(token.kind == "SECRET" for token in tokens(label)):
        raise InputError("a secret has no feedback: start the row with its guess")
    if count < layout.pegs and run.stray and not (count and marks_in(run.after(count))):
        raise layout.colours.unknown(run.stray)
    if count < layout.pegs or (count > layout.pegs and run.closed):
        raise layout.colours.miscounted(count, layout.pegs)
    rest = run.after(layout.pegs)
    if not parse(label + GUESS, layout.signs):
        word = stumble(label + GUESS + rest, layout.signs)
        words = [each for each in tokens(label) if each.kind not in ("FILLER", "COLON", "DASH")]
        word = word if word and word.kind != "GUESS" else words[-1] if words else None
        raise InputError(
            f"cannot read {quote(word.text if word else label)} in {quote(label.strip())}: before "
            "a guess may stand its turn, its clue, or a label that ends in a colon"
        )
    if re.search(r"[a-z]\W*$", label) or not re.search(r"\w\W+\w.*\w", rest):
        required_marks(rest, board, layout.signs)
    try:
        required_marks(rest, board, layout.signs)
    except InputError as error:
        raise InputError(f"{error}; give each row a line, and start a remark with //") from None
    raise InputError(f"cannot read {quote(label + ''.join(run.pegs) + rest)} as a row")


def _guess_in(line: str, layout: Layout) -> tuple[str, Run | None]:
    """The run that is most like a guess, though it may have a slip in it, and what comes before."""
    colours, text = layout.colours, fold(line)
    names = {fold(word) for word in re.findall(r"[^\W\d]+", line[:1000]) if word.istitle()}
    likeness: list[tuple[int, int, str, Run]] = []
    for label, run in layout.runs(text, slips=True):
        words = colours.words(text[len(label) :][:1000])[: layout.pegs + 1] or [""]
        if (run.gap is None and not colours.is_peg(words[0])) or (
            len(words[0]) > 2 and words[0].isdecimal()
        ):
            pegs = colours.symbols(words[0])
            if words[0] in names or (
                words[0].isalpha() and tokens(words[0])[0].kind not in _UNLISTED
            ):
                continue
        else:
            pegs = words
        good = sum(map(colours.is_peg, pegs))
        enough = good >= 3 or (good == 2 and len(pegs) < 5 and pegs is not words and len(pegs) > 2)
        if (
            enough
            and 2 * good >= len(pegs)
            and (run.pegs or not label.strip() or pegs is not words)
        ):
            likeness.append(
                (abs(len(pegs) - layout.pegs) * (pegs is not words), len(label), label, run)
            )
    return min(likeness)[2:] if likeness else ("", None)


_UNLISTED = ("WORD", "LETTERS")


def _feedback_in(text: str, layout: Layout, board: Board) -> tuple[str, Marks | None]:
    """What is plainly feedback at the end of `text`, and the text before it."""
    for gap in list(re.finditer(r"^|[\s,;:|=]+", text))[-24:]:
        tail = text[gap.end() :]
        if re.match(r"(?:\w+ )?an? ", tail) or not (marks := marks_in(tail, layout.signs)):
            continue  # "A 3 digit key" is none.
        labels = {label for label, _ in marks.labelled}
        if marks.bare:  # "Digits 1-6" and "Game 3 of 5" are none.
            keys = sum(count or 0 for count in marks.bare)
            plain = len(marks.bare) == 2 and keys <= board.pegs and not re.search(r"[a-z]", tail)
        elif marks.keys:  # Nor are "Black and white" and "--- Game ---".
            known = (BLACKS | WHITES | {"b"}) - {"black", "white", "a", "c", "r", *"shnk"}
            plain = bool(labels & known and labels <= known | {*"-._", "- "}) or not labels
            plain &= bool(re.search(r"[^\s*=._-]", tail)) or not gap.end()
            plain &= bool(labels) or len(layout.colours.words(text[: gap.start()])) < 3
        else:
            plain = bool(labels - {"won", "correct", "shared", "absent", "total"})
        if plain:
            return text[: gap.start()], marks
    return text, None
