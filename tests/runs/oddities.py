"""Solvers that misbehave. Each worker imports its solver's module, so this one imports little."""

import ctypes
import os
import signal
import sys
import time
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from common import Move, OutOfTime, Solver, option
from tests.toys import Any, Lowest, burn

KEPT = []


@dataclass(frozen=True, kw_only=True)
class Spoiler(Any):
    """Leaves its process unfit for any other game. It fails if it finds it so."""

    does: str = "nothing"

    def warm_up(self):
        if self.does == "fail-to-warm":
            raise OSError("no such library")
        if self.does == "die-warming":
            os.kill(os.getpid(), signal.SIGKILL)

    def start(self, board, rng):
        assert not KEPT or self.does == "leak"
        if self.does == "leak" or (self.does == "raise" and rng.random() < 0.5):
            KEPT.append(1)
            assert self.does == "leak", "its own fault"
        return super().start(board, rng)


class Hoarder(Any):
    def start(self, board, rng):
        while True:
            KEPT.append(bytes(50_000_000))


@dataclass(frozen=True, kw_only=True)
class Slow(Lowest):
    """On 2x2 it dawdles in the one game whose first guess, 11, scores nothing."""

    def start(self, board, rng):
        def move(history, deadline):
            if history.rows and history.rows[0].black == 0:
                burn(0.11)
            return Lowest().start(board, rng)(history, deadline)

        return move


@dataclass(frozen=True, kw_only=True)
class Awkward(Solver):
    """On 1x1, it does one odd thing and then wins. `mark` is a file that shows it has begun."""

    does: str
    mark: str = os.devnull

    def start(self, board, rng):
        first = not Path(self.mark).exists()
        Path(self.mark).write_text(str(os.getpid()))
        if self.does == "end-the-server" and first:
            supervisor = Path(f"/proc/{os.getppid()}/stat").read_text()
            os.kill(int(supervisor.rpartition(")")[2].split()[1]), signal.SIGKILL)
            time.sleep(100)
        elif self.does == "terminate" or (self.does == "terminate-once" and first):
            os.kill(os.getpid(), signal.SIGTERM)
        elif self.does == "fork":
            os.fork()
            time.sleep(100)
        elif self.does == "hold-the-gil":
            ctypes.PyDLL(None).sleep(100)
        elif self.does == "sort":
            loaded = set(sys.modules)
            np.unique([2, 1])
            assert set(sys.modules) == loaded
        elif self.does == "look-around":
            seen = [Path.cwd().name, np.random.random()]
            return lambda history, deadline: Move((1,), details={"seen": seen})
        elif self.does == "rant":
            raise ValueError("\x1b[2J\n" + "long " * 999)
        return lambda history, deadline: Move((1,), details={"sizes": np.arange(2)})


@dataclass(frozen=True, kw_only=True)
class Moody(Any):
    """Its play depends on a data file and an environment variable, which no fingerprint sees."""

    file: str

    def start(self, board, rng):
        return Any(waste=int(os.environ.get("MOOD") or Path(self.file).read_text())).start(
            board, rng
        )


@dataclass(frozen=True, kw_only=True)
class Hasty(Any):
    """It runs out of time after so many rows."""

    rows: int = option(1, "Rows that it has time for", least=1, most=99)

    def start(self, board, rng):
        play = super().start(board, rng)

        def move(history, deadline):
            if len(history) >= self.rows:
                raise OutOfTime
            return play(history, deadline)

        return move
