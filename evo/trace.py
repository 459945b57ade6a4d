"""What each generation looked like. Nothing here runs unless a trace was asked for."""

from collections.abc import Callable
from typing import Any

import numpy as np
from deap.base import Toolbox
from deap.tools import Logbook

from common import Board
from common.rules.codes import Codes
from common.search.eligible import Eligible, keys
from evo.fitness import Fitness

# Toolbox slots, and the names under which they are credited.
_CREDITED = {
    "crossover": "crossover",
    "mutation": "mutation",
    "permutation": "permutation",
    "inversion": "inversion",
    "deduplicate": "random",
}


class Trace:
    """Watches a toolbox's operators, and writes a line of the logbook for each generation."""

    def __init__(self, toolbox: Toolbox, board: Board, walks: bool, carried: Eligible) -> None:
        self.logbook = Logbook()
        self.bred = carried.codes  # The latest children, before any walk.
        self._board, self._walks = board, walks
        self._changed: dict[str, Any] = {}
        self._known = set(carried.sightings)
        for slot, name in _CREDITED.items():
            toolbox.decorate(slot, lambda operator, name=name: self._watched(operator, name))

    def _watched(self, operator: Callable[..., None], name: str) -> Callable[..., None]:
        def watched(*arguments: Codes) -> None:
            before = arguments[-1].copy()
            operator(*arguments)
            changed = (arguments[-1] != before).any(axis=1)
            if name == "random" and not self._board.repeats:  # A repair is no fresh code.
                changed &= np.diff(np.sort(before)).all(axis=1)
            if name == "random":  # A random code owes nothing to the child that it replaced.
                self._changed = {other: was & ~changed for other, was in self._changed.items()}
            self._changed[name] = changed

        return watched

    def record(self, codes: Codes, fitness: Fitness, eligible: Eligible, evaluations: int) -> None:
        """Log the generation `codes`, and credit the children that were new to `eligible`."""
        new = set(keys(eligible.codes)) - self._known
        self._known |= new
        makers = list({key: at for at, key in enumerate(keys(self.bred)) if key in new}.values())
        changed = self._changed or {"random": np.ones(len(self.bred), dtype=np.bool_)}
        credit = dict.fromkeys(_CREDITED.values(), 0)
        credit |= {name: int(was[makers].sum()) for name, was in changed.items()}
        if self._walks:
            credit["walk"] = len(new) - len(makers)
        self._changed = {}
        # `Logbook.record` would file the nested dictionary as a chapter of its own.
        self.logbook.append(
            {
                "generation": len(self.logbook),
                "best": float(fitness.min()),
                "mean": float(fitness.mean()),
                "diversity": diversity(codes),
                "eligible": len(eligible),
                "evaluations": evaluations,
                "operators": credit,
            }
        )


def diversity(codes: Codes) -> float:
    """The chance that two different members of the population differ at a peg."""
    count, pegs = codes.shape
    _, alike = np.unique(codes.astype(np.int64) * pegs + np.arange(pegs), return_counts=True)
    return 1 - float(alike @ (alike - 1)) / (pegs * count * (count - 1)) if count > 1 else 0.0
