"""CP-SAT on the model that one function builds: `encode(model, history)`."""

from collections.abc import Generator
from contextlib import closing
from typing import Any

import numpy as np
from ortools.sat.python.cp_model import CpModel, IntVar, LinearExpr
from ortools.sat.python.cp_model_helper import FlatIntExpr

from common import Code, Deadline, History
from common.deadline import enforced
from common.errors import quote
from common.plugins import Function, Plugin
from common.rules.codes import Codes, to_array
from csp.backends.base import Backend
from csp.backends.cpsat import CpSatBackend
from csp.backends.own import Scrutiny
from csp.count.variety import Variety
from csp.model.building import building
from csp.model.variables import Values
from csp.solve.engine import Engine


class EncodedBackend(Backend):
    """The lab's own encodings are `trusted`: they state the rules, and a refutation is a proof."""

    name = "cpsat"

    def __init__(
        self, encode: Function, rng: np.random.Generator, jobs: int, *, trusted: bool
    ) -> None:
        self._encode, self._rng, self._jobs, self._trusted = encode, rng, jobs, trusted
        self._scrutiny = Scrutiny()
        name = self._plugin(Deadline()).name
        self.claimant = None if trusted else name

    def find(self, history: History, deadline: Deadline, but: Code | None = None) -> Code | None:
        model, engine = self._model(history, deadline), Engine(deadline, self._rng, self._jobs)
        if but:
            model.exclude(but)
        if (values := engine.solve(model, engine.in_parallel(model))) is not None:
            return self._scrutiny.scored(model.code(values), history, model.maker)
        if not but:
            self._scrutiny.note_refutation(history)
        return None

    def batches(self, history: History, deadline: Deadline) -> Generator[Codes]:
        """Variables that the code leaves free repeat it. The search then starts again without."""
        model, engine = self._model(history, deadline), Engine(deadline, self._rng)
        while True:
            seen: dict[Code, None] = {}
            with closing(engine.solutions(model, {"enumerate_all_solutions": True})) as solutions:
                for code in map(model.code, solutions):
                    if code in seen:
                        break
                    seen[self._scrutiny.scored(code, history, model.maker)] = None
                    yield to_array([code], history.board)
                else:
                    return
            for code in seen:
                deadline.check()
                model.exclude(code)

    def vary(self, history: History, variety: Variety, deadline: Deadline) -> None:
        """Of a user's model only the pegs are known, so its codes are listed."""
        if self._trusted:
            CpSatBackend(self._rng, self._jobs).vary(history, variety, deadline)
        else:
            super().vary(history, variety, deadline)

    def _plugin(self, deadline: Deadline) -> Plugin:
        return Plugin("encoding", self._encode, 2, {"deadline": deadline, "rng": self._rng})

    def _model(self, history: History, deadline: Deadline) -> "_PegModel":
        with building(), enforced(deadline):
            model = _PegModel(self._plugin(deadline), history)
            if not self._trusted:
                model.require_sound()
                model.add_rules(deadline)
        return model


class _PegModel:
    """The model that `maker` built, of which only the pegs are known."""

    def __init__(self, maker: Plugin, history: History) -> None:
        self.cp, self.maker, self._history = CpModel(), maker, history
        given, pegs = maker(self.cp, history), history.board.pegs
        self._pegs: list[Any] = list(given) if np.iterable(given) else []
        if len(self._pegs) != pegs or not all(map(_is_integer, self._pegs)):
            raise maker.fault(
                f"returned {quote(given)}, not an integer variable for each of the {pegs} pegs"
            )
        self.cp.clear_objective()  # Any code will do, and all may be wanted.
        self._sums = [
            ([variable.index for variable in flat.vars], flat.coeffs, flat.offset)
            for flat in map(FlatIntExpr, self._pegs)
        ]
        self._has: dict[tuple[int, int], IntVar] = {}

    def code(self, values: Values) -> Code:
        return tuple(
            offset + sum(values[at] * weight for at, weight in zip(indices, weights, strict=True))
            for indices, weights, offset in self._sums
        )

    def exclude(self, code: Code) -> None:
        self.cp.add_bool_or([~self._has_colour(peg, colour) for peg, colour in enumerate(code)])

    def require_sound(self) -> None:
        """Refuse slips that would otherwise show as a wrong answer, or as CP-SAT's own fault."""
        if cause := self.cp.validate():
            raise self.maker.fault(f"built a model that CP-SAT refuses: {cause.splitlines()[0]}")
        variables, colours = self.cp.proto.variables, self._history.board.colours
        if any(at >= len(variables) for indices, _, _ in self._sums for at in indices):
            raise self.maker.fault("returned variables of another model than the one it was given")
        for peg in self._pegs:
            if isinstance(peg, IntVar) and list(variables[peg.index].domain) == [0, colours - 1]:
                raise self.maker.fault(f"counts colours from 0, not from 1 to {colours}")

    def add_rules(self, deadline: Deadline) -> None:
        board = self._history.board
        if not board.repeats:
            self.cp.add_all_different(self._pegs)
        for rule in self._history.rules:
            terms = []
            for peg in range(board.pegs) if rule.peg is None else [rule.peg - 1]:
                deadline.check()
                terms += [weight * self._has_colour(peg, c) for c, weight in rule.weights if weight]
            self.cp.add_linear_constraint(LinearExpr.sum(terms), rule.least, rule.most)

    def _has_colour(self, peg: int, colour: int) -> IntVar:
        if (peg, colour) not in self._has:
            has = self._has[peg, colour] = self.cp.new_bool_var("")
            self.cp.add(self._pegs[peg] == colour).only_enforce_if(has)
            self.cp.add(self._pegs[peg] != colour).only_enforce_if(~has)
        return self._has[peg, colour]


def _is_integer(peg: object) -> bool:
    return isinstance(peg, LinearExpr) and peg.is_integer()
