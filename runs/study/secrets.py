"""The secrets of a study. The n-th depends on the seed and the board, and on nothing else."""

import random
from collections.abc import Iterator
from itertools import count

import numpy as np

from common import Board, Code
from common.limits import MAX_DEALT_PEGS
from common.rules.codes import all_codes, to_code
from common.seeds import derive_seed


def can_deal(board: Board) -> bool:
    """Whether every secret of `board` can be played in turn."""
    return board.size * board.pegs <= MAX_DEALT_PEGS


def secrets_of(board: Board, seed: int) -> Iterator[Code]:
    """Uniformly random secrets, without end.

    A small board deals them like cards, so a sample grows into the set of all secrets.
    """
    if not can_deal(board):
        yield from (draw_secret(board, seed, number) for number in count())
    codes = all_codes(board)
    # Unlike Generator, RandomState keeps its stream in every version of NumPy.
    shuffler = np.random.RandomState(derive_seed(seed, "deal", board.name) % 2**32)
    while True:
        yield from (to_code(codes[index]) for index in shuffler.permutation(len(codes)))


def draw_secret(board: Board, seed: int, number: int = 0) -> Code:
    """One uniformly random secret."""
    rng = random.Random(derive_seed(seed, "secret", board.name, number))
    colours = range(1, board.colours + 1)
    if board.repeats:
        return tuple(rng.choices(colours, k=board.pegs))
    return tuple(rng.sample(colours, board.pegs))
