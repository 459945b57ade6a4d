"""The strategy with the least total of guesses, and the value of the game.

Read `solver.py` first, then `branch_and_bound.py`.
"""

from common.strategies.optimal.solver import Optimal, Plan

__all__ = ["Optimal", "Plan"]
