"""A minimal conflict: rows and rules that contradict each other, and of which none is spare."""

from collections.abc import Callable, Iterator

from common import Code, Deadline, History, Rule
from csp.explain.closest import Misfit

Clue = int | Rule
"""A row, by its number, or a rule."""


def shrinking_conflicts(
    history: History,
    find: Callable[[History, Deadline], Code | None],
    near: Code | None,
    deadline: Deadline,
) -> Iterator[list[Clue]]:
    """Ever smaller conflicts in an unsatisfiable history. The last is minimal.

    Clues are dropped in blocks that halve down to one. `find` gives a code that fits a history, if
    any does, and `near` is a code that fits most rows.
    """
    misfit = Misfit(history)

    def broken_by(code: Code) -> set[Clue]:
        return {*misfit.wrong_rows(code), *history.broken_rules(code)}

    # What each known code breaks: any set of other clues needs no search.
    broken = [] if near is None else [broken_by(near)]

    def contradict(clues: list[Clue]) -> bool:
        deadline.check()
        if any(each.isdisjoint(clues) for each in broken):
            return False
        rows = tuple(history.rows[clue - 1] for clue in clues if isinstance(clue, int))
        rules = tuple(clue for clue in clues if isinstance(clue, Rule))
        if code := find(History(history.board, rows, rules), deadline):
            broken.append(broken_by(code))
        return code is None

    conflict: list[Clue] = [*history.rules, *range(1, len(history) + 1)]
    block = len(conflict)
    yield conflict
    while block > 1:
        block = (block + 1) // 2
        for start in reversed(range(0, len(conflict), block)):
            if contradict(rest := conflict[:start] + conflict[start + block :]):
                yield (conflict := rest)
