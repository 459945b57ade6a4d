"""A minimal conflict: rows that contradict each other, and from which none can be dropped."""

from collections.abc import Iterator

from common import Code, Deadline, History
from csp.backends.base import Backend
from csp.explain.closest import Misfit


def shrinking_conflicts(
    history: History, backend: Backend, near: Code | None, deadline: Deadline
) -> Iterator[list[int]]:
    """Ever smaller conflicts in an unsatisfiable history, by row number. The last is minimal.

    Rows are dropped in blocks that halve down to one. `near` is a code that fits most rows.
    """
    # The rows that each known code gets wrong: any set without them needs no search.
    misfit = Misfit(history)
    misfits = [] if near is None else [misfit.wrong_rows(near)]

    def contradict(numbers: list[int]) -> bool:
        deadline.check()
        if any(wrong.isdisjoint(numbers) for wrong in misfits):
            return False
        rows = (history.rows[number - 1] for number in numbers)
        if code := backend.find(History(history.board, tuple(rows)), deadline):
            misfits.append(misfit.wrong_rows(code))
        return code is None

    conflict = list(range(1, len(history) + 1))
    block = len(conflict)
    yield conflict
    while block > 1:
        block = (block + 1) // 2
        for start in reversed(range(0, len(conflict), block)):
            if contradict(rest := conflict[:start] + conflict[start + block :]):
                yield (conflict := rest)
