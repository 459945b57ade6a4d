"""Raw rows from JSON or a Python literal: a game record, a list of rows, or one row a line."""

import ast
import json
import re
import warnings
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from common.errors import InputError, quote
from common.limits import MAX_ROWS
from common.notation.columns import columns_named, scalar
from common.notation.grammar import Marks
from common.notation.lines import Body, Layout, RawRow
from common.notation.rules import Stated, has_rule_form
from common.notation.settings import Settings
from common.notation.text import Line, at_line, fold
from common.rules.scorer import Code

_BETWEEN = re.compile(r"[\s,:]*")
_ROWS = ("rows", "history", "guesses", "moves", "turns", "attempts")
_PROSE = ("rule", "rules", "note", "notes", "legend", "comment", "description", "title")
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
    raise InputError(f"line {line}: over the limit of {MAX_ROWS:,} rows")


def rows_in(documents: list[Member], settings: Settings) -> tuple[list[Member], list[Line]]:
    """The rows, and any prose beside them. What is said of the board goes into `settings`."""
    first = documents[0]
    names = tuple(map(str, first.value)) if isinstance(first.value, dict) else ()
    with at_line(first.line):
        if columns_named(names) and not any(fold(name) in _ROWS for name in names):
            return documents, []
    if len(documents) > 1:
        raise InputError(f"line {documents[1].line}: a second game; give one game at a time")
    members = first.members()
    if not isinstance(first.value, dict):
        return members, []
    pairs = list(zip(members[::2], members[1::2], strict=True))
    if names and all(name.isdecimal() for name in names):  # {"1122": [1, 0]}
        return [key._replace(value=[key.value, each.value]) for key, each in pairs], []
    fields = {fold(str(key.value)): each for key, each in pairs}
    for name, member in fields.items():
        with at_line(member.line):
            settings.note_field(name, member.value, member.line)
    prose = []
    for key, each in fields.items():
        said = each.value if isinstance(each.value, list) else [each.value]
        for text in map(str, filter(None, said) if key in _PROSE else ()):
            if key in ("rule", "rules") and has_rule_form(text):
                settings.rules.append(Stated(Line(each.line, text), text))
            else:
                prose.append(Line(each.line, text))
    rows = next((fields[name] for name in _ROWS if name in fields), first)
    if not isinstance(rows.value, list):
        raise InputError(f'line {rows.line}: a JSON history needs a list called "rows"')
    return _with_scores(rows.members(), fields), prose


def _with_scores(rows: list[Member], fields: dict[str, Member]) -> list[Member]:
    """`rows` with their feedback, where that stands in lists of its own."""
    lists = {name: each for name, each in fields.items() if isinstance(each.value, list)}
    names = tuple(name for name in lists if not re.search(r"\d", name))
    if "guesses" not in lists or "rows" in lists or not (columns := columns_named(names)):
        return rows
    scores = {names[column]: lists[names[column]] for column in columns.feedback}
    for name, each in scores.items():
        if len(each.value) != len(rows):
            raise InputError(f"line {each.line}: {quote(name)} needs an item for each guess")
    return [
        row._replace(value={"guess": row.value} | {name: scores[name].value[at] for name in scores})
        for at, row in enumerate(rows)
    ]


def read_records(rows: list[Member], layout: Layout) -> Body:
    """The raw rows. Those that are strings are lines of text, and are left as prose."""
    body = Body()
    for row, line, _ in rows:
        if not (row and isinstance(row, str | dict | list | tuple)):
            raise InputError(f"line {line}: {_A_ROW}")
    for row, line, _ in rows:
        if isinstance(row, str):
            body.prose.append(Line(line, row))
        else:
            with at_line(line):
                body.rows.append(RawRow(Line(line, ""), *_row(row, layout)))
    return body


def _row(row: dict[Any, Any] | Sequence[Any], layout: Layout) -> tuple[Code, Marks]:
    if not isinstance(row, dict):
        if len(row) > 3 and not isinstance(row[0], list | tuple):  # [1, 1, 2, 2, 1, 0]
            pegs = len(row) - 1 - layout.board.whites
            return _pegs(row[:pegs], layout), _marks(row[pegs:], layout)
        return _pegs(row[0], layout), _marks(row[1:], layout)
    if not (columns := columns_named(tuple(map(str, row)))):
        raise InputError(_A_ROW)
    values = [*row.values()]
    guess, feedback = ([values[at] for at in part] for part in (columns.guess, columns.feedback))
    code = _pegs([str(scalar(peg)) for peg in guess] if guess[1:] else guess[0], layout)
    return code, columns.counts(values) if columns.counted else _marks(feedback, layout)


def _pegs(guess: Any, layout: Layout) -> Code:
    """A list of numbers holds colour numbers, whatever the palette."""
    pegs = [*map(scalar, guess)] if isinstance(guess, list | tuple) else [str(scalar(guess))]
    numbers = tuple(peg for peg in pegs if isinstance(peg, int))
    if len(numbers) < len(pegs):
        return tuple(peg for name in pegs for peg in layout.guess(str(name)))
    if (wrong := next((n for n in numbers if not 1 <= n <= layout.board.colours), None)) is None:
        return numbers
    if layout.board.palette:
        raise InputError(
            f"in JSON a list holds colour numbers from 1 to {layout.board.colours}; "
            'to use the palette, write the guess as text, like "0123"'
        )
    raise layout.colours.unknown(str(wrong))


def _marks(values: Sequence[Any], layout: Layout) -> Marks:
    """Feedback that is two counts, an object of counts, a text, or a list of key pegs."""
    while len(values) == 1 and isinstance(values[0], list | tuple):
        values = values[0]
    if len(values) == 1 and isinstance(values[0], dict):
        columns = columns_named(("guess", *map(str, values[0])))
        if not columns or not columns.counted or columns.unknown:
            raise InputError(f"name the counts black and white, not {quote([*values[0]])}")
        return columns.counts([None, *values[0].values()])
    cells = [*map(scalar, values)]
    counts = tuple(n for n in cells if n is None or (isinstance(n, int) and n >= 0))
    if len(counts) == len(cells) <= 2:
        return Marks(counts, keys=not counts)
    return layout.feedback(" ".join("?" if cell is None else str(cell) for cell in cells))
