"""A back end made of one function, `decide(history, deadline)`, and the scoring of its codes."""

from collections.abc import Generator, Iterator
from itertools import product
from typing import Any

import numpy as np

from common import Board, Code, Deadline, History, InputError
from common.deadline import enforced
from common.errors import quote
from common.plugins import Function, Plugin, PluginError
from common.rules.codes import Codes, to_array
from csp.backends.base import Backend


class WrongAnswer(PluginError):
    """A method gave a `code` that does not fit, or one that refutes its own earlier claim."""

    def __init__(self, message: str, code: Code) -> None:
        super().__init__(message)
        self.code = code

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (str(self), self.code)


class Scrutiny:
    """What one method answers, held against the scorer and against its own first refutation."""

    def __init__(self) -> None:
        self._denied: History | None = None

    def note_refutation(self, history: History) -> None:
        if self._denied is None:
            self._denied = history

    def scored(self, given: Any, history: History, method: Plugin) -> Code:
        if isinstance(given, str | bytes | dict | set) or not np.iterable(given):
            raise method.fault(f"returned {quote(given)}, which is neither a code nor None")
        try:
            code = history.board.as_guess(given)
        except InputError as error:
            raise method.fault(f"gave {quote(given)}, which is no code: {error}") from None
        if misfit := why_not_fitting(code, history):
            raise WrongAnswer(str(method.fault(f"gave {quote(code)}, which {misfit}")), code)
        if self._denied is not None and self._denied.fits(code):
            cause = f"claimed that no code fits, and later gave {quote(code)}, which does"
            raise WrongAnswer(str(method.fault(cause)), code)
        return code


def why_not_fitting(code: Code, history: History) -> str | None:
    """A row is named by its guess, since a count or an explanation asks about other rows."""
    if history.fits(code):
        return None
    for guess, *given in (history.rows[number - 1] for number in history.wrong_rows(code)):
        true = history.board.score(code, guess)
        return f"scores {tuple(true)} against the guess {quote(guess)}, not {tuple(given)}"
    broken = history.broken_rules(code)
    return f"breaks the rule {quote(broken[0].text)}" if broken else "repeats a colour"


class OwnBackend(Backend):
    """Every question becomes calls of `decide`, on histories with fewer rows or with more."""

    def __init__(self, decide: Function, rng: np.random.Generator) -> None:
        self._decide, self._scrutiny = Plugin("back end", decide, 2, {"rng": rng}), Scrutiny()
        self.name = self.claimant = self._decide.name

    def batches(self, history: History, deadline: Deadline) -> Generator[Codes]:
        """The other codes are those that give a found one, as a guess, any feedback but a win."""
        stack: list[Iterator[History]] = [iter([history])]
        while stack:
            deadline.check()
            if (part := next(stack[-1], None)) is None:
                stack.pop()
            elif (given := self._ask(part, deadline)) is None:
                self._scrutiny.note_refutation(part)
            else:
                code = self._scrutiny.scored(given, part, self._decide)
                yield to_array([code], history.board)
                stack.append(_without(code, part))

    def _ask(self, history: History, deadline: Deadline) -> Any:
        with enforced(deadline):
            given = self._decide(history, deadline)
        if given is None:
            deadline.check()  # A function that gives up when time is out has proved nothing.
        return given


def _without(code: Code, history: History) -> Iterator[History]:
    """Rows and not rules part the rest, so that a function which knows only rows can count."""
    return (history.add(code, *feedback) for feedback in _losses(history.board))


def _losses(board: Board) -> Iterator[tuple[int, int | None]]:
    """The nearest first, since a second code most often differs little from the first."""
    for black, white in product(reversed(range(board.pegs)), range(board.pegs + 1)):
        if not board.whites and not white:
            yield black, None
        elif board.whites and black + white <= board.pegs and (black, white) != (board.pegs - 1, 1):
            yield black, white
