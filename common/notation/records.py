"""JSON and Python literals: a game record, a list of rows, one row a line, or a chat."""

import ast
import json
import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from common.errors import InputError, quote
from common.limits import MAX_ROWS
from common.notation.body import Body, Given, RawRow, too_many_rows
from common.notation.settings import Settings
from common.notation.tables import (
    add_field,
    columns_named,
    guess_of,
    role_of,
    score_of,
    spaced_name,
)
from common.notation.text import Line, at_line, lines_of, without_bold
from common.notation.words import meanings

_BETWEEN = re.compile(r"[\s,:]*")
_ROWS = ("rows", "history", "guesses", "moves", "turns", "attempts", "rounds", "messages")
_SETTINGS = meanings("settings")
# The lab's own records have the first keys, and may have the others, which tell how they were made.
_OWN_KEYS = {"board", "repeats", "whites"}
_OWN_NOTES = {"format", "codemaker", "secret", "reason", "cold seconds", "evaluations", "scorings"}
_OWN_NOTES |= {"details", "skipped", "family", "size", "guesses", "true"}
_OWN_NOTES |= {"clock", "time limit", "revision", "steps", "at once"}
_A_ROW = 'a row is written {"guess": [1, 1, 2, 2], "black": 1, "white": 0}'
_DECODER = json.JSONDecoder()


class Member(NamedTuple):
    """A value and its line. `source` is its node in Python, or its text and start in JSON."""

    value: Any
    line: int
    source: ast.expr | tuple[str, int]

    def members(self) -> list["Member"]:
        """The items of a list, or the keys and values of an object by turns."""
        if isinstance(self.source, tuple):
            return list(_json_members(*self.source, self.line))
        node = self.source
        pairs = zip(node.keys, node.values, strict=True) if isinstance(node, ast.Dict) else None
        nodes = [each for pair in pairs for each in pair] if pairs else getattr(node, "elts", [])
        return [Member(ast.literal_eval(each), each.lineno, each) for each in nodes if each]


def documents_in(text: str) -> list[Member]:
    """The values in `text`, or none if it is no JSON or Python. A row may start with `[` too."""
    text = re.sub(r"(?m)^(?:```|//|#).*", "", text)
    found: list[Member] = []
    try:
        if re.match(r'\s*+(?:\{\s*+["}]|\[\s*+[]["{])', text):
            found = list(_json_members(text, -1, 1))
    except InputError:
        is_python = re.search(r"[(']|\bNone\b", text)
        if not (is_python and (found := _python(text))) and re.match(r'[\s\[]*+\{\s*+"', text):
            raise
    if not found and re.match(r"\s*+(?:\w++\s*+=\s*+)?(?:\[\s*+[\[({'\"]|\{)", text):
        found = _python(text)
    first = found[0].value if found else None
    if not isinstance(first, list):
        return found if isinstance(first, dict) else []
    # ["1122", 1, 0] and [[1, 1, 2, 2], [1, 0]] are single rows of text.
    flat = (isinstance(row, list | tuple) and all(type(n) is int for n in row) for row in first)
    is_row = (len(first) == 2 and all(flat)) or any(isinstance(row, int) for row in first)
    return found if dict in map(type, first) or not (is_row or len(found) > 1) else []


def _python(text: str) -> list[Member]:
    try:
        with warnings.catch_warnings(action="ignore"):  # Of odd escapes and missing commas.
            lines = ast.parse(text.lstrip(" ")).body
        nodes = [getattr(each, "value", each) for each in lines]
        names = [ast.unparse(each.targets[0]) for each in lines if isinstance(each, ast.Assign)]
        if len(names) == len(nodes) > 1 and any(name in _ROWS for name in names):
            # Variables are the fields of one record.
            record = ast.Dict([*map(ast.Constant, names)], nodes)  # type: ignore[arg-type]
            nodes = [ast.fix_missing_locations(record)]
        return [Member(ast.literal_eval(node), node.lineno, node) for node in nodes]  # type: ignore[arg-type]
    except (SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
        return []


def _json_members(text: str, opening: int, line: int) -> Iterator[Member]:
    """What follows the bracket at `opening`, or the documents for -1. `json.loads` loses lines."""
    start, end = max(0, opening), opening + 1
    for _ in range(MAX_ROWS + 1):
        previous, start = start, _BETWEEN.match(text, end).end()  # type: ignore[union-attr]
        line += text.count("\n", previous, start)
        if start == len(text) or (opening >= 0 and text[start] in "]}"):
            return
        try:
            value, end = _DECODER.raw_decode(text, start)
        except json.JSONDecodeError as error:
            raise InputError(f"line {error.lineno}: not valid JSON: {error.msg}") from None
        except (ValueError, RecursionError):
            raise InputError(f"line {line}: JSON nested too deeply, or a number too long") from None
        yield Member(value, line, (text, start))
    raise too_many_rows(line)


@dataclass
class Document:
    """A record taken apart: its rows, its lines of text, and its other keys."""

    rows: list[Member] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)
    fields: list[tuple[str, Member]] = field(default_factory=list)
    by_model: set[Line] = field(default_factory=set)  # The lines of the role "assistant".
    is_own: bool = False  # The lab wrote it, so its lists hold colour numbers from 1.

    def read(self, given: Given) -> Body:
        body = Body()
        if self.is_own:
            given = given._replace(board=replace(given.board, palette=None))
        for name, (value, line, _) in self.fields:
            role = "secret" if spaced_name(name) in ("code", "answer") else role_of(name)
            with at_line(line):
                add_field(body, name, role, value, line, given)
        for row, line, _ in self.rows:
            with at_line(line):
                self._add_row(body, row, line, given)
        return body

    def _add_row(self, body: Body, row: Any, line: int, given: Given) -> None:
        if isinstance(row, dict):
            notes = _OWN_NOTES if self.is_own else ()
            # A flag such as "correct": false only repeats the feedback.
            flags = [key for key in ("correct", "is_correct") if isinstance(row.get(key), bool)]
            row = {str(key): row[key] for key in row if key not in notes and key not in flags}
            if not (columns := columns_named(tuple(row))):
                raise InputError(_A_ROW)
            columns.add_row(body, [*row.values()], line, given)
        elif row and isinstance(row, list | tuple):
            is_flat = len(row) > 3 and not isinstance(row[0], list | tuple)  # [1, 1, 2, 2, 1, 0]
            pegs = len(row) - 1 - given.board.whites if is_flat else 1
            if not row[pegs:]:
                raise InputError(_A_ROW)
            guess, score = guess_of(row[:pegs], given), score_of(row[pegs:], given)
            body.rows.append(RawRow(guess, score, line, line))
        else:
            raise InputError(_A_ROW)


