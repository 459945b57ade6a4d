"""Solvers as a user would write them: quick to start, and faulty on request."""

import os
import signal
import sys
import time
from dataclasses import dataclass

from common import Move, Solver, option
from common.rules.codes import consistent_codes, to_code


@dataclass(frozen=True, kw_only=True)
class Any(Solver):
    """A random consistent code."""

    pause: float = option(0.0, "Seconds to sleep before each move", least=0, most=10)
    waste: int = option(0, "Times to repeat the first guess", least=0, most=5)

    def start(self, board, rng):
        def move(history, deadline):
            time.sleep(self.pause)
            if 0 < len(history) <= self.waste:
                return Move(history.guesses[0])
            codes = consistent_codes(history)
            return Move(to_code(rng.choice(codes)), evaluations=len(codes))

        return move


@dataclass(frozen=True, kw_only=True)
class Lowest(Solver):
    """The lowest consistent code."""

    deterministic = True

    def start(self, board, rng):
        return lambda history, deadline: Move(to_code(consistent_codes(history)[0]))


@dataclass(frozen=True, kw_only=True)
class Faulty(Solver):
    """On 2x2 it opens with 12, and so fails in exactly the game whose secret is 21."""

    fault: str = "raise"

    def start(self, board, rng):
        def move(history, deadline):
            print("noise on standard output")
            if history.rows and history.rows[0].white == 2:
                FAULTS[self.fault]()
            return Move(to_code(consistent_codes(history)[0]) if history.rows else (1, 2))

        return move


def burn(seconds):
    end = time.process_time() + seconds
    while time.process_time() < end:
        pass


FAULTS = {
    "raise": lambda: 1 / 0,
    "exit": sys.exit,
    "hang": lambda: burn(1000),
    "die": lambda: os.kill(os.getpid(), signal.SIGKILL),
}


def batches(problem, rng, size=20, share=0.5, note=None):
    """A search with parameters. It fails on request."""
    if note == "fail":
        raise ValueError(f"share is {share}")
    while not problem.done:
        problem(problem.random_codes(size))


def sized(problem, rng, batch_size):
    batches(problem, rng, batch_size)


def nth(codes, history, rng, share=0.0):
    return sorted(codes.tolist())[int(share * (len(codes) - 1))]
