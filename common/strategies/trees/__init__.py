"""Strategies played against all secrets at once, improved, stored and verified.

Read `walk.py` first.
"""

from common.strategies.trees.export import export_tree
from common.strategies.trees.reading import TreeFile, read_tree
from common.strategies.trees.result import Interrupted, Tree, Turn
from common.strategies.trees.stored import StoredTree
from common.strategies.trees.verifying import Verification, verify_tree
from common.strategies.trees.walk import tree

__all__ = [
    "Interrupted",
    "StoredTree",
    "Tree",
    "TreeFile",
    "Turn",
    "Verification",
    "export_tree",
    "read_tree",
    "tree",
    "verify_tree",
]
