"""The settings of a bench. Each is a flag of `bench`, a key and a Python argument."""

from dataclasses import dataclass

from common.limits import DEFAULT_POSITIONS, MAX_EVALUATIONS, MAX_GAMES, MAX_SAMPLE
from runs.study.settings import Settings, setting


@dataclass(frozen=True, kw_only=True)
class BenchSettings(Settings):
    positions: int = setting(
        DEFAULT_POSITIONS, "Positions on each board.", free=True, least=1, most=MAX_GAMES
    )
    target: int = setting(
        1, "Codes to find, or all that fit if fewer do.", "K", least=1, most=MAX_SAMPLE
    )
    budget: int | None = setting(
        None, "Evaluations allowed in a run. [default: by the board]", least=1, most=MAX_EVALUATIONS
    )
    runs: int = setting(1, "Runs on each position, with different seeds.", least=1, most=MAX_GAMES)
    common_streams: bool = setting(False, "Give all solvers the same random numbers.")
