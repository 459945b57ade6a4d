"""The symmetries of a set of secrets, so that one guess can stand for its equivalents.

They are found in the set itself, weights included, so they need no history. Colours that can be
exchanged on their own are alike. Any other symmetry reorders the pegs, and renames colours to suit.
"""

from typing import NamedTuple

import numpy as np

from common.compiled.arrays import empty
from common.compiled.inner import allocating, inner
from common.compiled.splitmix import scramble
from common.rules.codes import Codes
from common.strategies.optimal.problem import Indices, Problem, Words

FIRST, NEXT = range(2)

_WORTH_REORDERING = 16  # Secrets. With fewer, trying the pegs' orders costs more than it saves.


class Symmetries(NamedTuple):
    rows: Codes
    """For each peg the peg that it reads, then a spare place, then for each colour its new name."""
    alike: Codes
    """For each colour, the `FIRST` that is like it and the `NEXT`."""


@allocating
def symmetries_of(problem: Problem, secrets: Indices) -> Symmetries:
    """There are no rows unless some guess can stand for another."""
    names, count = problem.colours + 1, 0
    rows = empty((len(problem.peg_orders), problem.pegs + names), np.int16)
    alike = empty((2, names), np.int16)
    # Where one guess might tell all secrets apart, looking costs more than it saves.
    if problem.symmetric and len(secrets) > problem.branches + 1:
        census = empty((problem.pegs + 1, names), np.uint64)
        count = _find(problem, secrets, Symmetries(rows, alike), census)
    return Symmetries(rows[:count], alike)


@inner
def _find(problem: Problem, secrets: Indices, found: Symmetries, census: Words) -> int:
    pegs, rows = problem.pegs, found.rows
    _take_census(problem, secrets, census)
    if not _any_tie(census):
        return 0
    for peg in range(pegs):
        rows[0, peg] = peg
    for colour in range(problem.colours + 1):
        rows[0, pegs + colour] = colour
    whole = _fingerprint(problem, secrets, rows[0])
    any_alike = _find_alike(problem, secrets, found, census[pegs], whole)

    count = 1
    for order in range(1, len(problem.peg_orders) if len(secrets) >= _WORTH_REORDERING else 1):
        row, plausible = rows[count], True
        for peg in range(pegs):
            row[peg] = problem.peg_orders[order, peg]
            if census[row[peg], 0] != census[peg, 0]:
                plausible = False
                break
        if plausible and _match_colours(problem, census, row):
            count += _fingerprint(problem, secrets, row) == whole
    return count if any_alike or count > 1 else 0


@inner
def _take_census(problem: Problem, secrets: Indices, census: Words) -> None:
    """Weigh each colour on each peg. Column 0 then sums up each peg, and the last row each colour.

    A symmetry keeps the census, which rules out nearly all that are none.
    """
    pegs = problem.pegs
    for peg in range(pegs + 1):
        for colour in range(problem.colours + 1):
            census[peg, colour] = 0
    for secret in secrets:
        for peg in range(pegs):
            colour = problem.codes[problem.as_guess[secret], peg]
            census[peg, np.uint16(colour)] += np.uint64(problem.weights[secret] + 1)
    for peg in range(pegs):
        for colour in range(1, problem.colours + 1):
            census[peg, 0] += scramble(census[peg, colour])
            census[pegs, colour] += census[peg, colour] * problem.salts[peg, 0]


@inner
def _any_tie(census: Words) -> bool:
    """Whether two pegs, or two colours, have the same sum."""
    for later in range(len(census) - 1):
        for earlier in range(later):
            if census[earlier, 0] == census[later, 0]:
                return True
    for later in range(1, census.shape[1]):
        for earlier in range(1, later):
            if census[-1, earlier] == census[-1, later]:
                return True
    return False


@inner
def _fingerprint(problem: Problem, secrets: Indices, row: Codes) -> np.uint64:
    """A hash of the secrets' images, with their weights."""
    pegs, names, total = problem.pegs, row[problem.pegs :], np.uint64(0)
    for secret in secrets:
        code, word = problem.codes[problem.as_guess[secret]], np.uint64(problem.weights[secret])
        for peg in range(pegs):
            colour = np.uint16(code[np.uint16(row[peg])])
            word += problem.salts[peg, np.uint16(names[colour])]
        total += scramble(word)
    return total


@inner
def _find_alike(
    problem: Problem, secrets: Indices, found: Symmetries, colours: Words, whole: np.uint64
) -> bool:
    alike, names, any_alike = found.alike, found.rows[0, problem.pegs :], False
    for colour in range(1, problem.colours + 1):
        alike[FIRST, colour] = alike[NEXT, colour] = colour
        for earlier in range(colour - 1, 0, -1):
            if colours[earlier] != colours[colour]:
                continue
            names[colour], names[earlier] = earlier, colour
            same = not colours[colour] or _fingerprint(problem, secrets, found.rows[0]) == whole
            names[colour], names[earlier] = colour, earlier
            if same:
                alike[FIRST, colour], any_alike = alike[FIRST, earlier], True
                # One colour that no secret has can stand for them all, if it may be repeated.
                if colours[colour] or not problem.repeats:
                    alike[NEXT, earlier] = colour
                break
    return any_alike


@inner
def _match_colours(problem: Problem, census: Words, row: Codes) -> bool:
    """Name the colours so that the census is kept under the row's order of pegs, if that can be."""
    pegs = problem.pegs
    names = row[pegs:]
    for colour in range(len(names)):
        names[colour] = 0
    for name in range(1, len(names)):
        for colour in range(1, len(names)):
            fits = not names[colour]
            for peg in range(pegs):
                fits &= census[row[peg], colour] == census[peg, name]
            if fits:
                names[colour] = name
                break
        else:
            return False
    return True


@inner
def is_lowest(problem: Problem, symmetries: Symmetries, guess: int, as_family: np.bool_) -> bool:
    """Whether no symmetry maps `guess`, or else its family, to a lower one.

    Families rank by the sum of the squares of their colours, and then codes in their usual order.
    """
    if as_family and problem.families == 1:
        return True
    code, image = problem.codes[guess], problem.room.images[0]
    for row in range(len(symmetries.rows)):
        _lowest_image(problem, symmetries.rows[row], symmetries.alike, code)
        rise = order = 0
        for peg in range(len(code)):
            rise += (image[peg] - code[peg]) * (image[peg] + code[peg])
            order = order or image[peg] - code[peg]
        if rise < 0 or (rise == 0 and order < 0 and not as_family):
            return False
    return True


@inner
def _lowest_image(problem: Problem, row: Codes, alike: Codes, code: Codes) -> None:
    """Of colours that are alike, the commonest takes the lowest name, and then the leftmost."""
    pegs, room = len(code), problem.room.images
    image, colours, leftmost, claims = room[0], room[1], room[2], room[3]
    for peg in range(pegs):
        colours[peg] = row[pegs + code[row[peg]]]
    for peg in range(pegs):
        count = 0
        for other in range(pegs - 1, -1, -1):
            if colours[other] == colours[peg]:
                count, leftmost[peg] = count + 1, other
        claims[peg] = count * pegs - leftmost[peg]
    for peg in range(pegs):
        first = name = alike[FIRST, colours[peg]]
        for other in range(pegs):
            is_ahead = claims[other] > claims[peg] and leftmost[other] == other
            if is_ahead and alike[FIRST, colours[other]] == first:
                name = alike[NEXT, name]
        image[peg] = name
