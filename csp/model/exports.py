"""A history as a file for other solvers. Every format is a translation of the CP-SAT model."""

from pathlib import PurePath

from common import History, InputError
from common.errors import quote, unknown
from common.limits import MAX_EXPORTED_CELLS

FORMATS = {"opb": (".opb",), "cnf": (".cnf", ".dimacs"), "cpsat": (".pbtxt",)}
"""Each format's file suffixes."""


def export(history: History, format: str, *, encoding: str = "unary") -> str:
    """The text of a file that is satisfiable exactly when some code fits `history`.

    Only `cpsat` can hold the `textbook` encoding.
    """
    _require_exportable(history, format, encoding)
    from csp.model import cnf, linear, opb
    from csp.model.cpsat import encode

    model = encode(history, "textbook" if encoding == "textbook" else "unary")
    board = history.board
    title = f"Mastermind on {board}, {len(history)} rows. Pegs and colours count from 1."
    if format == "cpsat":
        for peg, cells in enumerate(model.at, 1):
            for colour, cell in cells.items():
                cell.name = f"peg{peg}_colour{colour}"
        return f"# {title}\n# pegP_colourC is true when peg P has colour C.\n{model.cp.proto}"
    legend = [
        title,
        f"Variable (peg - 1) * {board.colours} + colour is true when that peg has that colour.",
        f"Variables above {board.pegs * board.colours} are auxiliary.",
    ]
    return (opb.write if format == "opb" else cnf.write)(linear.System(model), legend)


def format_of(path: str | PurePath) -> str:
    """The format that a file's suffix stands for."""
    for format, suffixes in FORMATS.items():
        if PurePath(path).suffix.lower() in suffixes:
            return format
    known = ", ".join(suffixes[0] for suffixes in FORMATS.values())
    raise InputError(f"{quote(str(path))} ends in none of {known}, so name its format")


def _require_exportable(history: History, format: str, encoding: str) -> None:
    if format not in FORMATS:
        raise unknown("format", format, FORMATS)
    if encoding not in ("unary", "textbook"):
        raise unknown("encoding", encoding, ["unary", "textbook"])
    if encoding == "textbook" and format != "cpsat":
        raise InputError("the textbook encoding is not linear, so only cpsat can hold it")
    if (cells := history.board.pegs * (history.board.colours + len(history))) > MAX_EXPORTED_CELLS:
        raise InputError(
            f"too large to export: pegs x (colours + rows) is {cells:,}, "
            f"and the limit is {MAX_EXPORTED_CELLS:,}"
        )
