"""`knuth-sampled`: Knuth's rule on boards whose codes are too many to list."""

from dataclasses import dataclass

from common.options import preset
from common.search.sampling import AnySearch, Sampling
from common.search.solver import Choose, Split


@dataclass(frozen=True, kw_only=True)
class SampledKnuth(Sampling):
    """Knuth's minimax, judged on a sample of the codes that fit.

    It opens as `ga` does. Then a Metropolis walk gathers the sample, and the guess whose largest
    part in it is smallest is sought by evolution. It makes random choices, and does not keep
    Knuth's worst case.
    """

    search: AnySearch = preset(Sampling, "search", "walk")
    eligible: int = preset(Sampling, "eligible", 2000)
    coverage: float = preset(Sampling, "coverage", 0.97)
    carry: bool = preset(Sampling, "carry", True)
    choose: Choose = preset(Sampling, "choose", "minimax")
    # A shorter search misses more of Knuth's guesses, and its mean strays further from his.
    guess_generations: int = preset(Sampling, "guess_generations", 64)
    # A split game has a chooser of its own, so it would not be Knuth's rule either.
    split: Split = preset(Sampling, "split", "never")
