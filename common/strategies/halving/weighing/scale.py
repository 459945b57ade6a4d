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

from common.compiled.memory import VECTOR_BYTES
from common.errors import Contradiction
from common.strategies.halving.weighing import kernels

Q = TypeVar("Q", bound=Hashable)

DEFAULT_CAPACITY = 2**14
# A list has a row for each question. With none it has one joint answer.
_NO_ANSWERS, _CERTAIN = np.zeros((0, 1), dtype=np.int16), np.ones(1)


class Prior(NamedTuple):
    """The chances of the answers `least`, `least + 1` and so on. No other answer is possible.

    Answers are from 0 to 32,767.
    """

    least: int
    chances: NDArray[np.float64]

    @classmethod
    def from_logs(cls, least: int, logs: Sequence[float]) -> "Prior":
        """From logarithms that need not be normalised."""
        top = max(logs)
        return cls(least, np.exp([max(log - top, -30.0) for log in logs]))


class Scale(Generic[Q]):
    """The open `questions`, and every joint answer to them that fits the weighings so far."""

    def __init__(self, capacity: int = DEFAULT_CAPACITY) -> None:
        self.questions: list[Q] = []
        self._capacity = capacity
        self._answers, self._weights = _NO_ANSWERS, _CERTAIN
        self._least: list[int] = []  # The least and the greatest answer in each row.
        self._most: list[int] = []

    def has_room(self, fresh: Mapping[Q, Prior], prior: Prior) -> bool:
        """Whether one more question may join the `fresh` ones. An empty scale takes any."""
        size = len(self._weights) * len(prior.chances)
        for each in fresh.values():
            size *= len(each.chances)
        return size <= self._capacity or not (fresh or self.questions)

    def choose(self, claims: Sequence[bytes] = (), price: float = 0.0) -> dict[Q, int]:
        """Signs, 1 or -1, for some open questions, such that their sum varies as much as may be.

        `claims` has an entry from `pack_claims` for each question. The chosen claims do not
        overlap, and each bit of them costs `price` in variance. Without claims nothing is
        subtracted. The sum is never a constant.
        """
        if not self.questions:
            return {}
        words = np.frombuffer(b"".join(claims), np.uint8).reshape(2 * len(self.questions), -1)
        covariances = kernels.covariance(self._answers, self._weights)
        signs = kernels.widest_sum(covariances, words, float(price), bool(claims))
        return {
            each: sign for each, sign in zip(self.questions, signs.tolist(), strict=True) if sign
        }

    def weigh(self, signs: Mapping[Q, int], fresh: Mapping[Q, Prior], total: int) -> None:
        """Learn the `total` of some open questions, with their `signs`, and of `fresh` ones."""
        added, chances = _NO_ANSWERS, _CERTAIN
        for prior in fresh.values():
            added, chances = kernels.extend(added, chances, prior.least, prior.chances)
        factors = np.array([signs.get(each, 0) for each in self.questions], dtype=np.int16)
        self.questions += fresh
        self._keep(*kernels.join(self._answers, self._weights, factors, added, chances, total))

    def bound(self, spans: Sequence[tuple[int, int]]) -> None:
        """Learn the least and the greatest answer that each open question can have."""
        for row, (least, most) in enumerate(spans):
            if least > self._least[row] or most < self._most[row]:
                fits = (least <= self._answers[row]) & (self._answers[row] <= most)
                self._keep(self._answers.compress(fits, axis=1), self._weights[fits])

    def take_settled(self) -> dict[Q, int]:
        """Remove the questions that have one answer left, and return those answers."""
        rows = [row for row, least in enumerate(self._least) if least == self._most[row]]
        settled = {self.questions[row]: self._least[row] for row in rows}
        if rows:
            kept = list(range(len(self.questions)))
            for row in reversed(rows):
                del kept[row], self.questions[row], self._least[row], self._most[row]
            self._answers = self._answers.take(kept, axis=0)
        return settled

    def _keep(self, answers: NDArray[np.int16], weights: NDArray[np.float64]) -> None:
        if not len(weights):
            raise Contradiction
        self._answers, self._weights = answers, weights / weights[weights.argmax()]
        self._least, self._most = kernels.spans(answers).tolist()


def pack_claims(added: int, subtracted: int, bits: int) -> bytes:
    """What a question takes up in a guess with either sign, as two sets of so many `bits`."""
    width = VECTOR_BYTES * -(-bits // (8 * VECTOR_BYTES))
    return added.to_bytes(width) + subtracted.to_bytes(width)
