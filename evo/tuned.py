"""`ga-tuned`: the same parts as `ga`, with every addition switched on."""

from dataclasses import dataclass

from common.options import preset
from common.search.solver import Choose, Split
from evo.genetic import Genetic
from evo.parameters import Replacement


@dataclass(frozen=True, kw_only=True)
class TunedGenetic(Genetic):
    """The strongest evolutionary codebreaker here: it samples widely, then evolves its guess.

    It runs the loop of `ga`. Each child takes a Metropolis `walk`, longer in each generation, and
    the codes that fit on the way are close to a uniform sample. A step counts as one evaluation.
    Codes seen only once estimate the share still unseen (Good and Turing), and the search stops at
    `coverage`. Where codes are costly it stops sooner, at `effort`: a sample's error falls with its
    size and its cost grows with the evaluations, so their sum is least at some product of the two.

    A second population then evolves the guess, which need not fit. While many codes fit, it starts
    from guesses that were improved peg by peg. `guesses-left` weighs the chance of winning now
    against information. Once the sample is complete and small, the `lookahead` best guesses are
    judged again, with the best reply to each feedback.
    """

    population: int = preset(Genetic, "population", 32)
    generations: int = preset(Genetic, "generations", 24)
    eligible: int = preset(Genetic, "eligible", 8000)
    tournament: int = preset(Genetic, "tournament", 2)
    replacement: Replacement = preset(Genetic, "replacement", "generational")
    restart: int = preset(Genetic, "restart", 0)
    walk: int = preset(Genetic, "walk", 400)
    temperature: float = preset(Genetic, "temperature", 0.5)
    coverage: float = preset(Genetic, "coverage", 0.97)
    effort: float = preset(Genetic, "effort", 3e9)
    carry: bool = preset(Genetic, "carry", True)
    choose: Choose = preset(Genetic, "choose", "guesses-left")
    guess_generations: int = preset(Genetic, "guess_generations", 24)
    lookahead: int = preset(Genetic, "lookahead", 48)
    split: Split = preset(Genetic, "split", "auto")
    split_bits: int = preset(Genetic, "split_bits", 100)
