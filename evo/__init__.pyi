from .genetic import Genetic
from .loop import evolve
from .operators.arrays import vectorised
from .rivals.annealing import anneal
from .rivals.one_plus_one import one_plus_one
from .rivals.random_search import random_search
from .rivals.umda import umda
from .state import State
from .toolbox import build_toolbox
from .tuned import TunedGenetic

__all__ = [
    "Genetic",
    "State",
    "TunedGenetic",
    "anneal",
    "build_toolbox",
    "evolve",
    "one_plus_one",
    "random_search",
    "umda",
    "vectorised",
]
