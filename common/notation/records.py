"""A history in JSON: a game record, a list of rows, or one row a line."""

import json
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from common.errors import InputError, quote
from common.limits import MAX_ROWS
from common.notation.codes import format_code
from common.notation.columns import Columns
from common.notation.palettes import format_palette
from common.notation.settings import Settings
from common.notation.text import Line, at_line, fold
from common.rules.board import Board

_BETWEEN = re.compile(r"[\s,:]*")
_ROWS = ("rows", "history", "guesses", "moves", "turns", "attempts")
_DECODER = json.JSONDecoder(parse_float=lambda text: _whole(float(text)))


class Member(NamedTuple):
    """A JSON value and where it starts."""

    value: Any
    line: int
    start: int


def json_in(text: str) -> str | None:
    """`text` without fences and comment lines, if it is meant as JSON. A row may start `[` too."""
    text = re.sub(r"(?m)^(?:```|//|#).*", "", text)
    if re.match(r"\s*+(?:\w++\s*+=\s*+)?(?:\[\s*+[\[({]|\{\s*+['(])", text):
        text = _from_python(text)
    if re.match(r'\s*+(\{\s*+["}]|\[\s*+\{|\[\s*+\]\s*+$)', text):
        return text
    try:
        listed = re.match(r'\s*+\[\s*+["\[]', text) and _is_list_of_rows(json.loads(text))
    except (ValueError, RecursionError):
        return None
    return text if listed else None


def read_rows(text: str, settings: Settings) -> list[Member]:
    """The rows in `text`. What it says of the board goes into `settings`."""
    documents = list(_members(text, Member(None, 1, -1)))
    first = documents[0]
    with at_line(first.line):
        is_row = isinstance(first.value, dict) and _columns(tuple(first.value)) is not None
    if is_row and not any(fold(key) in _ROWS for key in first.value):
        return documents
    if len(documents) > 1:
        raise InputError(f"line {documents[1].line}: a second game; give one game at a time")
    members = list(_members(text, first))
    if isinstance(first.value, list):
        return members
    fields = {fold(key.value): each for key, each in zip(members[::2], members[1::2], strict=True)}
    for name, member in fields.items():
        with at_line(member.line):
            _note(settings, name, member)
    if fields and all(name.isdecimal() for name in fields):  # {"1122": [1, 0]}
        pairs = zip(members[::2], members[1::2], strict=True)
        return [key._replace(value=[key.value, each.value]) for key, each in pairs]
    rows = next((fields[name] for name in _ROWS if name in fields), first)
    if not isinstance(rows.value, list):
        raise InputError(f'line {rows.line}: a JSON history needs a list called "rows"')
    return _with_scores(list(_members(text, rows)), fields)


def as_lines(rows: list[Member], board: Board) -> list[Line]:
    """`rows` as plain rows of text."""
    lines = []
    for row in rows:
        with at_line(row.line):
            lines.append(Line(row.line, _row(row.value, board)))
    return lines


def _from_python(text: str) -> str:
    """`text` as JSON, if it is a Python list or dictionary. Each value keeps its line."""
    written = re.sub(r"^(\s*+)\w++ *+=", r"\1", text).translate(str.maketrans("()'", '[]"'))
    if "(" not in text and "'" not in text:
        return text
    written = re.sub(r",(?=\s*+[\]}])", "", written).replace("None", "null")
    try:
        json.loads(written)
    except (ValueError, RecursionError):
        return text
    return written


def _with_scores(rows: list[Member], fields: dict[str, Member]) -> list[Member]:
    """`rows` with their feedback, where that stands in lists of its own."""
    lists = {name: each for name, each in fields.items() if isinstance(each.value, list)}
    names = tuple(name for name in lists if not re.search(r"\d", name))
    if "guesses" not in lists or "rows" in lists or not (columns := _columns(names)):
        return rows
    scores = {names[column]: lists[names[column]] for column in columns.feedback}
    for name, each in scores.items():
        if len(each.value) != len(rows):
            raise InputError(f"line {each.line}: {quote(name)} needs an item for each guess")
    return [
        row._replace(value={"guess": row.value} | {name: scores[name].value[at] for name in scores})
        for at, row in enumerate(rows)
    ]


