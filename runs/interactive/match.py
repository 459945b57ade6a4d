"""A match between a person and the program, and its points."""

from dataclasses import dataclass, field

from common import History, InputError
from common.errors import require_count
from common.limits import MAX_GAMES, MAX_ROWS


@dataclass
class Match:
    """One game, or an even number with the roles swapping. The person breaks the first code."""

    games: int = 1
    rows: int = 12
    finished: list[History] = field(default_factory=list)

    def __post_init__(self) -> None:
        require_count("the number of games", self.games, MAX_GAMES)
        require_count("the number of rows", self.rows, MAX_ROWS)
        if self.games > 1 and self.games % 2:
            raise InputError(f"a match has an even number of games, not {self.games}")

    @property
    def over(self) -> bool:
        return len(self.finished) == self.games

    @property
    def person_breaks(self) -> bool:
        return len(self.finished) % 2 == 0

    @property
    def person(self) -> int:
        """The person's points so far."""
        return sum(map(self.points, self.finished[1::2]))

    @property
    def computer(self) -> int:
        """The computer's points so far."""
        return sum(map(self.points, self.finished[::2]))

    def points(self, game: History) -> int:
        """The codemaker's points: one a guess, and one more if the code was not broken.

        Giving up early costs as much as using every row.
        """
        return len(game) if game.won else self.rows + 1
