"""Games with a person, as JSON."""

from common import Board, History
from runs.interactive.advice import Adviser
from runs.interactive.match import Match
from runs.records import Record, board_fields, rules_field


def history_record(history: History, adviser: Adviser) -> Record:
    """The rows as they stand. `check` reads this too."""
    return _setting(history.board, adviser) | rules_field(history) | _game(history)


def match_record(match: Match, board: Board, adviser: Adviser) -> Record:
    """The games that were played to their end, and the points."""
    games = [
        {"breaker": "computer" if number % 2 else "person"} | _game(history)
        for number, history in enumerate(match.finished)
    ]
    points = {"person": match.person, "computer": match.computer}
    return _setting(board, adviser) | {"games": games, "points": points}


def _setting(board: Board, adviser: Adviser) -> Record:
    return board_fields(board) | {"solver": adviser.solver, "seed": adviser.seed}


def _game(history: History) -> Record:
    return {"rows": [row._asdict() for row in history.rows], "solved": history.won}
