"""A board as the user describes it, which may leave the pegs or the colours to the input."""

from dataclasses import dataclass

from common.notation.palettes import format_palette, parse_palette
from common.rules.board import Board, parse_size


@dataclass(frozen=True)
class BoardFlags:
    """`--board`, `--palette`, `--no-repeats`, `--black-only` and `--guess-repeats`, as typed."""

    size: str | None = None
    palette: str | None = None
    no_repeats: bool = False
    black_only: bool = False
    guess_repeats: bool = False

    @staticmethod
    def of(board: Board) -> "BoardFlags":
        """The flags that give `board`."""
        palette = format_palette(board.palette) if board.palette else None
        rules = not board.repeats, not board.whites, board.guess_repeats
        return BoardFlags(board.name, palette, *rules)

    def resolve(self, pegs: int = 4) -> Board:
        """The board. `pegs` is what the input shows, and counts only where no size was given."""
        palette = None if self.palette is None else parse_palette(self.palette)
        colours = len(palette) if palette else 6
        if self.size is not None:
            pegs, colours = parse_size(self.size)
        repeats, whites = not self.no_repeats, not self.black_only
        return Board(pegs, colours, repeats, whites, palette, self.guess_repeats)
