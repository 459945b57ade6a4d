"""A stored record, checked. Another program may have written it, with only the main keys."""

import math
from typing import get_args

from common.errors import quote, unknown
from common.game.loop import Status
from runs.records import Record

_USUAL = {"repeats": True, "whites": True, "reason": None}
_STATUSES = get_args(Status)
_VERDICTS = ("satisfiable", "unsatisfiable", "unknown")
_WORDS = {str: "text", bool: "true or false", list: "a list", int: "a whole number"}


def complete_game(stored: Record) -> Record:
    """`stored`, with the usual rules and an honest codemaker where it names none."""
    game = _complete(stored, "status", _STATUSES, {"solver": str, "rows": list, "game": int})
    game.setdefault("codemaker", "honest")
    game.setdefault("cold_seconds", game["seconds"])
    _require_types(game, {"codemaker": str})
    for name in ("cold_seconds", "evaluations", "scorings"):
        if game.get(name) is not None:
            _require_amount(game, name)
    if game["status"] == "solved" and not game["rows"]:
        raise ValueError("a solved game needs its rows")
    return game


def complete_check(stored: Record) -> Record:
    types = {"source": str, "method": str, "rows": int, "instance": int}
    return _complete(stored, "verdict", _VERDICTS, types)


def _complete(
    record: Record, outcome: str, outcomes: tuple[str, ...], types: dict[str, type]
) -> Record:
    for name, value in _USUAL.items():
        record.setdefault(name, value)
    _require_types(record, {"board": str, "repeats": bool, "whites": bool, outcome: str} | types)
    if record[outcome] not in outcomes:
        raise unknown(outcome, record[outcome], outcomes)
    _require_amount(record, "seconds")
    return record


def _require_types(record: Record, types: dict[str, type]) -> None:
    for name, kind in types.items():
        if type(record[name]) is not kind:
            raise ValueError(f"{name} must be {_WORDS[kind]}, not {quote(record[name])}")


def _require_amount(record: Record, name: str) -> None:
    if type(record[name]) not in (int, float) or not 0 <= record[name] < math.inf:
        raise ValueError(f"{name} must be a number from 0, not {quote(record[name])}")
