"""The exact list of joint answers to questions that are only ever answered in sums.

    scale = Scale[str]()
    coin = Prior(0, np.array([0.5, 0.5]))
    scale.weigh({}, {"a": coin, "b": coin}, total=1)  # a + b = 1
    scale.take_settled()                              # {}
    scale.weigh({"a": 1, "b": -1}, {"c": coin}, 2)    # a - b + c = 2
    scale.take_settled()                              # {"a": 1, "b": 0, "c": 1}

Priors only steer `choose`. No possible answer is ever dropped, so a settled answer is certain.
"""

from collections.abc import Hashable, Mapping, Sequence
from typing import Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from common.errors import Contradiction
from common.search.weighing import kernels

Q = TypeVar("Q", bound=Hashable)

DEFAULT_CAPACITY = 2**14


class Prior(NamedTuple):
    """The chances of the answers `least`, `least + 1` and so on. No other answer is possible.

    Answers are from 0 to 32,767.
    """

    least: int
    chances: NDArray[np.float64]

    @classmethod
    def from_logs(cls, least: int, logs: Sequence[float]) -> "Prior":
        """From logarithms that need not be normalised."""
        return cls(least, np.exp(np.maximum(np.subtract(logs, max(logs)), -30)))


class Scale(Generic[Q]):
    """The open `questions`, and every joint answer to them that fits the weighings so far."""

    def __init__(self, capacity: int = DEFAULT_CAPACITY) -> None:
        self.questions: list[Q] = []
        self._capacity = capacity
        self._answers = np.zeros((0, 1), dtype=np.int16)  # A row for each question.
        self._weights = np.ones(1)
        self._spans: list[list[int]] = []  # The least and the greatest answer in each row.

    def has_room(self, fresh: Mapping[Q, Prior], prior: Prior) -> bool:
        """Whether one more question may join the `fresh` ones. An empty scale takes any."""
        size = len(self._weights) * len(prior.chances)
        for each in fresh.values():
            size *= len(each.chances)
        return size <= self._capacity or not (fresh or self.questions)

    def choose(
        self, claims: Sequence[tuple[int, int]] | None = None, price: float = 0.0
    ) -> dict[Q, int]:
        """Signs, 1 or -1, for some open questions, such that their sum varies as much as may be.

        `claims` has two bit sets for each question: what it takes up in a guess when it is added,
        and when it is subtracted. The chosen claims do not overlap, and each bit of them costs
        `price` in variance. Without claims nothing is subtracted. The sum is never a constant.
        """
        if not self.questions:
            return {}
        sets = [claim for pair in claims or [(0, 0)] * len(self.questions) for claim in pair]
        width = 8 * (max(sets).bit_length() // 64 + 1)
        words = np.frombuffer(b"".join([each.to_bytes(width) for each in sets]), dtype=np.uint64)
        signs = kernels.widest_sum(
            kernels.covariance(self._answers, self._weights),
            kernels.overlaps(words.reshape(len(sets), -1)),
            np.array([price * each.bit_count() for each in sets], dtype=np.float64),
            claims is not None,
        )
        return {
            each: sign for each, sign in zip(self.questions, signs.tolist(), strict=True) if sign
        }

    def weigh(self, signs: Mapping[Q, int], fresh: Mapping[Q, Prior], total: int) -> None:
        """Learn the `total` of some open questions, with their `signs`, and of `fresh` ones."""
        added, chances = np.zeros((0, 1), dtype=np.int16), np.ones(1)
        for prior in fresh.values():
            added, chances = kernels.extend(added, chances, prior.least, prior.chances)
        factors = np.array([signs.get(each, 0) for each in self.questions], dtype=np.int16)
        self.questions += fresh
        self._keep(*kernels.join(self._answers, self._weights, factors, added, chances, total))

    def bound(self, spans: Sequence[tuple[int, int]]) -> None:
        """Learn the least and the greatest answer that each open question can have."""
        for row, (least, most) in enumerate(spans):
            if least > self._spans[row][0] or most < self._spans[row][1]:
                fits = (least <= self._answers[row]) & (self._answers[row] <= most)
                self._keep(self._answers.compress(fits, axis=1), self._weights[fits])

    def take_settled(self) -> dict[Q, int]:
        """Remove the questions that have one answer left, and return those answers."""
        spans = dict(zip(self.questions, self._spans, strict=True))
        settled = {each: least for each, (least, most) in spans.items() if least == most}
        if settled:
            self._answers = self._answers[[each not in settled for each in self.questions]]
            self.questions = [each for each in self.questions if each not in settled]
            self._spans = [spans[each] for each in self.questions]
        return settled

    def _keep(self, answers: NDArray[np.int16], weights: NDArray[np.float64]) -> None:
        if not len(weights):
            raise Contradiction
        self._answers, self._weights = answers, weights / weights.max()
        self._spans = kernels.spans(answers).tolist()
