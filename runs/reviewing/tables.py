"""Reviews as tables, for a terminal or a notebook."""

from typing import TYPE_CHECKING, Any

from common import Board
from common.notation.display import short_code
from common.rules.board import about
from runs.report.tables import Column, Show, Table, Tone, between, count, decimal

if TYPE_CHECKING:
    from runs.reviewing.games import Review, ReviewedRow
    from runs.reviewing.players import Reviews

_COSTLY = 0.1  # In guesses.
_COSTLIEST_SHOWN = 5
_BITS = "{:.2f}".format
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
        Column("bits", "Bits", str),
        Column("expected_bits", "Expected", str),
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
        Column("loss", "Mean loss", str, lambda row: _mean_loss(row["own"])),
        *between("loss", "own.ci", decimal),
    ]
    note = "Mean loss: the guesses lost in a game against best play, with a 95% interval."
    if not reviews.exact:
        note += _ESTIMATE
    if reviews.won < len(reviews.games):
        note += " + marks a mean that counts games which were not played out, and so is too low."
    return Table("players", "", columns, rows, note)


def _mean_loss(reviews: "Reviews") -> str | None:
    text = marked(reviews.mean_loss, reviews.exact)
    return f"{text}+" if text and reviews.won < len(reviews.games) else text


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


def marked(value: float | None, exact: bool, show: Show = decimal) -> str | None:
    if value is None:
        return None
    return show(value) if exact else f"~{show(value)}"


def _texts(reviewed: "ReviewedRow", board: Board) -> dict[str, Any]:
    (guess, black, white), (left, is_counted) = reviewed.row, reviewed.left
    tone: Tone = "loss" if (reviewed.loss or 0) >= _COSTLY else "plain"
    return {
        "guess": short_code(guess, board),
        "black": "?" if black is None else black,
        "white": "?" if white is None and board.whites else white,
        "left": "?" if left is None else about(left) if is_counted else f"~{about(left)}",
        "consistent": "yes" if reviewed.consistent else "no",
        "bits": marked(reviewed.bits, reviewed.counts_exact, _BITS),
        "expected_bits": marked(reviewed.expected_bits, not reviewed.sampled, _BITS),
        "best": reviewed.best and short_code(reviewed.best, board),
        "loss": marked(reviewed.loss, reviewed.exact),
        "tone": tone,
    }
