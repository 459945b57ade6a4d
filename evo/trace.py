"""The trace of a genetic search, which also credits each find to the operators that made it."""

from collections.abc import Callable
from typing import Any

import numpy as np
from deap.base import Toolbox

from common.rules.codes import Codes, keys
from common.search.problem import Fitness
from common.search.trace import Trace
from evo.state import State

# Toolbox slots, and the names under which they are credited.
_CREDITED = {
    "crossover": "crossover",
    "mutation": "mutation",
    "permutation": "permutation",
    "inversion": "inversion",
    "deduplicate": "random",
}


class GenerationTrace(Trace):
    """Watches the slots of `toolbox`, and writes a line for each generation's survivors."""

    def __init__(self, toolbox: Toolbox, walks: bool) -> None:
        state: State = toolbox.state
        super().__init__(state.problem)
        self._repeats, self._walks = state.problem.board.repeats, walks
        self._known = set(state.problem.eligible.sightings)
        self._children = state.codes  # As they were bred, before any walk.
        self._changed: dict[str, Any] = {}
        for slot, name in _CREDITED.items():
            toolbox.register(slot, self._vary, getattr(toolbox, slot), name)
        toolbox.register("improve", self._improve, toolbox.improve)
        toolbox.register("observe", self._observe, toolbox.observe)

    def saw(self, codes: Codes, fitness: Fitness) -> None:
        """A batch is not a generation here: walks report in between, and not all survive."""

    def _vary(self, operator: Callable[[Codes], None], name: str, children: Codes) -> None:
        before = children.copy()
        operator(children)
        changed = (children != before).any(axis=1)
        if name == "random":
            if not self._repeats:  # A repair is no fresh code.
                changed &= np.diff(np.sort(before)).all(axis=1)
            # A random code owes nothing to the child that it replaced.
            self._changed = {other: was & ~changed for other, was in self._changed.items()}
        self._changed[name] = changed

    def _improve(self, improve: Callable[[Codes], None], children: Codes) -> None:
        self._children = children.copy()
        improve(children)

    def _observe(self, observe: Callable[[State], None], state: State) -> None:
        new = set(keys(self.problem.eligible.codes)) - self._known
        self._known |= new
        finds = list(
            {key: at for at, key in enumerate(keys(self._children)) if key in new}.values()
        )
        changed = self._changed or {"random": np.ones(len(self._children), dtype=np.bool_)}
        credit = dict.fromkeys(_CREDITED.values(), 0)
        credit |= {name: int(was[finds].sum()) for name, was in changed.items()}
        if self._walks:
            credit["walk"] = len(new) - len(finds)
        self._changed = {}
        self.write(state.codes, state.fitness, operators=credit)
        observe(state)
