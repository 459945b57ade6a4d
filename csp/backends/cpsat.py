"""The CP-SAT back end, with the staged search. `encoded.py` runs any other encoding."""

from collections.abc import Generator
from dataclasses import dataclass

import numpy as np

from common import Code, Deadline, History
from common.rules.codes import Codes, to_array
from csp.backends.base import Backend
from csp.count.variety import Variety
from csp.explain.closest import Closest
from csp.explain.repairs import Find, find_repairs
from csp.model.constraints import Linear, total
from csp.model.cpsat import CpSatModel
from csp.model.domains import open_cells
from csp.model.formulation import whole_model
from csp.solve.engine import Engine, Found
from csp.solve.portfolio import race
from csp.solve.schedule import LEAN


@dataclass(frozen=True)
class CpSatBackend(Backend):
    name = "cpsat"

    rng: np.random.Generator
    jobs: int

    def find(self, history: History, deadline: Deadline, but: Code | None = None) -> Code | None:
        outcome = race(history, [but] if but else [], self.rng, deadline, self.jobs)
        return outcome.value if isinstance(outcome, Found) else None

    def batches(self, history: History, deadline: Deadline) -> Generator[Codes]:
        model = self._model(history, deadline)
        for values in self._engine(deadline).solutions(model, {"enumerate_all_solutions": True}):
            yield to_array([model.variables.code(values)], history.board)

    def vary(self, history: History, variety: Variety, deadline: Deadline) -> None:
        """Ask each time for a code that has a colour in a new place, or a new number of times."""
        whole = self._model(history, deadline)
        while True:
            model = whole.copy()
            news = model.variables.among(~variety.cells)
            for colour, (least, most) in enumerate(variety.spans(), 1):
                count = total(model.variables.of_colour(colour))
                news.append(model.switch("fewer", [Linear("fewer", count, most=least - 1)]))
                news.append(model.switch("more", [Linear("more", count, least=most + 1)]))
            model.require_any(news)
            # Steering towards many news at once saves rounds.
            steered = self.rng.permutation(news)[: 4 * history.board.pegs].tolist()
            model.hint(dict.fromkeys(steered, 1))
            if not (values := self._engine(deadline).solve(model, LEAN)):
                return
            variety.add(to_array([model.variables.code(values)], history.board))

    def _repair(self, history: History, closest: Closest, find: Find, deadline: Deadline) -> None:
        find_repairs(history, closest, find, self._engine(deadline))

    def _model(self, history: History, deadline: Deadline) -> CpSatModel:
        return CpSatModel(whole_model(history, open_cells(history)), deadline)

    def _engine(self, deadline: Deadline) -> Engine:
        return Engine(deadline, self.rng, self.jobs)
