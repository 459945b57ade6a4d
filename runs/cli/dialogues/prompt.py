"""Asking a person, at a terminal or through a pipe."""

import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from difflib import get_close_matches

from common import InputError
from common.limits import MAX_LINE_LENGTH
from runs.cli.output import say
from runs.cli.views.interactive import tell

QUIT = ("quit", "exit")


def ask(prompt: str) -> str:
    """The next line, without its comment. `quit` raises `EOFError`, as the end of input does."""
    try:
        line = _typed(prompt) if sys.stdin and sys.stdin.isatty() else _piped(prompt)
    except (EOFError, KeyboardInterrupt):
        say()
        raise
    line = re.sub(r"(^|\s)#.*", "", line.lstrip("\ufeff")).strip()
    if line.lower() in QUIT:
        raise EOFError
    return line


def confirm(question: str) -> bool:
    return ask(f"{question} [y/N] ").lower() in ("y", "yes")


@contextmanager
def forgiving(line: str = "", commands: Iterable[str] = ()) -> Iterator[None]:
    """Show the refusal of `line` and go on, so that a typo costs nothing."""
    try:
        yield
    except InputError as error:
        word = line.lower().partition(" ")[0]
        names = {form.split()[0]: form for form in (*commands, *QUIT)}
        if word not in names and (near := get_close_matches(word, names, 1, 0.7)):
            tell(f"Sorry: did you mean {names[near[0]]}?", "yellow")
        else:
            reason = re.sub(r" \((give )?--[^)]*\)", "", str(error))  # It is too late for flags.
            tell(f"Sorry: {reason}", "yellow")


def _typed(prompt: str) -> str:
    with suppress(ImportError):
        import readline  # noqa: F401  # It gives input() line editing and a history.
    try:
        return input(prompt)
    except UnicodeError:
        return "\N{REPLACEMENT CHARACTER}"


def _piped(prompt: str) -> str:
    """Each answer is echoed, so that the output reads as it would on a terminal."""
    sys.stdout.write(prompt)
    sys.stdout.flush()
    data = sys.stdin.buffer.readline(MAX_LINE_LENGTH) if sys.stdin else b""
    if not data or len(data) == MAX_LINE_LENGTH:
        raise EOFError
    line = data.decode(errors="replace").strip()
    say(line)
    return line
