"""The smallest things that can be known of a secret, and their texts as rules."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from common import Board, Rule
from common.notation import format_code, parse_rule


class Fact(NamedTuple):
    """Whether `colour` stands at least so many `times` on one `peg`, or on all of them if None."""

    peg: int | None
    colour: int
    times: int
    holds: bool

    @property
    def opposite(self) -> "Fact":
        return self._replace(holds=not self.holds)

    @property
    def settles_a_peg(self) -> bool:
        return self.holds and self.peg is not None

    @property
    def bars_a_colour(self) -> bool:
        return (self.peg, self.times, self.holds) == (None, 1, False)


def possible_facts(board: Board) -> Iterator[Fact]:
    """Each with its opposite, and colours before pegs, as a person would look for them."""
    counts = [(None, times) for times in range(1, (board.pegs if board.repeats else 1) + 1)]
    for peg, times in (*counts, *((peg, 1) for peg in range(1, board.pegs + 1))):
        for colour in range(1, board.colours + 1):
            yield from (Fact(peg, colour, times, holds) for holds in (False, True))


def restatements(fact: Fact, board: Board) -> set[Fact]:
    """What `fact` plainly says too, as `no 5` says `peg 1 is not 5`. It is among them."""
    peg, colour, times, holds = fact
    pegs, others = range(1, board.pegs + 1), set(range(1, board.colours + 1)) - {colour}
    if peg and holds:
        elsewhere = () if board.repeats else (other for other in pegs if other != peg)
        barred = [*((peg, other) for other in others), *((other, colour) for other in elsewhere)]
        said = {Fact(place, other, 1, False) for place, other in barred}
        return {fact, *said, *restatements(Fact(None, colour, 1, True), board)}
    if peg:
        return {fact}
    if holds:
        crowded = {Fact(None, c, n, False) for c in others for n in pegs[board.pegs - times :]}
        return {Fact(None, colour, n, True) for n in pegs[:times]} | crowded
    nowhere = {Fact(place, colour, 1, False) for place in pegs if times == 1}
    return {Fact(None, colour, n, False) for n in pegs[times - 1 :]} | nowhere


def as_rules(facts: Collection[Fact], board: Board, *, literally: bool = False) -> list[Rule]:
    """Rules that say just what `facts` do, in few words.

    The colours that a peg lacks may be told by those that are left, unless it is done `literally`.
    """
    settled = {fact.peg for fact in facts if fact.settles_a_peg}
    pegs, least, most = dict[int, set[int]](), dict[int, int](), dict[int, int]()
    colours, single = set(range(1, board.colours + 1)), replace(board, pegs=1)
    for peg, colour, times, holds in facts:
        if peg:
            pegs.setdefault(peg, set()).update(colours - {colour} if holds else {colour})
        elif holds:
            least[colour] = max(times, least.get(colour, 0))
        else:
            most[colour] = min(times - 1, most.get(colour, times))

    def named(some: Iterable[int]) -> str:
        return " or ".join(format_code((colour,), single) for colour in sorted(some))

    absent = {colour for colour in most if most[colour] == 0}
    texts = [f"no {named(absent)}"] if absent else []
    for colour in sorted(least.keys() | most.keys() - absent):
        if least.get(colour) == most.get(colour):
            texts.append(f"exactly {least[colour]} of {named([colour])}")
            continue
        for bound, counts in (("at least", least), ("at most", most)):
            if counts.get(colour):
                texts.append(f"{bound} {counts[colour]} of {named([colour])}")
    for peg, barred in sorted(pegs.items()):
        left = colours - barred
        is_shorter = len(left) == 1 or 0 < 2 * len(left) <= len(barred)
        names_left = is_shorter and (peg in settled or not literally)
        texts.append(f"peg {peg} is " + (named(left) if names_left else f"not {named(barred)}"))
    return [parse_rule(text, board) for text in texts]
