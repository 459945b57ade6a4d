"""The loops of `Scale`. A list of answers has a row for each question, and weighted columns."""

import numpy as np
from numpy.typing import NDArray

from common.compiled.kernel import kernel
from common.compiled.splitmix import below, fraction

Answers = NDArray[np.int16]
Reals = NDArray[np.float64]
Flags = NDArray[np.bool_]

_SAMPLE = 512
_EVEN_SHARE = 0.02  # Of the sample. It holds two different columns however skewed the weights.
_RESTARTS = 8
_LEAST_GAIN = 1e-9


@kernel
def extend(answers: Answers, weights: Reals, least: int, chances: Reals) -> tuple[Answers, Reals]:
    """The list with one more question, which is independent of the others."""
    rows, size = answers.shape
    longer = np.empty((rows + 1, size * len(chances)), dtype=np.int16)
    products = np.empty(size * len(chances))
    for column in range(len(products)):
        answer, old = divmod(column, size)
        for row in range(rows):
            longer[row, column] = answers[row, old]
        longer[rows, column] = least + answer
        products[column] = weights[old] * chances[answer]
    return longer, products


@kernel
def _sums(answers: Answers, factors: Answers) -> NDArray[np.int32]:
    sums = np.zeros(answers.shape[1], dtype=np.int32)
    for row, factor in enumerate(factors):
        if factor:
            for column in range(len(sums)):
                sums[column] += factor * answers[row, column]
    return sums


@kernel
def _gather(answers: Answers, columns: NDArray[np.uint32], into: Answers) -> None:
    for row in range(len(answers)):
        for place in range(len(columns)):
            into[row, place] = answers[row, columns[place]]


@kernel
def join(
    old: Answers, weights: Reals, factors: Answers, new: Answers, chances: Reals, total: int
) -> tuple[Answers, Reals]:
    """Each pair of an old and a new column whose sums make `total`. No other pair is formed."""
    old_sums, new_sums = _sums(old, factors), _sums(new, np.ones(len(new), dtype=np.int16))
    # New columns with the sum s are chained: first[s], then after[first[s]], and so on.
    top = new_sums.max()
    first, after = np.full(top + 1, -1), np.empty(len(new_sums), dtype=np.int64)
    matches = np.zeros(top + 1, dtype=np.int64)
    for column, value in enumerate(new_sums):
        after[column], first[value] = first[value], column
        matches[value] += 1

    size = 0
    for value in old_sums:
        size += matches[total - value] if 0 <= total - value <= top else 0
    olds, news = np.empty(size, dtype=np.uint32), np.empty(size, dtype=np.uint32)
    products, place = np.empty(size), 0
    for column, value in enumerate(old_sums):
        partner = first[total - value] if 0 <= total - value <= top else -1
        while partner >= 0:
            olds[place], news[place] = column, partner
            products[place] = max(weights[column] * chances[partner], 1e-200)
            place, partner = place + 1, after[partner]

    joined = np.empty((len(old) + len(new), size), dtype=np.int16)
    _gather(old, olds, joined[: len(old)])
    _gather(new, news, joined[len(old) :])
    return joined, products


@kernel
def spans(answers: Answers) -> Answers:
    """The least and the greatest answer to each question."""
    found = np.empty((len(answers), 2), dtype=np.int16)
    for row in range(len(answers)):
        least = most = answers[row, 0]
        for column in range(answers.shape[1]):
            least, most = min(least, answers[row, column]), max(most, answers[row, column])
        found[row, 0], found[row, 1] = least, most
    return found


@kernel
def covariance(answers: Answers, weights: Reals) -> Reals:
    """Of the questions, over a stratified sample of the columns. Its sums are exact."""
    stream, columns = np.zeros(1, dtype=np.uint64), np.empty(_SAMPLE, dtype=np.uint32)
    weighted, even = (1 - _EVEN_SHARE) / weights.sum(), _EVEN_SHARE / len(weights)
    column, reached = -1, 0.0
    for place in range(_SAMPLE):
        target = (place + fraction(stream)) / _SAMPLE
        while reached <= target and column + 1 < len(weights):
            column += 1
            reached += weighted * weights[column] + even
        columns[place] = column

    count = len(answers)
    sample, means = np.empty((count, _SAMPLE), dtype=np.int16), np.empty(count)
    _gather(answers, columns, sample)
    found = np.empty((count, count))
    for row in range(count):
        means[row] = sample[row].sum() / _SAMPLE
        for other in range(row + 1):
            product = 0
            for place in range(_SAMPLE):
                product += sample[row, place] * sample[other, place]
            found[row, other] = found[other, row] = product / _SAMPLE - means[row] * means[other]
    return found


@kernel
def overlaps(sets: NDArray[np.uint64]) -> Flags:
    """For each two bit sets, whether they meet."""
    meet = np.zeros((len(sets), len(sets)), dtype=np.bool_)
    for one in range(len(sets)):
        for other in range(one):
            shared = np.uint64(0)
            for word in range(sets.shape[1]):
                shared |= sets[one, word] & sets[other, word]
            meet[one, other] = meet[other, one] = shared != 0
    return meet


@kernel
def widest_sum(covariances: Reals, clash: Flags, costs: Reals, subtract: bool) -> NDArray[np.int64]:
    """Signs with the most variance less cost, by hill climbing from the best after random kicks.

    Way 2q adds question q, and way 2q + 1 subtracts it. No two ways that `clash` are taken.
    """
    count, stream = len(covariances), np.zeros(1, dtype=np.uint64)
    signs, best = np.zeros(count, dtype=np.int64), np.zeros(count, dtype=np.int64)
    pull = np.zeros(count)  # The covariance of each question with the sum.
    blocked = np.zeros(2 * count, dtype=np.int64)  # How many taken ways clash with each.

    def way(question: int, sign: int) -> int:
        return 2 * question + (sign < 0)

    def gain(question: int, sign: int) -> float:
        old = signs[question]
        step = sign - old
        cost = abs(sign) * costs[way(question, sign)] - abs(old) * costs[way(question, old)]
        return float(step * (2 * pull[question] + step * covariances[question, question]) - cost)

    def turn(question: int, sign: int) -> float:
        gained, old = gain(question, sign), signs[question]
        for other in range(count):
            pull[other] += (sign - old) * covariances[question, other]
        for other in range(2 * count):
            blocked[other] += abs(sign) * clash[way(question, sign), other]
            blocked[other] -= abs(old) * clash[way(question, old), other]
        signs[question] = sign
        return gained

    # One question alone always varies. It is the answer unless some sum is worth its cost.
    best[np.argmax(np.diag(covariances))] = 1
    value, best_value = 0.0, _LEAST_GAIN
    for _ in range(_RESTARTS):
        for _ in range(1 + count // 6):
            kicked, sign = int(below(stream, count)), -1 if subtract and below(stream, 2) else 1
            for other in range(count):
                if signs[other] and clash[way(kicked, sign), way(other, signs[other])]:
                    value += turn(other, 0)
            value += turn(kicked, 0 if signs[kicked] == sign else sign)
        climbing = True
        while climbing:
            climbing = False
            for question in range(count):
                for sign in range(-int(subtract), 2):
                    free = not (sign and blocked[way(question, sign)])
                    if free and gain(question, sign) > _LEAST_GAIN:
                        value, climbing = value + turn(question, sign), True
        if value > best_value + _LEAST_GAIN:
            best, best_value = signs.copy(), value
    return best
