"""The codemaker protocol: a codemaker starts a keeper, who holds the secret and answers."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

from numpy.random import Generator

from common.options import Options
from common.rules.board import Board
from common.rules.scorer import Code, Feedback


@dataclass
class Keeper:
    """One game's codemaker. This one is honest; others override `answer` or `move_on`."""

    board: Board
    secret: Code

    def answer(self, guess: Code) -> Feedback:
        """The feedback to give, true or not. All black ends the game."""
        return self.board.score(self.secret, guess)

    def move_on(self) -> None:
        """Called between rows, when a keeper may change the secret."""

    def secret_for(self, held: Code) -> Code:
        """Once the game is over, the secret of a row at which this keeper `held` that one."""
        return held


@dataclass(frozen=True, kw_only=True)
class Codemaker(Options, ABC):
    """A way to answer guesses, as a frozen set of options."""

    @abstractmethod
    def start(self, board: Board, secret: Code, rng: Generator) -> Keeper:
        """A keeper for one game, who draws every random choice from `rng`."""

    def why_not(self, board: Board) -> str | None:
        """Why this codemaker cannot play `board`, or None if it can."""
        return None


@dataclass(frozen=True, kw_only=True)
class Honest(Codemaker):
    """Keeps one secret and scores every guess truly."""

    def start(self, board: Board, secret: Code, rng: Generator) -> Keeper:
        return Keeper(board, secret)
