"""What the lines that are no rows say: a legend, a rule, or nothing that the reader knows."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from difflib import get_close_matches

from common.errors import InputError
from common.limits import MAX_TITLES
from common.notation.faults import refuse_faulty_row
from common.notation.grammar import legend, parse, pattern, shape
from common.notation.lines import Body, Layout, RawRow, blurred
from common.notation.styles import GIVE_MARKS, required_marks, white_first
from common.notation.text import Line, at_line, fold
from common.notation.tokens import BLACKS, EMPTIES, WHITES, tokens
from common.rules.board import Board

# Borders, rules, fences and ellipses.
_DECORATION = re.compile(
    r"(?=.*(?:[-=_*~.─-╿]{3}|```|…))(?:[-\s|:;,+=_*~.…\"'`─-╿]|(?<=```)\w+)*+"
    r"|[\s|:;,\"']*+[\[\]]?[\s,;]*+|\s*+(?:-|\?{3,})\s*+"
)


def undrawn(lines: Iterable[Line]) -> Iterator[Line]:
    return (line for line in lines if not _DECORATION.fullmatch(line.text))


def odd_labels(rows: Sequence[RawRow]) -> list[Line]:
    """The rows' labels with unknown words, if most rows do without. These may be no mere names."""
    worded = {label for label in {row.label for row in rows} if "WORD" in _kinds(label)}
    odd = [row for row in rows if row.label in worded]
    if 2 * len(odd) >= len(rows):
        return []
    return [Line(row.line.number, row.line.text[: len(row.label)]) for row in odd]


def _kinds(text: str) -> set[str]:
    return {token.kind for token in tokens(text[:1000])}


def legend_marks(lines: Iterable[Line], *, styled: bool) -> tuple[str, ...]:
    """The marks that a legend brings in. One that only reverses the usual marks is refused."""
    sides: dict[str, str] = {}
    odd: list[tuple[int, str, str, str | None]] = []
    for number, text in lines:
        if re.search(r"(?i)\b(?:green|blue|yellow)\b", text) and "place" not in text.lower():
            continue  # Here black and white are colours of the code.
        for sign, side, word, _ in legend(fold(text[:1000])):
            usual = "black" if sign in BLACKS else "white" if sign in WHITES else None
            sides.setdefault(side, sign)
            if usual != side and not (side == "empty" and (sign in EMPTIES or not usual)):
                odd.append((number, word, side, usual))
    marks = tuple(sides[side] for side in ("black", "white", "empty") if side in sides)
    whole = sides.keys() >= {"black", "white"} and len(set(marks)) == len(marks)
    if whole and any(not usual or side == "empty" for *_, side, usual in odd):
        return marks
    for number, sign, side, usual in odd:
        if usual and side == "empty":
            raise InputError(f"line {number}: this makes {sign} an empty hole: {GIVE_MARKS}")
        if usual and not styled:
            raise InputError(
                f"line {number}: this gives {sign} the opposite of its usual meaning: "
                "give --feedback swapped, or --feedback bw to ignore it"
            )
    return ()


def account_for(body: Body, layout: Layout, board: Board) -> list[Line]:
    """The lines that are skipped as prose. One that may be a row, or part of one, is refused."""
    rows = [row for row in body.rows if row.marks]
    labels = {row.label for row in rows if row.label.strip()}
    first, last = (rows[0].line.number, rows[-1].line.number) if rows else (0, 0)
    alone = {row.line: row for row in body.rows if not row.marks}
    prose = sorted([*alone, *undrawn(body.prose)])
    repeats = Counter(blurred(fold(line.text)) for line in prose)
    # The rows whose feedback may go on: `Black: 1`, and then `Whtie: 2`.
    unfinished = {
        row.replies[-1] + 1: row.line.number
        for row in rows
        if row.marks and row.replies[-1:] > (row.line.number,) and len(row.marks.labelled) == 1
    }
    skipped: list[Line] = []
    for line, following in zip(prose, [*prose[1:], None], strict=False):
        text = fold(line.text)
        said = parse(text, layout.signs) if len(text) < 1000 else None
        if line.number in unfinished and re.search(r"[a-z] ?[:=] ?\d\W*$|\b\d [a-z]+\W*$", text):
            found = tokens(text)[-3:]
            if not (said and not said.marks) and any(each.kind == "WORD" for each in found):
                _refuse_reply(unfinished[line.number], line, layout, board)
        is_label = said and not said.marks and line not in alone
        if is_label and repeats[blurred(text)] > 1 and {"TURN", "STAMP"} & _kinds(text):
            continue  # The heading of a turn or a message.
        if (row := alone.get(line)) and (row.label in labels or not rows or _is_plain(row.label)):
            if following and following not in alone and following.number <= line.number + 2:
                _refuse_reply(line.number, following, layout, board)
            with at_line(line.number):
                required_marks("", board, layout.signs)
        with at_line(line.number):
            refuse_faulty_row(line.text, layout, board, labels, between=first < line.number < last)
            if len(skipped) == MAX_TITLES:
                raise InputError(f"over {MAX_TITLES} lines that are not rows")
        skipped.append(line)
    return skipped


