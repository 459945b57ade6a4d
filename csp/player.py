"""`cpsat`: CP-SAT as the search for codes that fit, and a preset of it as a codebreaker."""

import math
from dataclasses import dataclass, replace
from importlib import import_module
from typing import TYPE_CHECKING, Self

from numpy.random import Generator

from common import Board, Code, Contradiction, Deadline, History, option
from common.limits import MAX_SAMPLE, MAX_SAMPLE_PEGS
from common.options import preset
from common.rules.codes import Codes, to_code
from common.scoring.deltas import why_no_deltas
from common.search.budget import Budget
from common.search.solver import Choose, SearchSolver
from csp.model.domains import why_not_modelled
from csp.pacing import needs_pacing, paced
from csp.solve.schedule import WINDOW

if TYPE_CHECKING:
    from common import Problem

# The budget for each sample after the first. Proving that no more exist could cost far more.
_PATIENCE = 0.25
_EASY_CODES = 2**32  # Among so few, tabu search would not repay its compilation.
_WALKS = Budget(until_found=10_000_000, once_found=2_000_000)


class CpSatSearch:
    """One game's search. Only a split game's walks make evaluations."""

    def __init__(self, tabu: bool = True, pacing: bool = True) -> None:
        self._tabu, self._pacing = tabu, pacing
        self._colours: list[int] = []

    def __call__(self, problem: "Problem", rng: Generator) -> None:
        from csp.solve.engine import REFUTED, Engine, Found
        from csp.solve.staged import StagedSearch

        history, board = problem.history, problem.board
        # Pacing takes unguessed colours to be alike, but a rule may tell them apart.
        if self._pacing and needs_pacing(board) and not (history.rules or problem.is_window):
            if len(self._colours) != board.colours:
                self._colours = (rng.permutation(board.colours) + 1).tolist()
            history = paced(history, self._colours)
        engine, schedule = Engine(problem.deadline, rng), WINDOW if problem.is_window else None
        tabu = self._tabu and board.size > _EASY_CODES
        search = StagedSearch(history, engine, tabu=tabu, schedule=schedule)
        if problem.is_window and self._tabu and board.colours > 1 and not why_no_deltas(board):
            if (outcome := search.find(patience=_PATIENCE)) is REFUTED:
                raise Contradiction
            return _walk_from(outcome.value if isinstance(outcome, Found) else None, problem)
        while not problem.done:
            known = list(map(to_code, problem.eligible.codes))
            outcome = search.find(known, _PATIENCE if known or problem.is_window else math.inf)
            # Pacing rules out codes that do fit, though never all of them.
            if outcome is REFUTED and (not known or history == problem.history):
                raise Contradiction
            if not isinstance(outcome, Found):
                return
            problem.report([outcome.value])

    def why_not(self, board: Board) -> str | None:
        return why_not_modelled(board)

    def warm_up_for(self, board: Board, split: bool) -> None:
        import_module("csp.solve.staged")
        if self._tabu and board.size > _EASY_CODES:
            import_module("csp.solve.tabu.counts").warm_up()
        if self._tabu and split:
            import_module("common.search.walk").warm_up_walk()


def _walk_from(code: Code | None, problem: "Problem") -> None:
    """Gather the codes around CP-SAT's, if it has one. It cannot find enough in time."""
    from common.search.walk import Walk

    problem.eligible.capacity, problem.budget = 1000, _WALKS
    walk, codes = Walk(problem, 500, 0.5), problem.random_codes(32)
    if code:
        codes[:] = code
        problem.report([code])
    while problem.spare > 2000 and not problem.done:
        walk(codes)


@dataclass(frozen=True, kw_only=True)
class CpSat(SearchSolver):
    """Codes that CP-SAT finds consistent with the history.

    Each turn it runs the staged search, started near a random code, so its codes are not drawn
    uniformly. It takes fewer than `samples` where more are slow to find. Without `tabu` it is
    CP-SAT alone, which is much slower from 24x24.

    From about 25x25, `pacing` opens with one colour and adds a few at a time, so that no one search
    must place every peg. Without it a game takes fewer guesses, but may stick on one turn. It needs
    repeats and white pegs, and a history with no rules.

    In a split game with `tabu`, CP-SAT looks for one code a turn, and a walk gathers more.
    """

    samples: int = option(1, "Consistent codes to choose among", least=1, most=MAX_SAMPLE)
    choose: Choose = preset(SearchSolver, "choose", "entropy")
    split_bits: int = preset(SearchSolver, "split_bits", 60)
    tabu: bool = option(True, "Let local search help where CP-SAT is slow, past 2^32 codes")
    pacing: bool = option(True, "On large boards, bring in the colours a few at a time")

    def new_search(self) -> CpSatSearch:
        return CpSatSearch(self.tabu, self.pacing)

    def pose(
        self, history: History, rng: Generator, deadline: Deadline, carried: Codes
    ) -> "Problem":
        from common import Problem

        return Problem(history, rng, deadline, eligible=self.samples)

    def until(self, target: int, budget: int) -> Self:
        return replace(self, samples=target)

    def first_guess(self, board: Board) -> None:
        return None

    def why_not(self, board: Board) -> str | None:
        if self.samples * board.pegs > MAX_SAMPLE_PEGS:
            return f"samples times pegs may be {MAX_SAMPLE_PEGS:,} at most"
        return why_not_modelled(board) or super().why_not(board)
