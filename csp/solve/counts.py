"""The first stage: colour counts that give every row its black plus white."""

from common import History
from common.rules.codes import random_codes
from csp.model.constraints import Linear
from csp.model.cpsat import CpSatModel
from csp.model.domains import Cells, Counts, tally
from csp.model.formulation import counts_model
from csp.solve.engine import Engine, Outcome
from csp.solve.schedule import WITH_LP


class CountsSearch:
    """CP-SAT's search for counts, which remembers those that have no order."""

    def __init__(self, history: History, cells: Cells, engine: Engine) -> None:
        self._board, self._engine = history.board, engine
        self._model = CpSatModel(counts_model(history, cells), engine.deadline)
        self._excluded: set[bytes] = set()

    def attempt(self, budget: float, but: Counts | None) -> Outcome[Counts]:
        """Counts near those of a random secret."""
        rng, model = self._engine.rng, self._model.copy()
        if but is not None:
            _bar(model, but)
        v, hints = model.variables, dict[int, int]()
        near = tally(random_codes(self._board, 1, rng)[0], self._board.colours).tolist()
        for colour in (rng.permutation(self._board.colours) + 1).tolist():
            # Steps without a hint would default to false, which favours few colours.
            count = near[colour - 1]
            hints |= {step: int(count > j) for j, step in enumerate(v.at_least[colour])}
            hints[v.count[colour]] = count
        model.hint(hints)
        return self._engine.attempt(model, budget, WITH_LP).map(v.counts)

    def exclude(self, counts: Counts) -> None:
        self._excluded.add(counts.tobytes())
        _bar(self._model, counts)

    def allows(self, counts: Counts, but: Counts | None) -> bool:
        """Whether `attempt` could give `counts`, which are known to suit the rows."""
        return counts.tobytes() not in self._excluded and (but is None or any(counts != but))


def _bar(model: CpSatModel, counts: Counts) -> None:
    """Any other counts with the same sum have fewer of some colour."""
    model.require_any(
        model.switch("fewer", [Linear("fewer", {count: 1}, most=had - 1)])
        for count, had in zip(model.variables.count.values(), counts.tolist(), strict=True)
        if had
    )
