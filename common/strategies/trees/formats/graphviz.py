"""A tree drawn in Graphviz: a node's label is its guess, and an edge's label is a feedback."""

import html
import re
from collections import defaultdict
from typing import Any

from common.errors import InputError, quote
from common.notation import BoardFlags
from common.rules.board import Board
from common.strategies.trees.formats.boards import board_showing, guess_in

_STRING = r'"(?:[^"\\]|\\.)*+"'
_NAME = rf"{_STRING}|[\w.]++"
_COMMENT = re.compile(rf"({_STRING})|//.*|(?s:/\*.*?\*/)|^#.*", re.MULTILINE)
_STATEMENT = re.compile(
    rf'({_NAME})(?:\s*->\s*({_NAME}))?\s*(?:\[((?:{_STRING}|[^]["])*+)\])?', re.DOTALL
)
_ATTRIBUTE = re.compile(rf"(\w++)\s*=\s*({_NAME})", re.DOTALL)
_CLOSED = re.compile(r'[^]["]*+(?:\[[^]["]*+\][^]["]*+)*+')
_GUESS = re.compile(r"(.*?)(?: \((\d{1,9})\)| - \d+)?", re.DOTALL)
_FEEDBACK = re.compile(
    r"(\d{1,5})B(?:[ ,]*(\d{1,5})W)?|(\d{1,5})[ ,]+(\d{1,5})|(\d)(\d)?", re.IGNORECASE
)


def is_graphviz(text: str) -> bool:
    return bool(re.search(r"^\s*(strict\s+)?digraph\b", text, re.IGNORECASE | re.MULTILINE))


def read_graphviz(text: str, flags: BoardFlags) -> tuple[Board, list[dict[str, Any]]]:
    labels, edges = _graph(text)
    children = [child for below in edges.values() for child, _ in below]
    for name in sorted({*edges, *children} - labels.keys()):
        raise InputError(f"node {quote(name)} has no label to give its guess")
    if len(roots := list(labels.keys() - {*children})) != 1:
        raise InputError(f"one node must have no parent, not {len(roots)}")
    if len(children) >= len(labels):
        raise InputError("two edges lead to one node, so it is not a tree")

    nodes: list[dict[str, Any]] = [{"name": roots[0]}]
    for number, node in enumerate(nodes):
        name = node.pop("name")
        guess, secrets = _GUESS.fullmatch(labels[name]).groups()  # type: ignore[union-attr]
        node |= {"id": number, "guess": guess.strip(), "secrets": secrets and int(secrets)}
        nodes += [{"name": child, "parent": number} | counts for child, counts in edges[name]]
    if len(nodes) < len(labels):
        raise InputError("some edges run in a circle")
    whites = len(nodes) == 1 or nodes[1]["white"] is not None
    board = board_showing([node["guess"] for node in nodes], flags, whites)
    return board, [node | {"guess": guess_in(node["guess"], board)} for node in nodes]


def _graph(text: str) -> tuple[dict[str, str], dict[str, list[tuple[str, dict[str, Any]]]]]:
    """Each node's label, and the edges from each node with their counts."""
    text = _COMMENT.sub(r"\1", text)
    # What is left of a damaged file could be a whole tree for a smaller board.
    bare = re.sub(_STRING, "", text)
    if not _CLOSED.fullmatch(bare) or bare.count("{") != bare.count("}"):
        raise InputError("its quotes, brackets or braces do not pair up")
    labels, edges = {}, defaultdict(list)
    for name, child, listed in _STATEMENT.findall(text):
        label = dict(_ATTRIBUTE.findall(listed)).get("label")
        if child:
            edges[_unquoted(name)].append((_unquoted(child), _counts(name, child, label or "")))
        elif label and name.lower() not in ("graph", "node", "edge"):
            labels[_unquoted(name)] = _unquoted(label)
    return labels, edges


def _counts(name: str, child: str, label: str) -> dict[str, Any]:
    if not (found := _FEEDBACK.fullmatch(_unquoted(label).strip())):
        edge = quote(f"{name} -> {child}")
        raise InputError(f'the edge {edge} needs a feedback as its label, such as "12" or "1B 2W"')
    black, *white = (int(count) for count in found.groups() if count)
    return {"black": black, "white": white[0] if white else None}


def _unquoted(text: str) -> str:
    return html.unescape(re.sub(r"\\(.)", r"\1", text[1:-1])) if text.startswith('"') else text
