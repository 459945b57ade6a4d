"""A game as it is printed and stored."""

import math
from functools import lru_cache
from typing import Any

from common import Board, Code, Game, History, Row

FORMAT = 1

Record = dict[str, Any]
"""One JSON object."""

_ADDED_LATER = {"guess_repeats": False}


def board_fields(board: Board) -> Record:
    rules = {"repeats": board.repeats, "whites": board.whites, "guess_repeats": board.guess_repeats}
    return {"board": board.name, **rules}


def field_of(fields: Record, name: str) -> Any:
    """A field of a record or a cell, even one that was stored before that field existed."""
    return fields[name] if name in fields else _ADDED_LATER[name]


def board_of(fields: Record) -> Board:
    """The board that a record or a cell names."""
    rules = {name: field_of(fields, name) for name in ("repeats", "whites", "guess_repeats")}
    return Board.parse(fields["board"], **rules)


@lru_cache(maxsize=256)  # The size of a large board has thousands of digits.
def size_fields(board: Board) -> Record:
    """The size of a board as numbers, for the axes of a plot. `bits` are those in a secret."""
    return {"pegs": board.pegs, "colours": board.colours, "bits": math.log2(board.size)}


def setting_of(fields: Record) -> str:
    """The board with any unusual rules or codemaker, such as `4x6 noisy:rate=0.1`."""
    codemaker: str = fields["codemaker"]
    return str(board_of(fields)) + f" {codemaker}" * (codemaker != "honest")


def game_identity(cell: Record) -> tuple[str, str]:
    """What seeds a cell's games. Solvers share it, so a noisy codemaker errs alike for each."""
    return "game", str(board_of(cell))


def check_identity(cell: Record) -> tuple[str, str, int]:
    return "instance", str(board_of(cell)), cell["rows"]


def run_identity(cell: Record) -> tuple[str, str]:
    return "run", str(board_of(cell))


def game_record(
    game: Game, *, solver: str, codemaker: str, seed: int, number: int = 0, details: bool = False
) -> Record:
    """The record of `game`, under the names that its solver and codemaker were given."""
    board = game.history.board
    rows = zip(game.history.rows, game.secrets, strict=True)
    record = {
        "format": FORMAT,
        **board_fields(board),
        "palette": board.palette and list(board.palette),
        "codemaker": codemaker,
        "solver": solver,
        "game": number,
        "seed": seed,
        "secret": list(game.secret),
        "rows": [_row(row, held, game, codemaker == "honest") for row, held in rows],
        "status": game.status,
        "reason": game.reason,
        "seconds": round(game.seconds, 6),
        "cold_seconds": round(game.cold_seconds, 6),
        "evaluations": game.evaluations,
        "scorings": game.scorings,
    }
    return record | {"details": [dict(each) for each in game.details]} if details else record


def _row(row: Row, held: Code, game: Game, honest: bool) -> Record:
    fields: Record = {"guess": list(row.guess), "black": row.black, "white": row.white}
    if held != game.secret:
        fields["secret"] = list(held)
    if not honest and not row.fits(held):
        fields["true"] = game.history.board.score(held, row.guess)._asdict()
    return fields


def rules_field(history: History) -> Record:
    return {"rules": [rule.text for rule in history.rules]}
