"""Solvers take turns. The clock is the test's, and each task ends as soon as it is dealt."""

import re
import time
from collections import Counter
from itertools import groupby

import pytest

from runs import GameStudy, parse_solver
from runs.cli.output import progress_log
from runs.execute.dispatch import Dispatcher
from runs.execute.resuming import Resumption
from runs.kinds.contest import as_boards
from tests.toys import Any


@pytest.fixture
def clock(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(time, "monotonic", lambda: now[0])
    return now


@pytest.fixture
def deal(tmp_path, clock):
    """The time, the solver, the board and the number of each game, given each solver's seconds."""

    def dealt(games, boards=("3x3",), start=1, shipped=False, **seconds):
        solvers = {name: parse_solver(name) if shipped else Any() for name in seconds}
        study = GameStudy(boards=dict.fromkeys(as_boards(boards)), solvers=solvers, games=games)
        dispatcher, log = Dispatcher(Resumption(study, tmp_path).work(), lambda record: None), []
        dispatcher.side_by_side = True
        while job := dispatcher.next_job():
            label, tasks = job.work.label, job.batch.tasks
            clock[0] += len(tasks) * seconds[label] + (0 if log and log[-1][1] == label else start)
            log += [(clock[0], label, job.work.cell["board"], task.number) for task in tasks]
            dispatcher.finish(job, [{"status": "solved", "seconds": seconds[label]}] * len(tasks))
        return log

    return dealt


def turns(log):
    return [label for label, _ in groupby(game[1] for game in log)]


def test_each_solver_soon_has_games_and_changes_are_few(deal):
    log = deal(1000, ["3x3", "4x4"], slow=1, usual=0.5, quick=0.05)
    assert {label for at, label, *_ in log if at < 12} == {"slow", "usual", "quick"}
    assert len({game[1:] for game in log}) == len(log) == 6000
    assert len(turns(log)) <= 20  # A second each, of 3,100.
    halfway = Counter(label for at, label, *_ in log if at < 1500)
    assert max(halfway.values()) <= 4 * min(halfway.values())
    for solver in halfway:
        own = [game[2:] for game in log if game[1] == solver]
        assert own == sorted(own)


def test_a_short_study_starts_each_solver_once_however_slow_the_start(deal):
    assert turns(deal(100, ["3x3", "4x4"], start=60, a=0.03, b=0.03)) == ["a", "b"]


def test_shipped_solvers_start_side_by_side_with_one_game_each(deal):
    log = deal(20, shipped=True, ga=0.01, cpsat=0.01, knuth=0.01)
    assert [game[1] for game in log[:3]] == ["ga", "cpsat", "knuth"]
    assert len({game[1:] for game in log}) == len(log) == 60 and len(turns(log)) == 5


def test_a_slow_start_lengthens_the_turns(deal):
    assert len(turns(deal(1000, start=100, a=1, b=1))) <= 4


def test_a_pipe_hears_of_progress_less_and_less_often(clock, capsys):
    note = progress_log("Games")
    for clock[0] in range(1, 1001):
        note(clock[0], 1000)
    printed = capsys.readouterr()
    assert not printed.out and printed.err.startswith("Games: 11 of 1,000 after 0:00:11\n")
    assert re.findall(r"(\d+) of", printed.err) == ["11", "31", "71", "151", "311", "611", "911"]
