"""A term of the fitness that favours codes which would make informative guesses."""

from deap.base import Toolbox

from common.rules.codes import Codes
from common.scoring.costs import GuessCost
from common.search.problem import Fitness
from evo.state import State


def add_entropy_term(toolbox: Toolbox, weight: float) -> None:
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
