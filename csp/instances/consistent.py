"""One-in-three SAT as a consistent game: every guess fits the rows before it.

With two colours a code is a set of pegs, those of colour 2. If a guess is as large as the secret,
its score says just that, and how many pegs the two share. So all guesses here have one size, and:

1. Each variable and each clause has a row that shares one peg with the secret, and with every
   later guess. Two rows that have no literal in common meet in a peg of padding.
2. The padding is in groups, in each of which every such row has one peg. Last comes a row for each
   group, which shares no peg with the secret or with any later guess. So no padding is true.
"""

from collections.abc import Iterable, Sequence
from itertools import combinations, count

from common import Board, History, Row
from common.errors import require_count
from common.limits import MAX_PEGS
from csp.instances.families import require_instance_size
from csp.instances.one_in_three import FALSE, TRUE, OneInThree, peg_of


class ConsistentOneInThree(OneInThree):
    """`OneInThree`, with the same pegs for the literals, as a consistent game.

    Every guess marks as many pegs as the secret does, so its score says how many they share. The
    row of a variable or a clause shares one with the secret and with every later guess, through
    pegs of padding that the last rows make false. Clauses that share two literals first get copies
    of them, and an assignment then has two codes.
    """

    def _reduce(self) -> History:
        variables, clauses = _meeting_once(max(self.variables, 2), self.clauses)
        groups = variables + len(clauses)
        size = groups + 3
        # After the literals come a filler, the ballast that brings the secret up to `size`, and
        # the padding. If the filler were true, no literal would be and the secret would be short.
        filler = 2 * variables
        padding = filler + 1 + size - variables
        pegs = padding + groups * size
        needs = "the pegs that this formula needs, about (variables + clauses) squared,"
        require_count(needs, pegs, MAX_PEGS)
        require_instance_size(pegs, 2 * groups)

        triples = [{peg_of(v), peg_of(-v), filler} for v in range(1, variables + 1)]
        triples += [set(map(peg_of, clause)) for clause in clauses]

        def pad(place: int, group: int) -> int:
            """Each two rows are partners in one group, and share a peg there if they need to."""
            partner = (group - place) % groups
            apart = triples[place].isdisjoint(triples[partner])
            return padding + group * size + (min(place, partner) if apart else place)

        def row(marked: Iterable[int], shared: int) -> Row:
            guess = [FALSE] * pegs
            for peg in marked:
                guess[peg] = TRUE
            return Row(tuple(guess), pegs - 2 * (size - shared), 2 * (size - shared))

        rows = [
            row([*triple, *(pad(place, group) for group in range(groups))], shared=1)
            for place, triple in enumerate(triples)
        ]
        rows += [row(range(first, first + size), shared=0) for first in range(padding, pegs, size)]
        return History(Board(pegs, 2), tuple(rows))


def _meeting_once(variables: int, clauses: Iterable[Sequence[int]]) -> tuple[int, list[list[int]]]:
    """An equivalent formula in which no two clauses share two literals, and none has v and -v.

    A literal that would break this is replaced by a new variable, which a clause ties to it.
    """
    false, either, one, other = range(variables + 1, variables + 5)
    fresh = count(variables + 5)
    made: list[list[int]] = []
    pairs: set[frozenset[int]] = set()
    last_copy: dict[int, int] = {}
    for clause in dict.fromkeys(tuple(sorted(clause)) for clause in clauses):
        kept: list[int] = []
        for literal in clause:
            if any(each == -literal or frozenset((each, literal)) in pairs for each in kept):
                made.append([-(copy := next(fresh)), last_copy.get(literal, literal), false])
                last_copy[literal] = copy
                kept.append(copy)
            else:
                kept.append(literal)
        pairs.update(map(frozenset, combinations(kept, 2)))
        made.append(kept)
    if not last_copy:
        return variables, made
    return next(fresh) - 1, [*made, [false, either, one], [false, -either, other]]
