"""A turn of a split game: move the window, search it, and guess within it."""

import numpy as np
from numpy.random import Generator

from common.deadline import Deadline
from common.errors import Contradiction, OutOfTime
from common.game.solver import Move
from common.rules.board import Board
from common.rules.codes import UNKNOWN, Codes, random_codes, to_code
from common.rules.history import History, Row
from common.rules.scorer import Code
from common.search.budget import Budget
from common.search.choosers import climbed_guesses
from common.search.eligible import Eligible
from common.search.player import SearchPlayer, details_of
from common.search.problem import Problem
from common.search.splitting.progress import TURNS_TO_SETTLE, Progress
from common.search.splitting.window import Window
from common.search.trace import Trace

# One more row is cheaper than a longer search, and the chooser needs a few codes to tell apart.
_EVALUATIONS_A_CODE, _CODES_BUDGETED = Budget(until_found=5000, once_found=2500), 60  # At least.
_LEAST_ELIGIBLE, _MOST_ELIGIBLE = 4, 4000
_FAIR_SAMPLE, _FEW_CODES = 100, 3

# The window grows by some bits a turn while the sample's doubt is below a share of its limit.
_BITS_A_TURN, _DOUBT_SHARE = 11, 0.55
_PEGS_OF_A_COMMON_COLOUR = 3
_FAILURES_TO_RETREAT, _TURNS_TO_RETREAT = 5, 8


