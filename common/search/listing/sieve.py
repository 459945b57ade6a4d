"""What fits a history, kept from move to move so that a long game reads each row once."""

from collections.abc import Callable
from copy import copy

import numpy as np
from numpy.typing import NDArray

from common.deadline import Deadline
from common.errors import Contradiction
from common.rules.codes import Codes, fits_row, rule_errors
from common.rules.history import History, Row


class Sieve:
    """The `codes` that `fit` every row. When a history extends the last, only new rows are read."""

    def __init__(
        self, codes: Codes, fit: Callable[[Codes, Row], NDArray[np.bool_]] = fits_row
    ) -> None:
        self.codes, self._fit = codes, fit
        self._rows: tuple[Row, ...] = ()
        self._left = np.arange(len(codes), dtype=np.int32)

    def __deepcopy__(self, memo: object) -> "Sieve":
        return copy(self)  # Its arrays may be large, and never change in place.

    def left_by(self, history: History, deadline: Deadline) -> NDArray[np.int32]:
        """The places in `codes` of those that are left, in order."""
        read, left = len(self._rows), self._left
        if history.rows[:read] != self._rows:
            read, left = 0, np.arange(len(self.codes), dtype=np.int32)
        for row in history.rows[read:]:
            deadline.check()
            left = left[self._fit(self.codes.take(left, axis=0), row)]
        self._rows, self._left = history.rows, left
        if history.rules and self._fit is fits_row:  # Multisets are held to them once arranged.
            left = left[rule_errors(self.codes.take(left, axis=0), history) == 0]
        if not len(left):
            raise Contradiction
        return left
