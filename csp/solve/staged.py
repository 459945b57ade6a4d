"""Finding codes by stages: the colour counts, then their order, with the whole model behind.

Black plus white depends only on the counts, and given those, black depends only on the order. Two
small searches are much easier than one large one. `schedule.py` has the steps of a round.
"""

import math
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from common import Code, History
from common.rules.codes import random_codes, to_code
from common.seeds import restart
from csp.model.cpsat import CpSatModel
from csp.model.domains import Counts, open_cells
from csp.model.formulation import order_model, whole_model
from csp.solve.clock import TABU_KERNEL, TABU_WORK_A_SECOND, may_compile
from csp.solve.counts import CountsSearch
from csp.solve.engine import GAVE_UP, REFUTED, Engine, Found, Outcome
from csp.solve.schedule import FIRST_BUDGET, REFUTING, STAGED, UNSTAGED, Parameters, Schedule, Step

# A large model is slow to build, so it is skipped until a round's budget is worth that time.
_WHOLE_CELLS_A_SECOND = 40_000
_ORDER_CELLS_A_SECOND = 160_000


class StagedSearch:
    """The search for codes that fit one history. Without `tabu`, CP-SAT works alone.

    With `counts`, which must give every row its black plus white, it only looks for their order.
    With `seed`, the draws of the third and later rounds do not depend on the rounds before.
    """

    def __init__(
        self,
        history: History,
        engine: Engine,
        *,
        tabu: bool = True,
        counts: Counts | None = None,
        seed: int | None = None,
        schedule: Schedule | None = None,
    ) -> None:
        self._history, self._engine, self._tabu, self._seed = history, engine, tabu, seed
        self._cells, board = open_cells(history), history.board
        permutation = not board.repeats and board.pegs == board.colours
        staged = permutation or any(None not in row for row in history.rows)
        usual = REFUTING if counts is not None else STAGED if staged else UNSTAGED
        self._schedule = schedule or usual
        self._known: Sequence[Code] = ()
        self._counts = counts  # The latest that suit the rows and are not refuted.
        self._forced = counts is not None  # Whether it is proved that no others do.
        self._tabu_last = False

    def fork(self, engine: Engine, seed: int) -> "StagedSearch":
        """Another search, which starts from this one's counts.

        In its first round CP-SAT goes before tabu search, which would delay an easy refutation.
        """
        other = StagedSearch(self._history, engine, tabu=self._tabu, seed=seed)
        other._counts, other._forced, other._tabu_last = self._counts, self._forced, True
        return other

    def find(self, known: Sequence[Code] = (), patience: float = math.inf) -> Outcome[Code]:
        """A random code that fits and is not `known`. A later call must know at least as many.

        It gives up before the first round whose budget is over `patience`.
        """
        budget = FIRST_BUDGET
        while budget <= patience:
            if (outcome := self.attempt(known, budget)) is not GAVE_UP:
                return outcome
            budget *= 2
        return GAVE_UP

    def attempt(self, known: Sequence[Code], budget: float) -> Outcome[Code]:
        """One round of `find`."""
        self._engine.deadline.check()
        self._known = known
        for _ in range(self._schedule.tries):
            self._draw_afresh("counts", budget)
            if not isinstance(counts := self._next_counts(budget), Found):
                if counts is REFUTED:
                    return REFUTED
                break
            outcome = self._take(self._schedule.order, counts.value, budget)
            if outcome is GAVE_UP:
                break
            if outcome is not REFUTED or self._forced:
                return outcome
            self._counts_search.exclude(counts.value)
            self._counts = None
        outcome = self._take(self._schedule.whole, None, budget)
        self._tabu_last = False
        return outcome

    def _take(self, steps: Sequence[Step], counts: Counts | None, budget: float) -> Outcome[Code]:
        """Take the steps that are due, until one settles whether a code has `counts`, if given."""
        due = {
            "always",
            "first round" if budget == FIRST_BUDGET else "later rounds",
            "counts forced" if self._forced else "counts open",
        }
        if self._tabu_last:
            steps = sorted(steps, key=lambda step: step.method == "tabu")
        for method, share, when, parameters in (step for step in steps if step.when in due):
            self._draw_afresh(f"{method} {when}", budget)
            if method == "tabu":
                outcome = self._order_by_tabu(counts, share * budget)
            elif counts is None:
                outcome = self._whole_by_cpsat(share * budget, parameters)
            else:
                outcome = self._order_by_cpsat(counts, share * budget, parameters)
            if outcome is not GAVE_UP:
                return outcome
        return GAVE_UP

    def _draw_afresh(self, step: str, budget: float) -> None:
        if self._seed is not None and budget > 2 * FIRST_BUDGET:
            restart(self._engine.rng, self._seed, step, round(budget / FIRST_BUDGET))

    def _next_counts(self, budget: float) -> Outcome[Counts]:
        """The counts to order: new ones if they come cheaply, since the last may have no order."""
        last = self._counts
        if not self._forced:
            budget = budget if last is None else budget / 4
            new = self._counts_by_tabu(budget, but=last)
            if new is GAVE_UP:
                new = self._counts_search.attempt(max(budget, FIRST_BUDGET), but=last)
            if isinstance(new, Found):
                self._counts = new.value
            elif last is None:
                return new
            self._forced = new is REFUTED
        assert self._counts is not None
        return Found(self._counts)

    def _counts_by_tabu(self, budget: float, but: Counts | None) -> Outcome[Counts]:
        if not self._tabu_joins(budget):
            return GAVE_UP
        from csp.solve.tabu.counts import search_counts

        work, engine = int(budget * TABU_WORK_A_SECOND / 2), self._engine
        counts = search_counts(self._history, work, engine.rng, engine.deadline)
        new = counts is not None and self._counts_search.allows(counts, but)
        return Found(counts) if counts is not None and new else GAVE_UP

    def _order_by_tabu(self, counts: Counts | None, budget: float) -> Outcome[Code]:
        if not self._tabu_joins(budget):
            return GAVE_UP
        from csp.solve.tabu.order import search_order

        history, engine, work = self._history, self._engine, int(budget * TABU_WORK_A_SECOND)
        code = search_order(history, self._cells, counts, work, engine.rng, engine.deadline)
        return Found(code) if code and code not in self._known and history.fits(code) else GAVE_UP

    def _tabu_joins(self, budget: float) -> bool:
        worth_loading = self._tabu and budget > FIRST_BUDGET
        return worth_loading and may_compile(TABU_KERNEL, self._engine.deadline)

    def _order_by_cpsat(self, counts: Counts, budget: float, settings: Parameters) -> Outcome[Code]:
        if self._cells[:, counts > 0].sum() > budget * _ORDER_CELLS_A_SECOND:
            return GAVE_UP
        model = CpSatModel(order_model(self._history, self._cells, counts), self._engine.deadline)
        shuffled = self._engine.rng.permutation(np.repeat(np.arange(len(counts)) + 1, counts))
        return self._attempt(model, to_code(shuffled), budget, settings)

    def _whole_by_cpsat(self, budget: float, settings: Parameters) -> Outcome[Code]:
        if self._cells.sum() > budget * _WHOLE_CELLS_A_SECOND:
            return GAVE_UP
        near = to_code(random_codes(self._history.board, 1, self._engine.rng)[0])
        return self._attempt(self._whole_model, near, budget, settings)

    def _attempt(
        self, model: CpSatModel, near: Code, budget: float, settings: Parameters
    ) -> Outcome[Code]:
        for code in self._known:
            model.exclude(code)
        cells = model.variables.has(near)
        model.hint({cells[index]: 1 for index in self._engine.rng.permutation(len(cells))})
        return self._engine.attempt(model, budget, settings).map(model.variables.code)

    @cached_property
    def _counts_search(self) -> CountsSearch:
        return CountsSearch(self._history, self._cells, self._engine)

    @cached_property
    def _whole_model(self) -> CpSatModel:
        return CpSatModel(whole_model(self._history, self._cells), self._engine.deadline)
