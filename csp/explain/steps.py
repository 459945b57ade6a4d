"""The answer to a history, derived step by step as a person would."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import zip_longest

from common import Board, Deadline, History, InputError, OutOfTime, Row, Rule
from common.limits import MAX_STEPS_CELLS, MAX_STEPS_PEGS
from csp.answer import Case, Step
from csp.explain.cases import Arguer, Refutation
from csp.explain.deduction import Deducer, Deduction
from csp.explain.entailment import BySets, is_small
from csp.explain.facts import as_rules
from csp.model.cnf import require_pysat


def require_derivable(board: Board) -> None:
    """Refuse a board on which no step could be sought."""
    if board.pegs * board.colours > MAX_STEPS_CELLS or board.pegs > MAX_STEPS_PEGS:
        raise InputError(
            f"steps are sought on boards of up to {MAX_STEPS_PEGS} pegs, and up to "
            f"{MAX_STEPS_CELLS:,} pegs times colours, not on {board.name}"
        )
    if not is_small(board):
        require_pysat(f"finding steps on {board.name}")


def derive(history: History, deadline: Deadline) -> tuple[list[Step], bool]:
    """The steps to the only code, the contradiction or all that is certain, and if they get there.

    If time runs out they are those so far, of which the end might not have needed all.
    """
    board, writer = history.board, _Writer(history)
    chain, arguments, is_complete = list[Deduction](), list[list[Refutation]](), False
    with suppress(OutOfTime):
        if is_small(board):
            deducer: Deducer = Arguer(BySets(board, deadline))
        else:
            from csp.explain.by_sat import BySat  # It loads PySAT.

            deducer = Deducer(BySat(board, deadline))
        is_won = history.won and history.fits(history.rows[-1].guess)
        clues = history.rows[-1:] if is_won else writer.clues
        for deduction in deducer.forward(clues, (), len(clues)):
            chain.append(deduction)
        chain, is_complete = deducer.without_repeats(deducer.backward(chain)), True
        if isinstance(deducer, Arguer):
            for deduction in chain:
                arguments.append(deducer.argument(deduction))
    return writer.steps(chain, arguments), is_complete


class _Writer:
    """Turns deductions into steps, which number their rows, rules and earlier steps."""

    def __init__(self, history: History) -> None:
        self._board, self._numbers = history.board, dict[Row | Rule, int]()
        for number, row in enumerate(history.rows, 1):
            self._numbers.setdefault(row, number)
        self._numbers |= {rule: number for number, rule in enumerate(history.rules, 1)}
        self.clues = tuple(self._numbers)

    def steps(
        self, chain: Sequence[Deduction], arguments: Iterable[list[Refutation]] = ()
    ) -> list[Step]:
        sources = {fact: number for number, each in enumerate(chain, 1) for fact in each.facts}
        return [
            Step(
                rows=[self._numbers[clue] for clue in clues if isinstance(clue, Row)],
                rules=[self._numbers[clue] for clue in clues if isinstance(clue, Rule)],
                uses=sorted({sources[fact] for fact in given if fact in sources}),
                facts=as_rules(facts, self._board),
                given=as_rules(given, self._board, literally=True),
                cases=list(map(self._case, argument or ())),
            )
            for (clues, given, facts), argument in zip_longest(chain, arguments)
        ]

    def _case(self, refutation: Refutation) -> Case:
        supposed, chain, cases = refutation
        (rule,) = as_rules([supposed], self._board)
        return Case(rule, self.steps(chain), list(map(self._case, cases)))
