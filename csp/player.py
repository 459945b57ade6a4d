"""The `cpsat` codebreaker: it plays codes that CP-SAT finds consistent with the history."""

from dataclasses import dataclass
from importlib import import_module

from numpy.random import Generator

from common import Board, Contradiction, Deadline, History, Move, Player, Solver, option
from common.limits import MAX_SAMPLE, MAX_SAMPLE_PEGS
from common.rules.codes import to_array
from common.search.choosers import Choice, choose, warm_up_choice
from csp.model.domains import why_not_modelled
from csp.pacing import needs_pacing, paced
from csp.solve.outcome import Found

# The budget for each sample after the first. Proving that no more exist could cost far more.
_PATIENCE = 0.25


@dataclass(frozen=True, kw_only=True)
class CpSat(Solver):
    """Codes that CP-SAT finds consistent with the history."""

    samples: int = option(1, "Consistent codes to choose among", least=1, most=MAX_SAMPLE)
    choose: Choice = option("entropy", "How to choose among several samples")
    tabu: bool = option(True, "Let tabu search help on turns that CP-SAT finds hard")
    pacing: bool = option(True, "On large boards, bring in the colours a few at a time")

    def why_not(self, board: Board) -> str | None:
        if self.samples * board.pegs > MAX_SAMPLE_PEGS:
            return f"samples times pegs may be {MAX_SAMPLE_PEGS:,} at most"
        return why_not_modelled(board)

    def warm_up(self) -> None:
        import_module("csp.solve.staged")
        if self.tabu:
            import_module("csp.solve.tabu").warm_up()
        if self.samples > 2 and self.choose != "random":
            warm_up_choice()

    def start(self, board: Board, rng: Generator) -> Player:
        from csp.solve.engine import Engine
        from csp.solve.staged import Search

        pacing = self.pacing and needs_pacing(board)
        colours = (rng.permutation(board.colours) + 1).tolist() if pacing else []

        def move(history: History, deadline: Deadline) -> Move:
            if pacing:
                history = paced(history, colours)
            search = Search(history, Engine(deadline, rng), tabu=self.tabu)
            if not isinstance(found := search.find(), Found):
                raise Contradiction
            codes = [found.value]
            while len(codes) < self.samples:
                if not isinstance(found := search.find(codes, _PATIENCE), Found):
                    break
                codes.append(found.value)
            guess, scorings = choose(to_array(codes, board), board, self.choose, rng, deadline)
            return Move(guess, scorings=scorings)

        return move
