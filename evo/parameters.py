"""The options of the genetic search. The defaults are `ga`'s."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

from common import Board
from common.limits import MAX_SAMPLE
from common.options import Options, option
from common.plugins import Plugin, PluginError
from evo.operators.arrays import is_vectorised

if TYPE_CHECKING:
    from common import Problem

Own = Callable[..., Any]
Selection = Literal["tournament", "roulette", "proportional", "truncation", "random"] | Own
Crossover = Literal["mixed", "one-point", "two-point", "uniform"] | Own
Mutator = Literal["recolour"] | Own
Replacement = Literal["generational", "elitist"] | Own
Rate = float | Own

# How many arguments a user's operator is given: in DEAP's style, and when vectorised.
OPERATORS = {"selection": (2, 3), "crossover": (2, 2), "mutator": (1, 1), "replacement": (2, 3)}
# The options that take a function of the search's state, with their names in messages.
OF_THE_STATE = {
    "crossover_rate": "crossover rate",
    "mutation": "mutation rate",
    "permutation": "permutation rate",
    "inversion": "inversion rate",
    "observer": "observer",
}


def rate(default: float, help: str) -> float:
    return option(default, help, least=0, most=1)


def count(default: int, help: str, least: int = 1, most: int = MAX_SAMPLE) -> int:
    return option(default, help, least=least, most=most)


@dataclass(frozen=True, kw_only=True)
class Parameters(Options):
    population: int = count(150, "Codes in a generation")
    generations: int = count(100, "Generations in a turn (maxgen); it goes on while no code fits")
    restart: int = count(60, "Generations without progress before a fresh population; 0: never", 0)
    entropy_weight: float = option(
        0.0,
        "Added to the distance for each bit that a code fails to tell as a guess",
        least=0,
        most=1000,
    )

    selection: Selection = option("tournament", "How parents are picked")
    tournament: int = count(1, "Codes in a tournament; 1: any parent", most=100)
    turn_weight: float = option(2.0, "The paper's b, in proportional selection", least=0, most=1000)
    crossover: Crossover = option(
        "mixed", "How parents are crossed; mixed: one- or two-point, equally often"
    )
    crossover_rate: Rate = rate(1.0, "Chance that a pair of parents is crossed")
    mutator: Mutator = option("recolour", "The operator that `mutation` applies")
    mutation: Rate = rate(0.03, "Chance that a child has a peg recoloured")
    permutation: Rate = rate(0.03, "Chance that a child has two pegs swapped")
    inversion: Rate = rate(0.02, "Chance that a child has a stretch reversed")
    operators: Literal["compiled", "deap"] = option(
        "compiled", "Compiled operators, or DEAP's in plain Python as a baseline"
    )
    duplicates: Literal["replace", "keep"] = option(
        "replace", "Replace a duplicate child by a random code, or keep it"
    )
    replacement: Replacement = option(
        "elitist", "Who survives: the children, or the fittest of parents and children"
    )
    observer: Own | None = option(None, "Your own function, shown the state of each generation")

    walk: int = count(0, "Steps of local search for each child at first; later walks are longer", 0)
    temperature: float = option(0.4, "How readily a walk goes uphill", least=0, most=100)
    counts_weight: int = count(
        1, "In a walk, the weight of an error in black plus white; black has 1", most=4
    )

    def size_for(self, problem: "Problem") -> int:
        """The size of the population, which neither the board nor the budget may be short of."""
        return min(self.population, problem.board.size, problem.budget.once_found)

    def own_parts(self, extras: Mapping[str, object]) -> dict[str, Plugin]:
        """The user's functions, by option. An operator may ask for any of `extras` by name."""
        parts = {}
        for name, role in OF_THE_STATE.items():
            if callable(function := getattr(self, name)):
                try:
                    parts[name] = Plugin(role, function, 1)
                except PluginError as error:
                    if name == "observer":
                        raise
                    raise PluginError(
                        f"{error}. An operator goes in mutator= or crossover="
                    ) from None
        for name in OPERATORS:
            if callable(function := getattr(self, name)):
                parts[name] = self.operator(name, function, extras)
        return parts

    def operator(self, name: str, function: Own, extras: Mapping[str, Any]) -> Plugin:
        """`function` in the slot `name`, with the usual values for DEAP's parameters."""
        board: Board = extras["board"]
        usual = {"low": 1, "up": board.colours, "tournsize": self.tournament, "alpha": 0.5}
        usual |= {"eta": 2.0, "mu": 0.0, "sigma": 1.0}
        usual["indpb"] = 1 / board.pegs if name == "mutator" else 0.5
        return Plugin(name, function, OPERATORS[name][is_vectorised(function)], usual | {**extras})
