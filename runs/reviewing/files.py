"""The games in a file: one history, JSON with many, or a study's `games.jsonl`."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple, Unpack

from common import Board, History, InputError
from common.notation import BoardFlags, Reading, ReadingOptions, read_text
from common.notation.records import documents_in, is_game
from common.notation.text import Line
from runs.records import BOARD_NAMES
from runs.store.storage import read_records

_STORED = "games.jsonl"
_PLAYER_KEYS = ("player", "model", "breaker", "solver")


class Played(NamedTuple):
    """A game, where it was read, who played it, and the lines of its text that were passed over."""

    history: History
    name: str | None = None
    player: str | None = None
    skipped: tuple[Line, ...] = ()


def read_games(
    path: str | Path,
    board: Board | BoardFlags | None = None,
    *,
    rules: Sequence[str] = (),
    **options: Unpack[ReadingOptions],
) -> list[Played]:
    """The games in a file, in a results folder, or on standard input for `-`.

    JSON may have a game on each line, a list of games, or such a list under `games`. A game's
    `player`, `model`, `breaker` or `solver` names who played it. The options are `Reading`'s.
    """
    games = []
    for name, game in _sources(Path(path)):
        text, player = _text_and_player(game)
        try:
            reading = Reading.parse(text, board, rules=rules, **options)
        except InputError as error:
            reason = str(error) if isinstance(game, str) else str(error).removeprefix("line 1: ")
            raise InputError(f"{name}: {reason}") from None
        games.append(Played(reading.history, name, player, reading.skipped))
    if not games:
        raise InputError(f"{path} holds no games")
    return games


def _sources(path: Path) -> Iterator[tuple[str, Any]]:
    """Each game's name, with its text or its value in JSON."""
    if path.is_dir():
        records = read_records(path := path / _STORED)
        yield from ((f"{path}, line {number}", record) for number, record in records)
        return
    text, name = read_text(path), "standard input" if str(path) == "-" else str(path)
    try:
        values = documents_in(text)
    except InputError:
        values = []  # The reader of one history says what is wrong, unless a template reads it.
    whole = values[0].value if len(values) == 1 else None
    if isinstance(whole, dict) and isinstance(listed := whole.get("games"), list):
        shared = {key: whole[key] for key in (*BOARD_NAMES, "palette") if key in whole}
        whole = [shared | game if isinstance(game, dict) else game for game in listed]
    if isinstance(whole, list) and (not whole or any(map(is_game, whole))):
        yield from ((f"{name}, game {number}", game) for number, game in enumerate(whole, 1))
    elif is_game(whole):
        yield name, whole
    elif values and is_game(values[0].value):
        yield from ((f"{name}, line {each.line}", each.value) for each in values)
    else:
        yield name, text


def _text_and_player(game: Any) -> tuple[str, str | None]:
    if not isinstance(game, dict):
        return game if isinstance(game, str) else json.dumps(game, default=str), None
    player = next((str(game[key]) for key in _PLAYER_KEYS if game.get(key) is not None), None)
    if (codemaker := game.get("codemaker", "honest")) != "honest":
        player = f"{player} against {codemaker}"
    rest = {key: value for key, value in game.items() if key not in _PLAYER_KEYS}
    return json.dumps(rest, ensure_ascii=False, default=str), player
