"""A codebreaker written as straight-line code: `black, white = yield guess`."""

from collections.abc import Callable, Generator
from typing import TypeVar

import numpy as np

from common.deadline import Deadline
from common.errors import Contradiction, InputError
from common.game.solver import Move
from common.rules.board import Board, colour_table
from common.rules.codes import Codes
from common.rules.history import History, Row
from common.rules.scorer import Code, Feedback

T = TypeVar("T")

Inquiry = Generator[Codes, Feedback, T]
"""Yields guesses, is sent the feedback of each, and returns what it found out."""


def then_play(inquiry: Inquiry[Codes]) -> Inquiry[None]:
    """The guesses of `inquiry`, and last of all the secret that it returns."""
    yield (yield from inquiry)
    raise Contradiction  # The only code left was not the secret.


def full_feedback(row: Row, board: Board) -> Feedback | None:
    """What an inquiry may be sent for `row`; None if one of its counts is unknown."""
    if row.black is None or (row.white is None and board.whites):
        return None
    return Feedback(row.black, row.white)


class Inquirer:
    """The player of an inquiry that returns the secret.

    A guess that some row has answered in full is not played again, so an inquiry that makes no
    random choice resumes its own games. It has no use for other rows, and refuses any but the
    `opening`.
    """

    def __init__(
        self, board: Board, begin: Callable[[], Inquiry[Codes]], opening: Code | None
    ) -> None:
        self._board, self._begin, self._opening = board, begin, opening
        self._colours = np.array(colour_table(board.colours), object)
        self._restart()

    def _restart(self) -> None:
        self._rows: tuple[Row, ...] = ()
        self._answers: dict[bytes, Feedback] = {}  # Unlike a tuple, bytes keep their hash.
        self._unused: dict[bytes, int] = {}
        self._inquiry = then_play(self._begin())
        self._ask(next(self._inquiry))

    def __call__(self, history: History, deadline: Deadline) -> Move:
        if history.rows[: len(self._rows)] != self._rows:
            self._restart()
        read, self._rows = len(self._rows), history.rows
        for number, row in enumerate(history.rows[read:], read + 1):
            self._read(number, row)
        while (feedback := self._answers.get(self._key)) and feedback.black < self._board.pegs:
            deadline.check()
            self._unused.pop(self._key, None)
            try:
                self._ask(self._inquiry.send(feedback))
            except BaseException:  # A generator that has raised cannot go on.
                self._restart()
                raise
        if self._unused:
            raise InputError(
                f"halving cannot use row {min(self._unused.values())}: it needs its own guesses, "
                "with every count; take the row back, or use cpsat or ga-tuned"
            )
        return Move(self._guess)

    def _read(self, number: int, row: Row) -> None:
        key = self._key if row.guess == self._guess else np.array(row.guess, np.int16).tobytes()
        feedback, known = full_feedback(row, self._board), self._answers.get(key)
        if known:
            if row.black not in (None, known.black) or row.white not in (None, known.white):
                self._restart()
                raise Contradiction
            return
        if feedback:
            self._answers[key] = feedback
        if row.guess != self._opening and (row.black, row.white) != (None, None):
            self._unused[key] = number

    def _ask(self, guess: Codes) -> None:
        self._guess = tuple(self._colours.take(guess).tolist())
        self._key = guess.astype(np.int16).tobytes()
