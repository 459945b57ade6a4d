"""Reviews as tables, for a terminal or a notebook."""

from typing import TYPE_CHECKING, Any

from common import Board
from common.notation.display import short_code
from common.rules.board import about
from runs.report.tables import Column, Table, Tone, between, count, decimal

if TYPE_CHECKING:
    from runs.reviewing.games import Review, ReviewedRow
    from runs.reviewing.players import Reviews

_COSTLY = 0.1  # In guesses.
_COSTLIEST_SHOWN = 5
_LOSS = "Loss: the guesses that it costs on average, against best play."
_ESTIMATE = " ~ marks an estimate."


def game_table(game: "Review", keys: tuple[str, str] = ("Black", "White")) -> Table:
    """`keys` head the columns of the two kinds of key peg."""
    board = game.history.board
    rows = [_texts(row, board) | {"row": number} for number, row in enumerate(game.rows, 1)]
    columns = [
        Column("row", "Row", count),
        Column("guess", "Guess"),
        Column("black", keys[0], str),
        Column("white", keys[1], str),
        Column("left", "Left", str),
        Column("consistent", "Could win"),
        Column("bits", "Bits", "{:.2f}".format),
        Column("expected_bits", "Expected", "{:.2f}".format),
        Column("best", "Best"),
        Column("loss", "Loss", str, tone=lambda row: row["tone"]),
    ]
    note = f"Left: codes that still fit. {_LOSS}" + ("" if game.exact else _ESTIMATE)
    return Table("review", game.name or "", columns, rows, note if rows else "")


def players_table(reviews: "Reviews") -> Table:
    rows = [
        {"board": str(board), "player": player, "own": own}
        for (board, player), own in reviews.by_player().items()
    ]
    columns = [
        Column("board", "Board"),
        Column("player", "Player"),
        Column("won", "Won", str, lambda row: f"{row['own'].won}/{len(row['own'].games)}"),
        Column(
            "loss", "Mean loss", str, lambda row: marked(row["own"].mean_loss, row["own"].exact)
        ),
        *between("loss", "own.ci", decimal),
    ]
    note = "Mean loss: the guesses lost in a game against best play, with a 95% interval."
    if not reviews.exact:
        note += _ESTIMATE
    if reviews.won < len(reviews.games):
        note += " A game that was not won counts only the rows that it had."
    return Table("players", "", columns, rows, note)


def costliest_table(reviews: "Reviews") -> Table:
    turns = [
        (game, at, row) for game in reviews.games for at, row in enumerate(game, 1) if row.loss
    ]
    turns.sort(key=lambda turn: -(turn[2].loss or 0))
    rows = [
        _texts(row, game.history.board) | {"game": game.name, "player": game.player, "row": number}
        for game, number, row in turns[:_COSTLIEST_SHOWN]
    ]
    columns = [
        Column("game", "Game"),
        Column("player", "Player"),
        Column("row", "Row", count),
        Column("guess", "Guess"),
        Column("best", "Best"),
        Column("loss", "Loss", str),
    ]
    return Table("costliest", "The costliest guesses" if rows else "", columns, rows)


def marked(loss: float | None, exact: bool) -> str | None:
    return None if loss is None else decimal(loss) if exact else f"~{decimal(loss)}"


def _texts(reviewed: "ReviewedRow", board: Board) -> dict[str, Any]:
    (guess, black, white), (left, is_counted) = reviewed.row, reviewed.left
    tone: Tone = "loss" if (reviewed.loss or 0) >= _COSTLY else "plain"
    return {
        "guess": short_code(guess, board),
        "black": "?" if black is None else black,
        "white": "?" if white is None and board.whites else white,
        "left": "?" if left is None else about(left) if is_counted else f"~{about(left)}",
        "consistent": "yes" if reviewed.consistent else "no",
        "bits": reviewed.bits,
        "expected_bits": reviewed.expected_bits,
        "best": reviewed.best and short_code(reviewed.best, board),
        "loss": marked(reviewed.loss, reviewed.exact),
        "tone": tone,
    }
