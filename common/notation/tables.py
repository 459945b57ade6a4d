"""Rows under named columns: CSV, TSV, Markdown, aligned text, or the keys of JSON objects."""

import csv
import re
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple

from common.errors import InputError, quote
from common.limits import MAX_ROWS
from common.notation.body import Body, Given, RawRow, too_many_rows, two_lengths
from common.notation.lines import read_lines
from common.notation.pegs import pegs_in
from common.notation.scores import Score, pair, side_of
from common.notation.styles import required_score
from common.notation.text import Line, at_line, fold, is_drawing, without_comments
from common.notation.words import gloss, meanings
from common.rules.scorer import Code

_ROLES = meanings("fields")
_LINES_ABOVE = 200  # Among which a header is looked for.
_LONGEST_HEADER = 100_000
# A code, or a count beside its side, makes a line a row and no header.
_NO_HEADER = re.compile(r"(?i)(?<![a-z])(?<![a-z] )\d{3}|[:=] ?\d|\d: \S+[, ]|\d ?[^\W\d]")
_FORMATTED = re.compile(r"(?:(\d{1,3})[,.\s'’](?=\d{3}))?(\d{3,}|\d+(?=\.))(?:[.,]0+)?")
_BARS = "|│┃"


class Columns(NamedTuple):
    """What each column holds. `counts` has the side of each column that counts key pegs."""

    names: tuple[str, ...]
    roles: tuple[str, ...]
    guess: tuple[int, ...]
    counts: dict[int, str]
    feedback: tuple[int, ...]

    def score(self, cells: Sequence[Any], given: Given) -> Score:
        written = [cells[at] for at in self.feedback]
        if not self.counts:
            return score_of(written, given)
        score = _counted(tuple((side, _text(cells[at])) for at, side in self.counts.items()))
        return score._replace(echo=score_of(written, given)) if any(written) else score

    def add_row(self, body: Body, cells: Sequence[Any], line: int, given: Given) -> None:
        """Add the row in `cells` to `body`, with what its other cells say."""
        guess = guess_of([cells[at] for at in self.guess], given)
        body.rows.append(RawRow(guess, self.score(cells, given), line, line))
        for at, cell in enumerate(cells):
            if at not in self.guess and at not in self.counts and at not in self.feedback:
                turn = len(body.rows)  # An unknown first column may count the turns, from 0 or 1.
                is_turn = at == 0 and str(cell).strip() in (str(turn - 1), str(turn))
                role = self.roles[at] or ("turn" if is_turn else "")
                add_field(body, self.names[at], role, cell, line, given)


def add_field(body: Body, name: str, role: str, value: Any, line: int, given: Given) -> None:
    """Account for a cell or a key that is neither a guess, feedback nor a setting."""
    values = value if isinstance(value, list | tuple) else [value]
    texts = [text for each in values if each is not None and (text := str(each).strip())]
    if not texts or role in ("turn", "game", "aside"):
        return
    if role == "secret":
        body.prose.append(Line(line, f"Secret: {', '.join(texts)}"))
    elif role == "prose":
        label = "Rule: " if name.lower().startswith("rule") else ""
        body.prose += [Line(line, label + text) for text in texts]
    elif given.rows_only:
        body.prose.append(Line(line, f"{name}: {', '.join(texts)}"))
    else:
        raise InputError(
            f"cannot tell what {quote(name)} says. If it describes the game, say that with "
            "--board, --palette, --no-repeats or --rule. Then, or if it says nothing, delete it "
            "or give --rows-only"
        )


def spaced_name(name: str) -> str:
    """`numColors`, `num_colors` and `"Num colors:"` as one name."""
    words = re.sub(r"_|(?<=[a-z])(?=[A-Z])|(?<=\w)-(?=\w)", " ", name).replace("#", " no ")
    return " ".join(fold(words).split()).strip("\"'`.: ")


def role_of(name: str) -> str:
    return _ROLES.get(re.sub(r"\d+", "#", spaced_name(name)), "")


@lru_cache(maxsize=64)
def columns_named(names: tuple[str, ...]) -> Columns | None:
    """The columns under these names, or None if they do not name a guess and its feedback."""
    roles = tuple(map(role_of, names))

    def having(*wanted: str) -> tuple[int, ...]:
        return tuple(at for at, role in enumerate(roles) if role in wanted)

    sides = {at: side for at in having("") if (side := _side_named(spaced_name(names[at])))}
    # Beside words for the counts, letters name something else, such as pegs.
    counts = {at: side for at, side in sides.items() if len(side) > 1} or sides
    is_black = not {"black", "placed", "correct"}.isdisjoint(counts.values())
    if len(counts) == 1 and (having("feedback") or not is_black):
        counts = {}
    if not (counts or having("feedback")):
        return None
    places = {at: int(re.sub(r"\D", "", fold(names[at]))[:9]) for at in having("peg")}
    pegs, numbers = sorted(places, key=places.__getitem__), sorted(places.values())
    if numbers[1:] and numbers not in ([*range(len(pegs))], [*range(1, len(pegs) + 1)]):
        return None
    guess = tuple(pegs) if pegs[1:] else having("guess")[-1:] or having("code")[-1:]
    if not guess and counts and min(counts):  # It is whatever stands before the counts.
        unnamed = tuple(at for at in having("") if at < min(counts))
        guess = unnamed if unnamed[2:] else (min(counts) - 1,)
    if not guess:
        return None
    return Columns(tuple(map(str.strip, names)), roles, guess, counts, having("feedback"))


