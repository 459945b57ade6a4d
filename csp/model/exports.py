"""A history as a file for other solvers. Every format holds the same `whole_model`."""

from pathlib import PurePath

from common import Deadline, History, InputError
from common.errors import quote, unknown
from common.limits import MAX_EXPORTED_CELLS
from csp.model import cnf
from csp.model.formulation import whole_model
from csp.model.pseudo_boolean import PseudoBoolean, write_opb

FORMATS = {"opb": (".opb",), "cnf": (".cnf", ".dimacs"), "cpsat": (".pbtxt",)}
"""Each format's file suffixes."""


def export(history: History, format: str, *, encoding: str = "unary") -> str:
    """The text of a file that is satisfiable exactly when some code fits `history`.

    Only `cpsat` can hold the `textbook` encoding.
    """
    _require_exportable(history, format, encoding)
    model, board = whole_model(history, textbook=encoding == "textbook"), history.board
    title = f"Mastermind on {board}, {len(history)} rows. Pegs and colours count from 1."
    rules = [f"Rule {number}: {rule}." for number, rule in enumerate(history.rules, 1)]
    if format == "cpsat":
        from csp.model.cpsat import CpSatModel

        legend = [title, "pegP_colourC is true when peg P has colour C.", *rules]
        return "".join(f"# {line}\n" for line in legend) + CpSatModel(model, Deadline()).text()
    legend = [
        title,
        f"Variable (peg - 1) * {board.colours} + colour is true when that peg has that colour.",
        f"Variables above {board.pegs * board.colours} are auxiliary.",
        *rules,
    ]
    return (write_opb if format == "opb" else cnf.write)(PseudoBoolean(model), legend)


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
    weights = sum(len(rule.weights) for rule in history.rules if rule.peg is None)
    cells = history.board.pegs * (history.board.colours + len(history) + weights)
    if cells > MAX_EXPORTED_CELLS:
        raise InputError(
            f"too large to export: pegs x (colours + rows) is {cells:,}, "
            f"and the limit is {MAX_EXPORTED_CELLS:,}"
        )
