"""The generation loop: the inner loop of Algorithm 1 in

    L. Berghman, D. Goossens and R. Leus, "Efficient solutions for Mastermind using genetic
    algorithms", Computers & Operations Research 36(6), 2009, pages 1880-1885.

The paper's last step, adding the eligible codes to the set, is done by the problem as it evaluates.
`select`, `improve` and `survive` are where variants of the algorithm differ.
"""

from collections.abc import Callable

from deap.base import Toolbox

from common.rules.codes import Codes, as_codes
from evo.state import State


def evolve(toolbox: Toolbox, codes: Codes, stop: Callable[[State], object]) -> State:
    """Breed from `codes` until `stop(state)`. Each operator changes the population in place.

    `toolbox` comes from `build_toolbox`. The result is the last generation's state.
    """
    state: State = toolbox.state
    codes = as_codes(codes, state.problem.board)
    toolbox.improve(codes)
    state.begin(codes, toolbox.evaluate(codes))
    toolbox.observe(state)
    while not stop(state):
        state.parents = toolbox.select(state.codes, state.fitness)
        children = state.codes.take(state.parents, axis=0)
        toolbox.crossover(children)
        toolbox.mutation(children)
        toolbox.permutation(children)
        toolbox.inversion(children)
        toolbox.deduplicate(children)
        toolbox.improve(children)
        state.advance(*toolbox.survive(children, toolbox.evaluate(children)))
        toolbox.observe(state)
    return state
