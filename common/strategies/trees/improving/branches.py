"""A tree cut into branches that are small enough to be searched with a table of their own."""

import math
from dataclasses import dataclass, field

import numpy as np

from common.rules.board import Board
from common.rules.codes import Codes, to_array, to_code
from common.rules.scorer import Code
from common.strategies.lookahead.catalogue import Ids, catalogue_of
from common.strategies.trees.flat import Turns, as_turns
from common.strategies.trees.improving.estimates import MOST_SECRETS
from common.strategies.trees.splitting import parts


@dataclass(eq=False)
class Branch:
    """The strategy for `secrets`, after `depth` guesses.

    A fork holds its first turn and its `parts`. Any other branch holds all its turns, or none yet.
    """

    board: Board
    secrets: Ids
    depth: int
    turns: Turns
    parts: list["Branch"] = field(default_factory=list)
    effort: int = -1  # The most that has been spent on it.
    rivals: list[Code] = field(default_factory=list)  # For a fork: first guesses worth a try.
    tried: dict[tuple[Code, int], float] = field(default_factory=dict)  # Their totals, by effort.

    @property
    def is_fork(self) -> bool:
        # Forking the opening gives every core work on a small board too.
        return len(self.secrets) > MOST_SECRETS or not self.depth

    @property
    def codes(self) -> Codes:
        return catalogue_of(self.board).codes[self.secrets]

    @property
    def guess(self) -> Code:
        return to_code(self.turns["guess"][self.turns["depth"].argmin()])

    @property
    def total(self) -> float:
        return sum(int(branch.turns["size"].sum()) or math.inf for branch in self.below())

    def below(self) -> list["Branch"]:
        """This branch and all under it, from the top down."""
        found = [self]
        for branch in found:
            found.extend(branch.parts)
        return found

    def all_turns(self) -> Turns:
        return np.concatenate([branch.turns for branch in self.below()])

    def forked(self, guess: Code | None = None) -> "Branch":
        """A copy as a fork: with the same strategy, or else with `guess` and nothing after it."""
        later = self.turns[:0] if guess else self.turns[self.turns["depth"] > self.depth]
        guess, below = guess or self.guess, []
        for _, members in parts(self.codes, guess, self.board):
            secrets = self.secrets[members]
            turns = later[np.isin(later["lowest"], secrets)]
            below.append(Branch(self.board, secrets, self.depth + 1, turns))
        guesses = to_array([guess], self.board)
        first = as_turns(self.depth, self.secrets[0], len(self.secrets), guesses)
        return Branch(self.board, self.secrets, self.depth, first, below)

    def adopt(self, fork: "Branch") -> None:
        # One statement that calls no Python, so that Ctrl-C cannot come between the two.
        vars(self).update(turns=fork.turns, parts=fork.parts)
