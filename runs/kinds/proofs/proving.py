"""`prove`: the optimal tree of a board, by a proof that spreads, resumes and can stop early.

Quick races give a strategy for each part that each opening leaves. A round then claims of every
part that it costs at least a target, chosen so that no opening can beat the round's goal. A task
proves one claim for a share of the second guesses, or else finds the best of them. The last goal is
the total of the best tree. If better strategies leave some opening short of it, a round is added.
"""

import logging
import math
import time
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from common import (
    Board,
    Contradiction,
    Deadline,
    History,
    InputError,
    Interrupted,
    Optimal,
    OutOfTime,
    Tree,
)
from common import tree as walk_tree
from common.cores import usable_cores
from common.game.solver import refusal
from common.limits import MAX_SECONDS
from common.rules.board import as_board
from common.rules.codes import to_array
from common.strategies.optimal.solver import too_few_guesses
from common.strategies.optimal.workload import seconds_for
from common.strategies.trees.flat import as_turns, replaying
from common.strategies.trees.walk import walk
from runs.execute.running import Progress, run_study
from runs.kinds.proofs.ledger import Ledger
from runs.kinds.proofs.rounds import round_for, schedule
from runs.kinds.proofs.study import ProofStudy
from runs.records import Record, board_fields, grouped
from runs.registry import label_of
from runs.store.folders import Folder
from runs.store.manifest import stored_manifest
from runs.study.plan import Shard

_WORTH_PROCESSES = 3  # Estimated seconds. A quicker proof is over before they have started.
_SECONDS_BETWEEN_REPORTS = 2

_log = logging.getLogger("codebreaker")


@dataclass(frozen=True)
class Proof:
    """The best `tree` that was found, and a total that no tree can beat.

    That is among the trees that the solver's `opening`, `guesses` and `max_guesses` allow.
    With weights there is no `lower_bound`, since the total is not what they minimise.
    """

    tree: Tree
    lower_bound: int | None
    proved: bool
    timed_out: bool = False


class ProofInterrupted(Interrupted):
    """Ctrl-C came during a proof. `proof` is how far it got."""

    def __init__(self, proof: Proof) -> None:
        super().__init__(proof.tree)
        self.proof = proof


def prove(
    board: Board | str,
    solver: Optimal | None = None,
    *,
    out: str | Path | None = None,
    shard: str | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    time_limit: float | None = None,
    progress: Progress = lambda done, total: None,
) -> Proof:
    """The tree of `solver`, by default `Optimal()`, and the proof that none is better.

    Finished tasks are stored in the folder `out`, and not done again. After `time_limit` seconds,
    or one `shard` of the tasks, the answer may be short of `proved`; only before there is any
    tree does it raise `OutOfTime`. Each `seed` takes another way
    to the same total.
    """
    board, solver = as_board(board), solver or Optimal()
    seconds = seconds_for(board, solver.guesses == "consistent")
    is_spread = any(each is not None for each in (out, shard, scheduler))
    if solver.weights is not None and is_spread:
        raise InputError("a search with weights cannot be stored or spread; it runs in one process")
    if shard is not None and out is None:
        raise InputError("a shard is merged from its folder, so it needs --out")
    is_plain = seconds < _WORTH_PROCESSES and not (is_spread or seed or time_limit is not None)
    if is_plain or solver.weights is not None:
        walked = walk_tree(solver, board, jobs=jobs, time_limit=time_limit, progress=progress)
        return Proof(walked, walked.total if solver.weights is None else None, proved=True)

    Shard.parse(shard)
    Deadline(time_limit)  # Refuses a bad limit before any compilation.
    if reason := refusal(replace(solver, force=solver.force or time_limit is not None), board):
        raise InputError(reason)
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory()) if out is None else out)
        stored = stored_manifest(folder) or {}
        seed = stored.get("seed", 0) if seed is None else seed
        study = ProofStudy(board=board, seed=seed, shard=shard, time_limit=MAX_SECONDS)
        prover = _Prover(study, solver, folder, usable_cores(jobs), time_limit)
        try:
            prover.run(seconds, scheduler, progress)
        except (OutOfTime, KeyboardInterrupt) as stop:
            if not prover.has_tree:
                raise
            if isinstance(stop, KeyboardInterrupt):
                raise ProofInterrupted(prover.proof()) from None
            return replace(proof := prover.proof(), timed_out=not proof.proved)
        return prover.proof()


