"""PySAT's solvers on the lab's CNF.

CaDiCaL, Kissat and Lingeling cannot be interrupted, and a search cut into slices is no longer the
solver's own. So, as in a competition, the solver has a process to itself, which is killed when time
is up. `sat_process.py` is its program.
"""

import atexit
import math
import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Generator
from contextlib import suppress
from dataclasses import dataclass

from common import Code, Deadline, History, InputError, OutOfTime
from common.compiled.threads import result_by, running
from common.deadline import CpuDeadline
from common.errors import unknown
from common.rules.codes import Codes, to_array
from csp.backends.base import Backend
from csp.backends.sat_process import Reply, Request
from csp.model.building import add_build_seconds
from csp.model.cnf import require_pysat

# The parent decides what Ctrl-C means, even during the imports.
_SERVE = (
    "import signal, sys; signal.signal(signal.SIGINT, signal.SIG_IGN); sys.path[:] = sys.argv[1:];"
    "import csp.backends.sat_process as process; process.serve()"
)

_idle: dict[int, "_Process"] = {}
"""By the thread that started it, since Linux ends it with that thread."""


@dataclass
class Sat(Backend):
    """A back end of PySAT's `solver`, such as `glucose4` or `kissat404`."""

    solver: str = "cadical195"

    def __post_init__(self) -> None:
        require_pysat()
        from pysat.solvers import NoSuchSolverError, Solver, SolverNames

        aliases = {name: each for name, each in vars(SolverNames).items() if name[0] != "_"}
        given = str(self.solver).lower()
        if not (named := [name for name in aliases if given in (name, *aliases[name])]):
            raise unknown("SAT solver", given, aliases)
        self.name, self.solver = "sat", named[0]
        try:
            Solver(name=aliases[self.solver][0]).delete()
        except (NoSuchSolverError, AssertionError):
            raise InputError(f"this copy of PySAT lacks the solver {self.solver}") from None

    def batches(self, history: History, deadline: Deadline) -> Generator[Codes]:
        process = _idle.pop(threading.get_ident(), None)
        process = process if process and process.alive else _Process()
        try:
            process.ask((self.solver, history), deadline)
            while code := process.ask(None, deadline):
                yield to_array([code], history.board)
        finally:
            if _idle.setdefault(threading.get_ident(), process) is not process:
                process.end()


class _Process:
    """Its start is charged to no check. What it then spends on one counts towards a CPU limit."""

    def __init__(self) -> None:
        command = [sys.executable, "-P", "-c", _SERVE, *map(str, sys.path)]
        self._child = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)

    @property
    def alive(self) -> bool:
        return self._child.poll() is None

    def ask(self, problem: tuple[str, History] | None, deadline: Deadline) -> Code | None:
        """Have it build a new `problem`, or else give the next code of the last one."""
        deadline.check()
        seconds, answered, before = deadline.remaining, threading.Event(), _ended_seconds()

        def exchange() -> Reply:
            assert self._child.stdin and self._child.stdout
            pickle.dump(Request(problem, seconds), self._child.stdin)
            self._child.stdin.flush()
            reply: Reply = pickle.load(self._child.stdout)
            answered.set()
            return reply

        def stop() -> None:
            if not answered.is_set():
                self._child.kill()

        try:
            with running([exchange], stop) as [asked]:
                reply = result_by(deadline, asked)
        except BaseException as error:
            status = self.end()
            _charge(deadline, before - _ended_seconds())  # Its whole life has just been added.
            if not isinstance(error, EOFError | OSError | pickle.UnpicklingError):
                raise
            if sys.platform != "win32" and status == -signal.SIGPROF and seconds < math.inf:
                _charge(deadline, seconds)
                add_build_seconds(seconds if problem else 0)
                raise OutOfTime from None
            raise InputError(f"the SAT solver's process died with exit code {status}") from None
        _charge(deadline, reply.seconds)
        add_build_seconds(reply.build_seconds)
        if reply.refusal:
            raise InputError(reply.refusal)
        return reply.code

    def end(self) -> int:
        self._child.kill()
        for pipe in filter(None, (self._child.stdin, self._child.stdout)):
            with suppress(OSError):
                pipe.close()
        return self._child.wait()


def _ended_seconds() -> float:
    """The CPU time of the child processes that have ended, which a `CpuDeadline` counts."""
    times = os.times()
    return times.children_user + times.children_system


def _charge(deadline: Deadline, seconds: float) -> None:
    if isinstance(deadline, CpuDeadline):
        deadline.charge(seconds)


@atexit.register
def _end_idle() -> None:
    for process in _idle.values():
        process.end()
