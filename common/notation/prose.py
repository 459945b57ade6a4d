"""What the lines that are no rows say: a legend, a rule, or nothing that the reader knows."""

import re
from collections.abc import Iterable, Sequence
from difflib import get_close_matches

from common.errors import InputError
from common.limits import MAX_TITLES
from common.notation.grammar import legend, search, starts
from common.notation.lines import RawRow
from common.notation.styles import GIVE_MARKS, WHITE_FIRST
from common.notation.text import Line, fold
from common.notation.tokens import BLACKS, EMPTIES, LONGEST_PROSE, WHITES, kinds, tokens
from common.rules.board import Board

_COLOURS = re.compile(r"\d ?x ?(\d+)|(?<!\d)(\d+)[ -]colou?r|colou?rs\W+(\d+)(?![-\d])")
_GIVE_BOARD = "give --board, or add a line like 'board 4x8'"
_NO_REPEATS = "this rules out repeats: give --no-repeats"
_CODE_COLOURS = re.compile(r"\b(?:green|blue|yellow)\b")  # Beside these, so are black and white.


def reported(skipped: Iterable[Line], rows: Sequence[RawRow]) -> list[Line]:
    """What was not read: `skipped` but for legends, and labels that may be more than names."""
    lines = [line for line in skipped if not _is_only_legend(fold(line.text))]
    worded = {label for label in {row.label for row in rows} if "WORD" in kinds(label)}
    odd = [row for row in rows if row.label in worded]
    if 2 * len(odd) < len(rows):  # Most rows do without unknown words.
        lines += [Line(row.line.number, row.line.text[: len(row.label)]) for row in odd]
    return [Line(number, text.strip()) for number, text in sorted(lines)]


def legend_marks(lines: Sequence[Line], *, styled: bool) -> tuple[str, ...]:
    """The marks that a legend brings in. One that only reverses the usual marks is refused."""
    said = [(number, fold(text)) for number, text in lines[: 2 * MAX_TITLES]]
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


def _is_only_legend(text: str) -> bool:
    """Whether folded `text` explains marks of both kinds and says no more, so that none is lost."""
    entries = list(legend(text))
    used = {at for entry in entries for at in entry.tokens}
    rest = [token.text for at, token in enumerate(tokens(text[:LONGEST_PROSE])) if at not in used]
    return len(entries) > 1 and len(text) < LONGEST_PROSE and starts("END", " ".join(rest))


def check_rules(
    skipped: Sequence[Line], rows: Sequence[RawRow], board: Board, *, sized: bool
) -> None:
    """Refuse a skipped line, or a row's label, that states a rule which the board does not have.

    A rule that is not recognised is only reported.
    """
    for number, text in ((number, fold(text)) for number, text in skipped):
        first, *rest = text.split() or [""]
        keyword = get_close_matches(first.strip(":=")[:20], ["board", "palette"], cutoff=0.75)
        sizes = {"".join(size) for size in _COLOURS.findall(text)}
        if keyword and (len(rest) < 2 or rest[0][0].isdecimal()):
            problem = f"a {keyword[0]} line is written like 'board 4x6' or 'palette RGBYWK'"
        elif not sized and sizes - {str(board.colours)}:
            problem = f"this title names another board than {board.name}: {_GIVE_BOARD}"
        elif board.repeats and "DISTINCT" in kinds(text):
            problem = f"{_NO_REPEATS}, or put # first"
        else:
            continue
        raise InputError(f"line {number}: {problem}")
    for label, number in {row.label: row.line.number for row in reversed(rows)}.items():
        if board.repeats and "DISTINCT" in kinds(label):
            raise InputError(f"line {number}: {_NO_REPEATS}")


def check_order(skipped: list[Line], comments: list[Line]) -> None:
    """Refuse prose that may put the white count first. A comment has to say so plainly."""
    for line in skipped + comments:
        text, is_prose = fold(line.text), line not in comments
        plainly = search("white WORD{0,2} black", text) and " and " not in text
        said = plainly or re.search(r"\bw ?[/,] ?b\b|whites? first", text)
        hinted = said or (is_prose and starts("reversed", text))
        if hinted and not _CODE_COLOURS.search(text) and len([*legend(text)]) < 2:
            raise InputError(f"line {line.number}: {WHITE_FIRST}")
        if is_prose and sum(bool(each.strip()) for each in re.split(r",(?! )|[;|\t]", text)) > 2:
            raise InputError(
                f"line {line.number}: these column names do not tell which count is black: name "
                "them black and white, or give --feedback bw (black first) or --feedback wb"
            )
