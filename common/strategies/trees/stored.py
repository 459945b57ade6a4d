"""`tree`: an exported tree as a codebreaker."""

from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

from numpy.random import Generator

from common.deadline import Deadline
from common.errors import Contradiction, InputError
from common.game.solver import Move, Player, Solver
from common.notation import format_code
from common.options import option
from common.rules.board import Board
from common.rules.history import History
from common.rules.scorer import Code, Feedback
from common.strategies.trees.reading import TreeFile, read_tree
from common.strategies.trees.verifying import verify_tree

_verify = lru_cache(maxsize=1)(verify_tree)  # An interactive game names its solver for every hint.


@dataclass(frozen=True, kw_only=True)
class StoredTree(Solver):
    """The strategy in a file, such as `tree --export` writes."""

    file: None | TreeFile | str | Path = option(None, "The tree, as verify reads it")  # noqa: RUF036

    def __post_init__(self) -> None:
        super().__post_init__()
        if isinstance(self.file, str | Path):
            object.__setattr__(self, "file", read_tree(self.file))
        if isinstance(tree := self.file, TreeFile) and not (found := _verify(tree)).verified:
            by = f" by the secret {format_code(found.secret, tree.board)}" if found.secret else ""
            raise InputError(f"the tree is refuted{by}: {found.reason}")

    @property
    def deterministic(self) -> bool:
        return True

    def why_not(self, board: Board) -> str | None:
        if not isinstance(tree := self.file, TreeFile):
            return "name the tree to play, as in tree:file=tree.json"
        if replace(board, palette=None) != replace(tree.board, palette=None):
            return f"the tree is for {tree.board}, not {board}"
        if self.opening_on(board) not in (None, opening := tree.nodes[tree.root].guess):
            return f"the tree opens with {format_code(opening, board)}"
        return None

    def why_not_hint(self, history: History) -> str | None:
        """A tree has no guess once the game has left it."""
        if reason := self.why_not(history.board):
            return reason
        try:
            self._guess_after(history)
        except InputError as error:
            return str(error)
        return None

    def start(self, board: Board, rng: Generator) -> Player:
        def move(history: History, deadline: Deadline) -> Move:
            if guess := self._guess_after(history):
                return Move(guess)
            raise Contradiction

        return move

    def _guess_after(self, history: History) -> Code | None:
        """The tree's guess, or None if no code fits. Other rows than its own are refused."""
        tree = self.file
        assert isinstance(tree, TreeFile)
        number, board = tree.root, history.board
        for row, (guess, black, white) in enumerate(history.rows, 1):
            if guess != (own := tree.nodes[number].guess):
                raise InputError(
                    f"the game has left the tree: in row {row} it plays {format_code(own, board)}, "
                    f"not {format_code(guess, board)}; use another solver from here"
                )
            if black == board.pegs:
                break
            if black is None or (board.whites and white is None):
                raise InputError(f"a tree needs every count, and row {row} lacks one")
            if (branch := (number, Feedback(black, white))) not in tree.branches:
                return None
            number = tree.branches[branch]
        return tree.nodes[number].guess
