"""What the stored tasks of a proof show."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from runs.kinds.proofs.ledger import Ledger, as_cost, as_stored, claims_of
from runs.records import BOARD_NAMES, Key, board_of, grouped
from runs.report.findings import Findings
from runs.report.tables import Column, Remark, Table, count, seconds

_COLUMNS = [
    Column("board", "Board", of=lambda cell: str(board_of(vars(cell)))),
    Column("solver", "Solver"),
    Column("goal", "Goal", count),
    Column("tasks", "Tasks", count),
    Column("done", "Done", count),
    Column("seconds", "CPU s", seconds),
    Column("lower_bound", "Lower bound", count),
    Column("total", "Best total", count),
    Column("proved", "Proved", lambda proved: "yes" if proved else ""),
]


@dataclass(frozen=True, kw_only=True)
class ProofCell:
    """A round, which set out to lift the lower bound to `goal`, and the bounds after it.

    `total` is that of the best tree. None stands for no strategy within the guesses allowed.
    """

    board: str
    repeats: bool
    whites: bool
    guess_repeats: bool
    solver: str
    goal: int | None
    tasks: int
    done: int
    seconds: float
    lower_bound: int | None
    total: int | None
    proved: bool


class ProofFindings(Findings):
    @cached_property
    def cells(self) -> list[ProofCell]:
        return list(self._cells())

    def table(self) -> Table:
        note = "For the tree itself: codebreaker tree with the same board, solver and --out."
        return Table("proofs", "Rounds of the proof", _COLUMNS, self.cells, note)

    def overview(self) -> list[Table | Remark]:
        latest = {(str(board_of(vars(cell))), cell.solver): cell for cell in self.cells}
        remarks = [Remark(_verdict(*names, cell)) for names, cell in latest.items()]
        return [self.table(), *remarks]

    def _cells(self) -> Iterator[ProofCell]:
        ledgers: dict[Key, Ledger] = {}
        folders = dict.fromkeys(entry.folder for entry in self.entries)
        records = {folder: grouped(folder.records(), folder.kind.key) for folder in folders}
        for cell, key, tally, folder in self.entries:
            if "claims" not in cell:  # Records without their study.json prove nothing.
                continue
            names = {name: cell[name] for name in (*BOARD_NAMES, "solver")}
            ledger = ledgers.setdefault(tuple(names.values()), Ledger(board_of(cell)))
            for claim in claims_of(cell):
                ledger.raise_floor(claim.part, as_cost(claim.floor))
                ledger.known[claim.part] = min(ledger.known[claim.part], as_cost(claim.known))
            ledger.enter(cell, own := records[folder].get(key, []))
            yield ProofCell(
                **names,
                goal=cell["goal"],
                tasks=cell["tasks"],
                done=tally.statuses["done"],
                seconds=sum(record["seconds"] for record in own),
                lower_bound=as_stored(ledger.lower_bound),
                total=as_stored(ledger.upper_bound),
                proved=ledger.lower_bound == ledger.upper_bound,
            )


def _verdict(board: str, solver: str, cell: ProofCell) -> str:
    if cell.proved:
        return f"The total of {solver} on {board} is proved to be {cell.total}."
    return f"The total of {solver} on {board} is between {cell.lower_bound} and {cell.total}."
