"""A tree as a file: JSON for programs, or Graphviz DOT for drawing."""

import json
import os
from collections.abc import Callable, Iterator
from pathlib import Path

from common.errors import InputError
from common.notation import format_code
from common.rules.scorer import Feedback
from common.strategies.trees.result import Tree
from common.writing import replacing, require_no_results

FORMAT = 1


def export_tree(tree: Tree, path: str | Path) -> None:
    """Write `tree` in the format that the suffix names: `.json`, or `.dot` or `.gv`."""
    lines = writer_for(Path(path))(tree)
    try:
        with replacing(path) as file:
            file.writelines(lines)
    except OSError as error:
        raise InputError(f"{path} cannot be written: {error.strerror}") from None


def writer_for(path: Path) -> Callable[[Tree], Iterator[str]]:
    """The format of `path`. Asking before a long walk refuses a bad path in time."""
    writers = {".json": _json, ".dot": _dot, ".gv": _dot}
    if path.suffix.lower() not in writers:
        raise InputError(f"{path}: a tree is exported as .json, .dot or .gv")
    require_no_results(path)
    if path.is_dir():
        raise InputError(f"{path} is a folder")
    if not path.parent.is_dir():
        raise InputError(f"{path}: there is no folder {path.parent}")
    if not all(os.access(each, os.W_OK) for each in (path.parent, path) if each.exists()):
        raise InputError(f"{path} cannot be written")
    return writers[path.suffix.lower()]


def _json(tree: Tree) -> Iterator[str]:
    # A flat list, since a tree can be deeper than JSON readers will nest.
    head = {"format": FORMAT, **tree.as_json(), "palette": tree.board.palette}
    head |= {"guesses": tree.guesses, "max_guesses": tree.max_guesses}
    del head["seconds"]  # The same tree gives the same file.
    yield json.dumps(head).removesuffix("}") + ', "nodes": ['
    for turn in tree.turns():
        yield ("," if turn.id else "") + "\n" + json.dumps(turn._asdict())
    yield "\n]}\n"


def _dot(tree: Tree) -> Iterator[str]:
    yield "digraph strategy {\n  rankdir=LR;\n  node [shape=box];\n"
    for turn in tree.turns():
        guess = format_code(turn.guess, tree.board)
        guess = guess.replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;")
        style = "" if turn.wins else ", style=dashed"
        yield f'  {turn.id} [label="{guess} ({turn.secrets})"{style}];\n'
        if turn.black is not None:
            feedback = Feedback(turn.black, turn.white).brief
            yield f'  {turn.parent} -> {turn.id} [label="{feedback}"];\n'
    yield "}\n"
