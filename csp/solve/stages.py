"""The models of the two stages: colour counts alone, and the order of known counts."""

from typing import Any

import numpy as np
from ortools.sat.python.cp_model import CpModel, IntVar

from common import History
from common.rules.codes import random_codes
from csp.model.cpsat import Pegs, UnaryCounts
from csp.model.domains import Cells, Counts, required_blacks, tally
from csp.solve.engine import Engine

# These models are already tight, so presolving costs more than it saves.
LEAN: dict[str, Any] = {
    "cp_model_presolve": False,
    "cp_model_probing_level": 0,
    "symmetry_level": 0,
}
# Dense equations over few Booleans: the whole linear relaxation prunes, and clauses do not.
WITH_LP = LEAN | {"linearization_level": 2, "add_lp_constraints_lazily": False, "cut_level": 0}
# Sparse equations over many Booleans: the reverse.
WITHOUT_LP = LEAN | {"linearization_level": 0}


class CountsModel:
    """A relaxation: if no counts suit the rows then no code fits, but not the other way round."""

    def __init__(self, history: History, cells: Cells, engine: Engine) -> None:
        self._board, self._engine, self._cp = history.board, engine, CpModel()
        self._excluded: set[bytes] = set()
        self._counts = counts = UnaryCounts(self._cp, history, engine.deadline)
        for count, room in zip(counts.count.values(), cells.sum(axis=0).tolist(), strict=True):
            self._cp.add(count <= room)
        for guess, black, white in history.rows:
            engine.deadline.check()
            shared, keys = counts.shared(guess), (black or 0) + (white or 0)
            self._cp.add(shared >= keys if None in (black, white) else shared == keys)

    def attempt(self, budget: float, but: Counts | None = None) -> Counts | None:
        """Counts near those of a random secret. Raises `Contradiction` if none are left."""
        rng, cp = self._engine.rng, self._cp.clone()
        if but is not None:
            self._bar(cp, but)
        near = tally(random_codes(self._board, 1, rng)[0], self._board.colours)
        for colour in (rng.permutation(self._board.colours) + 1).tolist():
            # Steps without a hint would default to false, which favours few colours.
            for below, step in enumerate(self._counts.at_least[colour]):
                cp.add_hint(step, bool(near[colour - 1] > below))
            cp.add_hint(self._counts.count[colour], int(near[colour - 1]))
        if (values := self._engine.attempt(cp, budget, **WITH_LP)) is None:
            return None
        return np.array([values[count.index] for count in self._counts.count.values()])

    def exclude(self, counts: Counts) -> None:
        self._excluded.add(counts.tobytes())
        self._bar(self._cp, counts)

    def allows(self, counts: Counts, but: Counts | None) -> bool:
        """Whether `attempt` could give `counts`, which are known to suit the rows."""
        return counts.tobytes() not in self._excluded and (but is None or any(counts != but))

    def _bar(self, cp: CpModel, counts: Counts) -> None:
        """Any other counts with the same sum have fewer of some colour."""
        fewer: list[IntVar] = []
        for count, had in zip(self._counts.count.values(), counts.tolist(), strict=True):
            if had:
                fewer.append(cp.new_bool_var(""))
                cp.add(count < had).only_enforce_if(fewer[-1])
        cp.add_bool_or(fewer)


def order_model(history: History, cells: Cells, counts: Counts, engine: Engine) -> Pegs:
    """The codes that have `counts` and fit `history`, given that `counts` suit its rows."""
    model = Pegs(cells & (counts > 0), engine.deadline)
    for colour in np.flatnonzero(counts).tolist():
        model.cp.add(model.count(colour + 1) == int(counts[colour]))
    for guess, black in required_blacks(history, counts):
        engine.deadline.check()
        model.cp.add(model.black(guess) == black)
    return model
