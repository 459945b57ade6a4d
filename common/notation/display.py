"""Tables for a notebook, in HTML. Every value is written as text, never as markup."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from html import escape
from typing import TypeVar

from common.notation.codes import format_code
from common.rules.board import Board
from common.rules.history import History
from common.rules.scorer import Code

T = TypeVar("T")

_MOST_ROWS = 60
_MOST_PEGS = 40
# Without these classes, Jupyter would set whatever stands between two $ as mathematics.
_TABLE = '<table class="tex2jax_ignore mathjax_ignore">'


def html_table(
    caption: str, headings: Sequence[str], items: Sequence[T], row: Callable[[T], Iterable[object]]
) -> str:
    """A `row` for each of `items`, or for those at both ends if they are many."""
    if len(items) <= _MOST_ROWS:
        rows = list(map(row, items))
    else:
        half, caption = _MOST_ROWS // 2, f"{caption} ({_MOST_ROWS} of {len(items):,} rows)"
        rows = [*map(row, items[:half]), "…" * len(headings), *map(row, items[-half:])]
    head = f"<thead>{_cells('th', headings)}</thead>" if any(headings) else ""
    body = "".join(_cells("td", values) for values in rows)
    return f"{_TABLE}<caption>{escape(caption)}</caption>{head}<tbody>{body}</tbody></table>"


def facts_html(caption: str, facts: Mapping[str, object]) -> str:
    """A row for each of `facts` that is not None."""
    known = [fact for fact in facts.items() if fact[1] is not None]
    return html_table(caption, ["", ""], known, tuple)


def history_html(history: History, caption: str, **more: Sequence[object]) -> str:
    """The rows of `history`. Each keyword is one more column, with a value for each row."""
    keys = ["Black", "White"] if history.board.whites else ["Black"]

    def row(at: int) -> list[object]:
        guess, *counts = history.rows[at]
        known = ["?" if count is None else count for count in counts[: len(keys)]]
        return [at + 1, short_code(guess, history.board), *known, *(v[at] for v in more.values())]

    return html_table(caption, ["Row", "Guess", *keys, *more], range(len(history)), row)


def short_code(code: Code, board: Board) -> str:
    """`code` in the board's palette, without its middle if it is very long."""
    if len(code) <= _MOST_PEGS:
        return format_code(code, board)
    half = _MOST_PEGS // 2
    return f"{format_code(code[:half], board)} … {format_code(code[-half:], board)}"


def _cells(tag: str, values: Iterable[object]) -> str:
    texts = ("" if value is None else escape(str(value)) for value in values)
    return f"<tr>{''.join(f'<{tag}>{text}</{tag}>' for text in texts)}</tr>"
