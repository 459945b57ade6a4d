"""From one level of a tree to the next: every set of secrets is split by its own guess."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from common.rules.board import Board
from common.rules.codes import Codes, score_codes
from common.rules.scorer import Code, Feedback
from common.strategies.lookahead.catalogue import Catalogue, Sets

_AT_ONCE = 2**15  # Secrets few enough to be scored within the processor's cache.


class Split(NamedTuple):
    wins: NDArray[np.bool_]  # For each guess, whether it is one of its secrets.
    sets: Sets  # What is left, by parent and then by feedback.
    parents: NDArray[np.int64]
    feedback: NDArray[np.int64]


def split(catalogue: Catalogue, sets: Sets, guesses: Codes) -> Split:
    pegs, sizes = guesses.shape[1], np.diff(sets.starts)
    owners = np.repeat(np.arange(len(guesses)), sizes)
    black, white = np.empty((2, len(owners)), np.int16)
    for first in range(0, len(owners), _AT_ONCE):
        some = slice(first, first + _AT_ONCE)
        secrets = catalogue.codes.take(sets.secrets[some], axis=0)
        black[some], white[some] = score_pairs(secrets, guesses.take(owners[some], axis=0))
    wins = np.zeros(len(guesses), np.bool_)
    wins[owners[black == pegs]] = True

    # Sorting numbers that end in the secret is much faster than a stable sort of their places.
    keys = (owners * (pegs + 1) + black) * (pegs + 1) + white * catalogue.whites
    bits = len(catalogue.codes).bit_length()
    packed = np.sort((keys << bits | sets.secrets)[black < pegs])
    keys, left = packed >> bits, (packed & (1 << bits) - 1).astype(np.int32)
    starts = np.flatnonzero(np.diff(keys, prepend=-1, append=-2)).astype(np.int32)
    parents, feedback = np.divmod(keys[starts[:-1]], (pegs + 1) ** 2)
    played = np.concatenate([sets.played, guesses[:, None]], axis=1).take(parents, axis=0)
    feedback = np.column_stack(np.divmod(feedback, pegs + 1)).astype(np.int16)
    return Split(wins, Sets(left, starts, played), parents, feedback)


def parts(codes: Codes, guess: Code, board: Board) -> Iterator[tuple[Feedback, NDArray[np.intp]]]:
    """For one set: each feedback but the win, with the places of the `codes` that give it."""
    if len(codes) == 1 and guess == tuple(codes[0]):
        return
    black, white = score_codes(codes, guess)
    keys = black.astype(np.int64) * (board.pegs + 1) + white * board.whites
    for key in np.unique(keys[black < board.pegs]).tolist():
        blacks, whites = divmod(key, board.pegs + 1)
        yield Feedback(blacks, whites if board.whites else None), np.flatnonzero(keys == key)


def score_pairs(secrets: Codes, guesses: Codes) -> tuple[NDArray[np.int16], NDArray[np.int16]]:
    """The black and the white counts of each guess against the secret in the same row.

    On sets of 8 it is about 150 times as fast as `score_codes` on each (benchmarks/scorers.py).
    """
    hidden, guessed = np.ascontiguousarray(secrets.T), np.ascontiguousarray(guesses.T)
    black = (hidden == guessed).sum(axis=0, dtype=np.int16)
    white = -black
    for peg, colour in enumerate(guessed):
        held = (hidden == colour).sum(axis=0, dtype=np.int16)
        white += held > (guessed[:peg] == colour).sum(axis=0, dtype=np.int16)
    return black, white
