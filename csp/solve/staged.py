"""Finding codes by stages: the colour counts, then their order, with the full model behind.

No one method suits every history, so they take turns, with a budget that doubles each round.
Budgets are in CP-SAT's deterministic seconds, so the codes found follow from the seed.
"""

import math
import sys
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np

from common import Code, Contradiction, History
from common.rules.codes import random_codes, to_code
from csp.model.cpsat import Model, Pegs, encode
from csp.model.domains import Counts, open_cells
from csp.solve.engine import Engine
from csp.solve.stages import WITH_LP, WITHOUT_LP, CountsModel, order_model

_FIRST_BUDGET = 0.03
_CELLS_A_SECOND = 40_000  # A model waits until the budget is worth the cost of building it.
_WORK_A_SECOND = 2 * 10**9  # Of tabu search, for each deterministic second of CP-SAT.
_COUNTS_A_ROUND = 4
_SECONDS_TO_COMPILE = 3


class Search:
    """The search for codes that fit one history.

    With `tabu`, local search joins in once CP-SAT's first round has failed.
    """

    def __init__(self, history: History, engine: Engine, *, tabu: bool = True) -> None:
        self._history, self._engine, self._tabu = history, engine, tabu
        self._cells, board = open_cells(history), history.board
        permutation = not board.repeats and board.pegs == board.colours
        self._staged = permutation or any(None not in row for row in history.rows)
        self._known: Sequence[Code] = ()
        self._counts: Counts | None = None  # The latest that suit the rows and are not refuted.
        self._forced = False  # Whether it is proved that no others do.

    def find(self, known: Sequence[Code] = (), patience: float = math.inf) -> Code | None:
        """A random code that fits and is not `known`, or None if it is proved that none does.

        With `patience`, None also means that rounds up to that budget found none. A later call
        must know at least the same codes.
        """
        self._known, budget = known, _FIRST_BUDGET
        try:
            while budget <= patience:
                self._engine.deadline.check()
                if code := self._round(budget):
                    return code
                budget *= 2
        except Contradiction:
            pass
        return None

    def _round(self, budget: float) -> Code | None:
        if not self._staged:
            # Presolving would fix the pegs that the rows leave free, and always in the same way.
            lean = WITHOUT_LP if budget == _FIRST_BUDGET else WITH_LP
            return self._order_by_tabu(None, budget / 4) or self._at_once(budget, **lean)
        return self._by_stages(budget) or (None if self._forced else self._at_once(budget / 3))

    def _by_stages(self, budget: float) -> Code | None:
        for _ in range(_COUNTS_A_ROUND):
            self._renew_counts(budget)
            if (counts := self._counts) is None:
                return None
            try:
                return (
                    self._order_by_tabu(counts, budget)
                    or self._order(counts, budget / 2, **WITHOUT_LP)
                    or (self._order(counts, budget / 3) if self._forced else None)
                )
            except Contradiction:
                if self._forced:
                    raise
                self._counts_model.exclude(counts)
                self._counts = None
        return None

    def _renew_counts(self, budget: float) -> None:
        """Take other counts if they come cheaply, since the last may have no order."""
        if self._forced:
            return
        last = self._counts
        budget = budget if last is None else budget / 4
        counts = self._counts_by_tabu(budget)
        if counts is None or not self._counts_model.allows(counts, but=last):
            try:
                counts = self._counts_model.attempt(max(budget, _FIRST_BUDGET), but=last)
            except Contradiction:
                if last is None:
                    raise
                counts, self._forced = None, True
        self._counts = last if counts is None else counts

    def _counts_by_tabu(self, budget: float) -> Counts | None:
        if not self._tabu_joins(budget):
            return None
        from csp.solve.tabu import search_counts

        work, engine = int(budget * _WORK_A_SECOND / 2), self._engine
        return search_counts(self._history, work, engine.rng, engine.deadline)

    def _order_by_tabu(self, counts: Counts | None, budget: float) -> Code | None:
        if not self._tabu_joins(budget):
            return None
        from csp.solve.tabu import search_order

        history, engine, work = self._history, self._engine, int(budget * _WORK_A_SECOND)
        code = search_order(history, self._cells, counts, work, engine.rng, engine.deadline)
        return code if code and code not in self._known and history.fits(code) else None

    def _tabu_joins(self, budget: float) -> bool:
        # A first compilation cannot be cut short, so it must not start near the deadline.
        ready = (
            "csp.solve.tabu" in sys.modules or self._engine.deadline.remaining > _SECONDS_TO_COMPILE
        )
        return self._tabu and budget > _FIRST_BUDGET and ready

    def _order(self, counts: Counts, budget: float, **parameters: Any) -> Code | None:
        if self._cells[:, counts > 0].sum() > budget * _CELLS_A_SECOND * 4:
            return None
        model = order_model(self._history, self._cells, counts, self._engine)
        for code in self._known:
            if len(model.matches(code)) == len(code):
                model.exclude(code)
        shuffled = self._engine.rng.permutation(np.repeat(np.arange(len(counts)) + 1, counts))
        return self._attempt(model, to_code(shuffled), budget, **parameters)

    def _at_once(self, budget: float, **parameters: Any) -> Code | None:
        if self._cells.sum() > budget * _CELLS_A_SECOND:
            return None
        for code in self._known:
            self._full_model.exclude(code)
        near = to_code(random_codes(self._history.board, 1, self._engine.rng)[0])
        return self._attempt(self._full_model, near, budget, **parameters)

    def _attempt(self, model: Pegs, near: Code, budget: float, **parameters: Any) -> Code | None:
        model.cp.clear_hints()
        cells = model.matches(near)
        for index in self._engine.rng.permutation(len(cells)).tolist():
            model.cp.add_hint(cells[index], True)
        values = self._engine.attempt(model.cp, budget, **parameters)
        return None if values is None else model.code(values)

    @cached_property
    def _counts_model(self) -> CountsModel:
        return CountsModel(self._history, self._cells, self._engine)

    @cached_property
    def _full_model(self) -> Model:
        return encode(self._history, "unary", self._engine.deadline, self._cells)
