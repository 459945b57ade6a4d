"""Reviewed games, as tables or as JSON."""

import sys
from collections.abc import Iterator, Sequence

from common.errors import quote
from runs.cli.output import err
from runs.cli.views.reading import skipped_field
from runs.cli.views.tables import show
from runs.records import Record, board_fields, rules_field
from runs.report.tables import Remark, Table
from runs.report.text import printable
from runs.reviewing.files import Played
from runs.reviewing.games import Review, ReviewedRow
from runs.reviewing.players import Reviews
from runs.reviewing.tables import costliest_table, game_table, marked, players_table

_MOST_NAMED = 10
_ROW_KEYS = ("before", "after", "consistent", "bits", "expected_bits", "best", "loss", "exact")


def show_game(game: Review, keys: tuple[str, str]) -> None:
    show([game_table(game, keys), *_verdict(game)])


def show_reviews(reviews: Reviews, *, each: bool) -> None:
    parts: list[Table | Remark] = []
    for game in reviews.games if each else ():
        parts += [game_table(game), *_verdict(game)]
    if len(reviews.games) > 1:
        parts.append(players_table(reviews))
    if not each:
        broken = [game for game in reviews.games if game.contradiction is not None]
        named = [f"{printable(str(game.name))}: {_contradiction(game)}" for game in broken]
        parts += [Remark(text, "warning") for text in _first(named, "games contradict themselves")]
        parts.append(costliest_table(reviews))
    show(parts)


def warn_of_skipped_in(games: Sequence[Played]) -> None:
    lines = [
        f"Warning: {printable(str(game.name))}: skipped line {number}: {quote(text, 200)}"
        for game in games
        for number, text in game.skipped
    ]
    for line in _first(lines, "lines were skipped"):
        err.print(line, style="yellow", soft_wrap=True)


def _first(lines: list[str], what: str) -> list[str]:
    if len(lines) <= _MOST_NAMED:
        return lines
    return [*lines[:_MOST_NAMED], f"In all, {len(lines):,} {what}; --json has them all."]


def _verdict(game: Review) -> Iterator[Remark]:
    if game.contradiction is not None:
        yield Remark(_contradiction(game), "warning")
    if not game.history.rows:
        yield Remark("There are no rows to review.", "plain")
    elif game.loss is None:
        yield Remark("Where too many codes fit to find them in time, a guess is not judged.")
    elif game.loss:
        losses = [row.loss or 0 for row in game]
        worst = losses.index(max(losses)) + 1
        total = marked(game.loss, game.exact)
        yield Remark(f"Guesses lost: {total}. Row {worst} cost the most.", "plain")
    elif game.rows:
        yield Remark("No guess was lost." if game.exact else "No guess seems lost.", "plain")


def _contradiction(game: Review) -> str:
    if game.contradiction == 0:
        return "No code keeps the rules."
    return f"No code fits after row {game.contradiction}, so the review ends there; check says why."


def reviews_json(reviews: Reviews, played: Sequence[Played]) -> Record:
    sys.set_int_max_str_digits(0)  # The size of a board can be longer than Python will print.
    games = zip(reviews.games, played, strict=True)
    players = [
        board_fields(board) | {"player": player, "games": len(own.games)} | _mean(own)
        for (board, player), own in reviews.by_player().items()
    ]
    listed = [_game(game) | skipped_field(source.skipped) for game, source in games]
    return {"games": listed, **_mean(reviews), "players": players}


def _mean(reviews: Reviews) -> Record:
    return {key: getattr(reviews, key) for key in ("won", "mean_loss", "ci", "exact")}


def _game(game: Review) -> Record:
    setting = board_fields(game.history.board) | rules_field(game.history)
    outcome = {key: getattr(game, key) for key in ("loss", "exact", "won", "contradiction")}
    rows = list(map(_row, game))
    return {"name": game.name, "player": game.player, **setting, "rows": rows, **outcome}


def _row(row: ReviewedRow) -> Record:
    keys = (*_ROW_KEYS, "counts_exact", "sampled")
    return row.row._asdict() | {key: getattr(row, key) for key in keys}
