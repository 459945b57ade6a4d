"""A strategy as a tree of turns, and its totals."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from common.rules.board import Board
from common.rules.codes import Codes, to_code
from common.rules.scorer import Code


class Level(NamedTuple):
    """The turns that come after the same number of guesses, with an entry for each."""

    parents: NDArray[np.int64]  # The turn before, as its place in the level above.
    feedback: NDArray[np.int64]  # The black and white counts that lead here.
    secrets: NDArray[np.int32]
    guesses: Codes
    wins: NDArray[np.bool_]


class Turn(NamedTuple):
    """A node of a tree: after `black` and `white` at `parent`, `secrets` codes are left."""

    id: int
    parent: int | None
    black: int | None
    white: int | None
    secrets: int
    guess: Code
    wins: bool  # Whether the guess is one of those codes.


@dataclass(frozen=True, eq=False)
class Tree:
    """Every game of a strategy on a board. `seconds` leaves out compilation.

    `seed` picked it, if the solver makes random choices. `total_before` is set once it is improved.
    `guesses` and `max_guesses` are what the solver was held to, and improving keeps them.
    """

    board: Board
    levels: tuple[Level, ...] = field(repr=False)
    seconds: float
    seed: int | None = None
    total_before: int | None = None
    guesses: Literal["any", "consistent"] = "any"
    max_guesses: int | None = None

    @property
    def histogram(self) -> dict[int, int]:
        """The number of secrets found with each number of guesses."""
        wins = (int(level.wins.sum()) for level in self.levels)
        return {guesses: games for guesses, games in enumerate(wins, 1) if games}

    @property
    def total(self) -> int:
        """The guesses, summed over all secrets."""
        return sum(guesses * games for guesses, games in self.histogram.items())

    @property
    def secrets(self) -> int:
        """The number of secrets on the board."""
        return self.board.size

    @property
    def mean(self) -> float:
        """The guesses in a game, on average over all secrets."""
        return self.total / self.secrets

    @property
    def worst(self) -> int:
        """The most guesses that any secret takes."""
        return len(self.levels)

    @property
    def opening(self) -> Code:
        """The first guess."""
        return to_code(self.levels[0].guesses[0])

    def turns(self) -> Iterator[Turn]:
        """Every node, numbered from 0 in breadth-first order."""
        yield Turn(0, None, None, None, self.secrets, self.opening, bool(self.levels[0].wins[0]))
        above, first = 0, 1
        for level in self.levels[1:]:
            rows = zip(*(column.tolist() for column in level), strict=True)
            for number, (parent, (black, white), secrets, guess, wins) in enumerate(rows, first):
                white = white if self.board.whites else None
                yield Turn(number, above + parent, black, white, secrets, tuple(guess), wins)
            above, first = first, first + len(level.guesses)

    def as_json(self) -> dict[str, Any]:
        """The summary, without the turns."""
        rules = {rule: getattr(self.board, rule) for rule in ("repeats", "whites", "guess_repeats")}
        keys = ["total", "secrets", "mean", "worst", "histogram", "opening", "seconds"]
        keys += [key for key in ("seed", "total_before") if getattr(self, key) is not None]
        return {"board": self.board.name, **rules} | {key: getattr(self, key) for key in keys}


class Interrupted(KeyboardInterrupt):
    """Ctrl-C came while a tree was being improved. `tree` is the best so far."""

    def __init__(self, tree: Tree) -> None:
        super().__init__(f"the best total so far is {tree.total}")
        self.tree = tree
