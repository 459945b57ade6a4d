"""Running CP-SAT so that the deadline and Ctrl-C act at once."""

from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from queue import Empty, Full, Queue
from threading import Event, Thread
from typing import Any

import numpy as np
from ortools.sat.python import cp_model
from ortools.sat.python.cp_model import CpModel, CpSolver, CpSolverSolutionCallback

from common import Contradiction, Deadline, OutOfTime
from csp.model.cpsat import Values

_POLL_SECONDS = 0.02
_POLLS_TO_STOP = 15
_VARIABLES_IN_ALL = 200_000


@dataclass(frozen=True)
class Engine:
    """CP-SAT under one deadline. Its answers follow from `rng`, whatever the load."""

    deadline: Deadline
    rng: np.random.Generator
    jobs: int = 1

    def in_parallel(self, cp: CpModel) -> dict[str, Any]:
        """Parameters that use `jobs` cores, as far as memory allows a copy of `cp` on each."""
        workers = max(1, min(self.jobs, _VARIABLES_IN_ALL // (len(cp.proto.variables) + 1)))
        return {"num_workers": workers, "interleave_search": workers > 1}

    def attempt(self, cp: CpModel, budget: float, **parameters: Any) -> Values | None:
        """A solution, or None if `budget` seconds of deterministic time did not settle it.

        Raises `Contradiction` if there is none.
        """
        solver = self._solver(max_deterministic_time=budget, **parameters)
        with _running(solver, cp) as done:
            while not done.wait(_POLL_SECONDS):
                self.deadline.check()
        response = solver.response_proto
        if response.status == cp_model.INFEASIBLE:
            raise Contradiction
        if response.status == cp_model.MODEL_INVALID:
            raise RuntimeError(f"CP-SAT refused the model: {response.solution_info}")
        return None if response.status == cp_model.UNKNOWN else list(response.solution)

    def solve(self, cp: CpModel, **parameters: Any) -> Values | None:
        """A solution, or None if it is proved that there is none."""
        try:
            values = self.attempt(cp, np.inf, **parameters)
        except Contradiction:
            return None
        if values is None:
            raise OutOfTime("CP-SAT ran out of memory")
        return values

    def solutions(self, cp: CpModel, **parameters: Any) -> Generator[Values]:
        """Solutions as they are found. The search waits for the reader, which bounds memory."""
        # Several workers would drop solutions and still report success.
        solver = self._solver(**parameters, num_workers=1)
        found: Queue[Values] = Queue(maxsize=64)
        closed = Event()

        def offer(values: Values) -> None:
            while not closed.is_set():
                with suppress(Full):
                    return found.put(values, timeout=_POLL_SECONDS)

        with _running(solver, cp, _Listener(offer)) as done:
            try:
                while not (done.is_set() and found.empty()):
                    self.deadline.check()
                    with suppress(Empty):
                        yield found.get(timeout=_POLL_SECONDS / 10)
            finally:
                closed.set()
        if solver.response_proto.status not in (cp_model.OPTIMAL, cp_model.INFEASIBLE):
            raise OutOfTime("CP-SAT ran out of memory")

    def _solver(self, **parameters: Any) -> CpSolver:
        self.deadline.check()
        solver = CpSolver()
        solver.parameters.catch_sigint_signal = False  # It would remove Python's handler.
        solver.parameters.num_workers = 1
        solver.parameters.random_seed = int(self.rng.integers(2**31))
        for name, value in parameters.items():
            setattr(solver.parameters, name, value)
        return solver


class _Listener(CpSolverSolutionCallback):
    def __init__(self, offer: Callable[[Values], None]) -> None:
        super().__init__()
        self._offer = offer

    def on_solution_callback(self) -> None:
        self._offer(list(self.response_proto.solution))


@contextmanager
def _running(solver: CpSolver, cp: CpModel, listener: _Listener | None = None) -> Iterator[Event]:
    """Solve in a thread, since Python handles signals only in the main one."""
    done = Event()

    def solve() -> None:
        try:
            solver.solve(cp, listener)
        finally:
            done.set()

    Thread(target=solve, daemon=True).start()
    try:
        yield done
    finally:
        # A stop sent before the search begins is lost, hence the repeats. Presolving a very
        # large model can be slow to notice, and is then left to end by itself.
        for _ in range(_POLLS_TO_STOP):
            solver.stop_search()
            if done.wait(_POLL_SECONDS):
                break
