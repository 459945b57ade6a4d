"""A game as it is printed and stored."""

from common import Code, Game, Row
from runs.records import FORMAT, Record, board_fields, board_of


def game_record(
    game: Game, *, solver: str, codemaker: str, seed: int, number: int = 0, details: bool = False
) -> Record:
    """The record of `game`, under the names that its solver and codemaker were given."""
    names = {"codemaker": codemaker, "solver": solver, "game": number, "seed": seed}
    header = {"format": FORMAT, **board_fields(game.history.board), **names}
    return header | game_fields(game, codemaker == "honest", details)


def game_fields(game: Game, honest: bool, details: bool) -> Record:
    """What was played. The rows of an `honest` codemaker need not be scored again."""
    palette, rows = game.history.board.palette, zip(game.history.rows, game.secrets, strict=True)
    fields = {
        "palette": palette and list(palette),
        "secret": list(game.secret),
        "rows": [_row(row, held, game, honest) for row, held in rows],
        "status": game.status,
        "reason": game.reason,
        "seconds": round(game.seconds, 6),
        "cold_seconds": round(game.cold_seconds, 6),
        "evaluations": game.evaluations,
        "scorings": game.scorings,
    }
    return fields | {"details": [dict(each) for each in game.details]} if details else fields


def _row(row: Row, held: Code, game: Game, honest: bool) -> Record:
    fields: Record = {"guess": list(row.guess), "black": row.black, "white": row.white}
    if held != game.secret:
        fields["secret"] = list(held)
    if not honest and not row.fits(held):
        fields["true"] = game.history.board.score(held, row.guess)._asdict()
    return fields


def setting_of(fields: Record) -> str:
    """The board with any unusual rules or codemaker, such as `4x6 noisy:rate=0.1`."""
    board, codemaker = board_of(fields), fields["codemaker"]
    return str(board) if codemaker == "honest" else f"{board} {codemaker}"