class SplitPlayer:
    """Keeps at most `bits` of the secret in play, and searches them with the parts of `whole`.

    A settled fact may be wrong, since a search can miss codes. Soon no code fits then, and the
    window retreats. So a search's error costs guesses, not the game.
    """

    def __init__(
        self, whole: SearchPlayer, board: Board, bits: int, rng: Generator, opening: Code | None
    ) -> None:
        self._whole, self._board, self._rng, self._opening = whole, board, rng, opening
        self._bits = bits * _ease(board)
        self._rows: tuple[Row, ...] = ()
        self._past: list[Progress] = []
        self._problems: list[Problem] = []  # Those of this turn.
        self._retreat_by = _TURNS_TO_RETREAT
        self._furthest = self._trouble = 0  # The highest colours: in play, and at a retreat.
        self._resume()

    def _resume(self) -> None:
        self._now = self._past[-1].doubting() if self._past else Progress.start(self._board)
        self._sample = random_codes(self._board, 32, self._rng)
        self._failures = self._unanimous = 0.0  # Searches in a row.
        self._doubt = self._idle = 0.0
        self._behind = True  # The history may have rows that the window has yet to reach.

    def __call__(self, history: History, deadline: Deadline) -> Move:
        if not self._is_split(history):
            return self._whole(history, deadline)
        if history.rows[: len(self._rows)] != self._rows:
            self._past = []
            self._resume()
        self._rows, self._problems = history.rows, []
        try:
            return self._move(self._guess(history, deadline))
        except OutOfTime as error:
            spent = self._move(())
            error.evaluations, error.details = spent.evaluations, spent.details
            raise

    def _is_split(self, history: History) -> bool:
        """Whether each row could be this player's. The window would long ignore any other."""
        board, top = self._board, 0
        if history.rules or any(None in row[: 2 + board.whites] for row in history.rows):
            return False
        most_new = Progress.start(board).widened(0, self._bits, self._bits).top
        for guess in history.guesses:
            if guess != self._opening:
                if max(guess) > max(top + most_new, self._furthest):
                    return False
                top = max(top, *guess)
        return True

    def _guess(self, history: History, deadline: Deadline) -> Code:
        if self._failures >= _FAILURES_TO_RETREAT:
            self._retreat()
        self._widen(history)
        retreats = 0
        while not (colour := self._colour_to_count()):
            try:
                window = Window(history, self._now)
                codes = self._search(window, deadline)
            except Contradiction:
                if not self._past:
                    raise
                retreats += 1
                self._retreat()
                self._widen(history)
                continue
            # After two retreats the old rows have not helped, so a new one is needed.
            if retreats < 2 and self._moves_on(history, window):
                continue
            self._behind = False
            guess = to_code(window.widen(self._choice(window, codes)[:1], self._rng)[0])
            # A guess that comes again shows that the window has nothing left to ask.
            if guess not in history.guesses or self._failures or not self._widen(history, True):
                return guess
        return (colour,) * self._board.pegs

    def _choice(self, window: Window, codes: Codes) -> Codes:
        """Few codes may not be all that fit. Playing one proves it, or frees a trapped search."""
        found = self._problems[-1].eligible
        unsure = _weight(found) < 1 if found else found.capacity < _FAIR_SAMPLE
        if unsure and len(found) <= _FEW_CODES:
            return window.probes(codes)
        return climbed_guesses(self._problems[-1], codes, window.palette, window.pegs)

    def _moves_on(self, history: History, window: Window) -> bool:
        """Whether to search again with no guess: old rows may answer, or nothing is in doubt."""
        behind, weight = self._behind and bool(history.rows), _weight(self._problems[-1].eligible)
        sure = self._unanimous > 1 and weight >= 1 and window.others
        if not self._failures and (behind or sure):
            if self._widen(history):
                self._idle = 0.0
                return True
            self._idle += weight  # Facts settle meanwhile.
            if self._idle <= TURNS_TO_SETTLE:
                return True
        self._idle = 0.0
        played = (max(g) for g in history.guesses if g != self._opening and len(set(g)) > 1)
        return behind and self._now.top < max(played, default=0) and self._widen(history, True)

    def _colour_to_count(self) -> int:
        """One in play or next to come, to be guessed in every hole; or 0."""
        colour = self._uncounted()
        return colour if colour <= self._now.top + 1 else 0

    def _uncounted(self) -> int:
        """The first colour that needs a guess of its own. White key pegs count only rare ones."""
        board = self._board
        if board.whites and board.pegs <= _PEGS_OF_A_COMMON_COLOUR * board.colours:
            return 0
        return int((self._now.counts == UNKNOWN).argmax())

    def _widen(self, history: History, forced: bool = False) -> bool:
        """Bring in what the search has room for, and say whether that is anything."""
        before = self._now = self._now.counted(history).proved(history)
        if forced:
            self._now = before.widened(2 * _BITS_A_TURN, 0, np.inf)
        elif not self._failures:
            more = min(_BITS_A_TURN, _DOUBT_SHARE * self._bits - self._doubt)
            last = (self._uncounted() or self._board.colours + 1) - 1  # The next may be common.
            self._now = before.widened(more, self._bits / 2, self._bits, last)
        self._furthest = max(self._furthest, self._now.top)
        return self._now.cells > before.cells

    def _search(self, window: Window, deadline: Deadline) -> Codes:
        """The codes that fit the window, or failing that some that nearly do."""
        carried = window.narrow(self._sample)
        problem = self._pose(window, carried, deadline)
        try:
            with self._whole.seeding():
                codes = self._rng.permutation(problem.solve(self._whole.search))
        except OutOfTime:
            deadline.check()
            # More rows will make the search easier. A short search's failure says less.
            self._failures += 1 if problem.eligible.capacity >= _FAIR_SAMPLE else 0.25
            return carried if problem.nearest is None else np.vstack((problem.nearest, carried))
        found, self._failures = problem.eligible, 0
        doubt, weight = window.doubt(codes), _weight(found)
        self._unanimous = 0 if doubt else self._unanimous + 1
        # A search that struggles would make the doubt look small.
        self._doubt = doubt if found.full or weight >= 1 else np.inf
        self._sample = window.widen(codes, self._rng)
        self._past.append(self._now)
        self._now = self._now.after(self._sample, window.guesses, weight)
        return codes

    def _pose(self, window: Window, carried: Codes, deadline: Deadline) -> Problem:
        """The solver's own problem, within the limits of a window."""
        problem = self._whole.pose(window.history, deadline=deadline, carried=carried)
        problem.is_window, problem.others = True, window.others
        wanted = min(max(problem.eligible.capacity, _LEAST_ELIGIBLE), _MOST_ELIGIBLE)
        most = (max(wanted, _CODES_BUDGETED) * each for each in _EVALUATIONS_A_CODE)
        problem.eligible.capacity, problem.budget = wanted, Budget(*map(min, problem.budget, most))
        problem.coverage = 1  # A search that is caught among a few codes would stop there.
        problem.trace = Trace(problem) if self._whole.traces else None
        self._problems.append(problem)
        return problem

    def _retreat(self) -> None:
        """Go back some turns: twice as many as last time, if that did not get past the trouble."""
        again = self._trouble and self._now.top <= self._trouble + 3
        self._retreat_by = 2 * self._retreat_by if again else _TURNS_TO_RETREAT
        self._trouble = max(self._trouble, self._now.top)
        del self._past[-self._retreat_by :]
        self._resume()

    def _move(self, guess: Code) -> Move:
        problems = self._problems
        work = sum(each.evaluations for each in problems), sum(each.scorings for each in problems)
        return Move(guess, *work, details_of(problems[-1]) if problems else {})


def _weight(found: Eligible) -> float:
    """The turns for which these codes' agreement counts. A few say little about all that fit."""
    fair = len(found) >= _FAIR_SAMPLE or found.scale == 1
    return np.inf if found.complete else 1 if fair else 0.25


def _ease(board: Board) -> float:
    """A bit is harder to find among many holes, or in a colour that fills several. By trial."""
    holes, copies = board.pegs / 64, board.pegs / board.colours
    return float((np.clip(holes, 1, None) * np.clip(copies, 1, 5)) ** (-1 / 3))
