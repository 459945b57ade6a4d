"""Every parameter of the genetic codebreakers. The defaults are `ga`'s."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

from common.limits import MAX_EVALUATIONS, MAX_SAMPLE
from common.options import Options, option
from common.search.choosers import Choice

Selection = Literal["tournament", "roulette", "truncation", "random"] | Callable[..., Any]
Crossover = Literal["mixed", "one-point", "two-point", "uniform"] | Callable[..., Any]
Mutator = Literal["recolour"] | Callable[..., Any]
Choose = Literal[Choice, "guesses-left"]
Replacement = Literal["generational", "elitist"]


def rate(default: float, help: str) -> float:
    return option(default, help, least=0, most=1)


def count(default: int, help: str, least: int = 1, most: int = MAX_SAMPLE) -> int:
    return option(default, help, least=least, most=most)


@dataclass(frozen=True, kw_only=True)
class Parameters(Options):
    population: int = count(150, "Codes in a generation")
    generations: int = count(100, "Generations in a turn, counted anew until a code fits (maxgen)")
    eligible: int = count(60, "Eligible codes that end the search (maxsize)")
    max_evaluations: int | None = option(
        None, "Fitness evaluations in a turn; none: by the board", least=1, most=MAX_EVALUATIONS
    )

    selection: Selection = option("tournament", "How parents are picked")
    tournament: int = count(1, "Codes in a tournament; 1: any parent", most=100)
    crossover: Crossover = option("mixed", "Mixed is one- or two-point, equally often")
    crossover_rate: float = rate(1.0, "Chance that a pair of parents is crossed")
    mutator: Mutator = option("recolour", "The operator that `mutation` applies")
    mutation: float = rate(0.03, "Chance that a child has a peg recoloured")
    permutation: float = rate(0.03, "Chance that a child has two pegs swapped")
    inversion: float = rate(0.02, "Chance that a child has a stretch reversed")
    operators: Literal["compiled", "deap"] = option("compiled", "Deap is the plain Python baseline")

    black_weight: float = option(1.0, "A black error against a white one", least=0.001, most=1000)
    entropy_weight: float = option(0.0, "Fitness lost per bit a code wastes", least=0, most=1000)
    duplicates: Literal["replace", "keep"] = option("replace", "Replace is by a random code")
    replacement: Replacement = option("elitist", "Elitist keeps the best of old and new")
    restart: int = count(60, "Generations without progress before a fresh population; 0: never", 0)

    walk: int = count(0, "Steps of local search for each child at first; later walks are longer", 0)
    temperature: float = option(0.4, "How readily a walk goes uphill", least=0, most=100)
    counts_weight: int = count(1, "In a walk, a wrong colour count against a wrong place", most=4)
    coverage: float = rate(1.0, "End a search that has likely seen this share of what fits")
    carry: bool = option(False, "Keep the eligible codes for the next turn")

    choose: Choose = option("expected-size", "What makes a guess the best")
    guess_generations: int = count(0, "Evolve the guess until this many bring no gain; 0: never", 0)
    lookahead: int = count(0, "Guesses that guesses-left judges two moves deep", 0, 1000)
    trace: bool = option(False, "Record every generation in the move's details")

    @property
    def uses_deap(self) -> bool:
        chosen = (self.selection, self.crossover, self.mutator)
        return self.operators == "deap" or any(map(callable, chosen))
