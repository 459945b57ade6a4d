"""The CP-SAT back end."""

from collections.abc import Generator
from dataclasses import dataclass

import numpy as np
from ortools.sat.python.cp_model import IntVar, LinearExpr

from common import Code, Deadline, History
from common.rules.codes import Codes, to_array
from csp.backends.base import Backend
from csp.explain.closest import Closest, Variety
from csp.explain.repairs import locate_slips
from csp.model.cpsat import Model, encode
from csp.model.domains import Encoding, open_cells
from csp.solve.engine import Engine
from csp.solve.staged import Search
from csp.solve.stages import LEAN


@dataclass(frozen=True)
class CpSatBackend(Backend):
    name = "cpsat"

    encoding: Encoding
    rng: np.random.Generator
    jobs: int

    def find(self, history: History, deadline: Deadline, but: Code | None = None) -> Code | None:
        engine = self._engine(deadline)
        if self.encoding == "staged":
            return Search(history, engine).find([but] if but else [])
        model = encode(history, self.encoding, deadline)
        if but:
            model.exclude(but)
        values = engine.solve(model.cp, **engine.in_parallel(model.cp))
        return None if values is None else model.code(values)

    def batches(self, history: History, deadline: Deadline) -> Generator[Codes]:
        model = encode(history, self.encoding, deadline, open_cells(history))
        for values in self._engine(deadline).solutions(model.cp, enumerate_all_solutions=True):
            yield to_array([model.code(values)], history.board)

    def vary(self, history: History, variety: Variety, deadline: Deadline) -> None:
        """Ask each time for a code that has a colour in a new place, or a new number of times."""
        engine = self._engine(deadline)
        colours = range(1, history.board.colours + 1)
        while True:
            model = encode(history, self.encoding, deadline, open_cells(history))
            news = []
            for peg, seen in zip(model.at, variety.cells, strict=True):
                deadline.check()
                news += [cell for colour, cell in peg.items() if not seen[colour - 1]]
            for colour, least, most in zip(colours, variety.least, variety.most, strict=True):
                for beyond in (model.count(colour) < int(least), model.count(colour) > int(most)):
                    deadline.check()
                    news.append(model.cp.new_bool_var(""))
                    model.cp.add(beyond).only_enforce_if(news[-1])
            model.cp.add_bool_or(news)
            # Steering towards many news at once saves rounds.
            for index in self.rng.permutation(len(news))[: 4 * history.board.pegs].tolist():
                model.cp.add_hint(news[index], True)
            if not (values := engine.solve(model.cp, **LEAN)):
                return
            variety.add(to_array([model.code(values)], history.board))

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
        model = Model(history, self.encoding, deadline)
        wrong: dict[int, IntVar] = {}
        for number, row in enumerate(history.rows, 1):
            deadline.check()
            wrong[number] = model.cp.new_bool_var("")
            for total, value in model.equations(row):
                model.cp.add(total == value).only_enforce_if(~wrong[number])
        slips = LinearExpr.sum(list(wrong.values()))
        model.cp.minimize(slips)
        for values in engine.solutions(model.cp):
            closest.add(model.code(values))
        model.cp.clear_objective()
        model.cp.add(slips == closest.slips)
        while True:
            model.cp.add_bool_or([wrong[n] for n in wrong if n not in closest.suspects])
            if not (other := engine.solve(model.cp)):
                return
            closest.add(model.code(other))

    def _engine(self, deadline: Deadline) -> Engine:
        return Engine(deadline, self.rng, self.jobs)
