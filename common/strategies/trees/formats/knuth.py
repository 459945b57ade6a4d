"""Knuth's notation, in which `4(11: 0,0,1; 0,2(12); 1)` is a tree for 2x2.

A node is the number of secrets left, then perhaps `(guess)` or `(guess: children)`, or a letter
that a later `A = (guess: children)` defines. Children go by blacks upward, parted by `;`, and
within that by whites downward. The last is the win. The play on one or two secrets is left unsaid.
"""

import math
import re
from collections import defaultdict
from dataclasses import dataclass, field, replace
from typing import Any

from common.errors import InputError, quote
from common.limits import MAX_COLOURS, MAX_TREE_SECRETS
from common.notation import BoardFlags
from common.rules.board import Board
from common.rules.codes import all_codes
from common.rules.scorer import Code, Feedback
from common.strategies.trees.formats.boards import board_showing, guess_in

_TOKEN = re.compile(r"#.*|\d+|[^\W\d]\w*|\S")
_MARKS = ("x", "X", "*")  # That a pair remains, or that the guess does not fit. Both follow anyway.


@dataclass
class _Play:
    guess: str
    line: int
    rows: list[list["_Node"]] = field(default_factory=list)


@dataclass
class _Node:
    secrets: int
    play: _Play | str | None = None


def is_knuth(text: str) -> bool:
    return bool(re.search(r"^\s*+\d++\s*+\(", text, re.MULTILINE))


def read_knuth(text: str, flags: BoardFlags) -> tuple[Board, list[dict[str, Any]]]:
    parser = _Parser(text)
    root, named = parser.document()
    board = _board(root, parser.plays, flags)
    nodes: list[dict[str, Any]] = []
    waiting = [(root, list(map(tuple, all_codes(board).tolist())), dict[str, Any]())]
    for number, (node, secrets, place) in enumerate(waiting):
        if isinstance(play := node.play, str) and (play := named.pop(play, None)) is None:
            raise InputError(f"{quote(node.play)} must be defined, and used only once")
        guess = guess_in(play.guess, board) if play else (secrets or [nodes[0]["guess"]])[0]
        parts = defaultdict[Feedback, list[Code]](list)
        for secret in secrets:
            parts[board.score(secret, guess)].append(secret)
        if play and play.rows:
            children = _children(play, board)
        else:
            children = {key: _Node(len(part)) for key, part in parts.items() if len(part) <= 2}
        win = children.pop(board.score(guess, guess), _Node(0))
        nodes.append({"id": number, "guess": guess, "secrets": node.secrets, **place})
        nodes[-1]["wins"] = bool(win.secrets)
        for feedback, child in children.items():
            if child.secrets:
                waiting.append((child, parts[feedback], {"parent": number, **feedback._asdict()}))
    return board, nodes


def _children(play: _Play, board: Board) -> dict[Feedback, _Node]:
    """All but one black and one white cannot happen, and may be left out."""
    places = [board.pegs - black + 1 if board.whites else 1 for black in range(board.pegs + 1)]
    found = list(map(len, play.rows))
    if found not in (places, [*places[:-2], 1, 1]):
        raise InputError(
            f"line {play.line}: on {board} the rows of {play.guess} need {places} children, "
            f"not {quote(found)}"
        )
    return {
        Feedback(black, white if board.whites else None): child
        for black, row in enumerate(play.rows)
        for white, child in enumerate(reversed(row))
    }


def _board(root: _Node, plays: list[_Play], flags: BoardFlags) -> Board:
    """Unless the flags give its size, the one with as many secrets as the root has."""
    if root.secrets > MAX_TREE_SECRETS or not isinstance(root.play, _Play):
        raise InputError(f"it must start with a guess on at most {MAX_TREE_SECRETS:,} secrets")
    rows = root.play.rows
    whites = len(rows) < 3 or len(rows[0]) > 1
    board = board_showing([play.guess for play in plays], flags, whites)
    if board.size == root.secrets:
        return board
    if not (flags.size or flags.palette):
        for repeats in (False,) if flags.no_repeats else (True, False):
            for colours in range(board.colours, MAX_COLOURS + 1):
                size = colours**board.pegs if repeats else math.perm(colours, board.pegs)
                if size == root.secrets:
                    palette = board.palette and tuple(map(str, range(colours)))
                    return replace(board, colours=colours, repeats=repeats, palette=palette)
    raise InputError(f"it starts with {root.secrets:,} secrets, and {board} has not so many")


class _Parser:
    def __init__(self, text: str) -> None:
        lines = text.splitlines()
        tokens = [(token, n) for n, line in enumerate(lines, 1) for token in _TOKEN.findall(line)]
        self._left = [("", len(lines)), *(each for each in tokens[::-1] if each[0][0] != "#")]
        self.plays: list[_Play] = []

    def document(self) -> tuple[_Node, dict[str, _Play]]:
        root, named = self._node(), dict[str, _Play]()
        while name := self._next:
            self._take("a new letter", name.isidentifier() and name not in named)
            self._take("=", self._next == "=")
            named[name] = self._play()
        return root, named

    @property
    def _next(self) -> str:
        return self._left[-1][0]

    def _take(self, wanted: str, is_there: bool) -> str:
        token, line = self._left[-1]
        if not is_there:
            found = quote(token) if token else "the end"
            raise InputError(f"line {line}: expected {wanted}, not {found}")
        return self._left.pop()[0]

    def _node(self) -> _Node:
        is_number = self._next.isdecimal() and len(self._next) < 20
        secrets = int(self._take("a number of secrets", is_number))
        if self._next.isidentifier():
            return _Node(secrets, self._left.pop()[0])
        return _Node(secrets, self._play() if self._next == "(" or secrets > 2 else None)

    def _play(self) -> _Play:
        self._take("a guess in brackets", self._next == "(")
        line = self._left[-1][1]
        self.plays.append(play := _Play(self._take("a guess", self._next.isdecimal()), line))
        while self._next in _MARKS:
            self._left.pop()
        while self._next in ((";", ",") if play.rows else (":",)):
            if self._left.pop()[0] != ",":
                play.rows.append([])
            play.rows[-1].append(self._node())
        self._take("a closing bracket", self._next == ")")
        return play