def guess_of(values: Sequence[Any], given: Given) -> Code:
    """The guess in one cell, or in a cell for each peg."""
    while len(values) == 1 and isinstance(values[0], list | tuple):
        values = values[0]
    cells = [_unformatted(_text(value)) for value in values]
    if not all(cells):
        raise InputError("a cell of the guess is empty")
    return pegs_in(", ".join(cells), given.board)


def score_of(values: Sequence[Any], given: Given) -> Score:
    """Feedback that is two counts, an object of counts, a text, or a list of key pegs."""
    while len(values) == 1 and isinstance(values[0], list | tuple):
        values = values[0]
    if len(values) == 1 and isinstance(values[0], dict):
        columns = columns_named(("guess", *map(str, values[0])))
        if not columns or len(columns.counts) < len(values[0]):
            raise InputError(f"name the counts black and white, not {quote([*values[0]])}")
        return columns.score([None, *values[0].values()], given)
    if not values:
        return Score("none")
    return required_score(" ".join(map(_text, values)), given.board, given.signs)


def read_table(lines: Sequence[Line], given: Given) -> Body | None:
    """The rows under a header, even one in a comment, or None if `lines` have no header."""
    lines = [line for line in lines if not is_drawing(line.text)]
    if not (found := _find_header(lines[:_LINES_ABOVE], given)):
        return None
    at, columns, delimiter = found
    above, below = without_comments(lines[:at]), without_comments(lines[at + 1 :])
    if below[MAX_ROWS:]:
        raise too_many_rows(below[MAX_ROWS].number)
    used = [*columns.guess, *sorted([*columns.counts, *columns.feedback])]
    is_in_order = used[0] < 2 and used == [*range(used[0], len(columns.names))]
    if is_in_order and not (delimiter and below and delimiter in below[0].text):  # A mere caption.
        if used[0]:  # A dot keeps the turn apart from the pegs.
            below = [Line(n, re.sub(r"^\s*\d+(?= )", r"\g<0>.", text)) for n, text in below]
        body = read_lines(above + below, given)
        if len(sides := [*columns.counts.values()]) > 1:
            body.rows = [row._replace(score=row.score.named(sides)) for row in body.rows]
        return body
    is_unnamed = columns.guess[:2] == (0, 1) and not columns.roles[0]
    if is_unnamed and given.pegs:
        columns = columns._replace(guess=columns.guess[-given.pegs :])
    elif (
        is_unnamed
        and below
        and all(re.match(rf"\W*{n}\b", text) for n, (_, text) in enumerate(below[:3], 1))
    ):
        with at_line(below[0].number):
            raise two_lengths(len(columns.guess), len(columns.guess) - 1)
    body, others = _read_cells(columns, delimiter, below, given)
    pegs = len(body.rows[0].guess) if body.rows else None
    rest = read_lines(above + others, given._replace(pegs=given.pegs or pegs))
    if rest.rows:
        raise InputError(f"line {rest.rows[0].line}: this row is not laid out like the table")
    body.prose += rest.prose
    return body


def _find_header(lines: Sequence[Line], given: Given) -> tuple[int, Columns, str] | None:
    """The index, columns and delimiter of the header. Of two in a row, the first is a title."""
    for at, line in enumerate(lines):
        below = lines[at + 1].text if lines[at + 1 :] else ""
        if not (header := header_in(line.text)) or header_in(below):
            continue
        columns, delimiter = header
        # Names that could be the pegs and marks of a row make no header.
        if any(columns.roles[n] and not columns.names[n].isdecimal() for n in columns.guess):
            return at, columns, delimiter
        is_worded = any(side[1:] for side in columns.counts.values())
        cells = _cells(below, delimiter)
        has_code = sum(len(cells[n].strip()) for n in columns.guess if cells[n:]) > 2
        if is_worded and has_code and _has_counts(columns, cells, given):
            return at, columns, delimiter
    return None


