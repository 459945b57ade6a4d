"""A tree, read from its file. Its form is checked here, and what it claims in `verifying.py`."""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType

from common.errors import InputError, unknown
from common.notation import BoardFlags
from common.rules.board import Board, parse_size
from common.rules.scorer import Code, Feedback
from common.strategies.trees.export import FORMAT
from common.strategies.trees.formats.graphviz import is_graphviz, read_graphviz
from common.strategies.trees.formats.knuth import is_knuth, read_knuth
from common.validation import converted

Natural = Annotated[int, Meta(ge=0)]


class Entry(Struct):
    """A node as a file lists it. Only the root has no `parent`."""

    id: Natural
    guess: Code
    parent: Natural | None = None
    black: Natural | None = None
    white: Natural | None = None
    secrets: int | None = None
    wins: bool | None = None


class _Head(Struct):
    format: int
    board: str
    nodes: list[Any]
    repeats: bool = True
    whites: bool = True
    guess_repeats: bool = False
    palette: tuple[str | int, ...] | None = None


class _Claims(Struct):
    """What a file may say of its whole tree. A null `max_guesses` says that there is no bound."""

    total: int | UnsetType = UNSET
    secrets: int | UnsetType = UNSET
    worst: int | UnsetType = UNSET
    mean: float | UnsetType = UNSET
    histogram: dict[str, int] | UnsetType = UNSET
    opening: list[int] | UnsetType = UNSET
    guesses: str | UnsetType = UNSET
    max_guesses: Annotated[int, Meta(ge=1)] | UnsetType | None = UNSET


class Node(NamedTuple):
    """A guess, and what the file claims of it."""

    guess: Code
    secrets: int | None
    wins: bool | None


@dataclass(frozen=True)
class TreeFile:
    """A well-formed tree, as `read_tree` gives it. Nothing is verified yet: see `verify_tree`.

    `branches` leads from a node's id and a feedback to the next id. `claims` has the totals and
    the promises that the file states.
    """

    digest: str
    board: Board
    root: int = field(compare=False)
    nodes: dict[int, Node] = field(hash=False, repr=False)
    branches: dict[tuple[int, Feedback], int] = field(compare=False, repr=False)
    claims: dict[str, Any] = field(hash=False, repr=False)

    def __str__(self) -> str:
        """A short name for labels and stored results, which changes when the file does."""
        return f"#{self.digest}"


def read_tree(path: str | Path, board: Board | BoardFlags | None = None) -> TreeFile:
    """The tree in a file: JSON, Graphviz or Knuth's notation. A malformed one is an `InputError`.

    Its `board` is by default the one that the file names, or else that its guesses show.
    """
    flags = BoardFlags.of(board) if isinstance(board, Board) else board or BoardFlags()
    try:
        return _from_bytes(Path(path).read_bytes(), flags)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    except InputError as error:
        raise InputError(f"{path} is not a well-formed tree: {error}") from None
    except (ValueError, RecursionError) as error:
        raise InputError(
            f"{path} is not a tree in JSON, Graphviz or Knuth's notation: {error}"
        ) from None


@lru_cache(maxsize=1)  # An interactive game names its solver anew for every hint.
def _from_bytes(data: bytes, flags: BoardFlags) -> TreeFile:
    if not (text := data.decode(json.detect_encoding(data))).strip():
        raise InputError("it is empty")
    if not text.lstrip().startswith("{"):
        if is_graphviz(text):
            return assemble(*read_graphviz(text, flags), {})
        if is_knuth(text):
            return assemble(*read_knuth(text, flags), {})
    tree = _from_json(text)
    asked = flags.resolve() if flags.size else tree.board
    rules = (flags.no_repeats and tree.board.repeats) or (flags.black_only and tree.board.whites)
    if rules or asked.name != tree.board.name:
        raise InputError(f"it is for {tree.board}, and not for the board that was given")
    return tree


def _from_json(text: str) -> TreeFile:
    document = json.loads(text)
    if not isinstance(document, dict) or "nodes" not in document:
        raise InputError("it has no 'nodes'; make one with tree --export FILE.json")
    if isinstance(number := document.get("format"), int) and number != FORMAT:
        raise InputError(f"its format is {number}, and this version reads format {FORMAT}")
    head, claims = converted(document, _Head), converted(document, _Claims)
    if claims.guesses is not UNSET and claims.guesses not in (known := ("any", "consistent")):
        raise unknown("guesses", claims.guesses, known)
    palette = tuple(map(str, head.palette or ())) or None
    board = Board(*parse_size(head.board), head.repeats, head.whites, palette, head.guess_repeats)
    return assemble(board, head.nodes, msgspec.to_builtins(claims))


def assemble(board: Board, entries: Iterable[object], claims: dict[str, Any]) -> TreeFile:
    """The tree of `entries`, each an `Entry` or a dictionary of its fields, if they make one."""
    roots, nodes, branches = list[int](), dict[int, Node](), dict[tuple[int, Feedback], int]()
    for place, given in enumerate(entries, 1):
        try:
            entry = converted(given, Entry)
            if entry.id in nodes:
                raise InputError(f"the id {entry.id} is used twice")
            nodes[entry.id] = Node(board.as_move(entry.guess), entry.secrets, entry.wins)
            if (branch := _branch_to(entry, board)) is None:
                roots.append(entry.id)
            elif branches.setdefault(branch, entry.id) != entry.id:
                raise InputError(f"node {branches[branch]} has the same parent and feedback")
        except InputError as error:
            raise InputError(f"entry {place} of 'nodes': {error}") from None
    if len(roots) != 1:
        raise InputError(f"one node must have no parent, not {len(roots)}")
    moves = json.dumps([str(board), list(branches.items()), [n.guess for n in nodes.values()]])
    digest = hashlib.blake2b(moves.encode(), digest_size=7).hexdigest()
    return TreeFile(digest, board, roots[0], nodes, branches, claims)


def _branch_to(entry: Entry, board: Board) -> tuple[int, Feedback] | None:
    parent, black, white = entry.parent, entry.black, entry.white
    if parent is None:
        return None
    if parent >= entry.id:  # So no path can run in a circle.
        raise InputError(f"a parent's id is lower than its node's, and {parent} is not")
    if black is None or (white is None) == board.whites or black + (white or 0) > board.pegs:
        raise InputError(f"{json.dumps([black, white])} is not a feedback on {board}")
    return parent, Feedback(black, white)
