"""A stored record, checked. Another program may have written it, with only the main keys."""

from itertools import chain
from typing import Literal

from common import InputError
from common.game.loop import Status
from common.limits import MAX_EVALUATIONS, MAX_GAMES, MAX_ROWS, MAX_SAMPLE, MAX_SEED
from common.options import expect, require_keys
from common.rules.board import parse_size
from runs.records import Record
from runs.study.plan import HUNG, RAN_OUT

_SHARED = (
    expect("board", str),
    expect("repeats", bool, True),
    expect("whites", bool, True),
    expect("guess_repeats", bool, None),
    expect("seconds", float, least=0),
    expect("reason", str | None, None),
    expect("revision", int, None, least=1),
    expect("time_limit", float, None, least=0),
)
_GAME = (
    *_SHARED,
    expect("solver", str),
    expect("codemaker", str, "honest"),
    expect("game", int, least=0, most=MAX_GAMES),
    expect("rows", list),
    expect("status", Status),
    expect("cold_seconds", float | None, None, least=0),
    expect("evaluations", float | None, None, least=0),
    expect("scorings", float | None, None, least=0),
)
_CHECK = (
    *_SHARED,
    expect("source", str),
    expect("method", str),
    expect("rows", int),
    expect("instance", int, least=0, most=MAX_GAMES),
    expect("verdict", Literal["satisfiable", "unsatisfiable", "unknown"]),
    expect("status", Literal["decided", "timeout", "error"], None),
)
_RUN = (
    *_SHARED,
    expect("solver", str),
    expect("run", int, least=0, most=MAX_GAMES),
    *(expect(name, int, least=0, most=MAX_SEED) for name in ("seed", "game_seed")),
    *(expect(name, int, least=1, most=MAX_SAMPLE) for name in ("target", "goal")),
    expect("budget", int, least=1, most=MAX_EVALUATIONS),
    expect("turn", int, least=1, most=MAX_ROWS + 1),
    expect("fitting", int | None, least=1),
    expect("status", Literal["reached", "missed", "timeout", "error"]),
    expect("evaluations", int | None, least=0),
    expect("shared", float | None, None, least=0),
    *(expect(name, list) for name in ("rows", "found_at", "descent")),
)


def complete_game(stored: Record) -> Record:
    """`stored`, with the usual rules and an honest codemaker where it names none."""
    game = require_keys(stored, _GAME)
    game.setdefault("reason", None)
    game.setdefault("cold_seconds", game["seconds"])
    if game["status"] == "solved":
        _require_win(game)
    return game


def complete_check(stored: Record) -> Record:
    """`stored`, with a `status` that tells a check that timed out from one that failed."""
    check = require_keys(stored, _CHECK)
    undecided = "timeout" if check.setdefault("reason", None) in (None, RAN_OUT, HUNG) else "error"
    check.setdefault("status", undecided if check["verdict"] == "unknown" else "decided")
    return check


def complete_run(stored: Record) -> Record:
    run = require_keys(stored, _RUN)
    run.setdefault("reason", None)
    if any(len(step) != 2 for step in run["descent"]):
        raise InputError("each step of descent must be its evaluations and its distance")
    if not all(isinstance(n, int) for n in chain(run["found_at"], *run["descent"])):
        raise InputError("found_at and descent must hold whole numbers")
    if (run["status"] == "reached") != (len(run["found_at"]) == run["goal"]):
        raise InputError("a run has reached its goal if found_at is that long, and only then")
    if run.get("shared") is not None and not run["fitting"]:
        raise InputError("shared needs fitting, the number of codes that fit")
    return run


def _require_win(game: Record) -> None:
    if not game["rows"]:
        raise InputError("a solved game needs its rows")
    last, secret = game["rows"][-1], game.get("secret")
    if not isinstance(last, dict):
        return
    pegs = len(secret) if isinstance(secret, list) else parse_size(game["board"])[0]
    if last.get("black", pegs) != pegs:
        raise InputError(
            f"the game is solved, but its last row has {last['black']} black of {pegs}"
        )
    if game["codemaker"] == "honest" and secret and last.get("guess", secret) != secret:
        raise InputError("the game is solved, but its last guess is not its secret")
