from .answer import Answer, Certain, Rescore
from .checking import check, fitting_codes, warm_up
from .instances.cover import VertexCover
from .instances.families import FAMILIES, generate, planted_secret
from .instances.one_in_three import OneInThree
from .instances.witness import parse_witness
from .model.exports import export
from .player import CpSat

__all__ = [
    "FAMILIES",
    "Answer",
    "Certain",
    "CpSat",
    "OneInThree",
    "Rescore",
    "VertexCover",
    "check",
    "export",
    "fitting_codes",
    "generate",
    "parse_witness",
    "planted_secret",
    "warm_up",
]