def take_apart(values: list[Member], settings: Settings) -> Document:
    """The parts of the `values` of a file. What they say of the board goes into `settings`."""
    document, first = Document(), values[0]
    names = tuple(map(str, first.value)) if isinstance(first.value, dict) else ()
    has_rows = any(spaced_name(name) in _ROWS for name in names)
    if not has_rows and (columns_named(names) or _is_message(first.value)):
        rows = values
    elif values[1:]:
        raise InputError(f"line {values[1].line}: a second game; give one game at a time")
    elif not isinstance(first.value, dict):
        rows = first.members()
    elif names and all(name.isdecimal() for name in names):  # {"1122": [1, 0]}
        rows = [each._replace(value=[name, each.value]) for name, each in _items(first)]
    else:
        document.is_own = set(names) >= _OWN_KEYS
        rows = _take_record(first, document, settings)
    for row in rows:
        if _is_message(row.value):
            _take_message(row, document)
        elif isinstance(row.value, str):
            document.lines.append(Line(row.line, row.value))
        else:
            document.rows.append(row)
    return document


def is_game(value: Any) -> bool:
    """Whether `value` is an object with a list of rows, and so no single row or message."""
    names = value if isinstance(value, dict) else {}
    return any(spaced_name(str(name)) in _ROWS and isinstance(names[name], list) for name in names)


def _items(member: Member) -> list[tuple[str, Member]]:
    members = member.members()
    return [(str(key.value), each) for key, each in zip(members[::2], members[1::2], strict=True)]


def _take_record(record: Member, document: Document, settings: Settings) -> list[Member]:
    """The rows of `record`. Its other keys go into `settings` and `document`."""
    items = _items(record)
    lists = {
        spaced_name(name): each for name, each in items if isinstance(each.value, list | tuple)
    }
    if not (key := next((name for name in _ROWS if name in lists), None)):
        raise InputError(f'line {record.line}: a JSON history needs a list called "rows"')
    rows, used = lists[key].members(), [lists[key]]
    if key == "guesses" and (columns := columns_named(tuple(lists))):  # Parallel lists.
        names = [columns.names[at] for at in (*columns.counts, *columns.feedback)]
        scores = {name: lists[name] for name in names}
        for name, each in scores.items():
            if len(each.value) != len(rows):
                raise InputError(f"line {each.line}: {quote(name)} needs an item for each guess")
        used += scores.values()
        rows = [
            row._replace(value={"guess": row.value} | {n: scores[n].value[at] for n in scores})
            for at, row in enumerate(rows)
        ]
    for name, each in items:  # The loop goes on into the objects of settings that it appends.
        setting = _SETTINGS.get(spaced_name(name))
        is_note = document.is_own and spaced_name(name) in _OWN_NOTES
        if each.value is None or is_note or any(each is other for other in used):
            continue
        if setting == "board" and isinstance(each.value, dict):
            items += _items(each)
        elif setting:
            with at_line(each.line):
                settings.note_field(setting, each.value, each.line)
        elif not (spaced_name(name) in _ROWS and isinstance(each.value, int)):
            document.fields.append((name, each))
    return rows


def _is_message(value: Any) -> bool:
    return isinstance(value, dict) and value.keys() >= {"role", "content"}


def _take_message(message: Member, document: Document) -> None:
    """Add the text of a chat message, which may come in parts, to the lines."""
    for name, each in _items(message):
        if name == "content":
            for part in each.value if isinstance(each.value, list) else [each.value or ""]:
                text = part.get("text", part) if isinstance(part, dict) else part
                lines = [Line(each.line, without_bold(line.text)) for line in lines_of(str(text))]
                document.lines += lines
                document.by_model.update(lines if message.value["role"] == "assistant" else ())
        elif name != "role":
            document.fields.append((name, each))
