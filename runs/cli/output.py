"""What every command prints with. Answers go to standard output, all else to standard error."""

import json
import os
import sys
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext
from datetime import timedelta

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from common import Board, Code, History
from common.notation import format_code

# Without markup, emoji codes or highlighting, a user's text prints as it was written.
out = Console(markup=False, emoji=False, highlight=False)
err = Console(markup=False, emoji=False, highlight=False, stderr=True)
if not out.is_terminal and "COLUMNS" not in os.environ:
    out.width = 160  # In a file or a pipe, a long label should stay on one line.

_MOST_PEGS_SHOWN = 25_000
_END_ROWS = 3
_LONGEST_SILENCE = 300
_PEG_STYLES = ["red", "green", "blue", "yellow", "magenta", "cyan", "dark_orange", "grey62"]
_NAMED_STYLES = {name: name for name in ("red", "green", "blue", "yellow", "cyan", "magenta")}
_NAMED_STYLES |= {"white": "default", "black": "grey50", "orange": "dark_orange", "_": "default"}
_NAMED_STYLES |= {"purple": "magenta", "pink": "hot_pink", "brown": "orange4", "grey": "grey62"}
_INITIALS = {name[0]: _NAMED_STYLES[name] for name in reversed(_NAMED_STYLES)} | {"k": "grey50"}


def say(*parts: str | Text, style: str | None = None) -> None:
    """Print a line of the answer, unwrapped so that it can be copied or searched."""
    out.print(*parts, style=style, sep="", soft_wrap=True)


def print_json(answer: Mapping[str, object]) -> None:
    sys.stdout.write(json.dumps(answer, allow_nan=False) + "\n")


def print_file(text: str) -> None:
    """Print what is meant for a file or another program: in UTF-8, whatever the locale."""
    if hasattr(sys.stdout, "reconfigure"):
        sys.stdout.reconfigure(encoding="utf-8")
    sys.stdout.write(text)


def table(*columns: str) -> Table:
    """An empty table in the house style. A column whose name starts with > aligns right."""
    made = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for name in columns:
        right = name.startswith(">")
        made.add_column(name.lstrip(">"), justify="right" if right else "left", overflow="fold")
    return made


def pegs(code: Code, board: Board) -> Text:
    """A code in colour. Each peg is written by name, so it reads without colour too."""
    names = [format_code((colour,), board) for colour in code]
    gap = "" if format_code(code, board) == "".join(names) else " "
    # A letter stands for a colour only where all of them do, so not in a-h.
    known = _INITIALS if {name.lower() for name in board.palette or ()} <= {*_INITIALS} else {}
    styles = (
        (known or _NAMED_STYLES).get(name.lower(), _PEG_STYLES[(colour - 1) % len(_PEG_STYLES)])
        for name, colour in zip(names, code, strict=True)
    )
    return Text(gap).join(map(Text, names, (f"bold {style}" for style in styles)))


def rows_table(history: History) -> Table:
    """A history as it was understood. Of a very long one, only the two ends."""
    whites = history.board.whites
    made = table(">Row", "Guess", *([">Black", ">White"] if whites else [">Black"]))
    rows = len(history)
    cut = rows * history.board.pegs > _MOST_PEGS_SHOWN
    left_out = range(_END_ROWS + 1, rows - _END_ROWS + 1) if cut else range(0)
    for number, row in enumerate(history.rows, 1):
        if number in left_out:
            if number == left_out[0]:
                made.add_row("...", f"Rows {number:,} to {left_out[-1]:,} are not shown.")
            continue
        counts = ["?" if count is None else str(count) for count in row[1 : 2 + whites]]
        made.add_row(str(number), pegs(row.guess, history.board), *counts)
    return made


def busy(what: str) -> AbstractContextManager[object]:
    """A spinner on a terminal's standard error."""
    return err.status(what) if err.is_terminal else nullcontext()


def progress_log(what: str, pause: float = 10) -> Callable[[int, int], None]:
    """Writes a line `pause` seconds after the first call, and then less and less often."""
    started, due = time.monotonic(), None

    def note(done: int, total: int) -> None:
        nonlocal due, pause
        now = time.monotonic()
        if due is None:
            due = now + pause
        elif now >= due and done < total:
            spent = timedelta(seconds=round(now - started))
            err.print(f"{what}: {done:,} of {total:,} after {spent}", soft_wrap=True)
            pause = min(2 * pause, _LONGEST_SILENCE)
            due = now + pause

    return note


@contextmanager
def progress(what: str) -> Iterator[Callable[[int, int], None]]:
    """A bar on standard error, or lines in a pipe. Call the result with the work done and total."""
    if not err.is_terminal:
        yield progress_log(what)
        return
    from rich.progress import MofNCompleteColumn, Progress

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=err, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(what, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
