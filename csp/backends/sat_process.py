"""The program of a SAT solver's process: a `Request` in, a `Reply` out. See `sat.py`."""

import math
import os
import pickle
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import chain
from typing import NamedTuple

from common import Code, History, InputError
from common.deadline import die_after, die_with_parent
from csp.model.building import build_seconds, building
from csp.model.cnf import clause_blocks
from csp.model.formulation import whole_model
from csp.model.pseudo_boolean import PseudoBoolean


class Request(NamedTuple):
    """Build a solver, given its name and a history, or with None solve, within CPU `seconds`."""

    problem: tuple[str, History] | None
    seconds: float


class Reply(NamedTuple):
    code: Code | None
    refusal: str | None
    seconds: float
    build_seconds: float


def serve() -> None:
    die_with_parent()
    # In the main thread, PySAT would put in a handler of its own for Ctrl-C.
    with suppress(EOFError, BrokenPipeError), ThreadPoolExecutor(1) as thread:
        thread.submit(_answer_requests).result()


def _answer_requests() -> None:
    import pysat.card
    import pysat.solvers  # noqa: F401  Loaded here, before any clock starts.

    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # A solver may print.
    codes: Iterator[Code | None] = iter(())
    while True:
        problem, seconds = pickle.load(sys.stdin.buffer)
        codes = _codes(*problem) if problem else codes
        started, built = time.process_time(), build_seconds()
        die_after(seconds if seconds < math.inf else 0)
        try:
            code, refusal = next(codes, None), None
        except InputError as error:
            code, refusal = None, str(error)
        die_after(0)
        spent = time.process_time() - started
        pickle.dump(Reply(code, refusal, spent, build_seconds() - built), replies)
        replies.flush()


def _codes(name: str, history: History) -> Iterator[Code | None]:
    """None comes first, once the solver is built, so that a timeout does not lose that time."""
    from pysat.solvers import Solver, SolverNames

    @building()
    def built(barred: list[list[int]]) -> Solver:
        blocks = clause_blocks(PseudoBoolean(whole_model(history)))
        clauses = chain(chain.from_iterable(block for block, _ in blocks), barred)
        return Solver(name=getattr(SolverNames, name)[0], bootstrap_with=clauses)

    cells, colours = history.board.pegs * history.board.colours, history.board.colours
    solver, found = built([]), list[list[int]]()
    yield None
    while solver.solve():
        true = [literal for literal in solver.get_model()[:cells] if literal > 0]
        yield tuple((literal - 1) % colours + 1 for literal in true)
        another = [-literal for literal in true]
        if name.startswith("kissat"):  # It solves only once.
            found.append(another)
            solver = built(found)
        else:
            solver.add_clause(another)