class _Prover:
    def __init__(
        self, study: ProofStudy, solver: Optimal, folder: Path, jobs: int, time_limit: float | None
    ) -> None:
        from common.strategies.trees.improving.passes import warm_up
        from runs.kinds.proofs.first_trees import FirstTrees

        solver.warm_up()
        warm_up()
        self._deadline, self._started = Deadline(time_limit), time.perf_counter()
        depth = solver.depth_on(study.board, self._deadline)
        self._study = replace(study, solver=replace(solver, force=False, max_guesses=depth))
        self._first = FirstTrees(self._study.solver, study.board, jobs)
        self._depth, self._folder, self._jobs = depth, folder, jobs
        self._reported: tuple[float, float] = 0, math.inf

    def run(self, seconds: float, scheduler: str | None, progress: Progress) -> None:
        """The planned rounds follow from the first trees alone, so all shards agree on them."""
        first, board = self._first.ledger, self._study.board
        for effort, steps in schedule(seconds):
            self._first.find(effort, self._deadline)
            if first.lower_bound == math.inf:
                solver, empty = self._study.solver, History(board)
                raise Contradiction(too_few_guesses(solver, self._depth or 0, empty, board.size))
            gap = first.upper_bound - first.lower_bound
            goals = dict.fromkeys(first.upper_bound - int(left * gap) for left in steps)
            self._do([round_for(first, goal, seconds) for goal in goals], scheduler, progress)
        while self._study.shard is None and not (ledger := self._ledger()).is_closed:
            self._do([round_for(ledger, ledger.upper_bound, seconds)], scheduler, progress)

    @property
    def has_tree(self) -> bool:
        return self._first.ledger.upper_bound < math.inf

    def proof(self) -> Proof:
        ledger, board = self._ledger(), self._study.board
        lower_bound = int(ledger.lower_bound)
        turns = [(0, 0, board.size, opening := ledger.best_opening)]
        turns += [turn for part in ledger.openings[opening] for turn in ledger.strategies[part]]
        depths, lowest, sizes, guesses = zip(*turns, strict=True)
        play = replaying(as_turns(depths, lowest, sizes, to_array(guesses, board)), board)
        tree = Tree(
            board,
            walk(board, play, Deadline()),
            time.perf_counter() - self._started,
            guesses=self._study.solver.guesses,
            max_guesses=self._depth,
        )
        if not lower_bound <= tree.total == ledger.upper_bound:
            raise InputError(f"{self._folder} is damaged: its bounds do not agree with its tree")
        return Proof(tree, lower_bound, proved=lower_bound == tree.total)

    def _do(self, rounds: list[Record], scheduler: str | None, progress: Progress) -> None:
        results = run_study(
            replace(self._study, rounds=rounds),
            self._folder,
            jobs=self._jobs,
            scheduler=scheduler,
            progress=self._reporting(progress),
            deadline=self._deadline,
        )
        (folder,) = results.folders
        faults = [tally.first_accident for tally in folder.tallies.values()]
        for fault in filter(None, faults + [cell["skipped"] for cell in folder.cells.values()]):
            raise ChildProcessError(f"a task of the proof failed: {fault}")

    def _reporting(self, progress: Progress) -> Callable[[int, int], None]:
        due = time.monotonic() + _SECONDS_BETWEEN_REPORTS

        def report(done: int, total: int) -> None:
            nonlocal due
            progress(done, total)
            if time.monotonic() > due:
                ledger = self._ledger()
                bounds = ledger.lower_bound, ledger.upper_bound
                if bounds != self._reported:
                    _log.info("The optimum is between {} and {}.".format(*bounds))
                due, self._reported = time.monotonic() + _SECONDS_BETWEEN_REPORTS, bounds

        return report

    def _ledger(self) -> Ledger:
        """The first trees, and all that the folder holds of this board and solver."""
        ledger, manifest = self._first.ledger.copy(), stored_manifest(self._folder)
        if manifest and manifest["kind"] == ProofStudy.kind:
            folder = Folder(self._folder, manifest)
            ours = board_fields(self._study.board) | {"solver": label_of(self._study.solver)}
            for key, records in grouped(folder.records(), folder.kind.key).items():
                if ours.items() <= folder.cells[key].items():
                    ledger.enter(folder.cells[key], records)
        return ledger
