"""The strategies as their definitions read, with no pruning, and cases to compare them on."""

from functools import lru_cache
from itertools import permutations, product

import numpy as np

from common import (
    Board,
    Deadline,
    Entropy,
    ExpectedSize,
    History,
    Knuth,
    MostParts,
    Simple,
    export_tree,
    read_tree,
    verify_tree,
)
from common.game.solver import start_player
from common.rules.codes import score_codes

COSTS = {
    Knuth: lambda sizes: sizes.max(axis=1),
    ExpectedSize: lambda sizes: (sizes**2).sum(axis=1),
    MostParts: lambda sizes: -(sizes > 0).sum(axis=1),
    Entropy: lambda sizes: (sizes * np.log2(np.maximum(sizes, 1))).sum(axis=1) / sizes[0].sum(),
}
LOOKAHEADS = list(COSTS)


class Plain:
    """A board's codes, numbered lowest first."""

    def __init__(self, board):
        colours, pegs = range(1, board.colours + 1), board.pegs
        codes = product(colours, repeat=pegs) if board.repeats else permutations(colours, pegs)
        self.board, self.codes = board, list(codes)
        self.array = np.array(self.codes, np.int16)
        self.feedbacks = lru_cache(maxsize=2000)(self._feedbacks)

    def _feedbacks(self, code):
        black, white = score_codes(self.array, self.codes[code])
        return black * (self.board.pegs + 1) + white * self.board.whites

    def left_by(self, history):
        fits = np.ones(len(self.codes), bool)
        for row in history.rows:
            for given, scored in zip(row[1:], score_codes(self.array, row.guess), strict=True):
                fits &= given is None or scored == given
        return np.flatnonzero(fits)

    def ties(self, solver, secrets):
        """The guesses that the solver may make, lowest first."""
        if isinstance(solver, Simple):
            return secrets[:1]
        guesses = np.arange(len(self.codes)) if solver.guesses == "any" else secrets
        sizes = np.zeros((len(guesses), (self.board.pegs + 1) ** 2), int)
        for secret in secrets:
            sizes[np.arange(len(guesses)), self.feedbacks(secret)[guesses]] += 1
        costs = COSTS[type(solver)](sizes)
        best = guesses[costs <= costs.min() + 1e-9]
        possible = best[np.isin(best, secrets)]
        return possible if len(possible) else best

    def parts(self, guess, secrets):
        rest = secrets[secrets != guess]
        feedbacks = self.feedbacks(guess)[rest]
        return [rest[feedbacks == feedback] for feedback in np.unique(feedbacks)]

    def turns(self, solver):
        """The guess, and the number of secrets left, at every turn in breadth-first order."""
        queue, opening = [np.arange(len(self.codes))], solver.opening_on(self.board)
        for secrets in queue:
            guess = secrets[0] if len(secrets) == 1 else self.ties(solver, secrets)[0]
            if opening:
                guess, opening = self.codes.index(opening), None
            yield self.codes[guess], len(secrets)
            queue += self.parts(guess, secrets)


plain = lru_cache(maxsize=4)(Plain)


def small_boards(most):
    """Every board of up to 7 pegs, 9 colours and `most` codes, under every rule."""
    rules = product(range(1, 8), range(1, 10), (True, False), (True, False))
    boards = (Board(p, c, repeats, whites) for p, c, repeats, whites in rules if repeats or p <= c)
    return [board for board in boards if board.size <= most]


def any_history(board, rng, rows, unknown=0.15, lies=0.0):
    """Rows as a person might bring them: few colours, repeats on any board, unknown counts."""
    secret, history = plain(board).codes[rng.integers(board.size)], History(board)
    for _ in range(rows):
        colours = rng.integers(1, board.colours + 1, rng.integers(1, 2 * board.pegs + 1))
        guess = tuple(rng.choice(colours, board.pegs).tolist())
        black, white = board.score(secret, guess)
        if rng.random() < lies:
            black = int(rng.integers(board.pegs + 1))
            white = int(rng.integers(board.pegs - black + 1)) if board.whites else None
        history = history.add(
            guess, *(None if rng.random() < unknown else n for n in (black, white))
        )
    return history


def player(solver, board, seed=0):
    """A function from a history to the solver's guess."""
    move = start_player(solver, board, np.random.default_rng(seed))
    return lambda history: move(history, Deadline()).guess


def verified_total(walked, folder):
    export_tree(walked, folder / "tree.json")
    found = verify_tree(read_tree(folder / "tree.json"))
    assert found.verified, found.reason
    return found.total
