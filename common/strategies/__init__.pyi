from .bayes import Bayes
from .bounds import lower_bound
from .consistent import Random, Simple
from .halving import Halving
from .lookahead.solver import Entropy, ExpectedSize, Knuth, MostParts
from .optimal import Optimal, Plan
from .optimal.value import GameValue, game_value
from .sampled import SampledKnuth
from .trees import (
    Interrupted,
    StoredTree,
    Tree,
    TreeFile,
    Turn,
    Verification,
    export_tree,
    read_tree,
    tree,
    verify_tree,
)

__all__ = [
    "Bayes",
    "Entropy",
    "ExpectedSize",
    "GameValue",
    "Halving",
    "Interrupted",
    "Knuth",
    "MostParts",
    "Optimal",
    "Plan",
    "Random",
    "SampledKnuth",
    "Simple",
    "StoredTree",
    "Tree",
    "TreeFile",
    "Turn",
    "Verification",
    "export_tree",
    "game_value",
    "lower_bound",
    "read_tree",
    "tree",
    "verify_tree",
]
