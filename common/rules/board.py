"""A board: its size and its rules."""

import math
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from operator import itemgetter
from typing import Self

from common.errors import InputError, quote, require_count
from common.limits import MAX_COLOURS, MAX_PEGS
from common.rules.scorer import Code, Feedback, score


@dataclass(frozen=True)
class Board:
    """`pegs` holes, each taking one of `colours` colours.

    Without `repeats` no secret has a colour twice. Without `whites` only black key pegs are
    given. `palette` names the colours in order, for reading and writing codes. With
    `guess_repeats` a guess may repeat a colour although the secret does not.
    """

    pegs: int = 4
    colours: int = 6
    repeats: bool = True
    whites: bool = True
    palette: tuple[str, ...] | None = None
    guess_repeats: bool = False

    def __post_init__(self) -> None:
        require_count("the number of pegs", self.pegs, MAX_PEGS)
        require_count("the number of colours", self.colours, MAX_COLOURS)
        object.__setattr__(self, "pegs", int(self.pegs))
        object.__setattr__(self, "colours", int(self.colours))
        if self.guess_repeats and self.repeats:
            raise InputError("guess-repeats goes with no-repeats, which was not given")
        if not self.repeats and self.pegs > self.colours:
            raise InputError(
                f"without repeats, {self.pegs} pegs need at least {self.pegs} colours, "
                f"not {self.colours}"
            )
        if self.palette is not None:
            object.__setattr__(self, "palette", tuple(self.palette))
            if len(self.palette) != self.colours:
                raise InputError(
                    f"the palette names {len(self.palette)} colours "
                    f"but the board {self.name} has {self.colours}"
                )

    def __deepcopy__(self, memo: object) -> Self:
        return self  # It is frozen, and a tree copies its player at every turn.

    @classmethod
    def parse(
        cls, text: str, *, repeats: bool = True, whites: bool = True, guess_repeats: bool = False
    ) -> Self:
        """The board written as pegs by colours, such as `5x8`."""
        return cls(*parse_size(text), repeats, whites, guess_repeats=guess_repeats)

    @property
    def name(self) -> str:
        """The size alone, such as `4x6`. `str(board)` adds any unusual rules."""
        return f"{self.pegs}x{self.colours}"

    def __str__(self) -> str:
        variants = {
            "no-repeats": not self.repeats,
            "guess-repeats": self.guess_repeats,
            "black-only": not self.whites,
        }
        return " ".join([self.name, *(name for name, applies in variants.items() if applies)])

    @property
    def guesses_may_repeat(self) -> bool:
        """Whether a codebreaker may play a colour twice in one guess."""
        return self.repeats or self.guess_repeats

    @property
    def size(self) -> int:
        """The number of possible secrets."""
        if self.repeats:
            return int(self.colours**self.pegs)
        return math.perm(self.colours, self.pegs)

    def score(self, secret: Code, guess: Code) -> Feedback:
        """The feedback that an honest codemaker gives on this board."""
        return score(secret, guess, whites=self.whites)

    def as_guess(self, pegs: Iterable[int]) -> Code:
        """`pegs` as a code of this board's size. A history may repeat colours on any board."""
        code = tuple(pegs)
        if len(code) != self.pegs:
            raise InputError(f"the code has {len(code)} pegs but the board has {self.pegs}")
        return self.as_colours(code)

    def as_colours(self, code: tuple[int, ...]) -> Code:
        """Any number of pegs as plain integers, refused unless each is a colour of this board."""
        with suppress(IndexError, TypeError):  # Long games check millions of pegs.
            plain: Code = itemgetter(*code)(colour_table(self.colours))
            if plain == code:
                return plain
        for colour in code:
            if not hasattr(colour, "__index__") or not 1 <= colour <= self.colours:
                raise InputError(f"{quote(colour)} is not among the colours 1-{self.colours}")
        return tuple(map(int, code))

    def as_move(self, pegs: Iterable[int]) -> Code:
        """`pegs` as a guess that the rules let a codebreaker play."""
        return self.as_guess(pegs) if self.guesses_may_repeat else self.as_code(pegs)

    def as_code(self, pegs: Iterable[int]) -> Code:
        """`pegs` as a code that could be the secret."""
        code = self.as_guess(pegs)
        if not self.repeats and len(set(code)) < self.pegs:
            raise InputError("the code repeats a colour, on a board without repeats")
        return code


@lru_cache(maxsize=16)
def colour_table(count: int) -> tuple[int | None, ...]:
    """Each colour at its own place. Codes share these, where Python makes new ones above 256."""
    return None, *range(1, count + 1)


def as_board(board: Board | str) -> Board:
    """A board that was given as itself or by its size."""
    return board if isinstance(board, Board) else Board.parse(str(board))


def parse_size(text: str) -> tuple[int, int]:
    """The pegs and colours in a size such as `5x8`."""
    match = re.fullmatch(r"\s*(\d{1,30})\s*[xX×]\s*(\d{1,30})\s*", text)
    if not match:
        raise InputError(f"a board is written pegs x colours, such as 4x6, not {quote(text)}")
    return int(match[1]), int(match[2])


def about(count: int) -> str:
    """A count for a message. The size of a board can have more digits than Python will print."""
    if count < 10**9:
        return f"{count:,}"
    exponent, fraction = divmod(math.log10(count), 1)
    return f"{10**fraction:.1f}e{exponent:.0f}"
