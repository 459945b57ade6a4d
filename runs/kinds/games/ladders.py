"""The boards of a study, sorted into series that grow with one number n, or seen as a grid."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from common.rules.board import parse_size
from runs.analysis.grids import Size
from runs.analysis.growth import LEAST_SIZES
from runs.kinds.games.cells import Cell
from runs.records import grouped


@dataclass(frozen=True)
class Ladder:
    """Boards with one set of `rules` and one codemaker, and the n of each, smallest first.

    `name` is `n x 2` for fixed colours, `4 x n` for fixed pegs, and `n x n` where both grow; n is
    then the pegs.
    """

    name: str
    rules: str
    sizes: dict[str, int]
    cells: list[Cell]

    @property
    def in_colours(self) -> bool:
        return not self.name.startswith("n")


def ladders(cells: Iterable[Cell]) -> Iterator[Ladder]:
    """Every ladder with enough boards for a growth law. A board may be on several, or on none."""
    by_rules: dict[str, dict[Size, list[Cell]]] = defaultdict(lambda: defaultdict(list))
    for cell in cells:
        by_rules[cell.setting[len(cell.board) :]][parse_size(cell.board)].append(cell)
    for rules, boards in by_rules.items():
        for name, rungs, n in _series(sorted(boards)):
            if len(rungs) >= LEAST_SIZES:
                sizes = {boards[size][0].board: n(size) for size in rungs}
                yield Ladder(name, rules, sizes, [cell for size in rungs for cell in boards[size]])


def is_grid(cells: Iterable[Cell]) -> bool:
    """Whether pegs and colours both vary, and the boards are over half of all their pairs."""
    sizes = {parse_size(cell.board) for cell in cells}
    pegs, colours = (len(set(each)) for each in zip(*sizes, strict=True))
    return min(pegs, colours) > 1 and len(sizes) > max(3, pegs * colours / 2)


def is_square(board: str) -> bool:
    pegs, colours = parse_size(board)
    return pegs == colours


def _series(sizes: list[Size]) -> Iterator[tuple[str, list[Size], Callable[[Size], int]]]:
    columns = grouped(sizes, lambda size: size[1])
    fixed = {colours: own for colours, own in columns.items() if len(own) >= LEAST_SIZES}
    # The classic boards, such as 4x6 and 5x8, lead up to the squares unless they branch.
    rising = [(pegs, colours) for pegs, colours in sizes if colours not in fixed or pegs == colours]
    if len(dict(rising)) < len(rising) or rising != sorted(rising, key=lambda size: size[1]):
        rising = [(pegs, colours) for pegs, colours in sizes if pegs == colours]
    yield "n x n", rising, lambda size: size[0]
    for colours, own in sorted(fixed.items()):
        yield f"n x {colours}", own, lambda size: size[0]
    for pegs, own in grouped(sizes, lambda size: size[0]).items():
        yield f"{pegs} x n", own, lambda size: size[1]
