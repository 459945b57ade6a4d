from .bayes import Bayes
from .bounds import lower_bound
from .consistent import Random, Simple
from .halving import Halving
from .lookahead.solver import Entropy, ExpectedSize, Knuth, MostParts
from .optimal import Optimal, Plan
from .optimal.value import GameValue, game_value
from .sampled import SampledKnuth
from .trees import Tree, Turn, export_tree, tree

__all__ = [
    "Bayes",
    "Entropy",
    "ExpectedSize",
    "GameValue",
    "Halving",
    "Knuth",
    "MostParts",
    "Optimal",
    "Plan",
    "Random",
    "SampledKnuth",
    "Simple",
    "Tree",
    "Turn",
    "export_tree",
    "game_value",
    "lower_bound",
    "tree",
]
