"""Skipping guesses that a lower one matches.

Two pegs are twins if every guess so far had the same colour in both. Two colours are twins if
neither has been played, or if no secret holds either. Swapping twins changes no split, so only
the lowest form of a guess can win the tie-break.
"""

from common.compiled.inner import inner
from common.rules.codes import Codes
from common.strategies.lookahead.bitsets import overlap
from common.strategies.lookahead.catalogue import Catalogue
from common.strategies.lookahead.scratch import Scratch

NONE = -1
SPARE = 0  # No guess holds colour 0, so a colour with this as its twin is never tried.


@inner
def find_twins(catalogue: Catalogue, scratch: Scratch, played: Codes, words: int) -> None:
    """Note the nearest lower twin of each peg and colour."""
    rows, pegs = played.shape
    for peg in range(pegs):
        scratch.peg_twins[peg] = NONE
        for other in range(peg):
            row = 0
            while row < rows and played[row, peg] == played[row, other]:
                row += 1
            if row == rows:
                scratch.peg_twins[peg] = other

    twins = scratch.colour_twins
    for colour in range(len(twins)):
        twins[colour] = SPARE
    for row in range(rows):
        for peg in range(pegs):
            twins[played[row, peg]] = NONE
    absent = unplayed = NONE
    for colour in range(1, len(twins)):
        if not overlap(scratch.held, colour * pegs, scratch.held, colour * pegs, words):
            twins[colour] = SPARE if catalogue.repeats and absent != NONE else absent
            absent = colour
        elif twins[colour] != NONE:
            twins[colour], unplayed = unplayed, colour


@inner
def holds_before(catalogue: Catalogue, guess: int, colour: int, end: int) -> bool:
    peg = 0
    while peg < end and catalogue.codes[guess, peg] != colour:
        peg += 1
    return peg < end


@inner
def lowest_colours(catalogue: Catalogue, scratch: Scratch, guess: int) -> bool:
    """Whether each colour comes with its lower twin. The same holds for the whole multiset."""
    pegs = len(scratch.rows)
    for peg in range(pegs):
        twin = scratch.colour_twins[catalogue.codes[guess, peg]]
        if twin != NONE and not holds_before(catalogue, guess, twin, pegs):
            return False
    return True


@inner
def lowest_form(catalogue: Catalogue, scratch: Scratch, guess: int) -> bool:
    """Whether colours ascend along twin pegs, and each colour comes after its lower twin."""
    for peg in range(len(scratch.rows)):
        colour, twin = catalogue.codes[guess, peg], scratch.peg_twins[peg]
        if twin != NONE and catalogue.codes[guess, twin] > colour:
            return False
        twin = scratch.colour_twins[colour]
        if twin != NONE and not holds_before(catalogue, guess, twin, peg):
            return False
    return True
