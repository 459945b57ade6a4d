"""The settings of a study of games. Each is a flag of `compare`, a key and a Python argument."""

from dataclasses import dataclass
from typing import Literal

from common.limits import MAX_GAMES, MAX_ROWS
from runs.study.settings import Settings, setting

DEFAULT_GAMES = 100

Games = int | Literal["all"]


@dataclass(frozen=True, kw_only=True)
class GameSettings(Settings):
    games: Games | None = setting(
        None,
        f"Secrets on each board, or the first of a list. [default: {DEFAULT_GAMES}]",
        "N|all",
        free=True,
        least=1,
        most=MAX_GAMES,
    )
    runs: int = setting(1, "Games on each secret, with different seeds.", least=1, most=MAX_GAMES)
    max_guesses: int | None = setting(
        None, "Rows after which a game is lost. [default: ample]", least=1, most=MAX_ROWS
    )
    trace: bool = setting(False, "Store each generation too.", free=True)
    adjust: bool | None = setting(
        None,
        "Take the luck of the feedback out of the means. [default: where valid and cheap]",
        free=True,
    )
