"""The `optimal` codebreaker."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from numpy.random import Generator

from common.deadline import Deadline
from common.errors import Contradiction, InputError
from common.game.solver import Move, Player, Solver, refusal
from common.game.weights import WeightsOption, as_weights
from common.limits import MAX_ROWS
from common.options import option
from common.rules.board import Board
from common.rules.history import History
from common.rules.scorer import Code
from common.strategies.optimal.workload import why_too_hard


@dataclass(frozen=True)
class Plan:
    """An optimal guess, and the mean number of guesses still to come, this one included.

    The mean is over the codes that fit, by their weights. It is None if they all weigh 0.
    """

    guess: Code
    mean: Fraction | None


@dataclass(frozen=True, kw_only=True)
class Optimal(Solver):
    """The least total of guesses over all secrets, by branch and bound."""

    guesses: Literal["any", "consistent"] = option("any", "Which codes may be guessed")
    max_guesses: int | Literal["least"] | None = option(
        None,
        "The most guesses for any secret, rows already played included, or the least possible",
        least=1,
        most=MAX_ROWS,
    )
    weights: WeightsOption = option(None, "A file of codes and their weights as secrets")
    force: bool = option(False, "Start work that is estimated to take too long")

    def __post_init__(self) -> None:
        super().__post_init__()
        object.__setattr__(self, "weights", as_weights(self.weights))

    @property
    def deterministic(self) -> bool:
        return True

    def why_not(self, board: Board) -> str | None:
        return self.why_not_hint(History(board))

    def why_not_hint(self, history: History) -> str | None:
        board, weights = history.board, as_weights(self.weights)
        if weights and (reason := weights.why_not(board)):
            return reason
        if board.guess_repeats and len(set(opening := self.opening_on(board) or ())) < len(opening):
            return "even with guess-repeats, the search cannot start from a repeated colour"
        listed, others = weights.on(board) if weights else ({}, 0)
        # Weights on few codes, and none on the rest, save as much as the lost symmetry costs.
        dense = len(listed) > (0 if others else board.size // 10)
        symmetric = not dense or self.opening is not None
        if self.max_guesses == "least":  # It is that of the whole board, whatever was played.
            history = History(board)
        return why_too_hard(history, self.guesses == "consistent", symmetric, self.force)

    def warm_up(self) -> None:
        from common.strategies.optimal.cache import warm_up

        warm_up(self.weights is not None)

    def start(self, board: Board, rng: Generator) -> Player:
        def move(history: History, deadline: Deadline) -> Move:
            plan = self._plan(history, deadline)
            mean = None if plan.mean is None else float(plan.mean)
            return Move(plan.guess, details={"mean": mean})

        return move

    def plan(self, history: History, time_limit: float | None = None) -> Plan:
        """The best guess after `history`, with what it is worth."""
        if reason := refusal(self, history.board, history):
            raise InputError(reason)
        Deadline(time_limit)  # Refuses a bad limit before any compilation.
        self.warm_up()
        return self._plan(history, Deadline(time_limit))

    def depth_on(self, board: Board, deadline: Deadline) -> int | None:
        """`max_guesses` as a number, which for `least` takes a search."""
        if self.max_guesses != "least":
            return self.max_guesses
        from common.strategies.optimal.cache import least_worst_case

        consistent = self.guesses == "consistent"
        return least_worst_case(board, consistent, self.opening_on(board), deadline)

    def _plan(self, history: History, deadline: Deadline) -> Plan:
        from common.strategies.optimal.cache import search_for

        consistent = self.guesses == "consistent"
        search = search_for(history, as_weights(self.weights), consistent, deadline)
        secrets = search.secrets_after(history)
        if not len(secrets):
            raise Contradiction
        left = len(secrets) + 1
        if (depth := self.depth_on(history.board, deadline)) and not history.won:
            left = depth - len(history)

        if not history.rows and (opening := self.opening_on(history.board)):
            best = search.cost_of(opening, secrets, left, deadline)
        else:
            best = search.best(secrets, left, deadline)
        if best is None:
            raise Contradiction(too_few_guesses(self, depth or left, history, len(secrets)))
        weight = search.weight(secrets)
        return Plan(best.guess, Fraction(best.cost, weight) if weight else None)


def too_few_guesses(solver: Optimal, depth: int, history: History, secrets: int) -> str:
    """In words, that `depth` guesses are too few."""
    kind = "consistent guess" if solver.guesses == "consistent" else "guess"
    bound = f"{depth} {kind}{'es' if depth != 1 else ''}"
    if not history.rows:
        opened = "" if solver.opening is None else " with this opening"
        return f"no strategy{opened} finds every secret of {history.board} within {bound}"
    played = f"{len(history)} row{'s' if len(history) > 1 else ''} played"
    fitting = "the code that fits" if secrets == 1 else f"each of the {secrets:,} codes that fit"
    return f"no strategy finds {fitting} within {bound}, counting the {played}"
