"""The codes of a board, in the order that the search needs."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from common.deadline import Deadline
from common.errors import Contradiction
from common.rules.board import Board
from common.rules.codes import Codes, all_codes, fits_row, rule_errors, to_array
from common.rules.history import History
from common.rules.scorer import Code
from common.search.listing.multisets import all_multisets, could_fit, rows_on_order
from common.search.listing.sieve import Sieve

Ids = NDArray[np.int32]
"""Codes, as their places in a catalogue."""

BLOCK = 64
"""Guesses that are screened at once."""


class Catalogue(NamedTuple):
    """Every code: by multiset, in the order of `all_multisets`, and then lowest first."""

    codes: Codes
    columns: NDArray[np.uint8]  # The codes transposed, and a block of padding. Under 256 colours.
    ranks: Ids  # Each code's place when all are in ascending order.
    multisets: Ids  # Each code's multiset.
    starts: Ids  # Each multiset's first code, and then the number of codes.
    holds: NDArray[np.uint8]  # Row `colour * pegs + j`: 1 for multisets with more than j of it.
    colours: int
    repeats: bool
    whites: bool


class Sets(NamedTuple):
    """Sets of secrets, each in ascending order of id, with the guesses that left them."""

    secrets: Ids  # Set i is `secrets[starts[i] : starts[i + 1]]`.
    starts: Ids
    played: Codes  # By set, row and peg.


def whole_board(catalogue: Catalogue) -> Sets:
    count, pegs = catalogue.codes.shape
    starts = np.array([0, count], np.int32)
    return Sets(np.arange(count, dtype=np.int32), starts, np.zeros((1, 0, pegs), np.int16))


def sieve_for(board: Board) -> Sieve:
    """A sieve of multisets or, where no white pegs rule those out, of the catalogue's codes."""
    if board.whites:
        return Sieve(all_multisets(board), could_fit)
    return Sieve(catalogue_of(board).codes)


def left_by(history: History, sieve: Sieve, deadline: Deadline) -> Sets:
    """The one set of secrets that fit `history`. The sieve comes from `sieve_for`."""
    left = sieve.left_by(history, deadline)
    secrets = _arranged(left, history, deadline) if history.board.whites else left
    played = to_array([*history.guesses, *_marks_of_rules(history)], history.board)[None]
    return Sets(secrets, np.array([0, len(secrets)], np.int32), played)


def _marks_of_rules(history: History) -> Iterator[Code]:
    """Made-up guesses that tell apart the pegs and colours that rules name.

    The search skips guesses that mirror others, by the symmetries that the played guesses keep.
    """
    board, rules = history.board, history.rules
    for colour in {colour for rule in rules for colour, _ in rule.weights}:
        yield (colour,) * board.pegs
    for peg in {rule.peg for rule in rules if rule.peg}:
        yield tuple(board.colours if at == peg else 1 for at in range(1, board.pegs + 1))


def _arranged(multisets: Ids, history: History, deadline: Deadline) -> Ids:
    """The arrangements of `multisets` that fit `history`."""
    catalogue = catalogue_of(history.board)
    firsts = catalogue.starts[multisets]
    sizes = catalogue.starts[multisets + 1] - firsts
    secrets = np.repeat(firsts - (sizes.cumsum(dtype=np.int32) - sizes), sizes)
    secrets += np.arange(len(secrets), dtype=np.int32)
    for row in rows_on_order(history).rows:
        deadline.check()
        secrets = secrets[fits_row(catalogue.codes.take(secrets, axis=0), row)]
    if history.rules:
        secrets = secrets[rule_errors(catalogue.codes.take(secrets, axis=0), history) == 0]
    if not len(secrets):
        raise Contradiction
    return secrets


@lru_cache(maxsize=2)
def catalogue_of(board: Board) -> Catalogue:
    codes = all_codes(board)
    keys = _multiset_keys(codes, board)
    ranks = np.argsort(keys, kind="stable").astype(np.int32)
    codes = codes.take(ranks, axis=0)
    columns = np.zeros((board.pegs, len(codes) + BLOCK), np.uint8)
    columns[:, : len(codes)] = codes.T
    sizes = np.bincount(keys)
    sizes = sizes[sizes > 0]
    multisets = np.arange(len(sizes), dtype=np.int32).repeat(sizes)
    starts = np.append(0, sizes.cumsum()).astype(np.int32)
    holds = _holds(codes[starts[:-1]], board)
    return Catalogue(
        codes, columns, ranks, multisets, starts, holds, board.colours, board.repeats, board.whites
    )


def _multiset_keys(codes: Codes, board: Board) -> NDArray[np.unsignedinteger]:
    """Numbers that ascend with the codes' multisets, in as few bits as will do, to sort faster."""
    colours = np.arange(1, board.colours + 1, dtype=np.int16)
    multisets, keys = np.zeros((1, 0), np.int16), np.zeros(len(codes), np.uint8)
    # Peg by peg, look up the multiset that each code's pegs so far make with its next colour.
    for peg, column in enumerate(codes.T):
        added = np.tile(colours, len(multisets))
        grown = np.sort(np.column_stack([multisets.repeat(len(colours), axis=0), added]))
        values = (grown - 1) @ board.colours ** np.arange(peg, -1, -1)
        _, firsts, places = np.unique(values, return_index=True, return_inverse=True)
        multisets, places = grown[firsts], places.astype(np.min_scalar_type(len(firsts)))
        keys = places.take(keys * np.int32(len(colours)) + (column - 1))
    return keys


def _holds(multisets: Codes, board: Board) -> NDArray[np.uint8]:
    """The table for screening multisets. It is empty where it would be useless or too large."""
    rows = (board.colours + 1) * board.pegs
    if not board.whites or rows * len(multisets) > 2**24:
        return np.zeros((0, 0), np.uint8)
    holds = np.zeros((rows, len(multisets) + BLOCK), np.uint8)
    for peg, colours in enumerate(multisets.T):
        earlier = (multisets[:, :peg] == colours[:, None]).sum(axis=1)
        holds[colours * board.pegs + earlier, np.arange(len(multisets))] = 1
    return holds
