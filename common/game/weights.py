"""Weights for secrets that are not equally likely.

A solver declares `weights: WeightsOption = option(None, ...)` and, after its base class's
`__post_init__`, stores `as_weights(self.weights)` there, which keeps it hashable and picklable.
"""

import math
import numbers
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from common.errors import InputError, quote
from common.notation import format_code, parse_code, read_text
from common.notation.weights import Entry, weight_entries
from common.rules.board import Board
from common.rules.codes import Codes
from common.rules.scorer import Code
from common.seeds import derive_seed

OTHERS = "*"


@dataclass(frozen=True)
class Weights:
    """Relative weights of secrets. A code that is not listed weighs what `*` does, or else 0."""

    entries: tuple[Entry, ...]

    def __post_init__(self) -> None:
        for _, weight, place in self.entries:
            if not 0 <= weight < math.inf:
                raise InputError(f"{place}: a weight must be finite and at least 0, not {weight}")
        if not any(entry.weight for entry in self.entries):
            raise InputError("the weights give no code a weight above 0")

    def __str__(self) -> str:
        """A short name for labels, the same for the same codes and weights."""
        return f"#{derive_seed(*(repr(entry[:2]) for entry in self.entries)):x}"

    def on(self, board: Board) -> tuple[Mapping[Code, float], float]:
        """The weights of the listed codes, and the weight of every other."""
        return _resolve(self, board)

    def of(self, codes: Codes, board: Board) -> NDArray[np.float64]:
        """The weight of each of `codes`."""
        listed, others = self.on(board)
        return np.array([listed.get(tuple(code), others) for code in codes.tolist()], np.float64)

    def why_not(self, board: Board) -> str | None:
        """Why these weights do not suit `board`, or None if they do."""
        try:
            self.on(board)
        except InputError as error:
            return str(error)
        return None


WeightsOption = None | Weights | Mapping[Any, float] | str | Path
"""A mapping from codes to weights, or the path of a file. None comes first to read `none`."""


def as_weights(given: WeightsOption) -> Weights | None:
    """What a `WeightsOption` stands for."""
    if given is None or isinstance(given, Weights):
        return given
    if isinstance(given, Mapping):
        return Weights(tuple(_entry(code, weight) for code, weight in given.items()))
    return parse_weights(read_text(given), str(given))


def parse_weights(text: str, name: str = "the weights") -> Weights:
    """The weights in `text`: a code and then its weight on each line, under any headings."""
    return Weights(tuple(weight_entries(text, name)))


def _entry(code: Any, weight: Any) -> Entry:
    place = f"the weight of {quote(code)}"
    if not isinstance(weight, numbers.Real):
        raise InputError(f"{place} must be a number, not {quote(weight)}")
    pegs = isinstance(code, Iterable) and not isinstance(code, str)
    try:
        return Entry(tuple(code) if pegs else str(code), float(weight), place)
    except OverflowError:
        raise InputError(f"{place} is too large") from None


@lru_cache(maxsize=8)
def _resolve(weights: Weights, board: Board) -> tuple[dict[Code, float], float]:
    listed: dict[Code, float] = {}
    others = None
    for given, weight, place in weights.entries:
        try:
            if given == OTHERS and others is None:
                others = weight
                continue
            if given == OTHERS:
                raise InputError(f"{OTHERS} is listed twice")
            code = board.as_code(parse_code(given, board) if isinstance(given, str) else given)
            if code in listed:
                raise InputError(f"{format_code(code, board)} is listed twice")
            listed[code] = weight
        except InputError as error:
            raise InputError(f"{place}: {error}") from None
    if len(listed) == board.size and not any(listed.values()):
        raise InputError("the weights give no code a weight above 0")
    return listed, others or 0.0
