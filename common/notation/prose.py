"""What the lines that are no rows say: a legend, a rule, or nothing that the reader knows."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from difflib import get_close_matches
from typing import NoReturn

from common.errors import InputError
from common.limits import MAX_TITLES
from common.notation.faults import refuse_faulty_row
from common.notation.grammar import legend, search, starts
from common.notation.lines import Body, Layout, RawRow, blurred
from common.notation.styles import GIVE_MARKS, required_marks, white_first
from common.notation.text import Line, at_line, fold
from common.notation.tokens import BLACKS, EMPTIES, LONGEST_PROSE, WHITES, kinds, tokens
from common.rules.board import Board

# Borders, rules, fences and ellipses.
_DRAWING = re.compile(
    r"(?=.*(?:[-=_*~.─-╿]{3}|```|…))(?:[-\s|:;,+=_*~.…\"'`─-╿]|(?<=```)\w+)*+"
    r"|[\s|:;,\"']*+[\[\]]?[\s,;]*+|\s*+(?:-|\?{3,})\s*+"
)
_TITLE = re.compile(r"\W*+[A-Z][a-z]++\W*+")
_HEADING = "NUMBER? TURN+ NUMBER{0,2} aside? END | [WORD LETTERS]{0,4} STAMP+ END"
_CODE_COLOURS = re.compile(r"\b(?:green|blue|yellow)\b")  # Beside these, so are black and white.


def undrawn(lines: Iterable[Line]) -> Iterator[Line]:
    return (line for line in lines if not _DRAWING.fullmatch(line.text))


def skipped_lines(body: Body, layout: Layout, board: Board) -> list[Line]:
    """The lines that are skipped as prose. One that may be a row, or part of one, is refused."""
    rows = [row for row in body.rows if row.marks]
    labels = {row.label for row in rows if row.label.strip()}
    first, last = (rows[0].line.number, rows[-1].line.number) if rows else (0, 0)
    alone = {row.line: row.label for row in body.rows if not row.marks}
    prose = sorted([*alone, *undrawn(body.prose)])
    # In a-z, a title such as "Words" is a guess too.
    alone = {
        line: label
        for line, label in alone.items()
        if line.number > first or not _TITLE.fullmatch(line.text)
    }
    repeats = Counter(blurred(line.text) for line in prose)
    # Below `Black: 1` may stand `Whtie: 2`.
    halves = (row for row in rows if row.replies and row.marks and len(row.marks.labelled) == 1)
    unfinished = {row.replies[-1] + 1: row.line for row in halves}
    skipped: list[Line] = []
    for line, following in zip(prose, [*prose[1:], None], strict=False):
        text, label = fold(line.text), alone.get(line)
        below = following if following and following.number <= line.number + 2 else None
        recurs = label is None and repeats[blurred(line.text)] > 1
        if recurs and starts(_HEADING, text) and not layout.reply(text):
            continue  # The label of a turn or a message, on a line of its own.
        if line.number in unfinished and search(
            "WORD COLON NUMBER END | COLON NUMBER WORD END", f": {text}"
        ):
            _refuse_reply(unfinished[line.number], line, layout, board)
        # A guess without feedback is refused, but `Seed: 1234` and `The code was 1234` are none.
        if label is not None and (
            label in labels or "TURN" in kinds(label) or not re.search(r"[^\W\d]{2}", label)
        ):
            if below and below not in alone:
                _refuse_reply(line, below, layout, board)
            with at_line(line.number):
                required_marks("", board, layout.signs)
        with at_line(line.number):
            between, answered = first < line.number < last, _is_reply(below, layout)
            refuse_faulty_row(line.text, layout, board, labels, between=between, answered=answered)
            if len(skipped) == MAX_TITLES:
                raise InputError(f"over {MAX_TITLES} lines that are not rows")
        skipped.append(line)
    return skipped


def _is_reply(line: Line | None, layout: Layout) -> bool:
    """Whether `line` gives counts, as a title or a word of praise does not."""
    marks = line and layout.reply(fold(line.text))
    counts = [*marks.bare[1:], *(count for _, count in marks.labelled)] if marks else []
    return bool(marks and not marks.keys and any(count is not None for count in counts))


def _refuse_reply(guess: Line, reply: Line, layout: Layout, board: Board) -> NoReturn:
    place = f"line {guess.number}: below this guess, on line {reply.number}"
    try:
        required_marks(reply.text, board, layout.signs)
    except InputError as error:
        raise InputError(f"{place}: {error}") from None
    raise InputError(f"{place}: cannot read this as part of its feedback")


def odd_labels(rows: Sequence[RawRow]) -> list[Line]:
    """The labels with unknown words, if most rows do without. These may be more than names."""
    worded = {label for label in {row.label for row in rows} if "WORD" in kinds(label)}
    odd = [row for row in rows if row.label in worded]
    odd *= 2 * len(odd) < len(rows)
    return [Line(row.line.number, row.line.text[: len(row.label)]) for row in odd]


def legend_marks(lines: Iterable[Line], *, styled: bool) -> tuple[str, ...]:
    """The marks that a legend brings in. One that only reverses the usual marks is refused."""
    said = [(number, fold(text)) for number, text in lines]
    said = [(at, text) for at, text in said if "place" in text or not _CODE_COLOURS.search(text)]
    entries = [(number, entry) for number, text in said for entry in legend(text)]
    signs = {entry.side: entry.sign for _, entry in reversed(entries)}
    usual = dict.fromkeys(EMPTIES, "empty") | dict.fromkeys(BLACKS, "black")
    usual |= dict.fromkeys(WHITES, "white")
    odd = [(at, entry) for at, entry in entries if usual.get(entry.sign) != entry.side]
    marks = tuple(signs[side] for side in ("black", "white", "empty") if side in signs)
    whole = signs.keys() >= {"black", "white"} and len(set(marks)) == len(marks)
    if odd and whole and [*map(usual.get, marks[:2])] != ["white", "black"]:
        return marks
    for number, entry in odd:
        if entry.sign in BLACKS | WHITES and entry.side == "empty":
            raise InputError(f"line {number}: this makes {entry.word} an empty hole: {GIVE_MARKS}")
        if entry.sign in BLACKS | WHITES and not styled:
            raise InputError(
                f"line {number}: this gives {entry.word} the opposite of its usual meaning: "
                "give --feedback swapped, or --feedback bw to ignore it"
            )
    return ()


def is_only_legend(text: str) -> bool:
    """Whether folded `text` explains marks of both kinds and says no more, so that none is lost."""
    entries = list(legend(text))
    used = {at for entry in entries for at in entry.tokens}
    rest = [token.text for at, token in enumerate(tokens(text[:LONGEST_PROSE])) if at not in used]
    return len(entries) > 1 and len(text) < LONGEST_PROSE and starts("END", " ".join(rest))


def check_rules(text: str, board: Board, *, sized: bool, is_label: bool) -> None:
    """Refuse folded prose that states a rule which the board does not have.

    Every skipped line and every label comes here. A rule that is not recognised is only reported.
    """
    first, *rest = text.split() or [""]
    keyword = get_close_matches(first.strip(":=")[:20], ["board", "palette"], cutoff=0.75)
    if keyword and not is_label and (len(rest) < 2 or rest[0][0].isdecimal()):
        raise InputError(f"a {keyword[0]} line is written like 'board 4x6' or 'palette RGBYWK'")
    sizes = re.findall(r"\d ?x ?(\d+)|(?<!\d)(\d+)[ -]colou?r|colou?rs\W+(\d+)(?![-\d])", text)
    if not (sized or is_label) and any("".join(size) != str(board.colours) for size in sizes):
        raise InputError(
            f"this title names another board than {board.name}: "
            "give --board, or add a line like 'board 4x8'"
        )
    if board.repeats and "DISTINCT" in kinds(text):
        raise InputError(
            "this rules out repeats: give --no-repeats" + ", or put # first" * (not is_label)
        )


def check_order(text: str, *, is_comment: bool) -> None:
    """Refuse folded prose that may put the white count first. A comment has to say so plainly."""
    plainly = search("white WORD{0,2} black", text) and " and " not in text
    sides = [
        token.kind for token in tokens(text[:LONGEST_PROSE]) if token.kind in ("BLACK", "WHITE")
    ]
    hinted = sides[:1] == ["WHITE"] and "BLACK" in sides
    hinted |= starts("TURN (WHITE WORD | [WORD OTHER] BLACK) END", text)
    said = (
        plainly or re.search(r"\bw ?[/,] ?b\b|whites? first", text) or (hinted and not is_comment)
    )
    if said and not _CODE_COLOURS.search(text) and len([*legend(text)]) < 2:
        raise white_first()
    if not is_comment and sum(bool(each.strip()) for each in re.split(r",(?! )|[;|\t]", text)) > 2:
        raise InputError(
            "these column names do not tell which count is black: name them black and white, "
            "or give --feedback bw (black first) or --feedback wb"
        )
