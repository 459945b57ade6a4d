"""Vertex cover as a history, after Stuckman and Zhang."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Self

from common import Board, Code, History, InputError, Row
from common.errors import quote, require_count
from common.limits import MAX_PEGS, MAX_SEED
from common.notation import read_text
from csp.instances.dimacs import parse_graph
from csp.instances.families import require_instance_size
from csp.instances.witness import as_witness


class VertexCover:
    """Do at most `size` of the vertices, numbered from 1, touch every edge?

    There is a colour for each vertex, then for each edge, then Y and N. A secret that fits holds
    the cover, and the colour of each edge that has one end outside it. Guesses are padded with N.
    Two rows rule out N and put Y on the first three pegs. One for each edge says that the secret
    has two of that edge and its ends, and the last counts the vertices.
    """

    def __init__(self, vertices: int, edges: Iterable[Sequence[int]], size: int) -> None:
        require_count("the number of vertices", vertices, MAX_PEGS, least=0)
        require_count("the cover size", size, MAX_SEED, least=0)
        self.vertices, self.size = vertices, size
        self.edges = tuple(dict.fromkeys(self._as_edge(edge) for edge in edges))
        self.history = self._reduce()

    @classmethod
    def read(cls, path: str | Path, size: int) -> Self:
        """The problem on the graph in a DIMACS file."""
        return cls(*parse_graph(read_text(path)), size)

    def decode(self, witness: Code) -> list[int]:
        """The cover that `witness` stands for: `size` vertices, or all if there are fewer."""
        return sorted({peg for peg in as_witness(witness, self.history) if peg <= self.vertices})

    def _as_edge(self, edge: Sequence[int]) -> tuple[int, int]:
        if len(edge) != 2:
            raise InputError(f"an edge has two ends, not {quote(edge)}")
        for end in edge:
            require_count("a vertex", end, self.vertices)
        return min(edge), max(edge)

    def _reduce(self) -> History:
        vertices, edges = self.vertices, len(self.edges)
        pegs, yes, no = 3 + 2 * vertices + edges, vertices + edges + 1, vertices + edges + 2
        require_count("the pegs that this graph needs, 3 + 2 x vertices + edges,", pegs, MAX_PEGS)
        require_instance_size(pegs, edges + 3)

        def row(start: Sequence[int], black: int, white: int) -> Row:
            return Row((*start, *[no] * (pegs - len(start))), black, white)

        rows = [row([], 0, 0), row([yes] * 3, 3, 0)]  # No N anywhere, and Y on the first three.
        # Two of an edge and its ends are in the secret, so at least one end is.
        rows += [row([edge, *ends], 0, 2) for edge, ends in enumerate(self.edges, vertices + 1)]
        # A smaller cover can be filled up, so "at most" may be asked as "exactly".
        rows += [row([yes] * 3 + list(range(1, vertices + 1)), 3, min(self.size, vertices))]
        return History(Board(pegs, no), tuple(rows))
