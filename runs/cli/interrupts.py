"""Ctrl-C for work whose best result so far must still be saved."""

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_SIGNALS = signal.SIGINT, signal.SIGTERM


@contextmanager
def one_interrupt() -> Iterator[Callable[[], None]]:
    """The first Ctrl-C or SIGTERM raises `KeyboardInterrupt`, and later ones are ignored.

    It yields a function after which the first is ignored too.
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
