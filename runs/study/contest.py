"""What a study of games and a bench share: solvers by label, which may differ by board."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field

from common import Board, InputError, Solver
from common.errors import quote, unknown
from common.options import Options
from runs.registry import ByBoard
from runs.study.plan import Study


@dataclass(frozen=True, kw_only=True)
class Contest(Study):
    """The `solvers` are held against the one labelled `baseline`.

    By a solver's label, `on` has the solvers that take its place on some sizes of board, such as
    "5x8", and `only` the sizes that it plays, if not all.
    """

    solvers: Mapping[str, Solver]
    baseline: str | None = None
    on: Mapping[str, Mapping[str, Solver]] = field(default_factory=dict)
    only: Mapping[str, Collection[str]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.solvers:
            raise InputError("there are no solvers to compare")
        if self.baseline is not None and self.baseline not in self.solvers:
            raise unknown("baseline", self.baseline, self.solvers)
        for label in (*self.on, *self.only):
            if label not in self.solvers:
                raise unknown("label", label, self.solvers)

    def require_openings(self, boards: Collection[Board]) -> None:
        for label, solver in self.solvers.items():
            _require_opening(label, solver, boards)
        for label, variants in self.on.items():
            for size, solver in variants.items():
                _require_opening(label, solver, [Board.parse(size)])

    def players(self) -> Mapping[str, Mapping[str, Options]]:
        varied = {
            label: ByBoard(usual=self.solvers[label], on=dict(on)) for label, on in self.on.items()
        }
        return {"solvers": {**self.solvers, **varied}}

    def solvers_on(self, board: Board) -> dict[str, Solver]:
        """Those that play `board`, by label."""
        return {
            label: self.solver_on(board, label)
            for label in self.solvers
            if board.name in self.only.get(label, [board.name])
        }

    def solver_on(self, board: Board, label: str) -> Solver:
        return self.on.get(label, {}).get(board.name, self.solvers[label])


def _require_opening(label: str, solver: Solver, boards: Iterable[Board]) -> None:
    """An opening that suits some boards skips the others. One that suits none is a mistake."""
    for board in boards:
        try:
            solver.opening_on(board)
        except InputError as error:
            unsuited = error
        else:
            return
    raise InputError(f"{quote(label)}: {unsuited}")
