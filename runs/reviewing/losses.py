"""What a guess loses against best play: exactly by the optimum's search, or else by an estimate."""

from collections import Counter
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from common import Board, Code, Deadline, History, InputError, OutOfTime
from common.deadline import CpuDeadline, require_time_limit
from common.rules.codes import Codes, all_codes, random_codes, rule_errors, to_code
from common.scoring.measures import guesses_left
from common.strategies.optimal.workload import why_too_hard
from common.strategies.trees.splitting import parts
from runs.reviewing.positions import Position

if TYPE_CHECKING:
    from common.strategies.optimal.problem import Indices
    from common.strategies.optimal.search import Search

_FEW = 2  # Of so few codes any is the best guess, and `guesses_left` is exact.
_SECRETS = 1024  # Against so many of the codes that fit, an estimate screens its guesses.
_GUESSES = 4096
_FINALISTS = 8
_TIE = 1e-9


class Loss(NamedTuple):
    """The mean guesses that the `best` guess saves. It is the one played if that is as good."""

    best: Code
    guesses: float
    exact: bool


class Judge:
    """Prices guesses, and keeps what it has learnt for the next game.

    The optimum gets `time_limit` CPU seconds a position. Once that was too little, no position
    with even half as many codes is tried on that board.
    """

    def __init__(self, time_limit: float) -> None:
        require_time_limit(time_limit)
        self.time_limit = time_limit
        self._too_many: dict[Board, int] = {}
        self._losses: dict[tuple[History, Code], Loss] = {}
        self._optima: dict[tuple[Board, bytes], tuple[Code, int]] = {}
        self._favourites: dict[History, tuple[float, Code]] = {}

    def loss(self, position: Position, guess: Code) -> Loss | None:
        """None where the codes that fit are not known well enough."""
        if not position.can_judge:
            return None
        history = position.history
        # Openings of one pattern, such as 1123 and 6545, are equally good.
        kind = guess if history.rows or history.rules else tuple(sorted(Counter(guess).values()))
        if (turn := (history, kind)) not in self._losses:
            self._losses[turn] = self._exact(position, guess) or self._estimated(position, guess)
        best, excess, exact = self._losses[turn]
        return Loss(best, excess, exact) if excess > _TIE else Loss(guess, 0.0, exact)

    def _exact(self, position: Position, guess: Code) -> Loss | None:
        board, count = position.history.board, len(position.codes)
        rows = History(board, position.history.rows)  # The search knows no rules.
        if not (position.is_whole and _FEW < count < self._too_many.get(board, count + 1)):
            return None
        if why_too_hard(rows, consistent=False, symmetric=True, force=False):
            return None
        from common.strategies.optimal.cache import search_for, warm_up

        warm_up(False)
        deadline = CpuDeadline(self.time_limit)
        try:
            search = search_for(rows, None, False, deadline)
            secrets = search.secrets_after(rows)
            secrets = secrets[rule_errors(search.codes[secrets], position.history) == 0]
            best, least = self._optimum(search, secrets, deadline)
            split = (secrets[places] for _, places in parts(search.codes[secrets], guess, board))
            total = count + sum(self._optimum(search, part, deadline)[1] for part in split)
        except (OutOfTime, InputError):  # The search refuses what memory would not hold.
            self._too_many[board] = count // 2
            return None
        return Loss(best, (total - least) / count, exact=True)

    def _optimum(
        self, search: "Search", secrets: "Indices", deadline: Deadline
    ) -> tuple[Code, int]:
        """The best guess, and the least total of guesses that finds each of `secrets`."""
        codes = search.codes[secrets]
        if len(codes) <= _FEW:
            return to_code(codes[0]), 2 * len(codes) - 1
        if (key := (search.board, codes.tobytes())) not in self._optima:
            best = search.best(secrets, len(secrets), deadline)
            assert best is not None  # No set needs more guesses than it has secrets.
            self._optima[key] = best
        return self._optima[key]

    def _estimated(self, position: Position, guess: Code) -> Loss:
        if position.history not in self._favourites:
            self._favourites[position.history] = _favourite(position)
        least, best = self._favourites[position.history]
        is_exact = position.is_whole and len(position.codes) <= _FEW
        return Loss(best, _estimated_mean(position, guess) - least, is_exact)


def _estimated_mean(position: Position, guess: Code) -> float:
    """The guesses still needed, this one included, going by the sizes of the parts it leaves."""
    assert position.count.codes
    sizes, held = position.part_sizes(guess), len(position.codes)
    later = guesses_left(sizes.astype(np.float64) * (position.count.codes / held))
    return 1 + float(sizes @ later) / held


def _favourite(position: Position) -> tuple[float, Code]:
    """The least estimated mean among codes that fit and others, and its guess."""
    board, rng = position.history.board, np.random.default_rng(0)
    finalists = position.codes[:1]
    if len(position.codes) > _FEW:
        from common.scoring.costs import GuessesLeft

        assert position.count.codes
        held = len(position.codes)
        some = position.codes[rng.choice(held, min(held, _SECRETS), replace=False)]
        guesses = np.vstack((some, _other_guesses(board)))
        costs = GuessesLeft(some, position.count.codes, board, Deadline())(guesses)
        finalists = guesses[np.argsort(costs, kind="stable")[:_FINALISTS]]
    return min((_estimated_mean(position, guess), guess) for guess in map(to_code, finalists))


@lru_cache(maxsize=1)
def _other_guesses(board: Board) -> Codes:
    playable = Board(board.pegs, board.colours, board.guesses_may_repeat)
    if playable.size <= _GUESSES:
        return all_codes(playable)
    return random_codes(playable, _GUESSES, np.random.default_rng(0))
