"""How a search went, a line for each generation. Nothing here runs unless a trace is asked for."""

from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from common.rules.codes import Codes, diversity
from common.search.eligible import Eligible

# Smaller batches share a line, so that a long search of one code at a time leaves a short trace.
_LEAST_EVALUATIONS = 100
_LEAST_SHARE = 0.01


class Progress(Protocol):
    eligible: Eligible
    evaluations: int


class Trace:
    """Takes each batch that `problem` evaluates for a generation."""

    def __init__(self, problem: Progress) -> None:
        self.problem = problem
        self.lines: list[dict[str, Any]] = []
        self._batches: list[tuple[Codes, NDArray[np.float64]]] = []
        self._written = 0, 0

    def saw(self, codes: Codes, fitness: NDArray[np.float64]) -> None:
        if len(codes):
            self._batches.append((codes.copy(), fitness.copy()))
        since = self.problem.evaluations - self._written[0]
        if since >= max(_LEAST_EVALUATIONS, _LEAST_SHARE * self.problem.evaluations):
            self.close()

    def close(self) -> None:
        """Write a line for all that happened since the last. A search may only report its finds."""
        eligible = self.problem.eligible
        if self._batches:
            codes, fitness = map(np.concatenate, zip(*self._batches, strict=True))
            self.write(codes, fitness)
        elif eligible and self._written != (self.problem.evaluations, len(eligible)):
            self.write(eligible.codes, np.zeros(1))

    def write(self, codes: Codes, fitness: NDArray[np.float64], **more: object) -> None:
        self._batches, self._written = [], (self.problem.evaluations, len(self.problem.eligible))
        self.lines.append(
            {
                "generation": len(self.lines),
                "best": float(fitness.min()),
                "mean": float(fitness.mean()),
                "diversity": diversity(codes),
                "eligible": len(self.problem.eligible),
                "evaluations": self.problem.evaluations,
                **more,
            }
        )
