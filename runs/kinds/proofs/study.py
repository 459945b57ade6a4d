"""A proof as a study: a cell is one round, and a task one share of a claim's second guesses."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from common import Board, Code, Deadline, History, InputError, Optimal, OutOfTime
from common.deadline import CpuDeadline, Stalled
from common.options import Options
from runs.kinds.proofs.ledger import Claim, Strategy, claims_of
from runs.records import Record, board_fields, board_of
from runs.registry import label_of
from runs.study.plan import RAN_OUT, Runner, Study

if TYPE_CHECKING:
    from common.strategies.optimal.search import Search


class Share(NamedTuple):
    """`order` seeds the order of the guesses and the keys of the hashes."""

    claim: Claim
    share: int
    order: int


@dataclass(frozen=True, kw_only=True)
class ProofStudy(Study):
    """`rounds` of the proof that no tree of `board` beats that of `solver`. `prove` makes them."""

    kind = "proofs"

    board: Board = field(default_factory=Board)
    solver: Optimal = field(default_factory=Optimal)
    rounds: Sequence[Record] = ()

    def cells(self) -> list[Record]:
        names = {**board_fields(self.board), "solver": label_of(self.solver), "skipped": None}
        return [names | each for each in self.rounds]

    def tasks(self, cell: Record, seed: int) -> Iterator[Share]:
        for claim in claims_of(cell):
            yield from (Share(claim, share, seed) for share in range(claim.shares))

    def runner(self, cell: Record) -> Runner:
        return _ProofRunner(board_of(cell), self.solver)

    def players(self) -> Mapping[str, Mapping[str, Options]]:
        return {"solvers": {label_of(self.solver): self.solver}}

    @classmethod
    def arguments(cls, found: Record) -> Record:
        raise InputError("a proof needs no study file: use tree --solver optimal --out DIR")


@dataclass(frozen=True)
class _ProofRunner(Runner):
    board: Board
    solver: Optimal

    def warm_up(self) -> None:
        self.solver.warm_up()

    def perform(self, task: Share, seed: int, time_limit: float) -> Record:
        deadline = CpuDeadline(time_limit)
        try:
            found = {"status": "done", "reason": None} | self._prove(task, deadline)
        except Stalled:
            raise
        except OutOfTime:
            found = {"status": "timeout", "reason": RAN_OUT}
        return self.unfinished(task) | found | {"seconds": round(deadline.spent, 6)}

    def unfinished(self, task: Share) -> Record:
        return {"part": task.claim.part, "share": task.share, "order": task.order}

    def _prove(self, task: Share, deadline: Deadline) -> Record:
        """The `bound` is the target, unless a `strategy` costs less: then it is the least cost."""
        from common.strategies.optimal.branch_and_bound import Scope

        claim, board = task.claim, self.board
        search = _search(board, self.solver.guesses == "consistent", task.order)
        secrets = search.secrets_after(History(board).add(*claim.part))
        left = (self.solver.depth_on(board, deadline) or board.size + 1) - 1
        assert claim.target is not None, "a part that cannot be finished needs no claim"
        scope = Scope(False, task.share, claim.shares)
        cost, guess = search.bound(secrets, left, claim.target, deadline, scope)
        if guess is None or cost >= claim.target:
            return {"bound": claim.target, "strategy": None}
        return {"bound": cost, "strategy": strategy_of(search, secrets, guess, left, deadline)}


def strategy_of(
    search: "Search", secrets: NDArray[np.uint32], guess: Code, left: int, deadline: Deadline
) -> Strategy:
    """The search's play on a part, from the second `guess` on."""
    return [
        (depth + 1, int(search.ids[subset].min()), len(subset), code)
        for depth, subset, code in search.turns(secrets, guess, left, deadline)
    ]


@lru_cache(maxsize=1)  # The tasks of one process share a memo.
def _search(board: Board, consistent: bool, seed: int) -> "Search":
    from common.strategies.optimal.search import Search

    return Search(History(board), np.ones(board.size, np.int64), consistent, Deadline(), seed)
