from .answer import Answer, Case, Certain, Estimate, Rescore, Step
from .backends.own import WrongAnswer
from .backends.sat import Sat
from .checking import check, fitting_codes, warm_up
from .instances.consistent import ConsistentOneInThree
from .instances.cover import VertexCover
from .instances.families import FAMILIES, generate, planted_secret
from .instances.one_in_three import OneInThree
from .instances.puzzles import Difficulty, generate_puzzle, puzzle_difficulty
from .instances.witness import parse_witness
from .model.building import building
from .model.encodings import textbook, unary
from .model.exports import export
from .player import CpSat

__all__ = [
    "FAMILIES",
    "Answer",
    "Case",
    "Certain",
    "ConsistentOneInThree",
    "CpSat",
    "Difficulty",
    "Estimate",
    "OneInThree",
    "Rescore",
    "Sat",
    "Step",
    "VertexCover",
    "WrongAnswer",
    "building",
    "check",
    "export",
    "fitting_codes",
    "generate",
    "generate_puzzle",
    "parse_witness",
    "planted_secret",
    "puzzle_difficulty",
    "textbook",
    "unary",
    "warm_up",
]
