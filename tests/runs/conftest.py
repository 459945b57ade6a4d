import json

import pytest

from common import Board
from runs.records import board_fields
from runs.report.figures import all_charts
from runs.report.style import house_style


def game(solver, board, guesses, number, *, codemaker="honest", seconds=0.01, details=None):
    """A stored game. None guesses is a game that ran out of time."""
    record = {"format": 1, **board_fields(board), "codemaker": codemaker, "solver": solver}
    record |= {"game": number, "rows": [{}] * (guesses or 1), "evaluations": 10, "scorings": 0}
    record |= {"status": "solved" if guesses else "timeout", "seconds": seconds}
    record |= {"reason": None if guesses else "too <slow>", "cold_seconds": seconds}
    return record | {"details": details} if details else record


def write_games(folder, cells, solvers=None, title=None, max_guesses=99):
    """Each cell is (solver, board, each game's guesses or why it was skipped, keywords...)."""
    planned, records = [], []
    for solver, size, games, *more in cells:
        board, extra = Board.parse(size) if isinstance(size, str) else size, dict(*more)
        skipped = games if isinstance(games, str) else None
        games = [] if skipped else games
        names = {"codemaker": extra.get("codemaker", "honest"), "solver": solver}
        planned.append(board_fields(board) | names | {"tasks": len(games), "skipped": skipped})
        records += [game(solver, board, n, at, **extra) for at, n in enumerate(games)]
    study = {"kind": "games", "cells": planned, "solvers": solvers or {}, "title": title}
    study |= {"max_guesses": max_guesses, "time_limit": 60}
    return _store(folder, study, "games.jsonl", records)


def write_checks(folder, cells):
    """Each cell is (method, source, rows, each check's verdict and seconds)."""
    records = [
        {"format": 1, **board_fields(Board(8, 8)), "method": method, "source": source, "rows": rows}
        | {"instance": at, "verdict": verdict, "seconds": seconds, "reason": None}
        for method, source, rows, checks in cells
        for at, (verdict, seconds) in enumerate(checks)
    ]
    return _store(folder, {"kind": "checks", "cells": [], "files": {}}, "checks.jsonl", records)


def _store(folder, study, name, records):
    folder.mkdir(exist_ok=True)
    (folder / "study.json").write_text(json.dumps({"format": 1, "seed": 1, **study}))
    (folder / name).write_text("".join(json.dumps(record) + "\n" for record in records))
    return folder


@pytest.fixture
def stored_games(tmp_path):
    return lambda *cells, name="games", **study: write_games(tmp_path / name, cells, **study)


@pytest.fixture
def stored_checks(tmp_path):
    return lambda *cells: write_checks(tmp_path / "checks", cells)


@pytest.fixture
def charts():
    """`charts(folder)` yields every chart, and `charts(folder, name)` gives one. None is saved."""

    def draw(folder, name=None, width="page"):
        drawn.append(all_charts(folder, width))
        return next(chart for chart in drawn[-1] if chart.name == name) if name else drawn[-1]

    drawn = []
    with house_style():
        yield draw
        for each in reversed(drawn):  # Each holds a style of its own until it ends.
            each.close()
