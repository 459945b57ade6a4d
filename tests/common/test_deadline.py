"""A game's time limit counts what the solver computes, and not what it waits."""

import subprocess
import sys
from dataclasses import dataclass

from common import Board, Move, Solver, play
from common.deadline import CpuDeadline
from tests.toys import Any, Lowest, burn


def test_waiting_is_not_counted():
    game = play(Any(pause=0.3), Board(1, 1), (1,), time_limit=0.2)
    assert game.status == "solved"


def test_a_child_process_is_counted():
    deadline = CpuDeadline(0.1)
    subprocess.run([sys.executable, "-c", "import time\nwhile time.process_time() < 0.15: pass"])
    assert deadline.passed and not deadline.stalled


@dataclass(frozen=True, kw_only=True)
class Plodding(Solver):
    deterministic = True

    def start(self, board, rng):
        def move(history, deadline):
            burn(0.05)
            return Move(Lowest().start(board, rng)(history, deadline).guess)

        return move


def test_a_shared_decision_does_not_save_a_game_from_its_limit():
    decisions = {}
    for secret in ((1,), (2,), (3,), (3,)):
        game = play(Plodding(), Board(1, 3), secret, time_limit=0.13, decisions=decisions)
        assert game.status == ("timeout" if secret == (3,) else "solved")
