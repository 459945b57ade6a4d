"""The CP-SAT back end."""

from collections.abc import Generator
from dataclasses import dataclass

import numpy as np

from common import Code, Deadline, History
from common.rules.codes import Codes, to_array
from csp.backends.base import Backend
from csp.count.variety import Variety
from csp.explain.closest import Closest
from csp.explain.repairs import find_repairs, minimise_slips
from csp.model.constraints import Linear, total
from csp.model.cpsat import CpSatModel
from csp.model.domains import Cells, Encoding, open_cells
from csp.model.formulation import whole_model
from csp.solve.engine import Engine, Found
from csp.solve.portfolio import race
from csp.solve.schedule import LEAN


@dataclass(frozen=True)
class CpSatBackend(Backend):
    name = "cpsat"

    encoding: Encoding
    rng: np.random.Generator
    jobs: int

    def find(self, history: History, deadline: Deadline, but: Code | None = None) -> Code | None:
        engine = self._engine(deadline)
        if self.encoding == "staged":
            outcome = race(history, [but] if but else [], self.rng, deadline, self.jobs)
            return outcome.value if isinstance(outcome, Found) else None
        model = self._model(history, None, deadline)
        if but:
            model.exclude(but)
        values = engine.solve(model, engine.in_parallel(model))
        return None if values is None else model.variables.code(values)

    def batches(self, history: History, deadline: Deadline) -> Generator[Codes]:
        model = self._model(history, open_cells(history), deadline)
        for values in self._engine(deadline).solutions(model, {"enumerate_all_solutions": True}):
            yield to_array([model.variables.code(values)], history.board)

    def vary(self, history: History, variety: Variety, deadline: Deadline) -> None:
        """Ask each time for a code that has a colour in a new place, or a new number of times."""
        whole = self._model(history, open_cells(history), deadline)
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

    def approach(self, history: History, closest: Closest, deadline: Deadline) -> None:
        def find(rest: History, but: Code | None) -> Code | None:
            return self.find(rest, deadline, but)

        if history.rules and not find(history.only(()), None):
            return  # The rules contradict each other, so no change to the rows can help.
        if self.encoding == "staged":
            find_repairs(history, closest, find, self._engine(deadline))
        else:
            textbook = self.encoding == "textbook"
            minimise_slips(history, closest, self._engine(deadline), textbook=textbook)

    def _model(self, history: History, cells: Cells | None, deadline: Deadline) -> CpSatModel:
        textbook = self.encoding == "textbook"
        return CpSatModel(whole_model(history, cells, textbook=textbook), deadline)

    def _engine(self, deadline: Deadline) -> Engine:
        return Engine(deadline, self.rng, self.jobs)
