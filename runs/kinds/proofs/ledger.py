"""What is known of an optimum: for each part that each opening leaves, a floor and a strategy."""

import math
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from msgspec import Struct

from common import Board, Code
from common.validation import converted
from runs.records import Record

Strategy = list[tuple[int, int, int, Code]]
"""Turns, each with its depth, its lowest secret's place in the catalogue, its size and guess."""


class Part(NamedTuple):
    """The secrets that give this feedback to an opening."""

    opening: Code
    black: int
    white: int | None


class Claim(Struct, frozen=True):
    """That a part costs at least `target`. Each of its `shares` of second guesses is a task.

    When the claim was made, `floor` was proved, and a strategy with the cost `known` was at hand.
    None stands for a cost beyond all bounds: that of a part which the guesses left cannot finish.
    """

    part: Part
    floor: int | None
    known: int | None
    target: int | None
    shares: int


def claims_of(cell: Record) -> list[Claim]:
    return converted(cell["claims"], list[Claim])


def as_cost(stored: int | None) -> float:
    return math.inf if stored is None else stored


def as_stored(cost: float) -> int | None:
    return None if cost == math.inf else int(cost)


class Ledger:
    """Floors only rise and known costs only fall, so results may come in any order, or twice."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.openings: dict[Code, list[Part]] = {}
        self.floors: dict[Part, float] = {}
        self.known: dict[Part, float] = {}
        self.strategies: dict[Part, Strategy] = {}

    @property
    def lower_bound(self) -> float:
        return min(self.total(opening, self.floors) for opening in self.openings)

    @property
    def best_opening(self) -> Code:
        return min(self.openings, key=lambda opening: self.total(opening, self.known))

    @property
    def upper_bound(self) -> float:
        return self.total(self.best_opening, self.known)

    @property
    def is_closed(self) -> bool:
        return self.lower_bound >= self.upper_bound

    def copy(self) -> "Ledger":
        other = Ledger(self.board)
        other.openings, other.floors = self.openings, dict(self.floors)
        other.known, other.strategies = dict(self.known), dict(self.strategies)
        return other

    def total(self, opening: Code, costs: dict[Part, float]) -> float:
        return self.board.size + sum(costs[part] for part in self.openings[opening])

    def raise_floor(self, part: Part, floor: float) -> None:
        if part not in self.floors:
            self.openings.setdefault(part.opening, []).append(part)
            self.known[part] = math.inf
        self.floors[part] = max(floor, self.floors.get(part, 0))

    def offer(self, part: Part, strategy: Strategy) -> None:
        if (cost := sum(size for _, _, size, _ in strategy)) < self.known[part]:
            self.known[part], self.strategies[part] = cost, strategy

    def enter(self, cell: Record, records: Iterable[Record]) -> None:
        """Take in the `records` of one round. A claim counts once all its shares are in."""
        # Another seed numbers the guesses otherwise, so its shares are other shares.
        bounds = defaultdict[tuple[Part, int], dict[int, float]](dict)
        for record in records:
            if record["status"] == "done":
                part = converted(record["part"], Part)
                bounds[part, record["order"]][record["share"]] = as_cost(record["bound"])
                if record["strategy"]:
                    self.offer(part, converted(record["strategy"], Strategy))
        shares = {claim.part: claim.shares for claim in claims_of(cell)}
        for (part, _), by_share in bounds.items():
            if by_share.keys() == set(range(shares[part])):
                self.raise_floor(part, min(by_share.values()))
