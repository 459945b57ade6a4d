"""A history as a CP-SAT model. Importing this module loads OR-Tools.

The code determines every other variable, so each code is exactly one solution.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from ortools.sat.python.cp_model import CpModel, IntVar, LinearExpr

from common import Code, Deadline, History, Row
from csp.model.domains import Cells, Encoding, require_modelled

Values = Sequence[int]
"""A solution: each variable's value, by its index."""


class UnaryCounts:
    """How often each colour occurs, as Booleans "at least j of c" that all rows share."""

    def __init__(self, cp: CpModel, history: History, deadline: Deadline) -> None:
        board = history.board
        most = board.pegs if board.repeats else 1
        guessed: Counter[int] = Counter()
        for row in history.rows:
            deadline.check()
            guessed |= Counter(row.guess)
        self.at_least: dict[int, list[IntVar]] = {}
        self.count: dict[int, IntVar] = {}
        for colour in range(1, board.colours + 1):
            deadline.check()
            steps = [cp.new_bool_var("") for _ in range(min(most, max(1, guessed[colour])))]
            for lower, higher in pairwise(steps):
                cp.add_implication(higher, lower)
            # No row can tell apart the counts above the top step.
            count, stepped = cp.new_int_var(0, most, ""), LinearExpr.sum(steps)
            cp.add(count >= stepped)
            cp.add(count <= stepped + (most - len(steps)) * steps[-1])
            self.at_least[colour], self.count[colour] = steps, count
        cp.add(LinearExpr.sum(list(self.count.values())) == board.pegs)

    def shared(self, guess: Code) -> LinearExpr:
        """Black plus white: the j-th peg of colour c scores if there are at least j of c."""
        used = Counter(guess).items()
        return LinearExpr.sum([step for colour, n in used for step in self.at_least[colour][:n]])


class TextbookCounts:
    """The baseline: an integer `min` for each row and colour."""

    def __init__(self, cp: CpModel, history: History, deadline: Deadline) -> None:
        board, self.cp = history.board, cp
        most = board.pegs if board.repeats else 1
        self.count = {colour: cp.new_int_var(0, most, "") for colour in range(1, board.colours + 1)}

    def shared(self, guess: Code) -> LinearExpr:
        terms = []
        for colour, used in Counter(guess).items():
            terms.append(self.cp.new_int_var(0, used, ""))
            self.cp.add_min_equality(terms[-1], [self.count[colour], used])
        return LinearExpr.sum(terms)


class Pegs:
    """A colour for each peg: `at[peg][colour]` is a Boolean, for each open cell."""

    def __init__(self, cells: Cells, deadline: Deadline) -> None:
        self.cp = CpModel()
        self.at: list[dict[int, IntVar]] = []
        self._holders: defaultdict[int, list[IntVar]] = defaultdict(list)
        for is_open in cells:
            deadline.check()
            peg = {c + 1: self.cp.new_bool_var("") for c in np.flatnonzero(is_open).tolist()}
            self.cp.add_exactly_one(peg.values())
            self.at.append(peg)
            for colour, cell in peg.items():
                self._holders[colour].append(cell)

    def count(self, colour: int) -> LinearExpr:
        return LinearExpr.sum(self._holders[colour])

    def matches(self, guess: Code) -> list[IntVar]:
        pegs = zip(self.at, guess, strict=True)
        return [peg[colour] for peg, colour in pegs if colour in peg]

    def black(self, guess: Code) -> LinearExpr:
        return LinearExpr.sum(self.matches(guess))

    def exclude(self, code: Code) -> None:
        self.cp.add_bool_or([~cell for cell in self.matches(code)])

    def code(self, values: Values) -> Code:
        return tuple(next(c for c, cell in peg.items() if values[cell.index]) for peg in self.at)


class Model(Pegs):
    """The codes of a board, ready for the rows of `history` but requiring none of them yet."""

    def __init__(
        self, history: History, encoding: Encoding, deadline: Deadline, cells: Cells | None = None
    ) -> None:
        board = history.board
        require_modelled(board)
        every_cell = np.ones((board.pegs, board.colours), dtype=np.bool_)
        super().__init__(every_cell if cells is None else cells, deadline)
        kind = TextbookCounts if encoding == "textbook" else UnaryCounts
        self.counts: TextbookCounts | UnaryCounts
        if not board.repeats or any(row.white is not None for row in history.rows):
            self.counts = kind(self.cp, history, deadline)
            for colour, count in self.counts.count.items():
                deadline.check()
                self.cp.add(count == self.count(colour))

    def equations(self, row: Row) -> list[tuple[LinearExpr, int]]:
        """The sums, with their values, that hold exactly when the code fits `row`."""
        black = self.black(row.guess)
        if row.white is None:
            return [] if row.black is None else [(black, row.black)]
        shared = self.counts.shared(row.guess)
        if row.black is None:
            return [(shared - black, row.white)]
        return [(black, row.black), (shared, row.black + row.white)]


def encode(
    history: History,
    encoding: Encoding = "unary",
    deadline: Deadline | None = None,
    cells: Cells | None = None,
) -> Model:
    """The model whose solutions are the codes that fit `history`, using only `cells` if given."""
    deadline = deadline or Deadline()
    model = Model(history, encoding, deadline, cells)
    for row in history.rows:
        deadline.check()
        for total, value in model.equations(row):
            model.cp.add(total == value)
    return model
