"""An exported tree, read back. Its form is checked here, and what it claims in `verifying.py`."""

import hashlib
import json
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any, Literal, NamedTuple

from common.errors import InputError, quote
from common.options import expect, require_keys
from common.rules.board import Board
from common.rules.scorer import Code, Feedback
from common.strategies.trees.export import FORMAT

_HEAD = (
    expect("format", int),
    expect("board", str),
    expect("repeats", bool, True),
    expect("whites", bool, True),
    expect("guess_repeats", bool, False),
    expect("palette", list | None, None),
    expect("nodes", list),
)
_CLAIMS = (
    *(expect(name, int, None) for name in ("total", "secrets", "worst")),
    expect("mean", float, None),
    expect("histogram", dict, None),
    expect("opening", list, None),
    expect("guesses", Literal["any", "consistent"], None),
    expect("max_guesses", int | None, None, least=1),
)
_NODE = (
    expect("id", int, least=0),
    *(expect(name, int | None, None, least=0) for name in ("parent", "black", "white")),
    expect("guess", list),
    expect("secrets", int, None),
    expect("wins", bool, None),
)


class Node(NamedTuple):
    """A guess, and what the file claims of it."""

    guess: Code
    secrets: int | None
    wins: bool | None


@dataclass(frozen=True)
class TreeFile:
    """`branches` leads from a node's id and a feedback to the next id. Nothing is verified yet."""

    digest: str
    board: Board
    root: int = field(compare=False)
    nodes: dict[int, Node] = field(hash=False, repr=False)
    branches: dict[tuple[int, Feedback], int] = field(compare=False, repr=False)
    claims: dict[str, Any] = field(hash=False, repr=False)

    def __str__(self) -> str:
        """A short name for labels and stored results, which changes when the file does."""
        return f"#{self.digest}"


def read_tree(path: str | Path) -> TreeFile:
    """The tree in a JSON file that `export_tree` wrote."""
    try:
        return _tree(Path(path).read_bytes())
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    except InputError as error:
        raise InputError(f"{path} is not a well-formed tree: {error}") from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not a tree exported as JSON: {error}") from None


@lru_cache(maxsize=1)  # An interactive game names its solver anew for every hint.
def _tree(data: bytes) -> TreeFile:
    head = json.loads(data)
    if not isinstance(head, dict) or "nodes" not in head:
        raise InputError("it has no 'nodes'; make one with tree --export FILE.json")
    if isinstance(head.get("format"), int) and head["format"] != FORMAT:
        raise InputError(f"its format is {head['format']}, and this version reads format {FORMAT}")
    require_keys(head, _HEAD + _CLAIMS)
    size = Board.parse(head["board"])
    palette = tuple(map(str, head.get("palette") or ())) or None
    rules = {rule: head[rule] for rule in ("repeats", "whites", "guess_repeats")}
    board = Board(size.pegs, size.colours, palette=palette, **rules)

    roots, nodes, branches = list[int](), dict[int, Node](), dict[tuple[int, Feedback], int]()
    for place, given in enumerate(head["nodes"], 1):
        try:
            number, branch, node = _node(given, board)
            if number in nodes:
                raise InputError(f"the id {number} is used twice")
            if branch in branches:
                raise InputError(f"node {branches[branch]} has the same parent and feedback")
        except InputError as error:
            raise InputError(f"entry {place} of 'nodes': {error}") from None
        nodes[number] = node
        if branch:
            branches[branch] = number
        else:
            roots.append(number)
    if len(roots) != 1:
        raise InputError(f"one node must have no parent, not {len(roots)}")

    claims = {key.name: head[key.name] for key in _CLAIMS if key.name in head}
    moves = json.dumps([str(board), list(branches.items()), [n.guess for n in nodes.values()]])
    digest = hashlib.blake2b(moves.encode(), digest_size=7).hexdigest()
    return TreeFile(digest, board, roots[0], nodes, branches, claims)


def _node(given: Any, board: Board) -> tuple[int, tuple[int, Feedback] | None, Node]:
    """A node's id, the branch that leads to it if any, and the node."""
    if not isinstance(given, dict):
        raise InputError(f"it must be an object, not {quote(given)}")
    number, parent = require_keys(given, _NODE)["id"], given.get("parent")
    node = Node(board.as_move(given["guess"]), given.get("secrets"), given.get("wins"))
    if parent is None:
        return number, None, node
    if parent >= number:
        raise InputError(f"a parent's id is lower than its node's, and {parent} is not")
    black, white = given.get("black"), given.get("white")
    if black is None or (white is None) == board.whites or black + (white or 0) > board.pegs:
        raise InputError(f"{json.dumps([black, white])} is not a feedback on {board}")
    return number, (parent, Feedback(black, white)), node
