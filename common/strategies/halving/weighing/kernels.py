"""The loops of `Scale`. A list of answers has a row for each question, and weighted columns."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from common.compiled.arrays import empty, zeros
from common.compiled.inner import inner, int64
from common.compiled.kernel import kernel
from common.compiled.memory import VECTOR_BYTES
from common.compiled.splitmix import below, fraction
from common.compiled.vectors import bitmask, load, popcount, spread

Answers = NDArray[np.int16]
Reals = NDArray[np.float64]
Whole = NDArray[np.int64]
Flags = NDArray[np.bool_]
Bits = NDArray[np.uint8]

_SAMPLE = 512
_EVEN_SHARE = 0.02  # Of the sample. It holds two different columns however skewed the weights.
_RESTARTS = 8
_LEAST_GAIN = 1e-9


@kernel
def extend(answers: Answers, weights: Reals, least: int, chances: Reals) -> tuple[Answers, Reals]:
    """The list with one more question, which is independent of the others."""
    rows, size = answers.shape
    longer = empty((rows + 1, size * len(chances)), np.int16)
    products = empty(size * len(chances), np.float64)
    for answer in range(len(chances)):
        for old in range(size):
            column = answer * size + old
            for row in range(rows):
                longer[row, column] = answers[row, old]
            longer[rows, column] = least + answer
            products[column] = weights[old] * chances[answer]
    return longer, products


@inner
def _add(sums: NDArray[np.int32], answers: Answers, row: int, factor: np.int16) -> None:
    if factor:
        for column in range(len(sums)):
            sums[column] += factor * answers[row, column]


@inner
def _gather(answers: Answers, columns: NDArray[np.uint32], into: Answers) -> None:
    for row in range(len(answers)):
        for place in range(len(columns)):
            into[row, place] = answers[row, columns[place]]


@kernel
def join(
    old: Answers, weights: Reals, factors: Answers, new: Answers, chances: Reals, total: int
) -> tuple[Answers, Reals]:
    """Each pair of an old and a new column whose sums make `total`. No other pair is formed."""
    old_sums, new_sums = zeros(old.shape[1], np.int32), zeros(new.shape[1], np.int32)
    for row in range(len(old)):
        _add(old_sums, old, row, factors[row])
    for row in range(len(new)):
        _add(new_sums, new, row, np.int16(1))
    top = 0
    for value in new_sums:
        top = value if value > top else top
    # New columns with the sum s are chained: first[s], then after[first[s]], and so on.
    first, after = empty(top + 1, np.int64), empty(len(new_sums), np.int64)
    matches = empty(top + 1, np.int64)
    for value in range(top + 1):
        first[value], matches[value] = -1, 0
    for column, value in enumerate(new_sums):
        after[column], first[value] = first[value], column
        matches[value] += 1

    size = 0
    for value in old_sums:
        size += matches[total - value] if 0 <= total - value <= top else 0
    olds, news = empty(size, np.uint32), empty(size, np.uint32)
    products, place = empty(size, np.float64), 0
    for column, value in enumerate(old_sums):
        partner = first[total - value] if 0 <= total - value <= top else -1
        while partner >= 0:
            olds[place], news[place] = column, partner
            products[place] = max(weights[column] * chances[partner], 1e-200)
            place, partner = place + 1, after[partner]

    joined = empty((len(old) + len(new), size), np.int16)
    _gather(old, olds, joined[: len(old)])
    _gather(new, news, joined[len(old) :])
    return joined, products


@kernel
def spans(answers: Answers) -> Answers:
    """The least answer to each question, and the greatest."""
    found = empty((2, len(answers)), np.int16)
    for row in range(len(answers)):
        least = most = answers[row, 0]
        for column in range(answers.shape[1]):
            least, most = min(least, answers[row, column]), max(most, answers[row, column])
        found[0, row], found[1, row] = least, most
    return found


@kernel
def covariance(answers: Answers, weights: Reals) -> Reals:
    """Of the questions, over a stratified sample of the columns. Exact while below 2^22."""
    stream, columns = zeros(1, np.uint64), empty(_SAMPLE, np.uint32)
    whole = 0.0
    for weight in weights:
        whole += weight
    weighted, even = (1 - _EVEN_SHARE) / whole, _EVEN_SHARE / len(weights)
    column, reached = -1, 0.0
    for place in range(_SAMPLE):
        target = (place + fraction(stream)) / _SAMPLE
        while reached <= target and column + 1 < len(weights):
            column += 1
            reached += weighted * weights[column] + even
        columns[place] = column

    count = len(answers)
    sample, totals = empty((count, _SAMPLE), np.int16), empty(count, np.int64)
    _gather(answers, columns, sample)
    found = empty((count, count), np.float64)
    for row in range(count):
        total = 0
        for place in range(_SAMPLE):
            total += sample[row, place]
        totals[row] = total
        for other in range(row + 1):
            product = np.int32(0)  # It may wrap around. Sums of 32 bits are far quicker.
            for place in range(_SAMPLE):
                product = np.int32(product + sample[row, place] * sample[other, place])
            near, rest = divmod(total * totals[other], _SAMPLE)
            excess = np.int32(product - near)  # Small, so the lost bits do not matter.
            found[row, other] = found[other, row] = (excess - rest / _SAMPLE) / _SAMPLE
    return found


@inner
def _compare(claims: Bits, price: float, clash: Flags, costs: Reals) -> None:
    """Note which claims meet, and what each costs."""
    for one in range(len(claims)):
        for other in range(one):
            shared = spread(0, np.uint8)
            for at in range(0, claims.shape[1], VECTOR_BYTES):
                shared |= load(claims, one, at) & load(claims, other, at)
            clash[one, other] = clash[other, one] = bitmask(shared > 0) != 0
        bits = 0
        for octet in claims[one]:
            bits += popcount(np.uint64(octet))
        costs[one] = price * bits


class _Climb(NamedTuple):
    """A signed sum of questions. Way 2q adds question q, and way 2q + 1 subtracts it."""

    covariances: Reals
    clash: Flags  # For each two ways.
    costs: Reals  # Of each way.
    signs: Whole  # Of each question: 1, -1, or 0 if it is not in the sum.
    pull: Reals  # The covariance of each question with the sum.
    blocked: NDArray[np.int16]  # How many taken ways clash with each way.


@kernel
def widest_sum(covariances: Reals, claims: Bits, price: float, subtract: bool) -> Whole:
    """Signs with the most variance less cost, by hill climbing from the best after random kicks.

    Each way has a row of `claims`. No two whose bits meet are taken, and each bit costs `price`.
    """
    count, stream = len(covariances), zeros(1, np.uint64)
    signs, best = zeros(count, np.int64), zeros(count, np.int64)
    clash, costs = zeros((2 * count, 2 * count), np.bool_), empty(2 * count, np.float64)
    _compare(claims, price, clash, costs)
    blocked = zeros(2 * count, np.int16)
    climb = _Climb(covariances, clash, costs, signs, zeros(count, np.float64), blocked)

    # One question alone always varies. It is the answer unless some sum is worth its cost.
    widest = 0
    for question in range(count):
        if covariances[question, question] > covariances[widest, widest]:
            widest = question
    best[widest] = 1
    value, best_value = 0.0, _LEAST_GAIN
    for _ in range(_RESTARTS):
        for _ in range(1 + count // 6):
            kicked = int64(below(stream, count))
            sign = int64(-1 if subtract and below(stream, int64(2)) else 1)
            for other in range(count):
                if (signs[other] != 0) & clash[_way(kicked, sign), _way(other, signs[other])]:
                    value += _turn(climb, other, int64(0))
            value += _turn(climb, kicked, int64(0 if signs[kicked] == sign else sign))
        climbing = True
        while climbing:
            climbing = False
            for question in range(count):
                for sign in (int64(-1), int64(0), int64(1)):
                    # With `and`, the processor would guess wrong at every step.
                    free = (sign == 0) | (blocked[_way(question, sign)] == 0)
                    free &= subtract | (sign >= 0)
                    if free & (_gain(climb, question, sign) > _LEAST_GAIN):
                        value, climbing = value + _turn(climb, question, sign), True
        if value > best_value + _LEAST_GAIN:
            best_value = value
            for question in range(count):
                best[question] = signs[question]
    return best


@inner
def _way(question: int, sign: int) -> Any:
    return np.uint64(2 * question + (sign < 0))


@inner
def _gain(climb: _Climb, question: int, sign: int) -> Any:
    """The rise in variance less cost if `question` took `sign`."""
    old, costs = climb.signs[question], climb.costs
    step = sign - old
    cost = abs(sign) * costs[_way(question, sign)] - abs(old) * costs[_way(question, old)]
    return step * (2 * climb.pull[question] + step * climb.covariances[question, question]) - cost


@inner
def _turn(climb: _Climb, question: int, sign: int) -> Any:
    """Give `question` the `sign`, and return the gain."""
    gained, old = _gain(climb, question, sign), climb.signs[question]
    for other in range(len(climb.pull)):
        climb.pull[other] += (sign - old) * climb.covariances[question, other]
    for way in range(len(climb.blocked) if sign else 0):
        climb.blocked[way] += climb.clash[_way(question, sign), way]
    for way in range(len(climb.blocked) if old else 0):
        climb.blocked[way] -= climb.clash[_way(question, old), way]
    climb.signs[question] = sign
    return gained
