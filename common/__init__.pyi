from .deadline import Deadline
from .errors import Contradiction, InputError, OutOfTime
from .game.codemakers import Codemaker, Honest, Keeper
from .game.imperfect import Adversary, Drifting, Noisy
from .game.loop import Game, play
from .game.solver import Move, Player, Solver
from .options import option
from .parts import Within
from .rules.board import Board
from .rules.codes import consistent_codes, to_code
from .rules.history import History, Row
from .rules.rule import Rule
from .rules.scorer import Code, Feedback, score
from .search.problem import Problem
from .search.sampling import Sampling
from .search.walk import Walk
from .strategies.bayes.solver import Bayes
from .strategies.bounds import lower_bound
from .strategies.consistent import Random, Simple
from .strategies.halving.solver import Halving
from .strategies.lookahead.solver import Entropy, ExpectedSize, Knuth, MostParts
from .strategies.optimal import Optimal, Plan
from .strategies.optimal.value import GameValue, game_value
from .strategies.sampled import SampledKnuth
from .strategies.trees.export import export_tree
from .strategies.trees.reading import TreeFile, read_tree
from .strategies.trees.result import Interrupted, Tree, Turn
from .strategies.trees.stored import StoredTree
from .strategies.trees.verifying import Verification, verify_tree
from .strategies.trees.walk import tree

__all__ = [
    "Adversary",
    "Bayes",
    "Board",
    "Code",
    "Codemaker",
    "Contradiction",
    "Deadline",
    "Drifting",
    "Entropy",
    "ExpectedSize",
    "Feedback",
    "Game",
    "GameValue",
    "Halving",
    "History",
    "Honest",
    "InputError",
    "Interrupted",
    "Keeper",
    "Knuth",
    "MostParts",
    "Move",
    "Noisy",
    "Optimal",
    "OutOfTime",
    "Plan",
    "Player",
    "Problem",
    "Random",
    "Row",
    "Rule",
    "SampledKnuth",
    "Sampling",
    "Simple",
    "Solver",
    "StoredTree",
    "Tree",
    "TreeFile",
    "Turn",
    "Verification",
    "Walk",
    "Within",
    "consistent_codes",
    "export_tree",
    "game_value",
    "lower_bound",
    "option",
    "play",
    "read_tree",
    "score",
    "to_code",
    "tree",
    "verify_tree",
]
