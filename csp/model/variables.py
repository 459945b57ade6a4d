"""The model's variables. The code determines all the others, so each code is one solution."""

from collections.abc import Iterator, Sequence
from copy import copy
from typing import Any, Self

import numpy as np

from common import Code
from csp.model.domains import Cells, Counts

Variable = int
"""A variable's number, from 0. It takes the whole numbers from 0 to its `Variables.highest`."""

Values = Sequence[int]
"""A solution: each variable's value, by its number."""

_CLOSED = -1


class Variables:
    """Three families of variables, of which a model may lack some.

    `has(code)`       Booleans "peg p has colour c", one for each open cell. They come first.
    `at_least[c][j]`  Booleans "more than j pegs have colour c": the count of c in unary.
    `count[c]`        Integers "this many pegs have colour c".
    """

    def __init__(self, cells: Cells) -> None:
        self.cells = cells
        self._has = np.where(cells, cells.cumsum().reshape(cells.shape) - 1, _CLOSED)
        self.at_least: dict[int, list[Variable]] = {}
        self.count: dict[int, Variable] = {}
        self.highest = [1] * int(cells.sum())
        self._later_names: list[str] = []

    def new(self, name: str, highest: int = 1) -> Variable:
        self._later_names.append(name)
        self.highest.append(highest)
        return len(self.highest) - 1

    def add_count(self, colour: int, highest: int, steps: int) -> None:
        if steps:
            names = (f"at_least{n}_of_colour{colour}" for n in range(1, steps + 1))
            self.at_least[colour] = list(map(self.new, names))
        self.count[colour] = self.new(f"count_of_colour{colour}", highest)

    def copy(self) -> Self:
        twin = copy(self)
        twin.highest, twin._later_names = self.highest.copy(), self._later_names.copy()
        return twin

    def names(self) -> Iterator[str]:
        for peg, colour in np.argwhere(self.cells) + 1:
            yield f"peg{peg}_colour{colour}"
        yield from self._later_names

    def has(self, code: Code) -> list[Variable]:
        """For each peg, "it has its colour in `code`". Closed cells are left out."""
        return self.among((np.arange(len(code)), np.subtract(code, 1)))

    def on_peg(self, peg: int) -> list[Variable]:
        return self.among(np.s_[peg - 1])

    def of_colour(self, colour: int) -> list[Variable]:
        return self.among(np.s_[:, colour - 1])

    def among(self, cells: Any) -> list[Variable]:
        """The Booleans of the open cells that a NumPy index picks."""
        picked = self._has[cells]
        return list(picked[picked != _CLOSED].tolist())

    def code(self, values: Values) -> Code:
        pegs, colours = np.nonzero(self.cells)
        return tuple((colours[np.flatnonzero(values[: len(pegs)])] + 1).tolist())

    def counts(self, values: Values) -> Counts:
        return np.array([values[count] for count in self.count.values()])
