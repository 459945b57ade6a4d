"""Deterministic strategies played against all secrets at once. Read `walk.py` first."""

from common.strategies.trees.export import export_tree
from common.strategies.trees.result import Tree, Turn
from common.strategies.trees.walk import tree

__all__ = ["Tree", "Turn", "export_tree", "tree"]