def _members(text: str, container: Member) -> Iterator[Member]:
    """The items, or the keys and values, in `container`. `json.loads` would lose their lines."""
    line, start, end = container.line, max(0, container.start), container.start + 1
    for _ in range(MAX_ROWS + 1):
        previous, start = start, _BETWEEN.match(text, end).end()  # type: ignore[union-attr]
        line += text.count("\n", previous, start)
        if start == len(text) or (container.value is not None and text[start] in "]}"):
            return
        try:
            value, end = _DECODER.raw_decode(text, start)
        except json.JSONDecodeError as error:
            raise InputError(f"line {error.lineno}: not valid JSON: {error.msg}") from None
        except (ValueError, RecursionError):
            raise InputError(f"line {line}: JSON nested too deeply, or a number too long") from None
        yield Member(value, line, start)
    raise InputError(f"line {line}: over the limit of {MAX_ROWS:,} rows")


def _note(settings: Settings, name: str, member: Member) -> None:
    value, line = member.value, member.line
    name = name.replace("_", "-").replace("colors", "colours")
    if value is None:
        return
    if name == "board" and isinstance(value, dict):
        for key, inner in value.items():
            _note(settings, fold(key), member._replace(value=inner if key != "board" else None))
    elif name == "board":
        settings.note(name, _text(value), line)
    elif name == "pegs" or (name == "colours" and isinstance(value, int)):
        settings.set(name, _text(value), line)
    elif name in ("palette", "colours"):
        text = format_palette([*map(_text, value)]) if isinstance(value, list) else _text(value)
        settings.set("palette", text, line)
    elif name in ("repeats", "whites", "no-repeats", "guess-repeats", "black-only"):
        if not isinstance(value, bool):
            raise InputError(f"{name} must be true or false, not {quote(value)}")
        if value == ("-" in name):
            rule = {"repeats": "no-repeats", "whites": "black-only"}.get(name, name)
            settings.note("board", rule, line)


def _row(row: Any, board: Board) -> str:
    if isinstance(row, dict) and (columns := _columns(tuple(row))):
        values = list(row.values())
        guess = values[columns.guess[0]] if len(columns.guess) == 1 else None
        cells = [""] * len(values)
        for column in columns.guess + columns.feedback:
            value = values[column]
            cells[column] = _guess(value, board) if value is guess else _feedback(value)
        return columns.row(cells)
    if isinstance(row, list) and len(row) > 3 and not isinstance(row[0], list):
        keys = -1 - board.whites
        return f"{_guess(row[:keys], board)} : {_feedback(row[keys:])}"
    if isinstance(row, list) and row:
        return f"{_guess(row[0], board)} : {_feedback(row[1:])}"
    if isinstance(row, str):
        return _text(row)
    raise InputError('a row is written {"guess": [1, 1, 2, 2], "black": 1, "white": 0}')


def _guess(value: Any, board: Board) -> str:
    """A list of numbers holds colour numbers, whatever the palette."""
    if not isinstance(value, list):
        return _text(value)
    if board.palette and all(type(peg) is int for peg in value):
        if not all(1 <= peg <= board.colours for peg in value):
            raise InputError(
                f"in JSON a list holds colour numbers from 1 to {board.colours}; "
                'to use the palette, write the guess as text, like "0123"'
            )
        return format_code(tuple(value), board)
    return " ".join(map(_text, value))


def _feedback(value: Any, depth: int = 2) -> str:
    if isinstance(value, dict):
        return " ".join(f"{key} {_text(count)}".replace("_", " ") for key, count in value.items())
    if isinstance(value, list) and depth:
        return f"({' '.join(_feedback(each, depth - 1) for each in value)})" if value else "none"
    return _text(value)


def _text(value: Any) -> str:
    if isinstance(value, list | dict | bool):
        raise InputError(f"expected a number or text, not a {type(value).__name__}")
    return "?" if value is None else str(value)


def _whole(number: float) -> float:
    return int(number) if number.is_integer() else number


def _is_list_of_rows(value: list[Any]) -> bool:
    """`["1122", 1, 0]` and `[[1, 1, 2, 2], [1, 0]]` are single rows of text."""
    flat = (isinstance(row, list) and all(type(each) is int for each in row) for row in value)
    return all(isinstance(row, list | str) for row in value) and not (len(value) == 2 and all(flat))


_columns = lru_cache(maxsize=64)(Columns.named)
