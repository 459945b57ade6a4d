"""A polynomial-time codebreaker for boards of any size. Read `game.py` first."""

from common.strategies.halving.solver import Halving

__all__ = ["Halving"]
