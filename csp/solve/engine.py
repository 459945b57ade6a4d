"""Running CP-SAT so that the deadline and Ctrl-C act at once."""

import math
from collections.abc import Callable, Generator
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum
from functools import partial
from queue import Empty, Full, Queue
from threading import Event
from typing import Final, Generic, Protocol, TypeVar

import numpy as np
from ortools.sat.python import cp_model
from ortools.sat.python.cp_model import CpModel, CpSolver, CpSolverSolutionCallback

from common import Deadline
from common.compiled.threads import POLL_SECONDS, result_by, running
from common.cores import usable_cores
from csp.model.variables import Values
from csp.solve.schedule import DEFAULTS, Parameters

_VARIABLES_IN_ALL = 200_000
# Memory is the only limit that is left to a search that has no budget and was not stopped.
_OUT_OF_MEMORY = "CP-SAT reached its memory limit"

T = TypeVar("T")
U = TypeVar("U")


@dataclass(frozen=True)
class Found(Generic[T]):
    value: T

    def map(self, function: Callable[[T], U]) -> "Found[U]":
        return Found(function(self.value))


class NotFound(Enum):
    REFUTED = "it is proved that there is none"
    GAVE_UP = "the budget was spent first"

    def map(self, function: object) -> "NotFound":
        return self


REFUTED: Final = NotFound.REFUTED
GAVE_UP: Final = NotFound.GAVE_UP

Outcome = Found[T] | NotFound
"""How a search with a budget ends. One that passes its deadline raises `OutOfTime` instead."""


class Posed(Protocol):
    """The lab's `CpSatModel`, or a model that a user's encoding built."""

    cp: CpModel


@dataclass(frozen=True)
class Engine:
    """CP-SAT under one deadline. Its answers follow from `rng`, whatever the load."""

    deadline: Deadline
    rng: np.random.Generator
    jobs: int = 1

    def in_parallel(self, model: Posed) -> Parameters:
        """Parameters that use `jobs` cores, as far as memory allows a copy of `model` on each."""
        copies = _VARIABLES_IN_ALL // (len(model.cp.proto.variables) + 1)
        workers = max(1, min(usable_cores(self.jobs), copies))
        return {"num_workers": workers, "interleave_search": workers > 1}

    def attempt(self, model: Posed, budget: float, parameters: Parameters) -> Outcome[Values]:
        """Search for `budget` seconds of deterministic time."""
        solver = self._solver(parameters | {"max_deterministic_time": budget})
        solve = partial(solver.solve, model.cp)
        with running([solve], solver.stop_search) as [search]:
            status = result_by(self.deadline, search)
        _require_valid(solver, status)
        if status in (cp_model.OPTIMAL, cp_model.FEASIBLE):
            return Found(list(solver.response_proto.solution))
        return REFUTED if status == cp_model.INFEASIBLE else GAVE_UP

    def solve(self, model: Posed, parameters: Parameters = DEFAULTS) -> Values | None:
        """A solution, or None if it is proved that there is none."""
        if (outcome := self.attempt(model, math.inf, parameters)) is GAVE_UP:
            raise MemoryError(_OUT_OF_MEMORY)
        return outcome.value if isinstance(outcome, Found) else None

    def solutions(self, model: Posed, parameters: Parameters = DEFAULTS) -> Generator[Values]:
        """Solutions as they are found. The search waits for the reader, which bounds memory."""
        # Several workers would drop solutions and still report success.
        solver = self._solver(parameters | {"num_workers": 1})
        found: Queue[Values] = Queue(maxsize=64)
        closed = Event()

        def offer(values: Values) -> None:
            while not closed.is_set():
                with suppress(Full):
                    return found.put(values, timeout=POLL_SECONDS)

        def stop() -> None:
            closed.set()
            solver.stop_search()

        solve = partial(solver.solve, model.cp, _Listener(offer))
        with running([solve], stop) as [search]:
            while not (search.done() and found.empty()):
                self.deadline.check()
                with suppress(Empty):
                    yield found.get(timeout=POLL_SECONDS / 10)
        _require_valid(solver, status := search.result())
        if status not in (cp_model.OPTIMAL, cp_model.INFEASIBLE):
            raise MemoryError(_OUT_OF_MEMORY)

    def _solver(self, parameters: Parameters) -> CpSolver:
        self.deadline.check()
        solver = CpSolver()
        solver.parameters.catch_sigint_signal = False  # It would remove Python's handler.
        solver.parameters.num_workers = 1
        solver.parameters.random_seed = int(self.rng.integers(2**31))
        for name, value in parameters.items():
            setattr(solver.parameters, name, value)
        return solver


def _require_valid(solver: CpSolver, status: cp_model.CpSolverStatus) -> None:
    if status == cp_model.MODEL_INVALID:
        raise RuntimeError(f"CP-SAT refused the model: {solver.response_proto.solution_info}")


class _Listener(CpSolverSolutionCallback):
    def __init__(self, offer: Callable[[Values], None]) -> None:
        super().__init__()
        self._offer = offer

    def on_solution_callback(self) -> None:
        self._offer(list(self.response_proto.solution))
