"""The methods of a study of checks: back ends, and encodings for CP-SAT, by label."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import TypeAlias

from common import Board, Deadline, History, InputError
from common.errors import quote
from common.options import Options
from common.plugins import with_own_state
from csp import Answer, check, warm_up
from csp.backends import choose_backend
from csp.backends.naming import BACKENDS, ENCODINGS, Method, is_shipped, resolved
from runs.registry import spell

Methods: TypeAlias = Method | Iterable[Method] | Mapping[str, Method]
"""One or several, as functions or as `check` names them, with labels or without."""

_TOY = History(Board(2, 2)).add((1, 2), 0, 2)


@dataclass(frozen=True, kw_only=True)
class Decider(Options):
    """The lab's methods stay as text. A user's is the function, so that it has a fingerprint."""

    backend: Method
    encoding: Method = "staged"

    def check(self, history: History, deadline: Deadline, seed: int) -> Answer:
        own = with_own_state(self)
        return check(history, **vars(own), time_limit=deadline, jobs=1, seed=seed)

    def warm_up(self) -> None:
        """Load libraries. A user's function is not called, as it may not suit so small a board."""
        if isinstance(self.backend, str):
            encoding = self.encoding if isinstance(self.encoding, str) else "unary"
            check(_TOY, backend=self.backend, encoding=encoding, jobs=1)
            if self.backend in ("auto", "cpsat") and encoding == "staged":
                warm_up()  # Or the first hard instance would pay for compiling the tabu search.


def deciders(backends: Methods, encodings: Methods) -> dict[str, Decider]:
    """`encodings` take the place of `cpsat`. What `check` would refuse is refused here."""
    varied = [
        (label, Decider(backend="cpsat", encoding=_held(each, "encoding", ENCODINGS)))
        for label, each in _labelled(encodings, "cpsat ")
    ]
    listed = list(_labelled(backends))
    if varied and "cpsat" not in (backend for _, backend in listed):
        raise InputError("encodings belong to cpsat, which is not among the backends")
    found: dict[str, Decider] = {}
    for name, backend in listed:
        plain = [(name, Decider(backend=_held(backend, "back end", BACKENDS)))]
        for label, decider in varied if varied and backend == "cpsat" else plain:
            choose_backend(_TOY, decider.backend, decider.encoding, jobs=1, seed=0)
            if found.setdefault(label, decider) != decider:
                raise InputError(f"two methods would both be called {quote(label)}; label them")
    if not found:
        raise InputError("there are no backends to compare")
    return found


def _labelled(given: Methods, prefix: str = "") -> Iterator[tuple[str, Method]]:
    if isinstance(given, Mapping):
        yield from ((str(label), each) for label, each in given.items())
        return
    for each in given if isinstance(given, Iterable) and not isinstance(given, str) else [given]:
        yield (
            prefix + (each if isinstance(each, str) else spell(each).removeprefix("__main__.")),
            each,
        )


def _held(given: Method, role: str, names: Mapping[str, str | None]) -> Method:
    function = resolved(given, role, names)
    return given if callable(function) and is_shipped(function) else function
