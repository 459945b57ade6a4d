"""The genetic search for eligible codes: the generation loop, with its restarts and its end."""

from contextlib import nullcontext
from functools import cache

from deap.base import Toolbox
from numpy.random import Generator, default_rng

from common import Board, Contradiction, History, Problem
from common.limits import MAX_SAMPLE
from common.rules.codes import Codes
from common.scoring.costs import GuessCost
from common.search.global_random import seed_numba, seeded
from common.search.problem import Fitness
from evo.loop import evolve
from evo.parameters import OPERATORS, Parameters
from evo.state import State
from evo.toolbox import build_toolbox
from evo.trace import GenerationTrace


class GeneticSearch:
    """With no `ga` given, the published one runs for as long as any other search would."""

    def __init__(self, ga: Parameters | None = None) -> None:
        self.ga = ga or Parameters(generations=MAX_SAMPLE)

    def __call__(self, problem: Problem, rng: Generator) -> None:
        ga, toolbox = self.ga, build_toolbox(self.ga, problem)
        if ga.entropy_weight:
            _add_entropy_term(toolbox, ga.entropy_weight)
        if problem.trace:
            problem.trace = GenerationTrace(toolbox, walks=bool(ga.walk))
        with seeded(rng) if self._uses_deap else nullcontext():
            self._evolve_with_restarts(toolbox, problem)

    def _evolve_with_restarts(self, toolbox: Toolbox, problem: Problem) -> None:
        ga, size, first = self.ga, self.ga.size_for(problem), 0
        whole_board = size == problem.board.size

        def finished(state: State) -> bool:
            spent = state.eligible > 0 and state.generation - first >= ga.generations
            return spent or whole_board or problem.done or problem.spare < size

        def stalled_or_finished(state: State) -> bool:
            return 0 < ga.restart <= state.stalled or finished(state)

        founders = problem.carried[: size // 2]
        state = evolve(toolbox, toolbox.populate(size, founders), stalled_or_finished)
        while not finished(state):
            if not state.eligible:  # The generations count anew until a code fits.
                first = state.generation + 1
            evolve(toolbox, toolbox.populate(size), stalled_or_finished)
        if whole_board and not state.eligible:
            raise Contradiction

    @property
    def _uses_deap(self) -> bool:
        ga = self.ga
        return ga.operators == "deap" or any(callable(getattr(ga, name)) for name in OPERATORS)

    def warm_up_for(self, board: Board, split: bool) -> None:
        _compile(bool(self.ga.walk), bool(self.ga.entropy_weight))
        if self._uses_deap:
            seed_numba(0)


def _add_entropy_term(toolbox: Toolbox, weight: float) -> None:
    """Charge `weight` for each bit by which a code fails to tell the eligible codes apart."""
    state: State = toolbox.state
    problem, evaluate, survive = state.problem, toolbox.evaluate, toolbox.survive

    def with_term(codes: Codes, fitness: Fitness) -> Fitness:
        if not problem.eligible:
            return fitness
        cost = GuessCost("entropy", problem.eligible.codes, problem.board, problem.deadline)
        shortfall = cost(codes) / len(problem.eligible)
        problem.scorings += cost.scorings
        return fitness + weight * shortfall

    def survive_on_equal_terms(children: Codes, fitness: Fitness) -> tuple[Codes, Fitness]:
        if len(problem.eligible) > state.eligible:  # The parents' term is out of date.
            state.fitness = with_term(state.codes, problem.rescore(state.codes))
        survivors: tuple[Codes, Fitness] = survive(children, fitness)
        return survivors

    toolbox.register("evaluate", lambda codes: with_term(codes, evaluate(codes)))
    toolbox.register("survive", survive_on_equal_terms)


@cache
def _compile(walks: bool, entropy: bool) -> None:
    """Run one small search with the kernels that these options need."""
    ga = Parameters(population=20, generations=9, walk=int(walks), entropy_weight=float(entropy))
    history = History(Board(3, 5)).add((1, 1, 1), 1, 0)
    Problem(history, default_rng(0)).solve(GeneticSearch(ga))
