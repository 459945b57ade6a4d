"""The three ways in which a search with a budget ends. Passing a deadline raises `OutOfTime`."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from typing import Final, Generic, TypeVar

T = TypeVar("T")
U = TypeVar("U")


@dataclass(frozen=True)
class Found(Generic[T]):
    value: T

    def map(self, function: Callable[[T], U]) -> "Found[U]":
        return Found(function(self.value))


class NotFound(Enum):
    REFUTED = "it is proved that there is none"
    GAVE_UP = "the budget was spent first"

    def map(self, function: object) -> "NotFound":
        return self


REFUTED: Final = NotFound.REFUTED
GAVE_UP: Final = NotFound.GAVE_UP

Outcome = Found[T] | NotFound
