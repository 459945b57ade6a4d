"""How a command ends: its exit code, and Ctrl-C."""

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import IntEnum

_SIGNALS = signal.SIGINT, signal.SIGTERM


class Exit(IntEnum):
    DONE = 0
    UNSATISFIABLE = 1
    BAD_INPUT = 2
    OUT_OF_TIME = 3
    INTERNAL = 4
    INTERRUPTED = 130
    CLOSED_PIPE = 141


@contextmanager
def one_interrupt() -> Iterator[Callable[[], None]]:
    """The first Ctrl-C or SIGTERM raises `KeyboardInterrupt`, and later ones are ignored.

    That leaves time to save the best result so far. After the function that this yields is called,
    the first is ignored too.
    """

    def hold() -> None:
        for number in _SIGNALS:
            signal.signal(number, signal.SIG_IGN)

    def interrupt(*_: object) -> None:
        hold()
        raise KeyboardInterrupt

    before = {number: signal.signal(number, interrupt) for number in _SIGNALS}
    try:
        yield hold
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
