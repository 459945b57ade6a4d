"""A rule: something known of the secret besides its scores, such as "no 7"."""

from dataclasses import dataclass

from common.errors import InputError, quote
from common.rules.board import Board
from common.rules.scorer import Code


@dataclass(frozen=True)
class Rule:
    """The weights of the colours on one `peg`, or on all if None, sum to from `least` to `most`.

    Every rule has this form, so a solver honours them all by bounding one sum. `weights` pairs
    colours with whole numbers; other colours weigh 0. `common.notation.parse_rule` makes a rule
    from its `text`.
    """

    text: str
    weights: tuple[tuple[int, int], ...]
    least: int
    most: int
    peg: int | None = None

    def __str__(self) -> str:
        return self.text

    def holds(self, code: Code) -> bool:
        """Whether `code` keeps this rule."""
        weights = dict(self.weights)
        pegs = code if self.peg is None else [code[self.peg - 1]]
        return self.least <= sum(weights.get(colour, 0) for colour in pegs) <= self.most

    def on(self, board: Board) -> "Rule":
        """This rule, refused unless `board` has its peg and colours."""
        if (self.peg or 0) > board.pegs or any(c > board.colours for c, _ in self.weights):
            raise InputError(f"the rule {quote(self.text)} is for a larger board than {board.name}")
        return self
