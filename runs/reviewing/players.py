"""Many games, and each player's mean loss.

Over games that were won against uniform secrets, that mean estimates by how many guesses the player
falls short of the optimum. It holds none of the luck of the feedback, so it settles far sooner than
the mean number of guesses.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from common import Board, History
from common.limits import DEFAULT_REVIEW_SECONDS
from runs.analysis.inference import UNSEEN_WITHOUT_LUCK, Interval, estimate
from runs.records import grouped
from runs.reviewing.files import Played
from runs.reviewing.games import Review, review_with
from runs.reviewing.losses import Judge
from runs.reviewing.tables import players_table


@dataclass(frozen=True)
class Reviews:
    """Reviewed `games`, with their `mean_loss` and its 95% interval.

    A game with no rows, or with a row that could not be judged, is left out of the mean.
    """

    games: list[Review]
    mean_loss: float | None
    ci: Interval | None

    @classmethod
    def of(cls, games: Sequence[Review]) -> "Reviews":
        losses = [game.loss for game in games if game.rows and game.loss is not None]
        if not losses:
            return cls(list(games), None, None)
        mean = estimate(np.array(losses), unseen=UNSEEN_WITHOUT_LUCK)
        return cls(list(games), mean.mean, (ci := mean.ci) and (max(0.0, ci[0]), ci[1]))

    @property
    def exact(self) -> bool:
        return all(game.exact for game in self.games)

    @property
    def won(self) -> int:
        return sum(game.won for game in self.games)

    def by_player(self) -> dict[tuple[Board, str | None], "Reviews"]:
        """The games of each board and player: board by board, the best player first.

        A game that was cut short has lost less than it would have. So players rank by their share
        of wins, and then by their mean loss in those.
        """
        groups = grouped(self.games, lambda g: (replace(g.history.board, palette=None), g.player))
        players = {key: Reviews.of(games) for key, games in groups.items()}

        def rank(key: tuple[Board, str | None]) -> tuple[int, str, float, float]:
            board, own = key[0], players[key]
            loss = Reviews.of([game for game in own.games if game.won]).mean_loss
            share = own.won / len(own.games)
            return board.size, str(board), -share, np.inf if loss is None else loss

        return {key: players[key] for key in sorted(players, key=rank)}

    def _repr_html_(self) -> str:
        return players_table(self)._repr_html_()


def review_games(
    games: Iterable[History | Played],
    *,
    time_limit: float = DEFAULT_REVIEW_SECONDS,
    progress: Callable[[int, int], object] | None = None,
) -> Reviews:
    """`review` for many games, such as those of `read_games`. They share the optimum's work.

    `progress` is called with the number of games done, and of all.
    """
    played = [Played(game) if isinstance(game, History) else game for game in games]
    judge, reviews = Judge(time_limit), list[Review]()
    for game in played:
        reviews.append(
            replace(review_with(judge, game.history), name=game.name, player=game.player)
        )
        if progress:
            progress(len(reviews), len(played))
    return Reviews.of(reviews)
