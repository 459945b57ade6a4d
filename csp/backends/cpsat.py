"""The CP-SAT back end."""

from collections.abc import Generator
from dataclasses import dataclass

import numpy as np

from common import Code, Deadline, History
from common.rules.codes import Codes, to_array
from csp.backends.base import Backend
from csp.count.variety import Variety
from csp.explain.closest import Closest
from csp.explain.repairs import locate_slips
from csp.model.constraints import Linear, equation, total
from csp.model.cpsat import CpSatModel
from csp.model.domains import Cells, Encoding, open_cells
from csp.model.formulation import board_model, row_scores, whole_model
from csp.solve.engine import Engine
from csp.solve.outcome import Found
from csp.solve.schedule import LEAN
from csp.solve.staged import Search


@dataclass(frozen=True)
class CpSatBackend(Backend):
    name = "cpsat"

    encoding: Encoding
    rng: np.random.Generator
    jobs: int

    def find(self, history: History, deadline: Deadline, but: Code | None = None) -> Code | None:
        engine = self._engine(deadline)
        if self.encoding == "staged":
            outcome = Search(history, engine).find([but] if but else [])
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
        if self.encoding == "staged":
            for slips in (1, 2):
                locate_slips(history, slips, lambda rest: self.find(rest, deadline), closest)
                if closest.code and closest.slips <= slips:
                    return
        self._minimise_slips(history, closest, deadline)

    def _minimise_slips(self, history: History, closest: Closest, deadline: Deadline) -> None:
        """Find the fewest wrong rows; then ask for as few, with one that is not yet a suspect."""
        engine = self._engine(deadline)
        model = CpSatModel(board_model(history, textbook=self.encoding == "textbook"), deadline)
        right = {
            number: model.switch(f"row{number}_is_right", row_scores(model.variables, row, number))
            for number, row in enumerate(history.rows, 1)
        }
        best = model.copy()
        best.maximise(list(right.values()))
        for values in engine.solutions(best):
            closest.add(model.variables.code(values))
        model.add([equation("as_few_wrong", total(right.values()), len(right) - closest.slips)])
        while True:
            model.require_any(~right[number] for number in right.keys() - closest.suspects)
            if not (other := engine.solve(model)):
                return
            closest.add(model.variables.code(other))

    def _model(self, history: History, cells: Cells | None, deadline: Deadline) -> CpSatModel:
        textbook = self.encoding == "textbook"
        return CpSatModel(whole_model(history, cells, textbook=textbook), deadline)

    def _engine(self, deadline: Deadline) -> Engine:
        return Engine(deadline, self.rng, self.jobs)
