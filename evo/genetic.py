"""`ga`: the genetic codebreaker as a solver."""

from dataclasses import dataclass, replace
from functools import cache
from typing import Self

from numpy.random import Generator, default_rng

from common import Board, Deadline, History, Player, Solver
from common.limits import MAX_SAMPLE_PEGS, MAX_TUNED_CELLS, MAX_TUNED_PEGS
from common.search.choosers import warm_up_choice
from evo.parameters import Choose, Parameters


@dataclass(frozen=True, kw_only=True)
class Genetic(Parameters, Solver):
    """The genetic algorithm of Berghman, Goossens and Leus, with the published parameters."""

    def __post_init__(self) -> None:
        super().__post_init__()
        for operator, takes in ((self.selection, 2), (self.crossover, 2), (self.mutator, 1)):
            if callable(operator):
                from evo.adapter import bind, usual_arguments

                bind(operator, takes, usual_arguments(Board(), self.tournament, takes))

    def start(self, board: Board, rng: Generator) -> Player:
        from evo.player import GeneticPlayer

        return GeneticPlayer(self, board, rng)

    def why_not(self, board: Board) -> str | None:
        codes = min(max(self.population, self.eligible), board.size)
        if codes * board.pegs > MAX_SAMPLE_PEGS:
            return f"{codes:,} codes of {board} are over the limit of {MAX_SAMPLE_PEGS:,} pegs"
        if (self.walk or self.choose == "guesses-left") and (
            board.pegs > MAX_TUNED_PEGS or board.pegs * board.colours > MAX_TUNED_CELLS
        ):
            return (
                f"{board} is over the limit for walks and guesses-left: "
                f"{MAX_TUNED_PEGS} pegs, and {MAX_TUNED_CELLS:,} pegs x colours"
            )
        return None

    def with_details(self) -> Self:
        return replace(self, trace=True)

    def warm_up(self) -> None:
        prices = self.choose == "guesses-left"
        if self.entropy_weight or not prices:
            warm_up_choice()
        _compile(bool(self.walk), prices)


@cache
def _compile(walks: bool, prices: bool) -> None:
    """Make one small move with the kernels that a solver needs."""
    choose: Choose = "guesses-left" if prices else "random"
    solver = Genetic(population=20, generations=9, walk=int(walks), choose=choose, lookahead=1)
    history = History(Board(3, 5)).add((1, 1, 1), 1, 0)
    solver.start(history.board, default_rng(0))(history, Deadline())
