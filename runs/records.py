"""What the records of every kind of study share."""

import math
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from functools import lru_cache
from typing import Any, TypeVar

from common import Board, History

T = TypeVar("T")
K = TypeVar("K", bound=Hashable)

FORMAT = 1

Record = dict[str, Any]
"""One JSON object."""

Key = tuple[Any, ...]
"""The values that name a cell. The last is the label of its solver or method."""

BOARD_NAMES = ("board", "repeats", "whites", "guess_repeats")


def board_fields(board: Board) -> Record:
    rules = {"repeats": board.repeats, "whites": board.whites, "guess_repeats": board.guess_repeats}
    return {"board": board.name, **rules}


def board_of(fields: Record) -> Board:
    """The board that a record or a cell names."""
    return Board.parse(fields["board"], **{rule: fields[rule] for rule in BOARD_NAMES[1:]})


@lru_cache(maxsize=256)  # The size of a large board has thousands of digits.
def size_fields(board: Board) -> Record:
    """The size of a board as numbers, for the axes of a plot. `bits` are those in a secret."""
    return {"pegs": board.pegs, "colours": board.colours, "bits": math.log2(board.size)}


def grouped(items: Iterable[T], key: Callable[[T], K]) -> dict[K, list[T]]:
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return dict(groups)


def rules_field(history: History) -> Record:
    return {"rules": [rule.text for rule in history.rules]}


def is_accident(record: Record) -> bool:
    """Whether a fault ended this task, so that it says nothing of how good its solver is.

    A solver that proves that it cannot go on, having been lied to or allowed too few guesses, also
    ends with the status `error`. That is an ordinary loss.
    """
    if record["status"] != "error":
        return False
    reason, honest = str(record.get("reason")), record.get("codemaker", "honest") == "honest"
    return not reason.startswith("no strategy" if honest else ("no strategy", "no code fits"))
