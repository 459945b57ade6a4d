"""The ways in which a request ends without its answer. Each has its own exit code."""

from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from numbers import Integral


class InputError(ValueError):
    """The request is malformed or past a stated limit. The message names the cause."""


class Contradiction(Exception):
    """It is proved that nothing meets the request, as when no code fits a history."""

    def __init__(self, message: str = "no code fits these rows") -> None:
        super().__init__(message)


class OutOfTime(Exception):
    """The deadline, or a search's budget, ran out before the answer was found.

    A player may set `evaluations` and `details`, as of a move, so that a lost turn is counted too.
    """

    evaluations: int = 0
    details: Mapping[str, object] | None = None

    def __init__(self, message: str = "the time limit ran out") -> None:
        super().__init__(message)


def unknown(kind: str, name: str, known: Iterable[str]) -> InputError:
    """The error for a misspelt name, offering the near ones."""
    names = list(known)
    if near := get_close_matches(name.lower(), names):
        return InputError(f"unknown {kind} {quote(name)}; did you mean {' or '.join(near)}?")
    return InputError(f"unknown {kind} {quote(name)}; choose from: {', '.join(names) or 'none'}")


def quote(value: object, width: int = 60) -> str:
    """A user's value as a message shows it: quoted, and cut short if long."""
    text = str(value) if isinstance(value, Integral) else repr(value)  # Not `np.int64(0)`.
    return text if len(text) <= width else text[: width - 3] + "..."


def require_count(name: str, value: int, most: int, least: int = 1) -> None:
    """Refuse anything but a whole number from `least` to `most`."""
    if isinstance(value, bool) or not hasattr(value, "__index__") or not least <= value <= most:
        raise InputError(
            f"{name} must be a whole number from {least:,} to {most:,}, not {quote(value)}"
        )
