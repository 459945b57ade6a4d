"""DIMACS graphs and CNF formulas, in the dialects of the public benchmark sets."""

import logging
import re
from collections.abc import Iterator

from common import InputError
from common.errors import quote, require_count
from common.notation.text import at_line, fold, lines_of

Line = tuple[int, list[str]]
"""A line's number and its words."""

_GRAPH_KINDS = ("edge", "edges", "col", "clq", "td", "tw")
_DESCRIPTORS = ("n", "d", "v", "x")  # Vertex weights, geometry and a generator's parameters.
_COMMENT = re.compile(r"^\s*c.*|\sc(\s.*|$)|#.*")


def parse_graph(text: str) -> tuple[int, list[tuple[int, int]]]:
    """The number of vertices, and the edges as listed. Weights are ignored."""
    lines = _lines(text)
    header, vertices, declared = _header(lines, _GRAPH_KINDS, "p edge VERTICES EDGES")
    edges = []
    for number, words in lines:
        if words[0] not in _DESCRIPTORS:
            with at_line(number):
                edges.append(_edge(words, vertices))
    # Published files list an edge once or in both directions, and count it either way.
    distinct = len(set(map(frozenset, edges)))
    if declared not in (len(edges), distinct):
        miscount = f"line {header}: {declared} edges are declared but {len(edges)} are listed"
        if declared != 2 * distinct:
            raise InputError(miscount)
        logging.getLogger("codebreaker").warning(f"{miscount}; taking each as counted twice")
    return vertices, edges


def parse_cnf(text: str) -> tuple[int, list[tuple[int, list[int]]]]:
    """The number of variables, and each clause with the line on which it starts."""
    lines = _lines(text)
    header, variables, declared = _header(lines, ("cnf",), "p cnf VARIABLES CLAUSES")
    clauses: list[tuple[int, list[int]]] = []
    ended = True
    for number, words in lines:
        if words[0] == "%":  # SATLIB's end mark, which a stray 0 follows.
            break
        with at_line(number):
            for literal in map(_integer, words):
                require_count("a literal", literal, variables, least=-variables)
                if ended:
                    clauses.append((number, []))
                if not (ended := literal == 0):
                    clauses[-1][1].append(literal)
    if len(clauses) == declared + 1 and not clauses[-1][1]:  # The stray 0 without its mark.
        clauses.pop()
    if len(clauses) != declared:
        raise InputError(
            f"line {header}: {declared} clauses are declared but {len(clauses)} are listed; "
            "each must end with 0"
        )
    return variables, clauses


def _lines(text: str) -> Iterator[Line]:
    for number, line in lines_of(text.rstrip("\x1a")):
        if words := _COMMENT.sub("", fold(line)).split():
            yield number, words


def _header(lines: Iterator[Line], kinds: tuple[str, ...], form: str) -> tuple[int, int, int]:
    """The line of the header, and its two counts."""
    number, words = next(lines, (1, []))
    with at_line(number):
        if len(words) != 4 or words[0] != "p" or words[1] not in kinds:
            found = quote(" ".join(words)) if words else "nothing"
            raise InputError(f"expected the header '{form}' but found {found}")
        first, second = map(_integer, words[2:])
        if min(first, second) < 0:
            raise InputError("the header's counts cannot be negative")
    return number, first, second


def _edge(words: list[str], vertices: int) -> tuple[int, int]:
    """`e 1 2`, with a weight or not, or PACE's bare `1 2`."""
    if words[0] == "e" and len(words) in (3, 4):
        words = words[1:3]
    elif words[0] == "e" or len(words) != 2:
        raise InputError(f"an edge is written 'e 1 2', not {quote(' '.join(words))}")
    start, end = map(_integer, words)
    for vertex in (start, end):
        require_count("a vertex", vertex, vertices)
    return start, end


def _integer(word: str) -> int:
    if not re.fullmatch(r"[+-]?\d{1,18}", word):
        raise InputError(f"expected a whole number but found {quote(word)}")
    return int(word)
