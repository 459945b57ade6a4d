from .answer import Answer, Certain, Estimate, Rescore
from .backends.own import WrongAnswer
from .backends.sat import Sat
from .checking import check, fitting_codes, warm_up
from .instances.consistent import ConsistentOneInThree
from .instances.cover import VertexCover
from .instances.families import FAMILIES, generate, planted_secret
from .instances.one_in_three import OneInThree
from .instances.witness import parse_witness
from .model.building import building
from .model.encodings import textbook, unary
from .model.exports import export
from .player import CpSat

__all__ = [
    "FAMILIES",
    "Answer",
    "Certain",
    "ConsistentOneInThree",
    "CpSat",
    "Estimate",
    "OneInThree",
    "Rescore",
    "Sat",
    "VertexCover",
    "WrongAnswer",
    "building",
    "check",
    "export",
    "fitting_codes",
    "generate",
    "parse_witness",
    "planted_secret",
    "textbook",
    "unary",
    "warm_up",
]