def _is_plain(label: str) -> bool:
    """Whether `label` says only that a guess follows, unlike `Seed:` or `The code was`."""
    kinds = {token.kind for token in tokens(label)}
    return "TURN" in kinds or not (re.search(r"[^\W\d]{2}", label))


def _refuse_reply(guess: int, reply: Line, layout: Layout, board: Board) -> None:
    text = re.sub(r"^[^:]*[^\W\d]:(?=.*[^\W\d])", "", reply.text)
    try:
        required_marks(text, board, layout.signs)
    except InputError as error:
        raise InputError(
            f"line {guess}: below this guess, on line {reply.number}: {error}"
        ) from None
    raise InputError(f"line {guess}: cannot read line {reply.number} as part of its feedback")


def is_only_legend(text: str) -> bool:
    found = list(tokens(fold(text)))
    for *_, part in reversed(list(legend(fold(text)))):
        del found[part]
    return len(found) < len(tokens(fold(text))) and bool(pattern("WORD? END").match(shape(found)))


def check_rules(text: str, board: Board, *, sized: bool) -> None:
    """Refuse folded prose that states a rule which the board does not have.

    Every skipped line and every label comes here. A rule that is not recognised is only reported.
    """
    first, *rest = text.split() or [""]
    keyword = get_close_matches(first.strip(":="), ["board", "palette"], cutoff=0.75)
    if keyword and (len(rest) < 2 or rest[0][0].isdecimal()):
        raise InputError(f"a {keyword[0]} line is written like 'board 4x6' or 'palette RGBYWK'")
    sizes = re.findall(r"\d ?x ?(\d+)|(?<!\d)(\d+)[ -]colou?r|colou?rs\W+(\d+)(?![-\d])", text)
    if not sized and any("".join(size) != str(board.colours) for size in sizes):
        raise InputError(
            f"this title names another board than {board.name}: "
            "give --board, or add a line like 'board 4x8'"
        )
    if board.repeats and any(token.kind == "DISTINCT" for token in tokens(text[:1000])):
        raise InputError("this rules out repeats: give --no-repeats, or add a line 'no-repeats'")


def check_order(text: str, *, comment: bool) -> None:
    """Refuse folded prose that may put white first. A comment has to say so plainly."""
    if re.search(r"\b(?:green|blue|yellow)\b", text):
        return
    found = tokens(text[:1000])
    kinds = [token.kind for token in found]
    plainly = pattern("white WORD{0,2} black").search(shape(found)) and " and " not in text
    hinted = "WHITE" in kinds and "BLACK" in kinds[kinds.index("WHITE") :]
    hinted |= bool(pattern("TURN (WHITE WORD | [WORD OTHER] BLACK) END").match(shape(found)))
    if plainly or re.search(r"\bw ?[/,] ?b\b|whites? first", text) or (hinted and not comment):
        raise white_first()
    if not comment and sum(bool(cell.strip()) for cell in re.split(r",(?! )|[;|\t]", text)) > 2:
        raise InputError(
            "these column names do not tell which count is black: name them black and white, "
            "or give --feedback bw (black first) or --feedback wb"
        )
