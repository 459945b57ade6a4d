"""One-in-three SAT as a history with two colours."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Self

from common import Board, Code, History, InputError, Row
from common.errors import quote, require_count
from common.limits import MAX_PEGS
from common.notation import read_text
from common.notation.text import at_line
from csp.instances.dimacs import parse_cnf
from csp.instances.families import require_instance_size
from csp.instances.witness import as_witness

FALSE, TRUE = 1, 2


class OneInThree:
    """Can exactly one literal of each clause be true? Literals are signed variable numbers.

    Peg 2v - 1 stands for the literal v and peg 2v for -v. Colour 2 marks the true literals.
    The first row says that half the literals are true. Then a row for each variable, and one for
    each clause, marks its literals and is scored so that exactly one of them is.
    """

    def __init__(self, variables: int, clauses: Iterable[Sequence[int]]) -> None:
        require_count("the number of variables", variables, MAX_PEGS, least=0)
        self.variables = variables
        self.clauses = tuple(_as_clause(clause, variables) for clause in clauses)
        self.history = self._reduce()

    @classmethod
    def read(cls, path: str | Path) -> Self:
        """The problem on the clauses in a DIMACS CNF file."""
        variables, clauses = parse_cnf(read_text(path))
        for line, clause in clauses:
            with at_line(line):
                _as_clause(clause, variables)
        return cls(variables, [clause for _, clause in clauses])

    def decode(self, witness: Code) -> list[int]:
        """The assignment that `witness` stands for, as the true literal of each variable."""
        code = as_witness(witness, self.history)
        return [v if code[peg_of(v)] == TRUE else -v for v in range(1, self.variables + 1)]

    def _reduce(self) -> History:
        n = max(self.variables, 3)  # A clause's white count relies on three pegs of each colour.
        require_count("the pegs that this formula needs, two for each variable,", 2 * n, MAX_PEGS)
        require_instance_size(2 * n, 1 + n + len(self.clauses))

        def row(literals: Sequence[int], black: int, white: int) -> Row:
            marked = set(map(peg_of, literals))
            guess = tuple(TRUE if peg in marked else FALSE for peg in range(2 * n))
            return Row(guess, black, white)

        # Half the literals are true. Marking one then gains a black if it is, else loses one.
        rows = [row([], n, 0)]
        rows += [row([variable, -variable], n, 2) for variable in range(1, n + 1)]
        rows += [row(clause, n - 1, 4) for clause in self.clauses]
        return History(Board(2 * n, 2), tuple(rows))


def peg_of(literal: int) -> int:
    return 2 * (abs(literal) - 1) + (literal < 0)


def _as_clause(clause: Sequence[int], variables: int) -> tuple[int, ...]:
    if len(clause) != 3 or len(set(clause)) != 3:
        raise InputError(f"a clause needs three distinct literals, not {quote(list(clause))}")
    for literal in clause:
        require_count("a literal", literal, variables, least=-variables)
    if 0 in clause:
        raise InputError("0 is not a literal: variables are numbered from 1")
    return tuple(clause)
