"""What the program can tell a person about a history: where it stands, and what to play."""

from dataclasses import dataclass
from typing import NamedTuple

from common import Board, History, InputError
from common.deadline import require_time_limit
from common.game.solver import refusal
from common.limits import DEFAULT_TIME_LIMIT
from csp import Answer, check
from runs.registry import parse_solver
from runs.reviewing.games import Review, review
from runs.solving import Hint, hint

# A person is waiting, so what only adds colour gets little time.
_ASIDE_SECONDS = 5.0
_MOST_CODES_COUNTED = 10**10


class Standing(NamedTuple):
    """How many codes fit: at least `codes`, if that is known. If none does, `conflict` says why."""

    codes: int | None
    exact: bool = True
    conflict: Answer | None = None


@dataclass(frozen=True)
class Adviser:
    """A solver, by name, at a person's side. Like any solver, it never sees the secret."""

    solver: str = "knuth"
    seed: int = 0
    time_limit: float = DEFAULT_TIME_LIMIT

    def require_playable(self, board: Board, after: History | None = None) -> None:
        """Refuse now what would otherwise fail in the middle of a game."""
        require_time_limit(self.time_limit)
        ruled = after if after is not None and after.rules else None
        if reason := refusal(parse_solver(self.solver), board, ruled):
            raise InputError(reason)

    @property
    def assumes_honesty(self) -> bool:
        return parse_solver(self.solver).assumes_honesty

    def propose(self, history: History) -> Hint:
        """The next guess. It raises `Contradiction` or `OutOfTime` if there is none."""
        return hint(history, self.solver, seed=self.seed, time_limit=self.time_limit)

    def standing(self, history: History) -> Standing:
        if not (history.rows or history.rules):
            return Standing(history.board.size)
        count = history.board.size <= _MOST_CODES_COUNTED
        answer = check(history, count=count, explain=True, time_limit=self._aside, jobs=1)
        if answer.verdict == "unsatisfiable":
            return Standing(0, conflict=answer)
        if history.won:
            return Standing(1)
        return Standing(answer.count or None, bool(answer.count_exact))

    def review(self, history: History) -> Review:
        """`runs.review`, in the time that a person will wait. It does not depend on the solver."""
        return review(history, time_limit=self._aside)

    @property
    def _aside(self) -> float:
        return min(self.time_limit, _ASIDE_SECONDS)
