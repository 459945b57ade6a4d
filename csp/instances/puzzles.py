"""Puzzles: histories that one code fits, and from which no row can be left out."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from common import Board, Code, Deadline, History
from common.limits import DEFAULT_TIME_LIMIT
from common.rules.board import as_board
from common.rules.codes import random_codes, to_code
from common.seeds import derive_seed
from csp.backends import choose_backend
from csp.checking import check
from csp.instances.families import planted_secret

_MOST_CODES_GRADED = 2**17  # Beyond, the steps take far longer to find than the puzzle.


class Difficulty(NamedTuple):
    """How many `steps` solve a puzzle, and the most rows and rules that one takes `at_once`."""

    steps: int
    at_once: int


def generate_puzzle(
    board: Board | str, seed: int, *, time_limit: float = DEFAULT_TIME_LIMIT
) -> History:
    """Random guesses that leave only `planted_secret(board, seed)`, which is not among them.

    Rows are added until no rival fits, and then each is dropped if it can be. The result does not
    depend on which rivals the searches find. It raises `OutOfTime` after `time_limit` seconds.
    """
    board, deadline = as_board(board), Deadline(time_limit)
    secret, history = planted_secret(board, seed), History(board)
    backend = choose_backend(history, "auto", "staged", jobs=1, seed=0)
    guesses = _guesses(board, secret, seed, deadline)
    while rival := backend.find(history, deadline, but=secret):
        for guess in guesses:
            history = history.add(guess, *board.score(secret, guess))
            if not history.rows[-1].fits(rival):
                break
    # The last row ruled out a rival that kept all the others, so it is needed.
    for number in reversed(range(1, len(history))):
        rest = history.only(other for other in range(1, len(history) + 1) if other != number)
        if backend.find(rest, deadline, but=secret) is None:
            history = rest
    return history


def puzzle_difficulty(
    puzzle: History, *, time_limit: float = DEFAULT_TIME_LIMIT
) -> Difficulty | None:
    """What the steps of `check` say of it. It is None on a large board, or if time runs out."""
    if puzzle.board.size > _MOST_CODES_GRADED:
        return None
    answer = check(puzzle, steps=True, time_limit=time_limit, jobs=1)
    clues = [len(step.rows) + len(step.rules) for step in answer.steps or ()]
    return Difficulty(len(clues), max(clues, default=0)) if answer.steps_complete else None


def _guesses(board: Board, secret: Code, seed: int, deadline: Deadline) -> Iterator[Code]:
    """Each code but the secret, in random order. A rival is ruled out at the latest by itself."""
    rng, drawn = np.random.default_rng(derive_seed("instance", "puzzle", int(seed))), {secret}
    while True:
        deadline.check()
        if (guess := to_code(random_codes(board, 1, rng)[0])) not in drawn:
            drawn.add(guess)
            yield guess
