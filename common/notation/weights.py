"""Files that give codes their weights."""

import csv
import re
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from common.errors import InputError, quote
from common.rules.scorer import Code

_TITLES = 6  # Lines in which headings are looked for. Titles may stand above them.
_GAP = r"[\s,;:=|]"
_ROW_START = re.compile(rf"[\s|\"']*[\d*][\d-]*({_GAP}|[\"']|$)")
_CODE_HEADING = re.compile(r"\W*(code|secret)", re.IGNORECASE)
_WEIGHT_HEADING = re.compile(r"\W*(weight|prob|prior|count|freq)", re.IGNORECASE)
_DECORATION = re.compile(r"[-:|,;\s]*|\s*(```|~~~).*")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")


class Entry(NamedTuple):
    """A code as it was given, since only a board can read it, and where it stood."""

    code: str | Code
    weight: float
    place: str


class _Columns(NamedTuple):
    delimiter: str
    code: int
    weight: int
    width: int


def weight_entries(text: str, name: str) -> Iterator[Entry]:
    """A code and then its weight on each line, or else where headings name their columns."""
    rows = list(_rows(text, name))
    if not rows:
        raise InputError(f"{name}: no line has a code and then its weight")
    commas = [weight for _, weight, _ in rows if "," in weight]
    decimal_commas = not all(map(_THOUSANDS.fullmatch, commas))
    for code, weight, place in rows:
        if commas and _THOUSANDS.fullmatch(weight) and not (decimal_commas and "," in weight):
            whole, part = re.split("[.,]", weight)
            raise InputError(
                f"{place}: {weight} could be in thousands; write {whole}{part} or {weight}0"
            )
        yield Entry(code, _number(weight) or 0.0, place)


def _rows(text: str, name: str) -> Iterator[tuple[str, str, str]]:
    lines = [line.partition("#")[0] for line in text.splitlines()]
    top = next((index for index, line in enumerate(lines[:_TITLES]) if _headings(line)), 0)
    columns, started = None, False
    for number, row in enumerate(lines, 1):
        place, like_a_row = f"{name}, line {number}", _ROW_START.match(row)
        if _DECORATION.fullmatch(row) or (number <= top and not like_a_row):
            continue
        if headings := _headings(row):
            columns = headings
            continue
        code, weight = _by_columns(row, columns) if columns else _by_order(row)
        if code and _number(weight) is not None:
            started = True
            yield code, weight, place
        elif started or columns or like_a_row:  # Else it is a title.
            raise InputError(f"{place}: expected a code and then its weight, not {quote(row)}")


def _headings(row: str) -> _Columns | None:
    for delimiter in "\t;|,":
        cells = row.split(delimiter)
        codes, weights = (
            [index for index, cell in enumerate(cells) if heading.match(cell)]
            for heading in (_CODE_HEADING, _WEIGHT_HEADING)
        )
        if len(codes) == len(weights) == 1:
            return _Columns(delimiter, codes[0], weights[0], len(cells))
    return None


def _by_columns(row: str, columns: _Columns) -> tuple[str, str]:
    try:
        cells = next(csv.reader([row], delimiter=columns.delimiter, skipinitialspace=True))
        if "".join(cells[columns.width :]).strip():  # A stray comma may have split a cell.
            return "", ""
        return cells[columns.code].strip(" '\t"), cells[columns.weight].strip()
    except (IndexError, csv.Error):
        return "", ""


def _by_order(row: str) -> tuple[str, str]:
    row = re.sub(r"\s+%", "%", re.sub("[\"']", "", row)).strip().strip(",;| \t")
    if decimal_comma := re.fullmatch(r"(.*)[;\t:=]\s*(\d+,\d+%?)", row):
        words, weight = re.split(f"{_GAP}+", decimal_comma[1]), decimal_comma[2]
    else:
        *words, weight = re.split(f"{_GAP}+", row)
    return " ".join(words).strip(), weight


def _number(word: str) -> float | None:
    """The value of `2`, `0.25`, `0,25`, `1e-3`, `1/4` or `25%`."""
    word = word.replace(",", ".")
    try:
        if word.endswith("%"):
            return float(word[:-1]) / 100
        return float(Fraction(word)) if "/" in word else float(word)
    except (ValueError, ArithmeticError):
        return None