def _read_cells(
    columns: Columns, delimiter: str, lines: Sequence[Line], given: Given
) -> tuple[Body, list[Line]]:
    """The rows of a table, and the lines that do not fill its cells."""
    body, others, games, width = Body(), [], set(), len(columns.names)
    used = [*columns.guess, *columns.counts, *columns.feedback]
    for line in lines:
        cells = _cells(line.text, delimiter)
        while len(cells) > width and not cells[-1].strip():
            cells.pop()
        if (spare := len(cells) - width) > 0 and len(columns.guess) == 1:  # These are more pegs.
            pegs = slice(columns.guess[0], columns.guess[0] + 1 + spare)
            cells[pegs] = [" ".join(cells[pegs])]
        with at_line(line.number):
            filled = sum(bool(cells[at].strip()) for at in used if at < len(cells))
            if not filled and re.fullmatch(r"[\s|]*\d+[,;|\t][\s,;|]*", line.text):
                continue  # A turn that was not played.
            is_cut = len(cells) <= max(used) or len(cells) > width
            if filled < 2 or (not delimiter and not _has_counts(columns, cells, given)):
                others.append(line)
            elif is_cut:
                raise InputError(f"the row has {len(cells)} cells but the header has {width}")
            else:
                columns.add_row(body, cells, line.number, given)
                games |= {c for at, c in enumerate(cells) if c and columns.roles[at] == "game"}
            if len(games) > 1:
                raise InputError("a second game; give one game at a time")
    return body, others


def _has_counts(columns: Columns, cells: list[str], given: Given) -> bool:
    with suppress(InputError, IndexError):
        return bool(columns.score(cells, given))
    return False


def is_foreign_header(line: str, row: str) -> bool:
    """Whether `line` has one word, known or not, above each cell of `row`."""
    found = re.fullmatch(r"[\s|]*+[^\W\d]++(?: *+([,;|\t]) *+[^\W\d]++){2,}[\s|]*+", line)
    return found is not None and line.count(found[1]) == row.count(found[1])


def header_in(line: str) -> tuple[Columns, str] | None:
    """The columns that `line` names, and their delimiter, which is empty for spaces."""
    if len(line) > _LONGEST_HEADER or _NO_HEADER.search(line):
        return None
    text = re.sub(r"^\s*#+ ?(?=\w{2})|\s# \w.*", "", line).strip(" ")
    # A caption such as `guess -> (white, black)`, in which every word must be known.
    words = re.sub(r"(?i)(?<=\w) pegs\b|[-:=>/(),→]", " ", text).split()
    caption = columns_named(tuple(words)) if len(words) < 9 else None
    delimiter = next((mark for mark in f"{_BARS}\t;," if mark in text), "")
    names = _cells(text, delimiter) if delimiter else re.split(r"\s{2,}", text)
    if names[1:] and (columns := columns_named(tuple(names))):
        return columns, delimiter
    if caption and "guess" in caption.roles and caption.roles.count("") == len(caption.counts):
        return caption, ""
    return None


def _cells(text: str, delimiter: str) -> list[str]:
    if not delimiter:
        return text.split()
    if delimiter in _BARS:
        return re.split(f"[{_BARS}]", re.sub(f"^[{_BARS}]|[{_BARS}]$", "", text.strip()))
    if '"' not in text:
        return [cell.lstrip(" ") for cell in text.split(delimiter)]
    with suppress(csv.Error):
        return next(csv.reader([text], delimiter=delimiter, skipinitialspace=True), [])
    return []


def _side_named(name: str) -> str | None:
    """The key peg that a column counts, as in `Black pegs`, `num_cows` or `W`."""
    name = re.sub(r"\b(?:n|no|num|count)\b", " ", name[:100]).strip()
    return name if name in ("a", "-") else side_of(gloss(name))


def _text(value: Any) -> str:
    """A cell as text, refused unless it is a number, a text or null."""
    if isinstance(value, bool) or not isinstance(value, str | int | float | None):
        raise InputError(f"expected a number or text, not a {type(value).__name__}")
    return "?" if value is None else str(value).strip().removesuffix(".0")


@lru_cache(maxsize=256)
def _counted(cells: tuple[tuple[str, str], ...]) -> Score:
    """The feedback in the cells of these sides."""
    score = pair(*(_count(cell, side) for side, cell in cells))
    return score.named([side for side, _ in cells]) if cells[1:] else score


def _count(cell: str, side: str) -> int | None:
    if not cell:
        raise InputError(f"no {side} count: write 0, or ? if it is not known")
    if not (count := re.fullmatch(r"(\d{1,9})(?:[.,]0+)?|\?", fold(cell))):
        raise InputError(f"{quote(cell)} is not a count; write ? if it is not known")
    return int(count[1]) if count[1] else None


def _unformatted(cell: str) -> str:
    """A guess that a spreadsheet took for a number: `1,122` or `1122.00`."""
    match = None if cell.isdecimal() else _FORMATTED.fullmatch(cell)
    return (match[1] or "") + match[2] if match else cell
