"""The options of `bayes`, and the models that follow from them."""

from dataclasses import dataclass, replace
from functools import cache
from typing import ClassVar, Literal, Self

from numpy.random import Generator, default_rng

from common.deadline import Deadline
from common.errors import InputError
from common.game.codemakers import Codemaker, Honest
from common.game.imperfect import Adversary, Drifting, Noisy
from common.game.loop import default_max_guesses
from common.game.solver import Player, Solver
from common.game.weights import Weights, WeightsOption, as_weights
from common.limits import MAX_BAYES_PEGS, MAX_ROWS, MAX_SAMPLE, MAX_SAMPLE_PEGS
from common.options import option
from common.rules.board import Board
from common.rules.codes import why_not_listable
from common.rules.history import History
from common.strategies.bayes.belief import Posterior
from common.strategies.bayes.exact import Exact
from common.strategies.bayes.model import Model
from common.strategies.bayes.particles import Particles
from common.strategies.bayes.player import BayesPlayer
from common.strategies.bayes.rollouts import Rollouts

DEFAULT_RATE = 0.1

_MOST_CODES_EXACT = 2**21


@dataclass(frozen=True, kw_only=True)
class Bayes(Solver):
    """The most information under a posterior, for feedback that may be wrong.

    After Vomlel. The guess maximises the mutual information between the secret and the feedback as
    given, plus `win_weight` times the chance to win now. It is judged against at most 2,000 codes,
    and on a larger board found by climbing from the likeliest. A moving secret always has more to
    tell, so the default weight is 2, times 16 to the power of the rate of drift.

    The codemaker fills in what `model` and `rate` leave open. A history that is impossible under
    that model is taken as noisy at 0.1, and a `prior` that is ruled out even so is dropped. A prior
    is a mapping, or a file with a code and its weight on each line; `*` weighs all other codes. A
    row counts as wrong if the present secret would have scored it differently.

    Past 2,097,152 codes the posterior is sampled afresh for each move, by annealed sequential Monte
    Carlo. Particles can miss the likeliest code, and so doubt a true row: raise `particles` or
    `steps` then. Under drift they cost more with every row and are poor at rates near 1, and a
    prior needs the exact posterior.

    With `rollouts`, the seven best guesses and the likeliest code are each played out so many
    times, and the cheapest is played. A play-out holds its secret still, so leave them off under
    drift.
    """

    model: Literal["honest", "noisy", "drifting"] | None = option(
        None, "The codemaker to expect; by default the one played against, else noisy"
    )
    rate: float | None = option(
        None, "The rate to expect; by default the codemaker's, else 0.1", least=0, most=1
    )
    prior: WeightsOption = option(None, "A file of secrets and their weights; by default uniform")
    win_weight: float | None = option(
        None, "The bits that a win is worth; by default 2, and more under drift", least=0, most=1000
    )
    method: Literal["auto", "exact", "particles"] = option(
        "auto", f"How to hold the posterior; auto is exact up to {_MOST_CODES_EXACT:,} codes"
    )
    particles: int = option(1000, "Particles in a sampled posterior", least=1, most=MAX_SAMPLE)
    steps: int | None = option(
        None, "Metropolis steps after a resampling; by default 4 a peg", least=1, most=10_000
    )
    rollouts: int = option(0, "Play-outs for each of the best guesses", least=0, most=MAX_SAMPLE)
    max_guesses: int | None = option(
        None, "The rows that play-outs count on; by default the game's", least=1, most=MAX_ROWS
    )
    guess_cost: float = option(1.0, "The cost of a guess in a play-out", least=0, most=10**6)
    loss_cost: float = option(10.0, "The added cost of running out of rows", least=0, most=10**6)
    details: bool = option(False, "Record the likeliest secrets and the doubt about each row")

    assumes_honesty: ClassVar[bool] = False

    def __post_init__(self) -> None:
        super().__post_init__()
        object.__setattr__(self, "prior", as_weights(self.prior))
        if self.model == "honest" and self.rate:
            raise InputError("an honest model has no rate; use model=noisy or model=drifting")

    def against(self, codemaker: Codemaker) -> Self:
        """Take from `codemaker` whatever the options left open."""
        if isinstance(codemaker, Noisy | Drifting) and self.model != "honest":
            return replace(
                self,
                model=self.model or ("noisy" if isinstance(codemaker, Noisy) else "drifting"),
                rate=codemaker.rate if self.rate is None else self.rate,
            )
        if isinstance(codemaker, Honest | Adversary) and self.model is None and self.rate is None:
            return replace(self, model="honest")
        return self

    def within(self, max_guesses: int) -> Self:
        """Let play-outs count on the game's rows, unless `max_guesses` is set."""
        return replace(self, max_guesses=self.max_guesses or max_guesses)

    def with_details(self) -> Self:
        """This solver with `details` on."""
        return replace(self, details=True)

    def why_not(self, board: Board) -> str | None:
        if board.pegs > MAX_BAYES_PEGS:
            return f"bayes plays at most {MAX_BAYES_PEGS} pegs"
        if self._is_exact(board):
            if reason := why_not_listable(board):
                return f"{reason}; use method=particles"
        elif self.particles * board.pegs > MAX_SAMPLE_PEGS:
            return f"at most {MAX_SAMPLE_PEGS // board.pegs:,} particles fit on {board}"
        elif self._prior and self._model(board).step:
            return "a prior over a drifting secret needs method=exact"
        return self._prior.why_not(board) if self._prior else None

    def warm_up(self) -> None:
        _warm_up(self.method != "exact", self.model == "drifting", self.rollouts > 0)

    def start(self, board: Board, rng: Generator) -> Player:
        # If the history is impossible under the model, doubt the feedback, and then the prior.
        doubtful, prior = Model(board, noise=DEFAULT_RATE), self._prior
        plans = dict.fromkeys([(self._model(board), prior), (doubtful, prior), (doubtful, None)])
        posteriors = [(plan[0], self._posterior(*plan, rng)) for plan in plans]
        rows = self.max_guesses or default_max_guesses(board)
        rollouts = Rollouts(self.rollouts, rows, self.guess_cost, self.loss_cost)
        return BayesPlayer(posteriors, self.win_weight, rollouts, self.details, rng)

    @property
    def _prior(self) -> Weights | None:
        return as_weights(self.prior)

    def _model(self, board: Board) -> Model:
        rate = DEFAULT_RATE if self.rate is None else float(self.rate)
        if self.model == "drifting":
            return Model(board, drift=rate)
        return Model(board, noise=0.0 if self.model == "honest" else rate)

    def _is_exact(self, board: Board) -> bool:
        return board.size <= _MOST_CODES_EXACT if self.method == "auto" else self.method == "exact"

    def _posterior(self, model: Model, prior: Weights | None, rng: Generator) -> Posterior:
        if self._is_exact(model.board):
            return Exact(model, prior)
        return Particles(model, prior, self.particles, self.steps or 4 * model.board.pegs, rng)


@cache
def _warm_up(sampled: bool, drifting: bool, rollouts: bool) -> None:
    """Make a move that calls every kernel that these settings can need."""
    solver = Bayes(
        model="drifting" if drifting else "noisy",
        method="particles" if sampled else "exact",
        particles=50,
        rollouts=int(rollouts),
    )
    history = History(Board(2, 3)).add((1, 1), 0, 0)
    solver.start(history.board, default_rng(0))(history, Deadline())
